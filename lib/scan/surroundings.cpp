#include "scan/surroundings.h"

#include "scan/removed_helpers.h"

namespace tgt::scan {
namespace {

/// How far into a statement its `=` is looked for.
constexpr std::size_t kMaxDeclarationTokens = 24;

bool is_keyword(std::string_view name) {
  return is_one_of(name, {"and", "assert", "case", "elif", "else", "for", "if", "in", "is", "not", "or",
                          "return", "while", "with", "yield"});
}

bool compares_text(std::string_view function) {
  return function.starts_with("assert") || function.starts_with("EXPECT_") ||
         function.starts_with("ASSERT_") || function.ends_with("CHECK_EQ") ||
         function.ends_with("CHECK_NE") ||
         is_one_of(function, {"startswith", "endswith", "starts_with", "ends_with", "find", "rfind", "index",
                              "count", "replace", "remove", "removeprefix", "compare", "strcmp", "strncmp",
                              "strstr", "match", "search", "fullmatch", "sub"});
}

bool looks_up(std::string_view method) {
  return is_one_of(method, {"get", "pop", "setdefault", "at", "contains"});
}

bool fills_template(std::string_view function) {
  return is_one_of(function, {"format", "substitute", "safe_substitute", "render"});
}

/// TVM's functions that take a device cut a target string at its first space.
bool cuts_text(std::string_view function) {
  return is_one_of(function, {"split", "device", "context", "enabled"});
}

bool is_in_tvm(std::string_view name) { return name.starts_with("tvm.") || contains(name, ".tvm."); }

}  // namespace

bool Surroundings::is_call(std::size_t open) const {
  if (tokens_.is(open - 1, Token::Name)) return !is_keyword(tokens_.text(open - 1));
  return tokens_.is(open - 1, Token::Close);
}

std::string Surroundings::callee(std::size_t open) const {
  const bool calls = tokens_.is(open, "(") || (tokens_.is(open, "{") && tokens_.language() == Language::Cpp);
  if (!calls || !tokens_.is(open - 1, Token::Name) || tokens_.is(open - 2, "def")) return "";
  // In C++, `Target target("...")` calls the type.
  const bool declares = !is_python() && tokens_.is(open - 2, "Target");
  return search_.imports().resolve(tokens_, dotted_name(tokens_, open - (declares ? 2 : 1)));
}

Evidence Surroundings::evidence_of_call(std::size_t open) const {
  const std::string name = callee(open);
  if (name == "T.target" || name.ends_with("tvm.target.create")) return Evidence::Likely;
  if (name.ends_with("Target.Create") || name.ends_with("Target.FromString")) return Evidence::Likely;
  if (name != "Target" && !name.ends_with(".Target"))
    return is_in_tvm(name) && name.ends_with(".target") ? Evidence::Likely : Evidence::Shape;
  // Inside TVM's own package, the import is relative.
  const bool tvms =
      name == "Target" || is_in_tvm(name) || name.ends_with(".target.Target") || name == "target.Target";
  return tvms && search_.mentions_tvm() ? Evidence::Certain : Evidence::Likely;
}

TokenRange Surroundings::with_parentheses(TokenRange range) const {
  while (tokens_.is(range.first - 1, "(") && tokens_[range.first - 1].partner == range.end) {
    const std::size_t open = range.first - 1;
    const bool converts = !is_python() && tokens_.is_any(open - 1, {"string", "string_view", "String"});
    if (is_call(open) && !converts) break;
    range = {converts ? dotted_name(tokens_, open - 1).first : open, range.end + 1};
  }
  return range;
}

bool Surroundings::ends_element(std::size_t index) const {
  return tokens_.is(index, Token::Break) || tokens_.is(index, Token::Close) || tokens_.is(index, ",");
}

bool Surroundings::is_continued(TokenRange value) const {
  if (tokens_.is_any(value.end, {"+", "<<"})) return true;
  if (tokens_.language() != Language::Cpp) return false;
  return tokens_.is(value.end, "#") ||
         (tokens_.is(value.end, Token::Name) && !tokens_.is_any(value.end, {"s", "sv"}));
}

/// Whether a C++ macro, or a preprocessor line inside a call, may put text before the string.
bool Surroundings::is_appended(TokenRange value) const {
  if (tokens_.language() != Language::Cpp) return false;
  const std::size_t before = value.first - 1;
  if (tokens_.is(before, Token::Break)) return tokens_.is(tokens_[value.first].parent, "(");
  return tokens_.is(before, Token::Name) && !is_keyword(tokens_.text(before)) &&
         !tokens_.is(before - 1, "define");
}

/// Tells `x in ...` from `for x, y in ...`.
bool Surroundings::is_membership_test(std::size_t index) const {
  if (!tokens_.is(index, "in")) return false;
  for (std::size_t at = index - 1; at + kMaxDeclarationTokens > index; --at) {
    if (tokens_.is(at, "for")) return false;
    const bool in_pattern = tokens_.is(at, Token::Name) || tokens_.is_any(at, {",", "(", ")", "*"});
    if (!in_pattern || is_keyword(tokens_.text(at))) break;
  }
  return true;
}

bool Surroundings::is_compared(TokenRange value) const {
  const std::size_t before = value.first - 1;
  const std::size_t parent = tokens_[value.first].parent;
  if (tokens_.is_any(before, {"==", "!=", "is", "case", "|"}) || is_membership_test(before)) return true;
  if (tokens_.is_any(value.end, {"==", "!=", "is", "in", "not", "|"})) return true;
  if (parent == 0 || tokens_[value.first].head != value.first) return false;
  if (tokens_.is(value.end, ":")) return true;  // A key.
  if (tokens_.is(parent, "[") && is_call(parent)) return true;
  if (before == parent && tokens_.is(parent - 2, ".") && looks_up(tokens_.text(parent - 1))) return true;
  const std::size_t call = is_call(parent) ? parent : tokens_[parent].parent;
  return is_membership_test(parent - 1) || tokens_.is_any(parent - 1, {"==", "!="}) ||
         (tokens_.is(call, "(") && compares_text(tokens_.text(call - 1)));
}

std::string_view Surroundings::why_frozen(TokenRange value) const {
  if (is_compared(value)) return kCompared;
  if (is_continued(value) || is_appended(value) || tokens_.is_any(value.first - 1, {"+", "+=", "<<", "%"}))
    return kJoined;
  const std::size_t parent = tokens_[value.first].parent;
  const std::string_view function = tokens_.is(parent, "(") ? tokens_.text(parent - 1) : "";
  if (fills_template(function) || (tokens_.is(parent - 2, "join") && tokens_.is(parent - 1, "(")))
    return kJoined;
  if (tokens_.is(value.end, "%") || (tokens_.is(value.end, ".") && tokens_.is(value.end + 1, "format"))) {
    return kInterpolated;
  }
  return cuts_text(function) || tokens_.is_any(value.end, {".", "[", "*"}) ? kTakenApart : "";
}

/// Where the value starts in `name = value`, `name: type = value`, `"key": value` or just `value`.
std::size_t Surroundings::start_of_value(std::size_t head) const {
  if (tokens_.is(head, Token::String) && tokens_.is(head + 1, ":")) return head + 2;
  std::size_t at = head;
  for (std::size_t seen = 0; seen < kMaxDeclarationTokens && !ends_element(at); ++seen) {
    if (tokens_.is(at, "=")) return at + 1;
    at = std::max<std::size_t>(at, tokens_[at].partner) + 1;
  }
  return head;
}

Place Surroundings::place_of_assignment(std::size_t head, std::size_t equals) const {
  const std::size_t parent = tokens_[head].parent;
  if (tokens_.is(equals - 1, "]") && tokens_.is(equals - 2, Token::String)) {
    return place_of_key(tokens_.body(equals - 2));
  }
  const std::size_t name = tokens_.is(head + 1, ":") ? head : equals - 1;
  if (tokens_.language() == Language::Toml) {
    return place_of_key(tokens_.is(name, Token::String) ? tokens_.body(name) : tokens_.text(name));
  }
  const bool argument =
      is_python() && tokens_.is(parent, "(") && name == head && !tokens_.is(parent - 2, "def");
  if (!argument) return place_of_variable(tokens_.text(name));
  Place place = place_of_key(tokens_.text(name));
  place.takes_dict = place.evidence == Evidence::Named && place.holds == Place::One;
  if (place.takes_dict) place.evidence = std::max(place.evidence, evidence_of_call(parent));
  if (tokens_.is(name, "target") && contains(callee(parent), "tvmc")) place.holds = Place::CommaList;
  return place;
}

Place Surroundings::place_of_item(std::size_t head) const {
  const Evidence evidence = evidence_of_call(tokens_[head].parent);
  if (evidence != Evidence::Shape) return {.evidence = evidence, .takes_dict = is_python()};
  // As in `["--target", "llvm"]` and `setenv("TVM_TEST_TARGETS", "llvm")`.
  const std::string_view before = tokens_.is(head - 1, ",") ? tokens_.body(head - 2) : "";
  return before == "TVM_TEST_TARGETS" ? place_of_key(before) : place_of_flag(before);
}

Place Surroundings::place_in_element(std::size_t head, std::size_t value) const {
  if (value == head) return place_of_item(head);
  return tokens_.is(value - 1, "=") ? place_of_assignment(head, value - 1) : place_of_key(tokens_.body(head));
}

Place Surroundings::place_of(TokenRange literal) const {
  const TokenRange value = with_parentheses(literal);
  const std::size_t head = tokens_[value.first].head;
  const std::size_t start = start_of_value(head);
  const bool leads = value.first == start;
  const bool is_fallback = value.first > start && tokens_.is_any(value.first - 1, {"else", "or"});
  const std::string_view frozen = why_frozen(value);
  const bool is_whole = !is_operand(frozen) && !is_appended(value);
  Place place = (leads || is_fallback) && is_whole ? place_in_element(head, start) : Place{};
  place.takes_dict = place.takes_dict && leads && ends_element(value.end);
  place.frozen = frozen;
  if (place.evidence == Evidence::Likely && removed_helper(callee(tokens_[head].parent)))
    place.stays_a_string = "the call around it must be replaced";
  return place;
}

}  // namespace tgt::scan
