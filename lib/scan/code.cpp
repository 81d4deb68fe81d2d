// The reader for Python, C++, JSON and TOML.
#include <algorithm>

#include "scan/config_literal.h"
#include "scan/placeholders.h"
#include "scan/prefilter.h"
#include "scan/removed_helpers.h"
#include "scan/search.h"
#include "scan/surroundings.h"

namespace tgt::scan {
namespace {

class CodeReader {
 public:
  CodeReader(Search& search, const Passage::Ptr& code, Language language)
      : search_(search), code_(code), tokens_(code->text(), language), around_(tokens_, search) {}

  void run() {
    for (const Span comment : tokens_.comments()) search_.note_comment(*code_, comment);
    if (is_python()) search_.imports().read(tokens_);
    // A work list rather than recursion, since the expressions in configs nest without limit.
    pending_.push_back({1, tokens_.size()});
    while (!pending_.empty()) {
      const TokenRange range = pending_.back();
      pending_.pop_back();
      for (std::size_t at = range.first; at < range.end;) at = read_from(at);
    }
  }

 private:
  bool is_python() const { return tokens_.language() == Language::Python; }

  /// Reads what starts at this token, and returns the next one to look at.
  std::size_t read_from(std::size_t at) {
    const Token& token = tokens_[at];
    if (token.kind == Token::String) return read_string(adjacent_strings(at));
    if (token.kind == Token::Command) read_command({token.span.start + 1, token.span.end});
    if (token.kind != Token::Open) return at + 1;
    if (is_python() && search_.uses_api() && tokens_.is(at, "(")) read_call(at);
    return read_dict(at) ? token.partner + 1 : at + 1;
  }

  /// IPython fills in no `{name}` or `$name` of a command if one pair of braces in it is not Python.
  void read_command(Span span) {
    const Passage::Ptr command = Passage::part_of(code_, span, quoting::kOneLine);
    const std::vector<Span> holes = with_placeholders(command->text(), {});
    const bool interpolates =
        std::ranges::any_of(holes, [&](Span hole) { return is_any_of(command->text()[hole.start], "{$"); });
    search_.read(command, Language::Shell,
                 {.frozen = interpolates ? "JSON would stop IPython from filling in the command" : ""});
  }

  TokenRange adjacent_strings(std::size_t first) const {
    std::size_t end = first + 1;
    const bool joins = is_python() || tokens_.language() == Language::Cpp;
    while (joins && tokens_.is(end, Token::String)) ++end;
    return {first, end};
  }

  bool is_docstring(TokenRange strings) const {
    return is_python() && tokens_.is(strings.first - 1, Token::Break) &&
           tokens_.is(strings.end, Token::Break) && tokens_.literal(strings.first).triple;
  }

  bool may_matter(TokenRange strings) const {
    const std::string_view first = tokens_.body(strings.first);
    if (search_.may_matter(first)) return true;
    return strings.size() > 1 &&
           (trim(first).empty() || holds_command(slice(code_->text(), tokens_.span(strings))));
  }

  std::size_t read_string(TokenRange strings) {
    if (is_docstring(strings)) return strings.end;
    Place place = around_.place_of(strings);
    if (place.evidence != Evidence::Shape || may_matter(strings)) offer_string(strings, std::move(place));
    return strings.end;
  }

  void offer_string(TokenRange strings, Place place) {
    // Where nothing says that it is a whole target, `"llvm -mcpu="` is the start of one.
    const bool is_prefix = place.evidence < Evidence::Named && tokens_.body(strings.end - 1).ends_with('=');
    const Passage::Ptr value = value_of(strings, is_prefix);
    place.literal = tokens_.span(strings);
    place.requote = quotes_for_config(strings);
    place.comments = comments_between(strings);
    const bool is_data = !is_python() && tokens_.language() != Language::Cpp;
    if (search_.offer(value, place)) return;
    search_.read_command_in(value, {!is_data, is_operand(place.frozen) ? place.frozen : ""});
  }

