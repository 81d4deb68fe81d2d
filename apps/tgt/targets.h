// The targets that a command was given, as arguments, in files or on standard input.
#pragma once

#include <functional>
#include <string_view>

#include "context.h"

namespace tgt::cli {

using Examine = std::function<ParseResult(std::string_view text)>;
using Print = std::function<void(std::string_view text, const ParseResult& result)>;

/// Examines each target in turn, gives its diagnostics their place in the file, raises the exit code and
/// prints. A file that cannot be read is reported, and the next is tried.
void for_each_target(Context& context, const Examine& examine, const Print& print);

}  // namespace tgt::cli
