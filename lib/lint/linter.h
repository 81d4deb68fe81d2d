// What each family of lints works with.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "diagnostic/problems.h"
#include "tgt/hardware.h"
#include "tgt/target.h"

namespace tgt::lints {

struct Settings {
  bool notes = false;
  /// Whether to judge as the target's own release does, where that is stricter than a warning.
  bool pinned = false;
  /// Whether some values are unknown, so that nothing follows from an option being unset.
  bool partial = false;
};

/// Checks one target, without those nested in it.
class Linter {
 public:
  Linter(const Target& checked, Settings chosen, Problems& problems)
      : target(checked), settings(chosen), problems_(problems), first_(problems.size()) {}

  const Target& target;
  const Settings settings;

  std::string_view kind() const { return target.kind().name(); }

  /// One place gets one diagnostic, so the lints that name a root cause run first.
  void report(Diagnostic diagnostic);
  void warn(Code code, Span span, std::string message, std::string help = {},
            std::optional<std::string> replacement = {});
  /// A warning whose help and replacement are the name that was meant, if there is one.
  void warn_meant(Code code, Span span, std::string message, std::optional<std::string_view> meant,
                  std::string otherwise = {});

  /// Where the option's value is, or its name if it has no value of its own.
  Span place_of(std::string_view option) const;
  /// Whether more diagnostics would only be counted.
  bool is_full() const { return problems_.size() > kMaxDiagnostics; }

 private:
  Problems& problems_;
  std::size_t first_;
};

/// Lints the target and those nested in it.
void run(const Target& target, Settings settings, Problems& problems);

using Triple = std::optional<hardware::TripleArchitecture>;

void check_spelling(Linter& linter);
void check_names(Linter& linter);
void check_counts(Linter& linter);
/// Returns what the triple says, if it is given and known.
Triple check_triple(Linter& linter);
void check_cpu(Linter& linter, Triple triple);
void check_features(Linter& linter, std::optional<hardware::Architecture> architecture);
void check_abi(Linter& linter, Triple triple);
void check_codegen_values(Linter& linter);
void check_nvidia(Linter& linter, std::string_view arch_option);
void check_amd(Linter& linter);
void check_vulkan(Linter& linter);

/// Whether the string form gave the name alone, which `check_spelling` reports.
bool has_no_value(const Option& option);

/// "LLVM 22", for a message about a name that a newer or older LLVM might know.
std::string llvm_name();

}  // namespace tgt::lints
