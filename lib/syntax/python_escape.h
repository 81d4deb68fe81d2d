// The backslash escapes of Python's string literals.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace tgt::syntax {

struct Escape {
  /// What it stands for, in UTF-8.
  std::string bytes;
  /// How many bytes of the source it takes.
  std::size_t size;
};

/// Reads the escape at the start of `source`. Nothing if it is malformed, a surrogate or a `\N{name}`.
std::optional<Escape> read_python_escape(std::string_view source);

}  // namespace tgt::syntax
