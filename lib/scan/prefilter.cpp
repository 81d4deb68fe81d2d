#include "scan/prefilter.h"

namespace tgt::scan {
namespace {

/// Calls `test` with each offset of `word` until it says yes. The search is `memchr` for the word's byte at
/// `rare`, which is several times faster than any search for the whole.
template <class Test>
bool any_occurrence(std::string_view text, std::string_view word, std::size_t rare, Test test) {
  for (std::size_t at = text.find(word[rare], rare); at != kNowhere; at = text.find(word[rare], at + 1)) {
    const bool may_match = word.size() == 1 || text[at - 1] == word[rare - 1];
    if (may_match && stands_at(text, at - rare, word) && test(at - rare)) return true;
  }
  return false;
}

bool occurs(std::string_view text, std::string_view word, std::size_t rare) {
  return any_occurrence(text, word, rare, [](std::size_t) { return true; });
}

/// What has been seen just after a quote. Closing quotes count too, which only errs towards yes.
struct Openings {
  bool kind = false;
  bool kind_with_option = false;
  bool tag = false;
  bool kind_key = false;
  bool option = false;
  bool word_with_option = false;
};

/// Skips whitespace, and the escapes that stand for it or for nothing.
std::size_t skip_gap(std::string_view text, std::size_t at) {
  while (peek(text, at = skip(text, at, is_space)) == '\\' && is_any_of(peek(text, at + 1), "nrt\n\r"))
    at += 2;
  return at;
}

void note_opening(std::string_view code, std::size_t after_quote, const Vocabulary& vocabulary,
                  Openings& seen) {
  const std::size_t start = skip_gap(code, after_quote);
  const std::string_view word = slice(code, between(start, skip(code, start, is_name_byte)));
  if (word.empty()) return;
  const std::size_t next = skip_gap(code, start + word.size());
  // An option may also start with an escape or a pasted character.
  const bool option_follows = is_any_of(peek(code, next), "-\\\xC2\xE2");
  const bool kind = vocabulary.is_kind(word);
  seen.kind |= kind;
  seen.kind_with_option |= kind && (option_follows || is_any_of(peek(code, next), "{$%"));
  seen.word_with_option |= option_follows && peek(code, next) == '-';
  seen.option |= word.front() == '-' && word.size() > 2;
  seen.kind_key |= word == "kind";
  seen.tag = seen.tag || vocabulary.is_like_tag(word);
}

}  // namespace

bool mentions_tvm(std::string_view text) {
  const auto starts_word = [&](std::size_t at) { return !is_letter(peek(text, at - 1)); };
  return any_occurrence(text, "tvm", 1, starts_word) || any_occurrence(text, "TVM", 1, starts_word);
}

bool may_name_a_target(std::string_view text) {
  return occurs(text, "arget", 2) || occurs(text, "ARGET", 2) || contains(text, "host") ||
         contains(text, "HOST") || contains(text, "Host");
}

bool may_quote_a_target(std::string_view code, const Vocabulary& vocabulary) {
  Openings seen;
  const auto note = [&](std::size_t at) {
    note_opening(code, at + 1, vocabulary, seen);
    return seen.kind_with_option;
  };
  if (any_occurrence(code, "\"", 0, note) || any_occurrence(code, "'", 0, note)) return true;
  // C++ raw strings, and a command line inside any string.
  const auto note_raw = [&](std::size_t at) { return note(at + 2 + code.substr(at + 2, 17).find('(')); };
  if (any_occurrence(code, "R\"", 1, note_raw) || occurs(code, "--target", 5)) return true;
  if (seen.kind && (seen.option || seen.kind_key)) return true;
  return (seen.kind || seen.tag || seen.option || seen.word_with_option) && may_name_a_target(code);
}

}  // namespace tgt::scan
