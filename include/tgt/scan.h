// Finding, checking and rewriting the targets in source files, documents and tuning logs.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tgt/diagnostic.h"
#include "tgt/registry.h"
#include "tgt/validate.h"

namespace tgt {

/// A larger file is skipped with a warning, unless it is a tuning log.
inline constexpr std::size_t kMaxSourceBytes = std::size_t{32} << 20;
/// A tuning log is read up to its first longer line.
inline constexpr std::size_t kMaxLogLineBytes = std::size_t{8} << 20;
/// A tuning log is read until it has shown more distinct targets than this.
inline constexpr std::size_t kMaxLogTargets = 100'000;
/// How many layers of quoting and embedding are looked through, as in Python in a shell word in YAML.
inline constexpr int kMaxEmbedding = 8;

/// Text to put in place of some bytes.
struct Edit {
  Span span;
  std::string text;
};

/// `text` after the edits, which must be in order and must not overlap.
std::string edited(std::string_view text, std::span<const Edit> edits);

/// Whether a finding's edits keep the meaning for certain, or only if the string is used as a target and
/// nothing else.
enum class Fix { None, Safe, Unsafe };

/// One target in a file, or a call of a Python helper that TVM removed.
struct Finding {
  /// The target without its language's quotes and escapes. The diagnostics' spans lie in this.
  std::string input;
  Position position;
  /// In a tuning log, the number of lines that hold the target. Elsewhere 0.
  std::size_t count = 0;
  /// Each has its location in the file.
  Diagnostics diagnostics;
  /// Whether the target is in the string form, in a place that could hold a config instead.
  bool awaits_migration = false;
  Fix fix = Fix::None;
  /// In the file's bytes; for a log, in those of the target's first line.
  std::vector<Edit> edits;
};

struct FileReport {
  std::string path;
  /// In the file's order. After `FixMode::Write` they describe the new file.
  std::vector<Finding> findings;
  /// What is wrong with the file itself.
  Diagnostics diagnostics;
  /// Whether the file could not be read or written.
  bool failed = false;
  /// How many findings were rewritten, or are in `patch`.
  std::size_t fixed = 0;
  /// With `FixMode::Diff`, a unified diff that `git apply` takes in the current directory.
  std::string patch;
};

enum class FixMode { Report, Write, Diff };

struct ScanOptions {
  Policy policy;
  FixMode mode = FixMode::Report;
  /// Whether `Fix::Unsafe` is applied too.
  bool unsafe_fixes = false;
  /// Patterns, as in `.gitignore`, for what to leave out of folders.
  std::vector<std::string> exclude;
  /// 0 is one for each processor.
  unsigned threads = 0;
};

/// What `Scanner::check` tells its caller, always on the calling thread.
struct ScanListener {
  /// Called for each file that was read or should have been, in an order that does not depend on timing.
  std::function<void(FileReport&&)> report;
  /// Called a few times a second while the next report is not ready. May be empty.
  std::function<void(std::size_t done, std::size_t total)> waiting;
};

namespace scan {
class Vocabulary;
}

/// Its const methods are safe to call from many threads.
class Scanner {
 public:
  /// `registry` must outlive the scanner. If it is pinned to a release without the string form, the fix for
  /// a string is its config.
  Scanner(const Registry& registry, ScanOptions options);

  /// Checks files and the files in folders, and fixes them as the options say. In a folder, what `.gitignore`
  /// or `exclude` names is left out, and so are symbolic links and files of unknown types.
  void check(std::span<const std::string> paths, const ScanListener& listener) const;

  /// Checks text as the content of a file of that name. It touches no file, whatever the mode.
  FileReport check_text(std::string_view path, std::string_view text) const;

  /// That text after the fixes that the options allow.
  std::string fix_text(std::string_view path, std::string_view text) const;

 private:
  std::shared_ptr<const scan::Vocabulary> vocabulary_;
  ScanOptions options_;
};

}  // namespace tgt
