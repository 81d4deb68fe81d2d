#include "scan/config_literal.h"

#include <algorithm>

#include "tgt/parse.h"

namespace tgt::scan {
namespace {

bool is_comprehension(const Tokens& tokens, std::size_t open) {
  for (std::size_t at = open + 1; at < tokens[open].partner; ++at) {
    if (tokens.is(at, "for")) return true;
    at = std::max<std::size_t>(at, tokens[at].partner);
  }
  return false;
}

class ConfigCopier {
 public:
  ConfigCopier(const Passage::Ptr& code, const Tokens& tokens)
      : tokens_(tokens), source_(code->text()), text_(code, quoting::kVerbatim) {}

  ConfigLiteral run(std::size_t open) && {
    first_ = open;
    copy_value({open, tokens_[open].partner + std::size_t{1}}, false, 0);
    result_.text = std::move(text_).share();
    return std::move(result_);
  }

 private:
  /// Keeps the spaces before a token, and makes one space of anything else between it and the last.
  void copy_gap(std::size_t index) {
    if (index == first_) return;
    const Span gap{tokens_[index - 1].span.end, tokens_[index].span.start};
    const bool follows_comment = !trim(slice(source_, gap)).empty();
    follows_comment ? text_.put(" ", {gap.end, gap.end}) : text_.copy(gap);
  }

  void copy_tokens(TokenRange range) {
    for (std::size_t at = range.first; at < range.end; ++at) {
      copy_gap(at);
      text_.copy(tokens_[at].span);
    }
  }

  void put_unknown(TokenRange range, std::string_view closing, std::vector<TokenRange>& left_out) {
    const Span span = tokens_.span(range);
    copy_gap(range.first);
    text_.put("\"", {span.start, span.start});
    text_.put_unknown(span);
    text_.put(closing, {span.end, span.end});
    left_out.push_back(range);
  }

  bool is_plain_string(std::size_t index) const {
    if (!tokens_.is(index, Token::String)) return false;
    const Literal literal = tokens_.literal(index);
    return literal.body.start == tokens_[index].span.start + 1;
  }

  bool is_scalar(TokenRange range) const {
    const std::size_t last = range.end - 1;
    if (range.size() > (tokens_.is(range.first, "-") ? 2 : 1)) return false;
    if (tokens_.is(last, Token::Number))
      return std::ranges::all_of(tokens_.text(last), [](char byte) { return is_digit(byte) || byte == '.'; });
    if (tokens_.language() == Language::Json && tokens_.is_any(last, {"true", "false", "null"})) return true;
    return is_plain_string(last) || tokens_.is_any(last, {"True", "False", "None"});
  }

  bool is_container(TokenRange range) const {
    if (!tokens_.is(range.first, Token::Open) || tokens_[range.first].partner + 1 != range.end) return false;
    if (tokens_.is(range.first, "{")) return is_dict(tokens_, range.first);
    return tokens_.is(range.first, "[") && !is_comprehension(tokens_, range.first);
  }

  bool is_string_form(TokenRange range) const {
    for (std::size_t at = range.first; at < range.end; ++at) {
      if (!tokens_.is(at, Token::String)) return false;
    }
    return range.size() > 1 || contains(trim(tokens_.body(range.first)), " ");
  }

  void copy_value(TokenRange range, bool is_target, int depth) {
    if (range.size() == 0) return;
    if (is_target && is_string_form(range)) return put_unknown(range, "\"", result_.nested_strings);
    // The config reader refuses what is too deep.
    if (is_scalar(range) || depth > kMaxDepth) return copy_tokens(range);
    if (!is_container(range)) return put_unknown(range, "\"", result_.expressions);
    std::size_t next = range.first;
    for (const TokenRange element : tokens_.elements(range.first)) {
      copy_tokens({next, element.first});
      tokens_.is(range.first, "{") ? copy_member(element, depth + 1)
                                   : copy_value(element, is_target, depth + 1);
      next = element.end;
    }
    const bool trailing_comma =
        next + 2 == range.end && tokens_.is(next, ",") && tokens_.language() == Language::Python;
    copy_tokens({trailing_comma ? next + 1 : next, range.end});
  }

  void copy_member(TokenRange member, int depth) {
    if (member.size() < 2 || !is_plain_string(member.first) || !tokens_.is(member.first + 1, ":")) {
      return put_unknown(member, "\": 0", result_.expressions);
    }
    copy_tokens({member.first, member.first + 2});
    copy_value({member.first + 2, member.end}, is_one_of(tokens_.body(member.first), {"host", "devices"}),
               depth);
  }

  const Tokens& tokens_;
  std::string_view source_;
  std::size_t first_ = 0;
  Passage text_;
  ConfigLiteral result_;
};

}  // namespace

bool is_dict(const Tokens& tokens, std::size_t open) {
  if (!tokens.is(open, "{") || tokens[open].partner == 0) return false;
  const bool starts_with_member = tokens.is(open + 1, "**") || tokens.is(open + 2, ":");
  return starts_with_member && !is_comprehension(tokens, open);
}

ConfigLiteral read_config(const Passage::Ptr& code, const Tokens& tokens, std::size_t open) {
  return ConfigCopier{code, tokens}.run(open);
}

}  // namespace tgt::scan
