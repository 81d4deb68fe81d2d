// The Linux kernel's AArch64 hardware capabilities in LLVM's names.
#include "device/cpu.h"
#include "hardware/inline_string.h"

namespace tgt::device {
namespace {

enum Word : std::uint8_t { Hwcap, Hwcap2 };

struct Capability {
  hardware::InlineString<12> name;
  Word word;
  std::uint8_t bit;
  /// Some of LLVM's features are two of the kernel's, as `aes` is AES and PMULL.
  std::uint8_t second_bit = bit;
};

constexpr Capability kCapabilities[] = {
    {"fp-armv8", Hwcap, 0},       {"neon", Hwcap, 1},          {"aes", Hwcap, 3, 4},
    {"sha2", Hwcap, 5, 6},        {"crc", Hwcap, 7},           {"lse", Hwcap, 8},
    {"fullfp16", Hwcap, 9, 10},   {"rdm", Hwcap, 12},          {"jsconv", Hwcap, 13},
    {"complxnum", Hwcap, 14},     {"rcpc", Hwcap, 15},         {"ccpp", Hwcap, 16},
    {"sha3", Hwcap, 17, 21},      {"sm4", Hwcap, 18, 19},      {"dotprod", Hwcap, 20},
    {"sve", Hwcap, 22},           {"fp16fml", Hwcap, 23},      {"dit", Hwcap, 24},
    {"lse2", Hwcap, 25},          {"rcpc-immo", Hwcap, 26},    {"flagm", Hwcap, 27},
    {"ssbs", Hwcap, 28},          {"sb", Hwcap, 29},           {"pauth", Hwcap, 30, 31},
    {"ccdp", Hwcap2, 0},          {"sve2", Hwcap2, 1},         {"sve-aes", Hwcap2, 2, 3},
    {"sve-bitperm", Hwcap2, 4},   {"sve-sha3", Hwcap2, 5},     {"sve-sm4", Hwcap2, 6},
    {"altnzcv", Hwcap2, 7},       {"fptoint", Hwcap2, 8},      {"f32mm", Hwcap2, 10},
    {"f64mm", Hwcap2, 11},        {"i8mm", Hwcap2, 13},        {"bf16", Hwcap2, 14},
    {"rand", Hwcap2, 16},         {"bti", Hwcap2, 17},         {"mte", Hwcap2, 18},
    {"sme", Hwcap2, 23},          {"sme-i16i64", Hwcap2, 24},  {"sme-f64f64", Hwcap2, 25},
    {"sme-fa64", Hwcap2, 30},     {"wfxt", Hwcap2, 31},        {"cssc", Hwcap2, 34},
    {"sve2p1", Hwcap2, 36},       {"sme2", Hwcap2, 37},        {"sme2p1", Hwcap2, 38},
    {"sme-b16b16", Hwcap2, 41},   {"sme-f16f16", Hwcap2, 42},  {"mops", Hwcap2, 43},
    {"hbc", Hwcap2, 44},          {"sve-b16b16", Hwcap2, 45},  {"rcpc3", Hwcap2, 46},
    {"lse128", Hwcap2, 47},       {"lut", Hwcap2, 49},         {"faminmax", Hwcap2, 50},
    {"fp8", Hwcap2, 51},          {"fp8fma", Hwcap2, 52},      {"fp8dot4", Hwcap2, 53},
    {"fp8dot2", Hwcap2, 54},      {"sme-lutv2", Hwcap2, 57},   {"sme-f8f16", Hwcap2, 58},
    {"sme-f8f32", Hwcap2, 59},    {"ssve-fp8fma", Hwcap2, 60}, {"ssve-fp8dot4", Hwcap2, 61},
    {"ssve-fp8dot2", Hwcap2, 62},
};

/// Of mixed cores LLVM names the last, which is a big one on nearly every chip.
std::optional<hardware::Cpu> model_of(const Aarch64Facts& facts) {
  return facts.midrs.empty() ? std::nullopt : hardware::aarch64_core(facts.midrs.back());
}

}  // namespace

CpuReading read_registers(const Aarch64Facts& facts) {
  const auto aarch64 = hardware::find_architecture("aarch64");
  CpuReading reading{.model = model_of(facts), .levels = {hardware::find_cpu(aarch64, "generic").value()}};
  for (const Capability& row : kCapabilities) {
    const std::uint64_t word = facts.hwcaps[row.word];
    const bool is_present = (word >> row.bit & word >> row.second_bit & 1) != 0;
    reading.sightings.push_back({hardware::find_feature(aarch64, row.name).value(), is_present});
  }
  return reading;
}

}  // namespace tgt::device
