// The names under which GPU architectures are sold.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "hardware/inline_string.h"

namespace tgt::hardware {

struct GpuProducts {
  InlineString<7> arch;
  /// `bare_name`s of generations and models, separated by spaces, without brand words such as `geforce`.
  InlineString<247> names;
};

std::span<const GpuProducts> nvidia_products();
std::span<const GpuProducts> amd_products();

/// The architecture of the longest model name that `spelling` starts with, so that an `RTX 3080 Ti` is an
/// `rtx3080`. A number is never cut in two: an `a1000` is no `a100`.
std::optional<std::string_view> arch_of_product(std::span<const GpuProducts> products,
                                                std::string_view spelling);

}  // namespace tgt::hardware
