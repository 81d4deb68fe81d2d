// The CPU and GPUs of this machine, or of one that a report describes. A driver is loaded only when a device
// of its kind is asked for.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tgt/diagnostic.h"
#include "tgt/hardware.h"
#include "tgt/parse.h"
#include "tgt/validate.h"
#include "tgt/value.h"

namespace tgt::device {

/// One device, as one target kind sees it.
struct Device {
  std::string kind;
  /// The number that TVM and `from_device` give it.
  std::int64_t index = 0;
  std::string name;
  std::string driver;
  /// The options that it fills in, including those that only some TVM releases have.
  Value::Map options;
  /// What a target may ask for, where that is more than `options` says or is not among them.
  Value::Map allowed;
  /// For a CPU, the features that it was asked about and does not have.
  std::vector<hardware::Feature> lacks;
  /// The name of the report or the product that it is known from. Empty for this machine's own.
  std::string source;
  /// Each is a sentence on something that its source leaves open, and what was taken for it.
  std::vector<std::string> assumptions;
  /// For a CPU, whether the system in its triple is one of those.
  bool is_system_assumed = false;
  /// The help for a mismatch with it, where `tgt query-device` cannot print its target.
  std::string advice;
  /// TVM's tag for it, where that differs from its name by more than the spelling. It may be no tag at all.
  std::string tag;
};

/// A result, or a diagnostic with the code `unsupported-device`, `no-driver`, `no-device` or `driver-error`.
template <class T>
using Answer = std::variant<T, Diagnostic>;

/// Whether a device of this kind is the CPU, whose index is always 0.
bool is_cpu_kind(std::string_view kind);

/// One kind for each API that can be asked: `llvm`, `cuda`, `rocm`, `opencl` and `vulkan`. The kinds `c` and
/// `nvptx` see the same devices as `llvm` and `cuda`.
std::vector<std::string_view> api_kinds();

/// Every kind whose devices can be asked for.
std::vector<std::string_view> queryable_kinds();

/// Those of `api_kinds`, and the others that a report can have devices of: `metal` and `webgpu`.
std::vector<std::string_view> reported_kinds();

/// Asks each driver at most once and remembers the answer. Copies share that memory, across threads too.
class Machine {
 public:
  /// This machine.
  Machine();
  /// Another machine, which has these devices and no others. `name` is what messages call it.
  Machine(std::vector<Device> devices, std::string name);

  /// A product, or the machine that a target describes. It is silent on the parts that it lacks: a graphics
  /// card says nothing about the host.
  static Machine in_part(std::vector<Device> devices, std::string name);

  /// Whether it leaves open if targets of this kind run. `check` finds no fault with those.
  bool is_silent_on(std::string_view kind) const;

  /// Makes `why` the answer for a kind of which another machine has no device.
  void explain_absence(std::string_view kind, Diagnostic why);

  /// Gives another machine its devices of a kind, in order. One that a report lists but that cannot be read
  /// is a diagnostic, which keeps its index.
  void add_listed(const std::string& kind, std::vector<Answer<Device>> answers);

  /// Every device of a kind, in TVM's order. There is at least one. It fails if any of them cannot be read.
  const Answer<std::vector<Device>>& devices(std::string_view kind) const;
  /// The answer for each index, or the one reason why there are no devices.
  std::vector<Answer<Device>> each_device(std::string_view kind) const;
  Answer<Device> device(std::string_view kind, std::int64_t index) const;

  /// Makes this a DeviceSource, which unlike `ask_device` does not ask again for each target.
  DeviceAnswer operator()(const KindDef& kind, std::int64_t index) const;

  /// Why the target, its host or its composite devices would not run on this CPU and on GPU number `index`.
  Diagnostics check(const Target& target, std::int64_t index = 0) const;

 private:
  struct Memory;
  std::shared_ptr<Memory> memory_;
};

/// The machine that has just what the target, its host and its composite devices have.
Machine machine_like(const Target& target, std::string name);

/// `validate_across`, with `from_device` answered by the machine and the target checked against it. Without
/// `gpu`, the GPU is the one that `from_device` names, or else the first.
ParseResult validate_on(const Machine& machine, std::string_view text, std::span<const Registry> registries,
                        ValidateOptions options, std::optional<std::int64_t> gpu,
                        std::vector<Release>& accepting);

/// A longer report is refused.
inline constexpr std::size_t kMaxReportBytes = std::size_t{8} << 20;
/// So is one that has more lines, blank ones aside, or more devices of one kind.
inline constexpr std::size_t kMaxReportLines = 500'000;
inline constexpr std::size_t kMaxReportDevices = 256;

struct ReportOptions {
  /// What messages call the report.
  std::string name = "<report>";
  /// The machine's triple, if it is known. Most reports tell only the architecture.
  std::string triple;
};

/// Reads what another machine has printed about itself, such as `/proc/cpuinfo` or the output of
/// `nvidia-smi`, or several such reports with any other text between. The manual lists them. A failure has
/// the code `unreadable-report`.
Answer<Machine> read_report(std::string_view text, const ReportOptions& options = {});

/// What the target itself, without those nested in it, needs that the device lacks.
Diagnostics mismatches(const Target& target, const Device& device);

/// The device with its CPU, or its host's, in the names that this version of LLVM has: the nearest CPU, and
/// those of the features that it knows.
Device for_llvm(Device device, int llvm);

/// The device for targets of a fork's kind, which is like the device's own.
Device as_kind(Device device, std::string kind);

/// The device's config, with the options that the registry's release has.
Value::Map config_of(const Device& device, const Registry& registry);
/// That config as a target.
ParseResult target_of(const Device& device, const Registry& registry, const ParseOptions& options = {});

/// The registry's tag for this product, such as `nvidia/nvidia-t4` for a "Tesla T4".
std::optional<std::string> matching_tag(const Device& device, const Registry& registry);

}  // namespace tgt::device
