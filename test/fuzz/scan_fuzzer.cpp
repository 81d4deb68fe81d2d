// The scanner with --fix. An input is a file's name on one line, and then its text.
#include <algorithm>
#include <cstdio>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "fuzz/fuzzer.h"
#include "migrate/text_check.h"
#include "tgt/scan.h"
#include "tgt/text.h"

namespace {

using fuzz::expect;

/// Python's own parser, in a process beside this one. It ends at the first fix that breaks the syntax.
class PythonJudge {
 public:
  PythonJudge() = default;
  PythonJudge(const PythonJudge&) = delete;
  PythonJudge& operator=(const PythonJudge&) = delete;
  ~PythonJudge() { expect(pclose(pipe_) == 0, kLaw); }

  void compare(std::string_view before, std::string_view after) {
    std::fprintf(pipe_, "%zu %zu\n", before.size(), after.size());
    for (const std::string_view text : {before, after}) std::fwrite(text.data(), 1, text.size(), pipe_);
    expect(std::fflush(pipe_) == 0, kLaw);
  }

 private:
  static constexpr const char* kLaw = "Python that parsed still parses";
  std::FILE* pipe_ = popen("python3 '" TGT_STILL_PARSES "'", "w");
};

void expect_rest_stays(std::string_view text, const tgt::migrate::FixedSource& fixed) {
  const std::string_view after = fixed.text;
  std::size_t old_at = 0;
  std::size_t new_at = 0;
  for (const auto& [span, replacement] : fixed.edits) {
    expect(old_at <= span.start && span.start <= span.end && span.end <= text.size(), "edits are apart");
    const std::string_view kept = text.substr(old_at, span.start - old_at);
    expect(after.substr(new_at).starts_with(kept), "bytes between the edits stay");
    old_at = span.end;
    new_at += kept.size() + replacement.size();
  }
  expect(after.substr(new_at) == text.substr(old_at), "bytes after the edits stay");
}

constexpr tgt::Code kInterfaceCodes[] = {"removed-helper", "removed-api", "device-name", "target-as-text",
                                         "joined-options"};
constexpr tgt::Code kBrokenRecord = "broken-record";
constexpr tgt::Code kNotInRelease = "not-in-release";

/// A fix of these may rightly leave no target: `tvm.device("llvm -mcpu=znver3")` becomes `tvm.device("cpu")`.
bool is_about_python_interface(const tgt::Finding& finding) {
  return std::ranges::any_of(finding.diagnostics, [](const tgt::Diagnostic& diagnostic) {
    return std::ranges::count(kInterfaceCodes, diagnostic.code) != 0;
  });
}

/// So may a fix that drops a target's only options: `llvm -link-params=0` becomes the plain word `llvm`.
bool has_only_retired_options(const tgt::Finding& finding) {
  const auto retired = std::ranges::count(finding.diagnostics, kNotInRelease, &tgt::Diagnostic::code);
  return retired > 0 && retired >= std::ranges::count(finding.input, '=');
}

/// The strings after a config may be inside it, and their fix then makes them a part of it.
std::size_t count_to_first_config(const tgt::FileReport& report) {
  const auto is_config = [](const tgt::Finding& finding) {
    return tgt::trimmed(finding.input).starts_with('{');
  };
  const std::size_t before = std::ranges::find_if(report.findings, is_config) - report.findings.begin();
  return std::min(before + 1, report.findings.size());
}

std::vector<std::string> inputs_of(const tgt::FileReport& report) {
  std::vector<std::string> inputs;
  for (const tgt::Finding& finding : report.findings) inputs.push_back(finding.input);
  return inputs;
}

void expect_places(const tgt::FileReport& report, std::string_view text) {
  const std::size_t lines = std::ranges::count(text, '\n') + std::ranges::count(text, '\r') + 1;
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

/// The public scanner, and beneath it the same with no prefilter.
struct Scanners {
  explicit Scanners(const tgt::Registry& registry)
      : scanner(registry, {.unsafe_fixes = true}), unfiltered(registry, false) {}

  tgt::Scanner scanner;
  tgt::migrate::Recognizer unfiltered;
};

/// Two inputs in three get the newest release, under which the most is rewritten.
const Scanners& scanners_for(std::size_t size) {
  static const tgt::Registry kNewest = tgt::Registry::builtin(tgt::kNewestRelease);
  static std::map<const tgt::Registry*, Scanners> scanners;
  const tgt::Registry& registry = size % 3 == 0 ? fuzz::registry_for(size) : kNewest;
  return scanners.try_emplace(&registry, registry).first->second;
}

void expect_laws_of_source(const tgt::migrate::Source& source, const tgt::FileReport& report,
                           std::string_view fixed, const Scanners& scanners) {
  const tgt::Policy policy;
  const tgt::migrate::Rules rules{scanners.unfiltered, policy, true, {}};
  expect(inputs_of(check_source(source, rules)) == inputs_of(report), "the prefilter changes no result");
  if (fixed == source.text) return;

  const auto with_edits = fix_source(source, rules);
  expect(with_edits && with_edits->text == fixed, "the prefilter changes no fix");
  if (with_edits) expect_rest_stays(source.text, *with_edits);
  if (std::ranges::none_of(report.findings, is_about_python_interface) &&
      std::ranges::none_of(report.findings, has_only_retired_options)) {
    expect(scanners.scanner.check_text(source.path, fixed).findings.size() >= count_to_first_config(report),
           "a fix is found again");
  }
  if (source.language == tgt::extract::Language::Python) {
    static PythonJudge python;
    python.compare(source.text, fixed);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Scanners& scanners = scanners_for(size);
  const tgt::Scanner& scanner = scanners.scanner;
  const std::string_view input = fuzz::text_of(data, size);
  const std::string_view name = input.substr(0, input.find('\n'));
  const std::string_view text = input.substr(std::min(name.size() + 1, size));

  const tgt::FileReport report = scanner.check_text(name, text);
  expect_places(report, text);
  const std::string fixed = scanner.fix_text(name, text);
  expect(fixed == text || scanner.fix_text(name, fixed) == fixed, "a second fix changes nothing");
  if (tgt::migrate::is_binary(text)) return 0;
  const bool is_log = (!report.findings.empty() && report.findings.front().count != 0) ||
                      std::ranges::count(report.diagnostics, kBrokenRecord, &tgt::Diagnostic::code) != 0;
  if (is_log) {
    expect(std::ranges::count(fixed, '\n') == std::ranges::count(text, '\n'), "a log keeps its lines");
  } else {
    const auto language = tgt::migrate::language_of(name, text, true);
    expect_laws_of_source({name, text, language.value_or(tgt::extract::Language::Unlabelled)}, report, fixed,
                          scanners);
  }
  return 0;
}
