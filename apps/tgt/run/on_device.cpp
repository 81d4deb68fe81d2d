#include "on_device.h"

#include "devices.h"
#include "wording.h"

namespace tgt::cli {

ParseResult validate_on_device(std::string_view text, const Context& context, const device::Machine& machine,
                               std::vector<Release>& accepting) {
  const auto& chosen = context.invocation.gpu;
  const std::optional<std::int64_t> gpu = chosen ? std::optional{device_index(*chosen)} : std::nullopt;
  return device::validate_on(machine, text, context.registries.each, context.validate_options(), gpu,
                             accepting);
}

void print_cpu_assumptions(Context& context, const device::Machine& machine) {
  const auto answer = machine.device("llvm", 0);
  if (const auto* cpu = std::get_if<device::Device>(&answer)) print_assumptions(context, *cpu);
}

void print_what_is_open(Context& context, const device::Machine& machine, const std::string& kind) {
  if (kind == "composite") return;
  if (machine.is_silent_on(kind)) {
    return print_note(
        context, fmt::format("{} says nothing about targets of kind '{}', so they were not compared with it",
                             in_quotes(context.invocation.on.value_or("")), kind));
  }
  const auto& chosen = context.invocation.gpu;
  const auto answer = machine.device(kind, chosen && !device::is_cpu_kind(kind) ? device_index(*chosen) : 0);
  if (const auto* device = std::get_if<device::Device>(&answer)) print_assumptions(context, *device);
}

}  // namespace tgt::cli
