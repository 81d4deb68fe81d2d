// Collects the diagnostics of one input.
#pragma once

#include <cstddef>
#include <span>

#include "tgt/diagnostic.h"

namespace tgt {

class Problems {
 public:
  /// Diagnostics that overlap a span of `unknown` are dropped: nothing can be said about such text.
  explicit Problems(Diagnostics& list, std::span<const Span> unknown = {}) : list_(list), unknown_(unknown) {}

  void add(Diagnostic diagnostic);
  void error(Code code, Span span, std::string message, std::string help = {},
             std::optional<std::string> replacement = {});

  /// For a diagnostic that is costly to work out: once the list is full, it is only counted.
  template <class Make>
  void add_lazily(Severity severity, Make make) {
    add(full() ? Diagnostic{"limit-exceeded", severity} : make());
  }

  bool is_unknown(Span span) const;
  /// Counts the errors that did not fit too.
  std::size_t errors() const { return errors_; }

  std::size_t size() const { return list_.size(); }
  /// The diagnostics added since `size()` was `mark`.
  std::span<Diagnostic> since(std::size_t mark) { return std::span{list_}.subspan(mark); }

 private:
  bool full() const { return list_.size() > kMaxDiagnostics; }

  Diagnostics& list_;
  std::span<const Span> unknown_;
  std::size_t errors_ = 0;
};

/// Moves each diagnostic that has no place to `span`, where its replacement no longer fits.
void place(std::span<Diagnostic> diagnostics, Span span);

/// Into the order of the input.
void sort_by_place(Diagnostics& diagnostics);

/// The error for the first byte of `text` that is not UTF-8.
std::optional<Diagnostic> invalid_utf8(std::string_view text);
/// The error for a file with NUL bytes.
Diagnostic not_text();
/// The error for text beyond `kMaxTargetBytes`.
Diagnostic too_long();
/// The error for nesting beyond `kMaxDepth`.
Diagnostic too_deep(Span span);

}  // namespace tgt
