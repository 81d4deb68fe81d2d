// Diagnostics for people and for programs.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tgt/diagnostic.h"
#include "tgt/value.h"

namespace tgt {

/// `text` made safe for a terminal: control characters and bytes that are not UTF-8 become escapes.
std::string printable(std::string_view text);

/// How many columns printable text takes in a terminal.
std::size_t display_width(std::string_view text);

/// The message, the input with a caret under the span, and the help. Ends with a line end.
std::string render(const Diagnostic& diagnostic, std::string_view input, bool color = false);

enum class ReportFormat { Text, Json, Github, Sarif };

/// What was found in one input.
struct Verdict {
  std::string_view input;
  std::span<const Diagnostic> diagnostics;
  /// More members for the JSON line.
  Value::Map extra;
};

/// Appends a report to a string, a verdict at a time, so that the caller can write it out as it grows.
class Reporter {
 public:
  explicit Reporter(ReportFormat format, bool color = false) : format_(format), color_(color) {}

  void add(std::string& out, const Verdict& verdict);
  /// Call it once, last: a SARIF log needs its end, even if it is empty.
  void finish(std::string& out);

 private:
  ReportFormat format_;
  bool color_;
  bool begun_ = false;
};

}  // namespace tgt
