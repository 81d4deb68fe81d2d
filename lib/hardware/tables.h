// The rows that apps/hardware_tables writes. Rows are grouped by architecture and sorted by name in a group.
//
// Only the compiler may read the rows that hold pointers: it packs them into tables that have none.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "hardware/inline_string.h"
#include "hardware/name_index.h"
#include "tgt/hardware.h"

namespace tgt::hardware {

/// One way to write the first part of a triple.
struct SpellingRow {
  std::uint8_t architecture;
  const char* name;
  int bits;
  /// The CPU that stands in when none is named.
  InlineString<13> generic_cpu;
  /// The feature flags that the spelling itself stands for.
  InlineString<47> flags_with_generic_cpu;
  InlineString<47> flags_with_named_cpu;
};

/// A CPU or a feature.
struct EntryRow {
  std::uint8_t architecture;
  const char* name;
  /// All that it switches on, directly or not. Bit N is the Nth feature row of the architecture.
  FeatureSet::Bits features;
  const char* alias_of = nullptr;
};

/// The name of the core with these fields in its main ID register.
struct CoreRow {
  std::uint8_t implementer;
  std::uint16_t part;
  InlineString<20> name;
};

#include "hardware/llvm_tables.inc"

/// One value for each of `rows`.
template <class Row, std::size_t Size, class Pick>
constexpr auto column(const Row (&rows)[Size], Pick pick) {
  std::array<decltype(pick(rows[0])), Size> values{};
  std::transform(rows, rows + Size, values.begin(), pick);
  return values;
}

}  // namespace tgt::hardware
