// The scanner with --fix. An input is a file's name on one line, and then its text.
#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "fuzz/fuzzer.h"
#include "tgt/scan.h"

namespace {

using fuzz::expect;

std::vector<tgt::Edit> edits_of(const tgt::FileReport& report) {
  std::vector<tgt::Edit> edits;
  for (const tgt::Finding& finding : report.findings)
    edits.insert(edits.end(), finding.edits.begin(), finding.edits.end());
  std::ranges::stable_sort(edits, {}, [](const tgt::Edit& edit) { return edit.span.start; });
  return edits;
}

void expect_apart(const std::vector<tgt::Edit>& edits, std::size_t size) {
  std::size_t at = 0;
  for (const auto& [span, replacement] : edits) {
    expect(at <= span.start && span.start <= span.end && span.end <= size, "edits are apart");
    at = span.end;
  }
}

void expect_rest_stays(std::string_view text, std::string_view fixed, const std::vector<tgt::Edit>& edits) {
  std::size_t old_at = 0;
  std::size_t new_at = 0;
  for (const auto& [span, replacement] : edits) {
    const std::string_view kept = text.substr(old_at, span.start - old_at);
    expect(fixed.substr(new_at).starts_with(kept), "bytes between the edits stay");
    old_at = span.end;
    new_at += kept.size() + replacement.size();
  }
  expect(fixed.substr(new_at) == text.substr(old_at), "bytes after the edits stay");
}

void expect_places(const tgt::FileReport& report, std::string_view text) {
  const std::size_t lines = std::ranges::count(text, '\n') + 1;
  for (const tgt::Finding& finding : report.findings) {
    for (const tgt::Diagnostic& diagnostic : finding.diagnostics) {
      const auto& place = diagnostic.location;
      expect(diagnostic.span.end <= finding.input.size(), "a span lies in the input");
      expect(place && place->start.line <= place->end.line && place->end.line <= lines,
             "a place lies in the file");
      expect(place && place->in_excerpt.start <= place->in_excerpt.end &&
                 place->in_excerpt.end <= place->excerpt.size(),
             "a caret lies in the excerpt");
    }
  }
}

/// Two inputs in three get the newest release, under which the most is rewritten.
const tgt::Scanner& scanner_for(std::size_t size) {
  static const tgt::Registry kNewest = tgt::Registry::builtin(tgt::kNewestRelease);
  static std::map<const tgt::Registry*, tgt::Scanner> scanners;
  const tgt::Registry& registry = size % 3 == 0 ? fuzz::registry_for(size) : kNewest;
  return scanners.try_emplace(&registry, registry, tgt::ScanOptions{.unsafe_fixes = true}).first->second;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const tgt::Scanner& scanner = scanner_for(size);
  const std::string_view input = fuzz::text_of(data, size);
  const std::string_view name = input.substr(0, input.find('\n'));
  const std::string_view text = input.substr(std::min(name.size() + 1, size));

  const tgt::FileReport report = scanner.check_text(name, text);
  expect_places(report, text);
  const std::string fixed = scanner.fix_text(name, text);
  if (!report.findings.empty() && report.findings.front().count != 0) {
    expect(std::ranges::count(fixed, '\n') == std::ranges::count(text, '\n'), "a log keeps its lines");
  } else {
    const std::vector<tgt::Edit> edits = edits_of(report);
    expect_apart(edits, text.size());
    if (fixed != text) expect_rest_stays(text, fixed, edits);
  }
  expect(fixed == text || scanner.fix_text(name, fixed) == fixed, "a second fix changes nothing");
  return 0;
}
