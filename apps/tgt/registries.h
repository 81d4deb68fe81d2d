// From `--tvm` and `--kinds`, or their environment variables, to registries.
#pragma once

#include <string>
#include <vector>

#include "tgt/registry.h"

namespace tgt::cli {

/// Thrown for a kinds file that has mistakes.
struct BadKindsFile {
  Diagnostics diagnostics;
  std::string text;
};

struct Registries {
  /// One for each release that was asked for, oldest first; with none, the one that reads them all.
  std::vector<Registry> each;
  /// Whether `--tvm all` was given.
  bool is_all = false;
};

/// Throws UsageError or BadKindsFile.
Registries load_registries(std::vector<std::string> releases, std::vector<std::string> kinds_files);

}  // namespace tgt::cli
