// A config as written: keys and raw values, with no schema applied.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "diagnostic/problems.h"
#include "syntax/text.h"

namespace tgt::syntax {

/// Room for this many spares nearly every target a second allocation.
inline constexpr std::size_t kUsualMembers = 7;

struct Node {
  enum Form : std::uint8_t {
    Null,
    Bool,
    Int,
    Real,
    String,
    /// A value of the string form, unquoted. Only the option's type tells how to read it.
    Word,
    Array,
    Object,
  };

  Form form = Null;
  /// Whether it comes from the definition of a tag.
  bool inherited = false;
  /// A string's or a word's content; any other value as written.
  Text text;
  /// The name, for a member of an object.
  Text key;
  /// What to delete to take this member out of its object.
  Span removal;
  /// A Bool is 0 or 1.
  std::variant<std::int64_t, double> number;
  std::vector<Node> children;

  /// The last member of that name, which is the one that counts.
  const Node* member(std::string_view name) const {
    const auto last = std::find_if(children.rbegin(), children.rend(),
                                   [&](const Node& child) { return child.key.view() == name; });
    return last == children.rend() ? nullptr : &*last;
  }
};

/// `KIND -OPTION=VALUE ...`, as an object with a `kind`. It recovers from most mistakes. `text` is trimmed.
std::optional<Node> read_string_form(const Text& text, Storage& storage, Problems& problems);

/// A JSON value or a Python literal.
std::optional<Node> read_literal(const Text& text, Storage& storage, Problems& problems);

/// A Word as an array: split at commas, each element unquoted.
std::optional<Node> read_elements(const Node& word, Storage& storage, Problems& problems);

/// A Word as an integer: decimal, or `true` or `false` in any case.
std::optional<std::int64_t> read_integer(std::string_view word);

/// A Word as a string: without the spaces around it.
std::string_view read_string(std::string_view word);

}  // namespace tgt::syntax
