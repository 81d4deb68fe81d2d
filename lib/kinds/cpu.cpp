#include "kinds/families.h"

namespace tgt::kinds {

void define_llvm(KindDef& kind) {
  add_runtime_options(kind)
      .describe(Doc{"Machine code for a CPU, through LLVM"})
      .default_keys({"cpu"})
      .option<String>("mtriple", kLlvmTriple)
      .option<String>("mcpu", Doc{"CPU to generate code for, by LLVM's name"})
      .option<Strings>("mattr", kLlvmFeatures)
      .option<String>("mfloat-abi", Doc{"Whether floats are passed in FPU registers: hard or soft"})
      .option<String>("mabi", Since{0, 8}, Doc{"Calling convention, such as lp64d"})
      .option<Int>("num-cores", Since{0, 9}, kNumCores)
      .option<Int>("opt-level", Since{0, 8}, Doc{"LLVM's optimisation level, 0 to 3"})
      .option<bool>("fast-math", Since{0, 8}, Doc{"Allow every unsafe floating-point optimisation"})
      .option<bool>("fast-math-arcp", Since{0, 8},
                    Doc{"Allow multiplying by a reciprocal instead of dividing"})
      .option<bool>("fast-math-contract", Since{0, 8}, Doc{"Allow fusing a multiplication and an addition"})
      .option<bool>("fast-math-ninf", Since{0, 8}, Doc{"Assume that no value is infinite"})
      .option<bool>("fast-math-nnan", Since{0, 8}, Doc{"Assume that no value is NaN"})
      .option<bool>("fast-math-nsz", Since{0, 8}, Doc{"Ignore the sign of zero"})
      .option<bool>("fast-math-reassoc", Since{0, 8}, Doc{"Allow reordering floating-point operations"})
      .option<Strings>("cl-opt", Since{0, 10}, Doc{"LLVM command-line options, each -name[[:type]=value]"})
      .option<String>("jit", Since{0, 16}, Doc{"Engine that runs the code in process: orcjit or mcjit"})
      .option<Int>("vector-width", Since{0, 20}, Doc{"Width of a vector register, in bits"})
      .canonicalizer(canonicalize_arm);
}

void define_c(KindDef& kind) {
  add_runtime_options(kind)
      .describe(Doc{"C source code"})
      .default_keys({"cpu"})
      .option<String>("mcpu", Doc{"CPU that the C code will be compiled for"})
      .option<String>("march", Since{0, 8}, Doc{"Instruction set that the C code will be compiled for"})
      .option<Int>("workspace-byte-alignment", Since{0, 8}, Doc{"Alignment of scratch buffers, in bytes"})
      .option<Int>("constants-byte-alignment", Since{0, 9}, Doc{"Alignment of constant data, in bytes"})
      .option<String>("executor", Since{0, 8}, Until{0, 9}, Doc{"How the model is run: graph or aot"},
                      Instead{"pass executor=Executor(NAME) to relay.build"})
      .canonicalizer(canonicalize_arm);
}

void define_cuda_host(KindDef& kind) {
  kind.releases({.since = {0, 27}})
      .describe(Doc{"Host code for CUDA kernels, as source"})
      .default_keys({"cpu"});
}

}  // namespace tgt::kinds
