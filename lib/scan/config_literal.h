// A dict or an object in source code, as text that the config reader takes.
#pragma once

#include <vector>

#include "scan/passage.h"
#include "scan/tokens.h"

namespace tgt::scan {

struct ConfigLiteral {
  /// Without comments, and with an unknown string for each expression that is not a literal.
  Passage::Ptr text;
  /// The tokens that `text` leaves out. They may hold targets of their own.
  std::vector<TokenRange> expressions;
  /// The nested targets in the string form. They are left out too, so that each can be rewritten alone.
  std::vector<TokenRange> nested_strings;
};

/// Whether the brace at `open` starts `{key: value, ...}` rather than a set, a comprehension or a block.
bool is_dict(const Tokens& tokens, std::size_t open);

ConfigLiteral read_config(const Passage::Ptr& code, const Tokens& tokens, std::size_t open);

}  // namespace tgt::scan
