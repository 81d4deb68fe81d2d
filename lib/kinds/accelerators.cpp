// Kinds that are neither a CPU nor a GPU.
#include "kinds/families.h"

namespace tgt::kinds {

void define_hexagon(KindDef& kind) {
  add_link_params(add_system_lib(kind))
      .describe(Doc{"Qualcomm Hexagon DSPs, through LLVM"})
      .device_type(16, Since{0, 11})
      .default_keys({"hexagon"})
      .default_keys({"hexagon", "cpu"}, Since{0, 13})
      .option<String>("mtriple", kLlvmTriple)
      .option<String>("mcpu", Doc{"DSP version, such as hexagonv68"})
      .option<Strings>("mattr", kLlvmFeatures)
      .option<Strings>("llvm-options", Doc{"LLVM command-line options"})
      .option<Int>("num-cores", Since{0, 10}, kNumCores)
      .option<Int>("vtcm-capacity", Since{0, 11}, Doc{"Tightly coupled vector memory, in bytes"});
}

void define_trn(KindDef& kind) {
  kind.releases({.since = {0, 25}})
      .describe(Doc{"AWS Trainium"})
      .option<Int>("num-cores", kNumCores)
      .option<Int>("partition_size", Doc{"Partitions of the on-chip memory"})
      .option<Int>("max_sbuf_size_per_partition", Doc{"State buffer in one partition, in bytes"})
      .option<Int>("max_psum_size_per_partition", Doc{"Partial-sum buffer in one partition, in bytes"});
}

void define_ext_dev(KindDef& kind) {
  add_system_lib(kind).describe(Doc{"A device that an extension provides"});
}

void define_composite(KindDef& kind) {
  kind.describe(Doc{"Several targets for one model"})
      .option<std::vector<Target>>("devices", Doc{"The targets"})
      .option<Target>("target_host", Until{0, 7}, Doc{"Target for the code that launches kernels"},
                      Instead{"use host"});
}

void define_test(KindDef& kind) {
  kind.releases({.since = {0, 10}})
      .hidden()
      .describe(Doc{"For TVM's own tests"})
      .canonicalizer([](Draft& draft) { draft.set_feature("is_test", true); });
}

}  // namespace tgt::kinds
