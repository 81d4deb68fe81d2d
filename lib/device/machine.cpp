// Which probe answers for which kind.
#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "device/probes/probes.h"
#include "device/products.h"
#include "device/reports/readers.h"
#include "os/shared_library.h"
#include "text/format.h"
#include "text/strings.h"
#include "tgt/device.h"

namespace tgt::device {
namespace {

using Devices = Answer<std::vector<Device>>;

template <class Facts>
Devices describe_each(Answer<std::vector<Facts>> answer, Device (*describe)(const Facts&)) {
  if (auto* failure = std::get_if<Diagnostic>(&answer)) return std::move(*failure);
  std::vector<Device> devices;
  for (const Facts& facts : std::get<0>(answer)) devices.push_back(describe(facts));
  return devices;
}

Answer<std::vector<CpuFacts>> probe_cpus() {
  if (auto facts = probe_cpu()) return std::vector{std::move(*facts)};
  return Diagnostic{.code = "unsupported-device",
                    .message = "this build of tgt cannot query a CPU of this architecture"};
}

/// The version of the C library that this process runs on. Empty if that is not glibc.
std::string glibc_version(std::string_view triple) {
  if (!contains(triple, "linux-gnu")) return {};
  const os::SharedLibrary libc{"libc.so.6"};
  void* function = libc.is_loaded() ? libc.address_of("gnu_get_libc_version") : nullptr;
  return function != nullptr ? reinterpret_cast<const char* (*)()>(function)() : "";
}

Device describe_own_cpu(const CpuFacts& facts) {
  Device cpu = describe_llvm(facts);
  if (std::string glibc = glibc_version(facts.triple); !glibc.empty())
    cpu.allowed.emplace_back("glibc", std::move(glibc));
  return cpu;
}

Devices opencl_devices() {
  auto answer = probe_opencl();
  if (auto* failure = std::get_if<Diagnostic>(&answer)) return std::move(*failure);
  return describe_opencl(std::get<0>(answer));
}

Devices metal_devices() {
  const std::optional<CpuFacts> cpu = probe_cpu();
  if (cpu && contains(cpu->triple, "-apple-")) {
    if (std::optional<Device> gpu = apple_gpu(*cpu)) return std::vector{std::move(*gpu)};
  }
  return Diagnostic{
      .code = "unsupported-device",
      .message = "devices of kind 'metal' can be queried only on a Mac with one of Apple's chips"};
}

struct Queryable {
  std::string_view kind;
  /// False if it sees the devices of another row.
  bool has_own_api;
  Devices (*probe)();
};

constexpr Queryable kQueryables[] = {
    {"llvm", true, [] { return describe_each(probe_cpus(), describe_own_cpu); }},
    {"c", false, [] { return describe_each(probe_cpus(), describe_c); }},
    {"cuda", true, [] { return describe_each(probe_cuda(), describe_cuda); }},
    {"nvptx", false, [] { return describe_each(probe_cuda(), describe_nvptx); }},
    {"rocm", true, [] { return describe_each(probe_rocm(), describe_rocm); }},
    {"opencl", true, opencl_devices},
    {"vulkan", true, [] { return describe_each(probe_vulkan(), describe_vulkan); }},
    {"metal", false, metal_devices},
};

Diagnostic cannot_be_queried(std::string_view kind) {
  std::vector<std::string_view> kinds = queryable_kinds();
  const std::string_view last = kinds.back();
  kinds.pop_back();
  return {.code = "unsupported-device",
          .message = formatted("devices of kind {} cannot be queried", quote(kind)),
          .help = formatted("the kinds that can are {} and {}", join(kinds, ", "), last)};
}

Devices probe_for(std::string_view kind) {
  const auto* row = std::ranges::find(kQueryables, kind, &Queryable::kind);
  return row == std::end(kQueryables) ? cannot_be_queried(kind) : row->probe();
}

Diagnostic not_in_report(std::string_view kind, const std::string& report) {
  for (const ReportFormat& format : report_formats()) {
    if (!is_one_of(kind, format.best_for)) continue;
    return {.code = "no-device",
            .message = formatted("{} describes no {} device", report, kind),
            .help = formatted("add the output of '{}' on that machine", format.command)};
  }
  return cannot_be_queried(kind);
}

/// Only one maker's GPUs run these, so a machine with another's GPU is known not to.
constexpr std::string_view kOneMakersKinds[] = {"cuda", "nvptx", "rocm", "metal"};

Devices numbered(std::string_view kind, Devices answer) {
  if (auto* devices = std::get_if<0>(&answer)) {
    std::int64_t index = 0;
    for (Device& device : *devices) {
      device.kind = kind;
      device.index = index++;
    }
  }
  return answer;
}

Diagnostic out_of_range(std::string_view kind, std::int64_t index, std::size_t count,
                        const std::string& source) {
  return {.code = "no-device",
          .message = formatted("there is no {} device {}: {} has {}", kind, index,
                               source.empty() ? "this machine" : source, count),
          .help = count == 1 ? "its index is 0" : formatted("their indices are 0 to {}", count - 1)};
}

}  // namespace

bool is_cpu_kind(std::string_view kind) { return kind == "llvm" || kind == "c"; }

std::vector<std::string_view> api_kinds() {
  std::vector<std::string_view> kinds;
  for (const Queryable& row : kQueryables) {
    if (row.has_own_api) kinds.push_back(row.kind);
  }
  return kinds;
}

std::vector<std::string_view> queryable_kinds() {
  std::vector<std::string_view> kinds;
  for (const Queryable& row : kQueryables) kinds.push_back(row.kind);
  return kinds;
}

struct Machine::Memory {
  /// Empty for this machine.
  std::string name;
  /// Of a machine that is known in part, the kinds that it has.
  std::optional<std::set<std::string, std::less<>>> known_kinds;
  std::mutex mutex;
  std::map<std::string, Devices, std::less<>> by_kind;
  /// For a kind with devices that a report lists but that cannot be read, each index's answer.
  std::map<std::string, std::vector<Answer<Device>>, std::less<>> partly_read;
};

Machine::Machine() : memory_{std::make_shared<Memory>()} {}

Machine::Machine(std::vector<Device> devices, std::string name) : Machine{} {
  memory_->name = name.empty() ? "the machine" : std::move(name);
  for (Device& device : devices) {
    std::vector<Device>& of_kind = std::get<0>(memory_->by_kind[device.kind]);
    device.index = std::ssize(of_kind);
    device.source = memory_->name;
    of_kind.push_back(std::move(device));
  }
}

Machine Machine::in_part(std::vector<Device> devices, std::string name) {
  std::set<std::string, std::less<>> kinds;
  for (const Device& device : devices) kinds.insert(device.kind);
  Machine machine{std::move(devices), std::move(name)};
  machine.memory_->known_kinds = std::move(kinds);
  return machine;
}

bool Machine::is_silent_on(std::string_view kind) const {
  const auto& known = memory_->known_kinds;
  if (!known || known->contains(kind)) return false;
  const bool has_gpu = !std::ranges::all_of(*known, is_cpu_kind);
  return !has_gpu || std::ranges::count(kOneMakersKinds, kind) == 0;
}

void Machine::explain_absence(std::string_view kind, Diagnostic why) {
  const std::scoped_lock lock{memory_->mutex};
  memory_->by_kind.emplace(kind, std::move(why));
}

void Machine::add_listed(const std::string& kind, std::vector<Answer<Device>> answers) {
  std::vector<Device> read;
  std::optional<Diagnostic> failure;
  for (std::size_t index = 0; index < answers.size(); ++index) {
    if (auto* device = std::get_if<Device>(&answers[index])) {
      device->kind = kind;
      device->index = static_cast<std::int64_t>(index);
      device->source = memory_->name;
      read.push_back(*device);
    } else if (!failure) {
      failure = std::get<Diagnostic>(answers[index]);
    }
  }
  const std::scoped_lock lock{memory_->mutex};
  memory_->by_kind[kind] = failure ? Devices{*failure} : Devices{std::move(read)};
  if (failure) memory_->partly_read[kind] = std::move(answers);
}

const Devices& Machine::devices(std::string_view kind) const {
  const std::scoped_lock lock{memory_->mutex};
  const auto known = memory_->by_kind.find(kind);
  if (known != memory_->by_kind.end()) return known->second;
  if (memory_->known_kinds) {
    Diagnostic absence{.code = "device-mismatch",
                       .message = formatted("{} has no {} device", memory_->name, kind),
                       .help = "it runs " + join(*memory_->known_kinds, ", ")};
    if (is_silent_on(kind))
      absence = {.code = "no-device", .message = formatted("{} says nothing about {}", memory_->name, kind)};
    return memory_->by_kind.emplace(kind, std::move(absence)).first->second;
  }
  return memory_->by_kind
      .emplace(kind,
               memory_->name.empty() ? numbered(kind, probe_for(kind)) : not_in_report(kind, memory_->name))
      .first->second;
}

std::vector<Answer<Device>> Machine::each_device(std::string_view kind) const {
  const Devices& answer = devices(kind);
  if (const auto* all = std::get_if<0>(&answer)) return {all->begin(), all->end()};
  const std::scoped_lock lock{memory_->mutex};
  const auto listed = memory_->partly_read.find(kind);
  if (listed != memory_->partly_read.end()) return listed->second;
  return {std::get<Diagnostic>(answer)};
}

Answer<Device> Machine::device(std::string_view kind, std::int64_t index) const {
  std::vector<Answer<Device>> all = each_device(kind);
  const bool has_none = all.size() == 1 && std::holds_alternative<Diagnostic>(all.front());
  if (has_none) return std::move(all.front());
  if (index < 0 || index >= std::ssize(all)) return out_of_range(kind, index, all.size(), memory_->name);
  Answer<Device>& answer = all[static_cast<std::size_t>(index)];
  const auto* unread = std::get_if<Diagnostic>(&devices(kind));
  if (auto* found = std::get_if<Device>(&answer); found && unread)
    found->assumptions.push_back("another device is left out: " + unread->message);
  return std::move(answer);
}

DeviceAnswer Machine::operator()(const KindDef& kind, std::int64_t index) const {
  Answer<Device> answer = device(kind.like(), index);
  if (auto* found = std::get_if<Device>(&answer)) return std::move(found->options);
  return std::get<Diagnostic>(std::move(answer));
}

}  // namespace tgt::device

tgt::DeviceAnswer tgt::ask_device(const KindDef& kind, std::int64_t index) {
  return device::Machine{}(kind, index);
}
