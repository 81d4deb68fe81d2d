// From a Target to text.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "tgt/diagnostic.h"
#include "tgt/registry.h"
#include "tgt/target.h"
#include "tgt/value.h"

namespace tgt {

/// The canonical string. It reads back to an equal Target unless `string_loss` says otherwise.
std::string to_string(const Target& target);
void append_string(std::string& out, const Target& target);

/// A warning if the canonical string cannot hold all of the target.
std::optional<Diagnostic> string_loss(const Target& target);

struct ConfigStyle {
  enum Syntax { Json, Python };
  enum Layout {
    Compact,  ///< `{"a":1}`; Python is never this tight
    Spaced,   ///< `{"a": 1}`
    Pretty,   ///< one member a line
  };

  Syntax syntax = Json;
  Layout layout = Compact;
  /// Leaves out of each target what reading it would fill in again.
  bool minimal = false;
};

/// The config that TVM's `Target()` accepts. It reads back to an equal Target.
std::string to_json(const Target& target, ConfigStyle style = {});
void append_json(std::string& out, const Target& target, ConfigStyle style = {});

/// Any value. Bytes that are not UTF-8 become U+FFFD.
std::string to_json(const Value& value, ConfigStyle style = {});
void append_json(std::string& out, const Value& value, ConfigStyle style = {});

/// Everything about the target on one line, for logs. The format may change.
std::string debug_string(const Target& target);

/// The kinds file that describes `kinds`, which `load_kinds` reads.
Value kinds_file(std::span<const KindDef* const> kinds, const Registry& registry);

/// A JSON Schema for configs of `kinds`.
Value json_schema(std::span<const KindDef* const> kinds, const Registry& registry);

}  // namespace tgt
