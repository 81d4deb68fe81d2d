// The string literals of Python, C++, JSON and TOML.
#pragma once

#include <optional>
#include <string_view>

#include "scan/language.h"
#include "scan/passage.h"

namespace tgt::scan {

struct Literal {
  /// Between the quotes.
  Span body;
  std::size_t end = 0;
  const Quoting* quoting = &quoting::kDouble;
  bool closed = false;
  bool raw = false;
  bool triple = false;
  /// An f-string, in which `{...}` is a field and `{{` a brace.
  bool formatted = false;
  bool bytes = false;
};

/// The literal that starts at `start`, with its prefix, if one does.
std::optional<Literal> read_literal(std::string_view text, std::size_t start, Language language);

/// Appends the value of a literal in `into`'s outer passage.
void decode(const Literal& literal, Passage& into);

}  // namespace tgt::scan
