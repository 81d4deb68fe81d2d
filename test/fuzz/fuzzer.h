// What the fuzzers share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#include "tgt/registry.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace fuzz {

inline std::string_view text_of(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

/// Aborts if `broken_law` names one.
inline void expect_none(const std::string& broken_law) {
  if (broken_law.empty()) return;
  std::fprintf(stderr, "broken law: %s\n", broken_law.c_str());
  std::abort();
}

inline void expect(bool holds, const char* law) { expect_none(holds ? "" : law); }

/// Releases on both sides of each rule. The input's size picks one, so that seeds are plain targets.
inline const tgt::Registry& registry_for(std::size_t size) {
  static const tgt::Registry kRegistries[] = {
      tgt::Registry::builtin(), tgt::Registry::builtin({0, 9}), tgt::Registry::builtin({0, 11}),
      tgt::Registry::builtin({0, 19}), tgt::Registry::builtin(tgt::kNewestRelease)};
  return kRegistries[size % std::size(kRegistries)];
}

}  // namespace fuzz
