#include "scan/quoting.h"

#include <algorithm>

#include "scan/spans.h"

namespace tgt::scan {

std::optional<std::string> escaped(std::string_view text, const Quoting& quoting) {
  const auto occurs = [&](std::string_view part) { return !part.empty() && contains(text, part); };
  if (quoting.names_only || std::ranges::any_of(quoting.refused, occurs)) return std::nullopt;
  std::string out;
  for (const char byte : text) {
    if (is_any_of(byte, quoting.backslashed)) {
      out += '\\';
      out += byte == '\n' ? 'n' : byte == '\r' ? 'r' : byte;
    } else if (byte == '\'') {
      out += quoting.apostrophe;
    } else {
      out += byte;
    }
  }
  return out;
}

std::optional<std::string> enclosed(std::string_view text, const Quoting& quoting) {
  const std::optional<std::string> inside = escaped(text, quoting);
  if (!inside) return std::nullopt;
  return concat(quoting.mark, *inside, quoting.mark);
}

}  // namespace tgt::scan
