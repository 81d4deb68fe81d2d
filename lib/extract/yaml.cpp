// The reader for YAML. It needs no tree: only each scalar, and the key or the item before it.
#include "extract/lexing/string_token.h"
#include "extract/part_reader.h"
#include "extract/read.h"
#include "extract/workflow_shells.h"

namespace tgt::extract {
namespace {

bool holds_commands(std::string_view key) {
  return key.ends_with("script") ||
         is_one_of(key, {"run", "command", "commands", "cmd", "cmds", "entry", "shell", "bash"});
}

class YamlReader : public PartReader {
 public:
  explicit YamlReader(const Input& input)
      : interest_(input.interest), document_(input.passage), text_(document_->text()) {}

 private:
  std::size_t read_piece() override {
    if (at_ < text_.size()) read_line();
    return at_ < text_.size() ? at_ : kNowhere;
  }

  bool is_indicator(std::size_t at, char byte) const {
    return peek(text_, at) == byte && (at + 1 == text_.size() || is_space(text_[at + 1]));
  }
  bool at_line_end() const { return at_ >= text_.size() || is_any_of(text_[at_], "#\r\n"); }
  void skip_blanks() { at_ = skip(text_, at_, is_blank); }

  void read_line() {
    const std::size_t line = at_;
    for (skip_blanks(); is_indicator(at_, '-'); skip_blanks()) {
      indent_ = at_++ - line;
      keyed_ = false;
    }
    const std::size_t column = at_ - line;
    if (read_key(false)) indent_ = column;
    while (is_any_of(peek(text_, at_), "&!"))
      at_ = skip(text_, skip(text_, at_ + 1, [](char byte) { return !is_space(byte); }), is_blank);
    if (is_any_of(peek(text_, at_), "|>")) return read_block(line);
    if (is_any_of(peek(text_, at_), "[{")) {
      read_flow();
    } else if (!at_line_end()) {
      read_scalar(false);
    }
    finish_line(line);
  }

  void finish_line(std::size_t from) {
    const std::size_t end = line_end(text_, at_);
    if (at_ < end) facts_.comments.push_back({between(at_, end), from});
    at_ = next_line(text_, end);
  }

  std::size_t quoted_end(std::size_t open) const {
    const char mark = text_[open];
    for (std::size_t at = open + 1; at < text_.size(); ++at) {
      const bool escape = mark == '"' ? text_[at] == '\\' : stands_at(text_, at, "''");
      if (!escape && text_[at] == mark) return at + 1;
      if (escape) ++at;
    }
    return text_.size();
  }

  /// The end of the part of a plain scalar that is on this line.
  std::size_t plain_end(std::size_t start, bool in_flow) const {
    std::size_t at = start;
    for (; at < text_.size() && text_[at] != '\n' && !is_indicator(at, ':'); ++at) {
      if ((text_[at] == '#' && is_space(peek(text_, at - 1))) || (in_flow && is_any_of(text_[at], ",[]{}")))
        break;
    }
    while (at > start && is_space(text_[at - 1])) --at;
    return at;
  }

  bool read_key(bool in_flow) {
    if (at_line_end() || is_any_of(text_[at_], "[{")) return false;
    const std::size_t quotes = is_any_of(text_[at_], "\"'") ? 1 : 0;
    const std::size_t end = quotes != 0 ? quoted_end(at_) : plain_end(at_, in_flow);
    const std::size_t colon = skip(text_, end, is_blank);
    if (peek(text_, colon) != ':') return false;
    key_ = slice(text_, between(at_ + quotes, end - quotes));
    keyed_ = true;
    at_ = skip(text_, colon + 1, is_blank);
    return true;
  }

  void read_flow() {
    const std::size_t start = at_;
    const bool is_json = text_[at_] == '{' && peek(text_, skip(text_, at_ + 1, is_space)) == '"';
    for (int depth = 0; at_ < text_.size() && (depth > 0 || at_ == start);) {
      const char byte = text_[at_];
      if (is_any_of(byte, "[]{},")) keyed_ = false;
      if (is_any_of(byte, "[{")) ++depth;
      if (is_any_of(byte, "]}")) --depth;
      read_flow_item(byte, is_json);
    }
    if (!is_json) return;
    facts_.found.emplace_back(
        Embedded{Passage::part_of(document_, between(start, at_), quoting::kOneLine), Language::Json});
  }

  void read_flow_item(char byte, bool is_json) {
    if (byte == '#') return finish_line(at_);
    if (is_json && byte == '"') {
      at_ = quoted_end(at_);
    } else if (is_json || is_space(byte) || is_any_of(byte, "[]{},")) {
      ++at_;
    } else if (!read_key(true)) {
      read_scalar(true);
    }
  }

