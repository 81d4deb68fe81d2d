// A file named on the command line.
#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace tgt::cli {

/// `-` is standard input. A failure throws a UsageError that names the file and the cause.
class InputFile {
 public:
  explicit InputFile(const std::string& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  const std::string& name() const { return name_; }

  /// Returns 0 at the end.
  std::size_t read(std::span<char> buffer);
  /// The whole file or, if it is longer than `limit`, enough to show that.
  std::string read_up_to(std::size_t limit);

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  int descriptor_;
};

}  // namespace tgt::cli
