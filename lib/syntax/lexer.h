// The quoting of the string form, in both directions.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "diagnostic/problems.h"
#include "syntax/text.h"

namespace tgt::syntax {

enum class Separator { Whitespace, Comma };

/// Splits at separators outside single quotes. Quotes and backslashes stay in the words.
class Words {
 public:
  Words(std::string_view text, Separator separator) : text_(text), separator_(separator) {}

  /// Empty at the end, as empty words are dropped.
  std::string_view next();

  /// The offset of a quote that the last word left open.
  std::optional<std::size_t> unclosed_quote() const { return unclosed_; }

 private:
  std::string_view text_;
  Separator separator_;
  std::size_t at_ = 0;
  std::optional<std::size_t> unclosed_;
};

void report_unclosed_quote(const Text& text, std::size_t quote, Problems& problems);

/// Takes one level of quoting off a value.
Text unquote(const Text& value, Storage& storage);

/// Whether the value has a backslash or a single quote.
bool has_escapable(std::string_view value);
bool has_separator(std::string_view value, Separator separator);

/// Puts a backslash before each backslash and single quote.
void append_escaped(std::string& out, std::string_view value);

/// Puts one level of quoting on a value, so that it stays one word and `unquote` gives it back.
void append_quoted(std::string& out, std::string_view value, Separator separator);
std::string quoted_word(std::string_view value);

}  // namespace tgt::syntax
