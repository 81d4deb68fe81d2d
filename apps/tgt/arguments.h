// Sorts the arguments before CLI11 sees them. It would take `-host=...` for `-h`, refuse `-arch=...`, and
// split an operand such as `[a,b]`.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "commands.h"

namespace tgt::cli {

struct Arguments {
  /// The first word that is no flag, and the command of that name if there is one.
  std::optional<std::string> command_name;
  const Command* command = nullptr;
  /// tgt's own flags, each followed by its value if it takes one.
  std::vector<std::string> flags;
  std::vector<OverrideFlag> overrides;
  std::optional<std::string> unknown_flag;
  /// The operands before `--`.
  std::vector<std::string> words;
  /// The operands after it, if there is one.
  std::optional<std::vector<std::string>> literals;
  /// The last argument, if it is a flag that still needs its value.
  std::optional<std::string> open_flag;

  /// Whether `words` are the words of one target.
  bool is_unquoted() const;
};

Arguments sort_arguments(std::span<const std::string> arguments);

/// Whether the word starts with one dash and is more than that.
bool is_option_word(std::string_view word);

}  // namespace tgt::cli
