// Kinds that exist only in TVM builds that switch them on. They all went with Relay or microTVM.
#include "kinds/families.h"

namespace tgt::kinds {
namespace {

constexpr Release kLastRelay{0, 19};
constexpr Release kLastMicro{0, 18};
constexpr Instead kPartition{
    "target the device itself, and offload to the library with a Relax partitioning pass"};
constexpr Instead kNoMicro{"microTVM is gone; stay on 0.18"};
constexpr Instead kNoSuccessor{"stay on 0.19"};

KindDef& external(KindDef& kind, Releases releases) {
  return kind.releases(releases).optional().external_codegen();
}

}  // namespace

void define_ccompiler(KindDef& kind) {
  external(kind, {{0, 9}, kLastRelay})
      .describe(Doc{"TVM's example of a C code generator"}, Instead{"use 'c'"})
      .option<String>("header", Default{""}, Doc{"Text to put at the top of the generated file"});
}

void define_clml(KindDef& kind) {
  external(kind, {{0, 11}, kLastRelay})
      .describe(Doc{"Qualcomm's OpenCL ML library"}, Instead{"use the tag 'qcom/adreno-opencl-clml'"});
}

void define_cmsis_nn(KindDef& kind) {
  external(kind, {{0, 8}, kLastMicro})
      .describe(Doc{"Arm's CMSIS-NN library"}, kNoMicro)
      .option<String>("mcpu", Since{0, 10}, Doc{"Cortex-M CPU that runs the library"})
      .option<Strings>("mattr", Since{0, 10}, Doc{"Extensions to do without: +nodsp, +nomve"})
      .option<bool>("debug_last_error", Since{0, 12}, Doc{"Record why a library call failed"})
      .canonicalizer(canonicalize_arm);
}

void define_cublas(KindDef& kind) {
  external(kind, {{0, 9}, kLastRelay}).describe(Doc{"NVIDIA's cuBLAS library"}, kPartition);
}

void define_cudnn(KindDef& kind) {
  external(kind, {{0, 9}, kLastRelay}).describe(Doc{"NVIDIA's cuDNN library"}, kPartition);
}

void define_cutlass(KindDef& kind) {
  external(kind, {{0, 9}, kLastRelay})
      .describe(Doc{"NVIDIA's CUTLASS templates"}, kPartition)
      .option<Int>("sm", Default{80}, Doc{"Compute capability, as a number"})
      .option<bool>("use_3xtf32", Default{true}, Doc{"Emulate 32-bit floats with three TF32 operations"})
      .option<std::vector<Int>>("split_k_slices", Default{Value::Array{1}}, Doc{"Split-K factors to try"})
      .option<bool>("profile_all_alignments", Default{false}, Doc{"Also try kernels of smaller alignment"})
      .option<bool>("find_first_valid", Default{false},
                    Doc{"Take the first kernel that works, not the fastest"})
      .option<bool>("use_multiprocessing", Default{false}, Doc{"Build the profilers in parallel"})
      .option<Int>("threads", Default{-1}, Doc{"Compiler threads, or -1 for one on each core"})
      .option<bool>("use_fast_math", Default{false}, Doc{"Allow approximate activation functions"})
      .option<String>("tmp_dir", Default{"./tmp"}, Doc{"Folder for intermediate files"});
}

void define_ethos_u(KindDef& kind) {
  external(kind, {{0, 9}, kLastMicro}).describe(Doc{"Arm Ethos-U NPUs"}, kNoMicro);
}

void define_mrvl(KindDef& kind) {
  kind.releases({{0, 16}, kLastRelay})
      .optional()
      .describe(Doc{"Marvell's inference processor"}, kNoSuccessor);
}

void define_tensorrt(KindDef& kind) {
  constexpr Since kConfigurable{0, 10};
  external(kind, {{0, 9}, kLastRelay})
      .describe(Doc{"NVIDIA's TensorRT library"}, kPartition)
      .option<std::vector<Int>>("tensorrt_version", kConfigurable, Default{Value::Array{}},
                                Doc{"Major, minor and patch version; empty for the linked one"})
      .option<bool>("use_implicit_batch", kConfigurable, Default{true},
                    Doc{"Treat the first axis as the batch"})
      .option<bool>("remove_no_mac_subgraphs", kConfigurable, Default{false},
                    Doc{"Keep subgraphs without multiply-adds out of TensorRT"})
      .option<Int>("max_workspace_size", kConfigurable, Default{1 << 30},
                   Doc{"Scratch memory for a subgraph, in bytes"})
      .option<bool>("use_fp16", kConfigurable, Default{false}, Doc{"Allow 16-bit floats"})
      .option<bool>("use_uint8", kConfigurable, Default{false}, Doc{"Allow 8-bit integers"});
}

}  // namespace tgt::kinds
