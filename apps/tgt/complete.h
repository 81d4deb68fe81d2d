// `tgt __complete WORD... CURRENT`: what the shell's scripts ask on Tab.
#pragma once

#include <span>
#include <string>

namespace tgt::cli {

/// The last argument is the one being typed, without its quotes. The answer has a line for each candidate,
/// which replaces that whole argument, with a tab and a description if there is one. A last line `:N` has
/// the bits 2 (add no space) and 4 (offer no file names), as in Cobra.
std::string complete(std::span<const std::string> arguments);

}  // namespace tgt::cli
