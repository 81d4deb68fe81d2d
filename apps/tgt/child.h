// Work that may crash or hang, done in a child process.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace tgt::cli {

struct Outcome {
  char status = 0;
  std::string text;
};

/// What `work` returns, or nothing if it dies or takes more than `seconds`. Flush standard output first.
/// Throws UsageError if no process can be started.
std::optional<Outcome> run_in_child(unsigned seconds, const std::function<Outcome()>& work);

}  // namespace tgt::cli
