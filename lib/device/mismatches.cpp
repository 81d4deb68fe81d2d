#include "device/mismatches.h"

#include <algorithm>

#include "binary/version.h"
#include "text/format.h"
#include "text/strings.h"

namespace tgt::device {
namespace {

Diagnostics check_alone(const Machine& machine, const Target& target, std::int64_t index) {
  const std::string& kind = target.kind().like();
  if (machine.is_silent_on(kind)) return {};
  Answer<Device> answer = machine.device(kind, is_cpu_kind(kind) ? 0 : index);
  if (const auto* device = std::get_if<Device>(&answer)) return mismatches(target, *device);
  std::get<Diagnostic>(answer).span = target.span();
  return {std::get<Diagnostic>(std::move(answer))};
}

/// A need that is the oldest version of something.
struct VersionNeed {
  std::string_view name;
  std::string_view wording;
};

constexpr VersionNeed kVersionNeeds[] = {{"glibc", "glibc"}, {"cuda_driver", "a driver for CUDA"}};

void compare_version(Comparison& comparison, const VersionNeed& need, const Value& oldest) {
  const std::string wanted = formatted("{} {} or later", need.wording, oldest.text());
  const Value* here = comparison.allowed(need.name);
  const Value* triple = comparison.allowed("mtriple");
  if (need.name == "glibc" && triple != nullptr && contains(triple->text(), "musl")) {
    comparison.report(oldest, formatted("the code needs {}, and {} has musl", wanted, comparison.machine()));
  } else if (here == nullptr) {
    comparison.open.push_back(wanted);
  } else if (binary::Version::in(here->text()) < binary::Version::in(oldest.text())) {
    comparison.report(oldest, formatted("the code needs {}, and {} has {} {}", wanted, comparison.machine(),
                                        need.wording, here->text()));
  }
}

}  // namespace

const Value* Comparison::allowed(std::string_view option) const {
  const Value* value = find(device.allowed, option);
  return value != nullptr ? value : find(device.options, option);
}

Diagnostic& Comparison::report(const Value& value, std::string message, std::optional<std::string> better) {
  // A default, or a value from a tag, has no text of its own to point at or to replace.
  const bool is_written = value.span().placed() && !value.span().overlaps(target.span());
  std::string help = device.advice;
  if (help.empty()) {
    help = formatted("'tgt query-device {}:{}{}' prints a target that fits", device.kind, device.index,
                     device.source.empty() ? "" : " --from FILE");
  }
  return found.emplace_back(Diagnostic{.code = "device-mismatch",
                                       .span = is_written ? value.span() : target.span(),
                                       .message = std::move(message),
                                       .help = std::move(help),
                                       .replacement = is_written ? std::move(better) : std::nullopt});
}

void compare(Comparison& comparison) {
  if (is_cpu_kind(comparison.device.kind)) {
    compare_cpu(comparison);
  } else {
    compare_gpu(comparison);
  }
}

void compare_needs(Comparison& comparison) {
  for (const auto& [name, value] : comparison.part->needs) {
    const auto* version = std::ranges::find(kVersionNeeds, name, &VersionNeed::name);
    if (version != std::end(kVersionNeeds)) compare_version(comparison, *version, value);
    if (name.starts_with("supports_")) compare_capability(comparison, name, value);
  }
}

Diagnostics mismatches(const Target& target, const Device& device) {
  Comparison comparison{target, device};
  compare(comparison);
  return std::move(comparison.found);
}

Diagnostics Machine::check(const Target& target, std::int64_t index) const {
  Diagnostics found = target.kind().name() == "composite" ? Diagnostics{} : check_alone(*this, target, index);
  const auto add = [&](const Target& nested) {
    for (Diagnostic& diagnostic : check(nested, index)) {
      if (!diagnostic.span.placed()) diagnostic.span = target.span();
      const auto is_same = [&](const Diagnostic& other) {
        return other.span == diagnostic.span && other.message == diagnostic.message;
      };
      if (found.size() < kMaxDiagnostics && std::ranges::none_of(found, is_same))
        found.push_back(std::move(diagnostic));
    }
  };
  for (const Value& member : target.items("devices")) {
    if (const Target* nested = member.as<Target>()) add(*nested);
  }
  if (const auto host = target.host()) add(*host);
  return found;
}

}  // namespace tgt::device