  void read_scalar(bool in_flow) {
    const std::size_t start = at_;
    const char mark = text_[at_];
    const bool quoted = mark == '"' || mark == '\'';
    at_ = quoted ? quoted_end(start) : std::max(plain_end(start, in_flow), start + 1);
    if (!quoted && !in_flow) continue_plain();
    const Span span = between(start, at_);
    if (quoted && (at_ - start < 2 || text_[at_ - 1] != mark)) return;
    // No scalar starts right after a closing quote.
    if (quoted && in_flow && !is_space(peek(text_, at_))) at_ = plain_end(at_, true);
    const Span body = quoted ? Span{span.start + 1, span.end - 1} : span;
    Slot slot = take_slot(slice(text_, body));
    const std::string_view raw = slice(text_, body);
    if (!interest_.wants(slot) && !contains(raw, " ") && !interest_.wants_text(raw)) return;
    const Quoting& plain = in_flow ? quoting::kNamesOnly : quoting::kYamlPlain;
    add(quoted ? unquoted(body, mark) : folded(body, plain), std::move(slot), {span, &quoting::kYamlSingle});
  }

  /// Takes in the lines that are indented more than the scalar's key or dash.
  void continue_plain() {
    while (line_break_size(text_, skip(text_, at_, is_blank)) != 0) {
      // Empty lines do not end it.
      const std::size_t start = skip(text_, at_, is_space);
      const std::size_t line = line_start(text_, start);
      const std::size_t end = plain_end(start, false);
      if (start - line <= indent_ || end == start || peek(text_, skip(text_, end, is_blank)) == ':') return;
      at_ = end;
    }
  }

  void read_block(std::size_t line) {
    const bool folds = text_[at_] == '>';
    const std::size_t start = next_line(text_, at_);
    const std::size_t end = indented_block_end(text_, start, indent_);
    // The only place for a comment is the header.
    if (contains(trimmed_line(text_, at_), "#"))
      facts_.comments.push_back({between(at_, line_end(text_, at_)), line, end});
    const Span body = span_of(trim(slice(text_, between(start, end))), text_);
    at_ = end;
    add(folds ? folded(body, quoting::kOneLine) : Passage::part_of(document_, body, quoting::kVerbatim),
        take_slot({}), {body});
  }

  Slot take_slot(std::string_view value) {
    Slot slot{keyed_ ? Slot::Key : Slot::Item, std::string{keyed_ ? key_ : previous_item_}};
    previous_item_ = value;
    keyed_ = false;
    return slot;
  }

  void add(const Passage::Ptr& value, Slot slot, Spelling spelling) {
    Literal literal{
        .value = value, .slot = std::move(slot), .spelling = std::move(spelling), .as_code = as_code(value)};
    literal.uses = {{Use::Escapes}};
    facts_.found.emplace_back(std::move(literal));
  }

  Embedded as_code(const Passage::Ptr& value) const {
    if (!holds_commands(key_)) return {value, Language::Shell, {.escapes = true}, true};
    const bool is_python = value->text().starts_with("import ") || value->text().starts_with("from ");
    if (is_python) return {value, Language::Python};
    const bool is_windows = shells_.may_be_windows(span_of(key_, text_).start);
    return {value, Language::Shell, {.hindrance = is_windows ? Hindrance::WindowsShell : Hindrance::None}};
  }

  Passage::Ptr folded(Span body, const Quoting& quoting) const {
    const std::string_view text = text_.substr(0, body.end);
    Passage value{document_, quoting};
    for (std::size_t at = body.start; at < body.end;) {
      const Span line = span_of(trimmed_line(text, at), text);
      value.copy(line);
      at = skip(text, line_end(text, at), is_space);
      if (at < body.end) value.put(" ", between(line.end, at));
    }
    return std::move(value).share();
  }

  Passage::Ptr unquoted(Span body, char mark) const {
    Passage value{document_, mark == '"' ? quoting::kDouble : quoting::kYamlSingle};
    if (mark == '"') decode(StringToken{body}, value);
    const std::string_view text = text_.substr(0, body.end);
    for (std::size_t at = body.start; mark == '\'' && at < body.end;) {
      const std::size_t pair = std::min(text.find("''", at), text.size());
      value.copy(between(at, pair));
      at = pair + 2;
      if (at <= body.end) value.put("'", between(pair, at));
    }
    return std::move(value).share();
  }

  const Interest& interest_;
  const Passage::Ptr& document_;
  std::string_view text_;
  WorkflowShells shells_{text_};
  std::size_t at_ = bom_length(text_);
  /// The column of the last key or dash.
  std::size_t indent_ = 0;
  std::string_view key_;
  /// Whether the next scalar is the value of `key_` rather than an item.
  bool keyed_ = false;
  std::string_view previous_item_;
};

}  // namespace

Facts read_yaml(const Input& input) { return std::make_shared<YamlReader>(input)->next_part(); }

}  // namespace tgt::extract
