// Will this target run on that device?
#include <algorithm>
#include <charconv>

#include "device/cpu.h"
#include "diagnostic/text.h"
#include "tgt/device.h"

namespace tgt::device {
namespace {

using Int = std::int64_t;

/// A name such as `sm_90a`.
struct CudaArch {
  explicit CudaArch(std::string_view name) {
    name.remove_prefix(std::min(name.find('_') + 1, name.size()));
    const char* end = std::from_chars(name.data(), name.data() + name.size(), number).ptr;
    suffix = name.substr(end - name.data());
  }

  int major() const { return number / 10; }

  int number = 0;
  std::string_view suffix;
};

/// The processors that code for one of AMD's generic targets runs on.
bool amd_generic_covers(std::string_view generic, std::string_view processor) {
  const std::pair<std::string_view, std::string_view> families[] = {
      {"gfx9-generic", "gfx900 gfx902 gfx904 gfx906 gfx909 gfx90c"},
      {"gfx9-4-generic", "gfx942 gfx950"},
      {"gfx10-1-generic", "gfx1010 gfx1011 gfx1012 gfx1013"},
      {"gfx10-3-generic", "gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036"},
      {"gfx11-generic", "gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153"},
      {"gfx12-generic", "gfx1200 gfx1201"}};
  return std::ranges::any_of(families, [&](const auto& family) {
    return family.first == generic && contains(family.second, processor);
  });
}

bool is_upper_limit(std::string_view option) {
  return option.starts_with("max_") || option.starts_with("texture_") || option.ends_with("_per_block");
}

class Comparison {
 public:
  Comparison(const Target& target, const Device& device)
      : target_{target},
        device_{device},
        label_{concat(device.kind, ':', device.index, " (", device.name, ')')} {}

  Diagnostics run() && {
    if (device_.kind == "llvm" || device_.kind == "c") {
      check_cpu();
    } else {
      for (const Option& option : target_.options()) check_gpu(option);
    }
    return std::move(found_);
  }

 private:
  /// The most that the device allows for an option, or null if it has no say in it.
  const Value* allowed(std::string_view option) const {
    const Value* value = find(device_.allowed, option);
    return value != nullptr ? value : find(device_.options, option);
  }

  Diagnostic& report(const Value& value, std::string message, std::optional<std::string> better = {}) {
    const bool is_written = value.span().placed();
    return found_.emplace_back(Diagnostic{
        .code = "device-mismatch",
        .span = is_written ? value.span() : target_.span(),
        .message = std::move(message),
        .help = concat("'tgt query-device ", device_.kind, ':', device_.index, "' prints a target that fits"),
        .replacement = is_written ? std::move(better) : std::nullopt});
  }

  void check_gpu(const Option& option) {
    const Value* limit = allowed(option.name);
    if (limit == nullptr) return;
    if (option.name == "arch" || option.name == "mcpu") {
      const auto check = device_.kind == "rocm" ? &Comparison::check_amd_arch : &Comparison::check_cuda_arch;
      if (const auto* arch = option.value.as<std::string>())
        (this->*check)(option.value, *arch, *limit->as<std::string>());
    } else if (option.value == true && *limit == false) {
      report(option.value, concat(label_, " does not have ", quote(option.name)));
    } else if (option.value.as<Int>() != nullptr && limit->as<Int>() != nullptr) {
      check_number(option, *option.value.as<Int>(), *limit->as<Int>());
    }
  }

  void check_number(const Option& option, Int wanted, Int limit) {
    if (number_fits(option, wanted, limit)) return;
    const char* origin = option.origin == Origin::Default ? " by default" : "";
    report(option.value, concat(quote(option.name), " is ", wanted, origin, ", but ", label_, " has ", limit),
           concat(limit));
  }

  bool number_fits(const Option& option, Int wanted, Int limit) const {
    if (option.name == "thread_warp_size")
      return wanted == limit || (wanted == 1 && device_.kind == "vulkan");
    if (option.name == "supported_subgroup_operations") return (wanted & ~limit) == 0;
    if (option.name == "vulkan_api_version") return wanted >> 12 <= limit >> 12;  // without the patch number
    // Every OpenCL target has these defaults, and few use textures.
    if (option.name.starts_with("texture_") && option.origin == Origin::Default) return true;
    return !is_upper_limit(option.name) || wanted <= limit;
  }

