// The laws that hold for every text. The property tests and the fuzzers share them.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "tgt/emit.h"
#include "tgt/report.h"
#include "tgt/validate.h"

namespace laws {

inline bool reads_back(const std::string& text, const tgt::Target& target, const tgt::Registry& registry) {
  if (text.size() > tgt::kMaxTargetBytes) return true;
  const tgt::ParseResult again = tgt::parse(text, registry, {.devices = nullptr});
  return again && *again == target && again->features() == target.features() &&
         std::hash<tgt::Target>{}(*again) == std::hash<tgt::Target>{}(target);
}

inline std::string broken_by_target(const tgt::Target& target, const tgt::Registry& registry) {
  using Style = tgt::ConfigStyle;
  for (const Style style : {Style{}, Style{.minimal = true}, Style{Style::Python, Style::Pretty}}) {
    const std::string config = tgt::to_json(target, style);
    if (!reads_back(config, target, registry)) return "the export reads back differently: " + config;
  }
  const std::string canonical = tgt::to_string(target);
  if (canonical.find_first_of("\n\r\x1B") != std::string::npos)
    return "the string is not one line: " + canonical;
  if (!tgt::string_loss(target) && !reads_back(canonical, target, registry)) {
    return "the string reads back differently, with no warning: " + canonical;
  }
  return "";
}

inline std::string fixed(std::string_view text, const tgt::Diagnostic& diagnostic) {
  return std::string{text}.replace(diagnostic.span.start, diagnostic.span.end - diagnostic.span.start,
                                   *diagnostic.replacement);
}

inline std::string broken_by_diagnostic(std::string_view text, const tgt::Diagnostic& diagnostic) {
  if (diagnostic.span.start > diagnostic.span.end || diagnostic.span.end > text.size())
    return "a span is outside the text";
  if (diagnostic.replacement && !diagnostic.span.placed()) return "a replacement has no place";
  if (diagnostic.replacement && fixed(text, diagnostic) == text)
    return "a replacement changes nothing: " + diagnostic.message;
  const std::string shown = tgt::render(diagnostic, text);
  const auto is_control = [](char byte) { return byte >= 0 && byte < ' ' && byte != '\n'; };
  return std::ranges::any_of(shown, is_control) ? "a control character reaches the terminal" : "";
}

/// Says which law `text` breaks, or nothing.
inline std::string broken_by(std::string_view text, const tgt::Registry& registry) {
  const tgt::ParseResult result = tgt::validate(text, registry, {.policy = {.notes = true}});
  if (!result && !tgt::has_errors(result.diagnostics)) return "no target and no error";
  for (const tgt::Diagnostic& diagnostic : result.diagnostics) {
    if (std::string law = broken_by_diagnostic(text, diagnostic); !law.empty()) return law;
    // Dropping a retired option at its default is the one safe fix that changes the export.
    const bool keeps_target = diagnostic.safe_fix && result && !diagnostic.replacement->empty() &&
                              std::ranges::count(result.diagnostics, "", &tgt::Diagnostic::replacement) == 0;
    if (keeps_target && !reads_back(fixed(text, diagnostic), *result, registry)) {
      return "a safe fix changes the target: " + fixed(text, diagnostic);
    }
  }
  return result ? broken_by_target(*result, registry) : "";
}

}  // namespace laws
