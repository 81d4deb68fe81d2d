#include <set>

#include "devices.h"
#include "on_device.h"
#include "targets.h"
#include "wording.h"

namespace tgt::cli {
namespace {

/// "0.7 to 0.9, 0.19"
std::string ranges_of(const std::vector<Release>& releases) {
  std::vector<Releases> ranges;
  for (const Release release : releases) {
    if (ranges.empty() || ranges.back().until->number + 1 != release.number) ranges.push_back({release});
    ranges.back().until = release;
  }
  std::vector<std::string> texts;
  texts.reserve(ranges.size());
  for (const Releases range : ranges) texts.push_back(to_string(range));
  return join(texts, ", ");
}

Value::Map json_fields(const std::vector<Release>& accepting) {
  Value::Array names;
  for (const Release release : accepting) names.emplace_back(to_string(release));
  return {{"releases", std::move(names)}};
}

}  // namespace

void run_validate(Context& context) {
  const Invocation& asked = context.invocation;
  const bool is_on_device = asked.names_machine();
  if (asked.gpu && !is_on_device) throw UsageError{"--gpu needs --on-device"};
  if (std::ranges::count(asked.reports, "-") > 0 && asked.reads_targets_from_input()) {
    throw UsageError{"standard input cannot hold both the report and the targets"};
  }
  const std::optional<device::Machine> machine = chosen_machine(context, "");
  if (!machine) return;
  if (!asked.reports.empty()) print_cpu_assumptions(context, *machine);
  const Registries& registries = context.registries;
  const bool is_several = registries.each.size() > 1;
  const bool is_text = context.invocation.format.value_or("text") == "text";
  Reporter reporter = context.reporter();
  // A SARIF log's commas depend on what came before, and drivers are asked from one thread.
  const Answers answers = asked.format == "sarif" || is_on_device ? Answers::OneByOne : Answers::Independent;
  std::set<std::string> kinds;
  for_each_target(context, answers, [&](Turn& turn) {
    std::vector<Release> accepting;
    const ParseResult result = turn.result_of([&](std::string_view text) {
      if (is_on_device) return validate_on_device(text, context, *machine, accepting);
      return validate_across(text, registries.each, context.validate_options(), accepting);
    });
    const bool is_reported_gpu =
        result && !asked.reports.empty() && !device::is_cpu_kind(result->kind().like());
    if (result && (asked.on || is_reported_gpu)) kinds.insert(result->kind().like());
    std::string& out = turn.out();
    reporter.add(out, {turn.text(), result.diagnostics, is_several ? json_fields(accepting) : Value::Map{}});
    if (is_text && is_several && (registries.is_all || has_errors(result.diagnostics))) {
      out += fmt::format("{}: accepted by {}\n", printable(trimmed(turn.text())),
                         accepting.empty() ? "none of these releases" : "TVM " + ranges_of(accepting));
    }
  });
  reporter.finish(context.console.out());
  for (const std::string& kind : kinds) print_what_is_open(context, *machine, kind);
}

}  // namespace tgt::cli
