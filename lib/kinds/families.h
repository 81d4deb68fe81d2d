// The built-in kinds. builtin.cpp lists them, and a file for each family defines them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tgt/draft.h"
#include "tgt/kind.h"

namespace tgt::kinds {

using Int = std::int64_t;
using String = std::string;
using Strings = std::vector<std::string>;

// Options that several kinds have, with one meaning.
inline constexpr Doc kMaxNumThreads{"Most threads that a schedule binds to one block"};
inline constexpr Doc kMaxThreadsPerBlock{"Most threads that the device runs in one block"};
inline constexpr Doc kMaxSharedMemory{"Shared memory that one block may use, in bytes"};
inline constexpr Doc kThreadWarpSize{"Threads that run in lockstep"};
inline constexpr Doc kMaxFunctionArgs{"Most arguments that one kernel may take"};
inline constexpr Doc kNumCores{"Cores to schedule for"};
inline constexpr Doc kLlvmTriple{"LLVM target triple"};
inline constexpr Doc kLlvmFeatures{"LLVM features to add (+name) or remove (-name)"};

// Options that left the target after 0.9 (retired.cpp).
KindDef& add_system_lib(KindDef& kind);
KindDef& add_link_params(KindDef& kind);
KindDef& add_runtime_options(KindDef& kind);

/// Derives the keys and features of Arm CPUs (arm.cpp).
void canonicalize_arm(Draft& draft);

// cpu.cpp
void define_llvm(KindDef& kind);
void define_c(KindDef& kind);
void define_cuda_host(KindDef& kind);
// compute.cpp
void define_cuda(KindDef& kind);
void define_nvptx(KindDef& kind);
void define_rocm(KindDef& kind);
// portable_gpu.cpp
void define_opencl(KindDef& kind);
void define_metal(KindDef& kind);
void define_webgpu(KindDef& kind);
// vulkan.cpp
void define_vulkan(KindDef& kind);
// accelerators.cpp
void define_hexagon(KindDef& kind);
void define_trn(KindDef& kind);
void define_ext_dev(KindDef& kind);
void define_composite(KindDef& kind);
void define_test(KindDef& kind);
// retired.cpp
void define_aocl(KindDef& kind);
void define_aocl_sw_emu(KindDef& kind);
void define_sdaccel(KindDef& kind);
void define_hybrid(KindDef& kind);
void define_stackvm(KindDef& kind);
// external.cpp
void define_ccompiler(KindDef& kind);
void define_clml(KindDef& kind);
void define_cmsis_nn(KindDef& kind);
void define_cublas(KindDef& kind);
void define_cudnn(KindDef& kind);
void define_cutlass(KindDef& kind);
void define_ethos_u(KindDef& kind);
void define_mrvl(KindDef& kind);
void define_tensorrt(KindDef& kind);

}  // namespace tgt::kinds
