#pragma once

#include <span>
#include <string>
#include <variant>

#include "invocation.h"

namespace tgt::cli {

/// What to do, or the text that `--help` or `--version` asked for. Throws UsageError.
std::variant<Invocation, std::string> read_command_line(std::span<const std::string> arguments);

}  // namespace tgt::cli