  Passage::Ptr value_of(TokenRange strings, bool is_prefix = false) const {
    const TokenRange value = around_.with_parentheses(strings);
    const bool is_format = tokens_.is(value.end, ".") && tokens_.is(value.end + 1, "format");
    const Quoting* first_quoting = tokens_.literal(strings.first).quoting;
    Passage text{code_, *first_quoting};
    for (std::size_t at = strings.first; at < strings.end; ++at) {
      Literal literal = tokens_.literal(at);
      literal.formatted = literal.formatted || is_format;
      if (is_format || literal.quoting != first_quoting) text.set_quoting(quoting::kNamesOnly);
      decode(literal, text);
    }
    if (!comments_between(strings).empty()) text.set_quoting(quoting::kNamesOnly);
    const std::uint32_t end = tokens_.literal(strings.end - 1).body.end;
    if (is_prefix || around_.is_continued(value)) text.put_unknown({end, end});
    return std::move(text).share();
  }

  /// Null where the old quotes serve best: they may have a prefix that matters, or need no escapes.
  const Quoting* quotes_for_config(TokenRange strings) const {
    if (is_python()) return &quoting::kPythonSingle;
    if (tokens_.language() == Language::Toml) return &quoting::kRawSingle;
    return strings.size() > 1 && tokens_.text(strings.first).starts_with('"') ? &quoting::kDouble : nullptr;
  }

  std::string comments_between(TokenRange strings) const {
    std::string comments;
    for (std::size_t at = strings.first + 1; at < strings.end; ++at) {
      const std::string_view gap = slice(code_->text(), {tokens_[at - 1].span.end, tokens_[at].span.start});
      if (gap.find_first_of("#/") != kNowhere) comments += gap;
    }
    return comments;
  }

  bool read_dict(std::size_t open) {
    if (tokens_.language() == Language::Cpp || !is_dict(tokens_, open)) return false;
    const Place around = around_.place_of({open, tokens_[open].partner + std::size_t{1}});
    if (!search_.is_config(tokens_, open, around.evidence)) return false;
    const ConfigLiteral config = read_config(code_, tokens_, open);
    const Span all = between(0, config.text->text().size());
    const Place place{.trusted = true,
                      .frozen = around.frozen == kCompared ? kCompared : "",
                      .stays_a_string = "it is nested in a config"};
    search_.add(
        {config.text, all, place, with_placeholders(config.text->text(), config.text->unknown_in(all))});
    for (const TokenRange strings : config.nested_strings) {
      offer_string(strings, {.evidence = Evidence::Certain,
                             .takes_dict = true,
                             .in_json = !is_python(),
                             .frozen = place.frozen});
    }
    pending_.insert(pending_.end(), config.expressions.begin(), config.expressions.end());
    return true;
  }

  void read_call(std::size_t open) {
    if (tokens_.is(open - 1, "register_tag")) search_.note_own_tag(tokens_.body(open + 1));
    const std::optional<std::string_view> helper = removed_helper(around_.callee(open));
    if (!helper) return;
    HelperCall call{std::string{*helper}};
    for (const TokenRange argument : tokens_.elements(open))
      call.arguments.push_back(read_argument(argument));
    search_.add(
        {.passage = code_, .range = tokens_.span(dotted_name(tokens_, open - 1)), .call = std::move(call)});
  }

  HelperCall::Argument read_argument(TokenRange range) const {
    HelperCall::Argument argument;
    if (tokens_.is(range.first + 1, "=")) {
      argument.keyword = tokens_.text(range.first);
      range.first += 2;
    }
    if (range.size() == 1 && tokens_.is(range.first, Token::String) &&
        !tokens_.literal(range.first).formatted) {
      argument.value = value_of(range)->text();
    }
    return argument;
  }

  Search& search_;
  const Passage::Ptr& code_;
  Tokens tokens_;
  Surroundings around_;
  std::vector<TokenRange> pending_;
};

}  // namespace

void read_code(Search& search, const Passage::Ptr& passage, Language language) {
  CodeReader{search, passage, language}.run();
}

}  // namespace tgt::scan
