// Kinds and options that the newest release no longer has.
#include "kinds/families.h"

namespace tgt::kinds {
namespace {

constexpr Until kLastInTarget{0, 9};
constexpr Instead kNoFpga{"TVM has no FPGA back end now; stay on 0.19, or use 'opencl'"};

void define_intel_fpga(KindDef& kind, Doc doc) {
  add_system_lib(kind.releases({.until = Release{0, 19}}))
      .describe(doc, kNoFpga)
      .device_type(32, Since{0, 11})
      .default_keys({"aocl", "hls"});
}

}  // namespace

KindDef& add_system_lib(KindDef& kind) {
  return kind.option<bool>(
      "system-lib", kLastInTarget, Doc{"Register the functions when the program starts, for static linking"},
      Instead{
          R"(set the module's "system_lib_prefix" attribute; with relay.build, pass runtime=Runtime("cpp", {"system-lib": True}))"});
}

KindDef& add_link_params(KindDef& kind) {
  return kind.option<bool>(
      "link-params", Since{0, 8}, kLastInTarget, Default{false},
      Doc{"Link the model's weights into the library"},
      Instead{R"(with relay.build, pass executor=Executor("graph", {"link-params": True}))"});
}

KindDef& add_runtime_options(KindDef& kind) {
  return add_link_params(add_system_lib(kind))
      .option<String>("runtime", kLastInTarget, Doc{"Runtime to generate code for: c or c++"},
                      Instead{R"(with relay.build, pass runtime=Runtime("crt") or Runtime("cpp"))"})
      .option<String>("interface-api", Since{0, 8}, kLastInTarget,
                      Doc{"Entry point of the model: packed or c"},
                      Instead{R"(with relay.build, pass executor=Executor("aot", {"interface-api": NAME}))"})
      .option<bool>("unpacked-api", Since{0, 8}, kLastInTarget, Doc{"Call operators with plain C arguments"},
                    Instead{R"(with relay.build, pass executor=Executor("aot", {"unpacked-api": True}))"});
}

void define_aocl(KindDef& kind) { define_intel_fpga(kind, Doc{"Intel FPGAs"}); }

void define_aocl_sw_emu(KindDef& kind) { define_intel_fpga(kind, Doc{"Intel's FPGA emulator"}); }

void define_sdaccel(KindDef& kind) {
  add_system_lib(kind.releases({.until = Release{0, 19}}))
      .describe(Doc{"Xilinx FPGAs"}, kNoFpga)
      .default_keys({"sdaccel", "hls"});
}

void define_hybrid(KindDef& kind) {
  add_system_lib(kind.releases({.until = Release{0, 21}}))
      .describe(Doc{"Hybrid Script source"}, Instead{"print TVMScript with the module's script() method"});
}

void define_stackvm(KindDef& kind) {
  add_system_lib(kind.releases({.until = Release{0, 19}}))
      .describe(Doc{"Host code for TVM's stack interpreter"},
                Instead{"use 'llvm', or 'c' where TVM has no LLVM"})
      .default_keys({"cpu"}, Since{0, 13});
}

}  // namespace tgt::kinds
