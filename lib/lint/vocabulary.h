// The values that TVM and LLVM give a meaning, for lints to check against and for completion to offer.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "tgt/kind.h"

namespace tgt::lints {

inline constexpr std::string_view kLibraries[] = {"cublas", "cudnn",  "cblas",   "dnnl",  "miopen",
                                                  "mkl",    "nnpack", "rocblas", "thrust"};
inline constexpr std::string_view kDevices[] = {"arm_cpu", "mali",           "adreno",
                                                "bifrost", "intel_graphics", "riscv_cpu"};

struct Choice {
  std::string_view option;
  std::array<std::string_view, 2> values;
};

inline constexpr Choice kChoices[] = {{"mfloat-abi", {"hard", "soft"}}, {"jit", {"orcjit", "mcjit"}}};

struct Abi {
  std::string_view architecture;
  std::string_view name;
  /// The width of the triples that it serves, or 0 for any.
  int bits = 0;
  /// The extension whose registers it passes floats in.
  std::string_view needs;
};

inline constexpr Abi kAbis[] = {
    {"riscv", "ilp32", 32},
    {"riscv", "ilp32e", 32},
    {"riscv", "ilp32f", 32, "f"},
    {"riscv", "ilp32d", 32, "d"},
    {"riscv", "lp64", 64},
    {"riscv", "lp64e", 64},
    {"riscv", "lp64f", 64, "f"},
    {"riscv", "lp64d", 64, "d"},
    {"loongarch", "ilp32s", 32},
    {"loongarch", "ilp32f", 32},
    {"loongarch", "ilp32d", 32},
    {"loongarch", "lp64s", 64},
    {"loongarch", "lp64f", 64},
    {"loongarch", "lp64d", 64},
    {"arm", "aapcs"},
    {"arm", "aapcs-linux"},
    {"arm", "aapcs-vfp"},
    {"arm", "aapcs16"},
    {"arm", "apcs"},
    {"arm", "apcs-gnu"},
    {"aarch64", "aapcs"},
    {"aarch64", "aapcs-soft"},
    {"aarch64", "darwinpcs"},
    {"aarch64", "ilp32"},
    {"aarch64", "lp64"},
    {"mips", "o32"},
    {"mips", "n32"},
    {"mips", "n64"},
    {"powerpc", "elfv1"},
    {"powerpc", "elfv2"},
    {"wasm", "mvp"},
    {"wasm", "experimental-mv"},
};

/// The usual values of an option, if it has a short list of them. CPUs and features are in <tgt/hardware.h>.
std::vector<std::string> known_values(const KindDef& kind, std::string_view option);

}  // namespace tgt::lints
