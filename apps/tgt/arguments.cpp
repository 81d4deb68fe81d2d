#include "arguments.h"

#include <algorithm>

namespace tgt::cli {
namespace {

constexpr std::string_view kPlainFlags[] = {"-h", "-q", "-V", "--help", "--version"};

/// Takes the long flag at the front of `rest`, and its value.
void take_flag(std::span<const std::string>& rest, Arguments& sorted) {
  const std::string& word = rest.front();
  rest = rest.subspan(1);
  const std::size_t equals = word.find('=');
  const std::string name = word.substr(0, equals);
  const Flag* flag = find_flag(std::string_view{name}.substr(2));
  if (flag && flag->takes == Takes::Nothing) return sorted.flags.push_back(word);
  if (!flag && !name.starts_with(kOverridePrefix)) {
    if (!sorted.unknown_flag) sorted.unknown_flag = name;
    return;
  }
  if (equals == std::string::npos && rest.empty()) {
    sorted.open_flag = name;
    return;
  }
  const std::string value = equals == std::string::npos ? rest.front() : word.substr(equals + 1);
  if (equals == std::string::npos) rest = rest.subspan(1);
  if (flag) {
    sorted.flags.insert(sorted.flags.end(), {name, value});
  } else {
    sorted.overrides.push_back({name, value});
  }
}

}  // namespace

bool is_option_word(std::string_view word) { return word.size() > 1 && word[0] == '-' && word[1] != '-'; }

bool Arguments::is_unquoted() const { return std::ranges::any_of(words, is_option_word); }

Arguments sort_arguments(std::span<const std::string> rest) {
  Arguments sorted;
  while (!rest.empty()) {
    const std::string& word = rest.front();
    if (word == "--") {
      sorted.literals.emplace(rest.begin() + 1, rest.end());
      break;
    }
    if (std::ranges::count(kPlainFlags, word) > 0) {
      sorted.flags.push_back(word);
    } else if (word.starts_with("--")) {
      take_flag(rest, sorted);
      continue;
    } else if (sorted.command_name) {
      sorted.words.push_back(word);
    } else {
      sorted.command_name = word;
      sorted.command = find_command(word);
    }
    rest = rest.subspan(1);
  }
  return sorted;
}

}  // namespace tgt::cli