  void check_cuda_arch(const Value& value, const std::string& name, const std::string& actual_name) {
    const CudaArch arch{name};
    const CudaArch actual{actual_name};
    const std::string here = concat(label_, " is ", actual_name);
    if (arch.number > actual.number) {
      report(value, concat(quote(name), " is newer than this GPU: ", here), actual_name);
    } else if (arch.suffix == "a" && arch.number != actual.number) {
      report(value, concat(quote(name), " runs only on sm_", arch.number, ", and ", here), actual_name);
    } else if (arch.suffix == "f" && arch.major() != actual.major()) {
      report(value, concat(quote(name), " runs only within its family, and ", here), actual_name);
    } else if (arch.major() != actual.major()) {
      report(value, concat("code for ", quote(name), " runs here only as PTX: ", here), actual_name)
          .severity = Severity::Note;
    }
  }

  void check_amd_arch(const Value& value, const std::string& name, const std::string& actual) {
    if (name.substr(0, name.find(':')) == actual || amd_generic_covers(name, actual)) return;
    report(value, concat("code for ", quote(name), " does not run on ", label_, ", which is ", actual),
           actual);
  }

  void check_cpu() {
    const std::string& here = *allowed("mtriple")->as<std::string>();
    const Option* triple = target_.find("mtriple");
    const std::string_view name = target_.text("mtriple");
    if (name.empty() || name == "default") return check_features(here);
    if (runs_on(name, here)) return check_features(name);
    report(triple->value, concat("code for ", quote(name), " does not run on this machine, which is ", here),
           here);
  }

  /// Compares the architecture, its width and byte order, and the operating system if the triple has one.
  static bool runs_on(std::string_view triple, std::string_view here) {
    const auto wanted = hardware::architecture_of(triple);
    const auto actual = hardware::architecture_of(here);
    if (!wanted || !actual || wanted->architecture != actual->architecture) return false;
    if (wanted->is_64_bit != actual->is_64_bit || triple.starts_with("aarch64_be")) return false;
    const auto is_other_system = [&](std::string_view system) {
      return system != "linux" && contains(triple, concat('-', system));
    };
    return std::ranges::none_of(hardware::triple_names(hardware::TriplePart::kSystem), is_other_system);
  }

  void check_features(std::string_view triple) {
    std::vector<std::string_view> flags;
    for (const Value& flag : target_.items("mattr")) flags.emplace_back(*flag.as<std::string>());
    const std::string_view cpu_name = target_.text("mcpu");
    hardware::FeatureSet enabled = hardware::enabled_features(triple, cpu_name, flags).value();
    for (const Value& flag : target_.items("mattr")) {
      const std::string_view text = *flag.as<std::string>();
      const auto feature = text.starts_with('+')
                               ? hardware::find_feature(enabled.architecture(), text.substr(1))
                               : std::nullopt;
      if (feature && enabled.has(*feature)) blame(flag, feature->implied(), enabled, feature);
    }
    if (const auto cpu = hardware::find_cpu(enabled.architecture(), cpu_name)) {
      blame(target_.find("mcpu")->value, cpu->features(), enabled, std::nullopt);
    } else if (const auto foreign = hardware::find_cpu(std::nullopt, cpu_name)) {
      report(target_.find("mcpu")->value,
             concat(quote(cpu_name), " is a CPU of ", foreign->architecture().name(),
                    ", but this machine is ", enabled.architecture().name()));
    }
  }

  /// Reports the missing features that `value` brings. System features count only if asked for by name.
  void blame(const Value& value, const hardware::FeatureSet& brought, const hardware::FeatureSet& enabled,
             std::optional<hardware::Feature> asked_for) {
    std::vector<std::string_view> missing;
    for (const hardware::Feature feature : device_.lacks) {
      const bool counts = feature == asked_for || !is_system_feature(feature);
      if (counts && brought.has(feature) && enabled.has(feature)) missing.push_back(feature.name());
    }
    if (missing.empty()) return;
    report(value, concat(quote(*value.as<std::string>()), " needs what this CPU (", device_.name,
                         ") lacks: ", join(missing, ", ")));
  }

  const Target& target_;
  const Device& device_;
  std::string label_;
  Diagnostics found_;
};

void extend(Diagnostics& all, const Diagnostics& more) { all.insert(all.end(), more.begin(), more.end()); }

}  // namespace

Diagnostics mismatches(const Target& target, const Device& device) {
  return Comparison{target, device}.run();
}

Diagnostics Machine::check(const Target& target, std::int64_t index) const {
  Diagnostics found;
  const std::string& kind = target.kind().name();
  if (kind == "composite") {
    for (const Value& member : target.items("devices")) extend(found, check(*member.as<Target>(), index));
  } else if (Answer<Device> answer = device(kind, kind == "llvm" || kind == "c" ? 0 : index);
             answer.index() == 0) {
    found = mismatches(target, std::get<Device>(answer));
  } else {
    found.emplace_back(std::get<Diagnostic>(std::move(answer))).span = target.span();
  }
  if (const auto host = target.host()) extend(found, check(*host, index));
  return found;
}

}  // namespace tgt::device
