// Whether some text is meant as a target.
#pragma once

#include <bitset>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "scan/tokens.h"
#include "tgt/registry.h"

namespace tgt::scan {

/// How much the place of a literal says about it, weakest first.
enum class Evidence {
  /// Nothing: it must be a known kind followed only by options, one of which the kind has had.
  Shape,
  /// It is stored under a name such as `target`: any word with options will do.
  Variable,
  /// It is a `target` argument, key or flag: a bare kind or a tag will do too.
  Named,
  /// The same in TVM's spelling, `Target(...)`, but the class may be another library's.
  Likely,
  /// It is given to TVM's `Target`: anything will do.
  Certain,
};

/// A set of names that turns most other words away by their length and first byte.
class NameSet {
 public:
  void insert(std::string_view name) {
    names_.emplace(name);
    outlines_.set(outline(name));
  }
  bool contains(std::string_view word) const { return outlines_[outline(word)] && names_.contains(word); }
  const auto& names() const { return names_; }

 private:
  static constexpr std::size_t kLengths = 32;
  static std::size_t outline(std::string_view word) {
    return static_cast<unsigned char>(peek(word, 0)) * kLengths + word.size() % kLengths;
  }

  std::set<std::string, std::less<>> names_;
  std::bitset<256 * kLengths> outlines_;
};

/// The names of a registry's kinds and tags in all releases, ready for quick tests.
class Vocabulary {
 public:
  explicit Vocabulary(const Registry& registry);

  const Registry& registry() const { return registry_; }

  bool is_kind(std::string_view word) const { return kinds_.contains(word); }
  /// Whether the word is a tag, or starts as the tags of a vendor do.
  bool is_like_tag(std::string_view word) const;
  bool has_option(std::string_view kind, std::string_view option) const;

  /// `unknown` are the parts of `text` that could be anything.
  bool is_target(std::string_view text, std::span<const Span> unknown, Evidence evidence,
                 bool mentions_tvm) const;
  /// The same for the dict or object that opens at that token.
  bool is_config(const Tokens& tokens, std::size_t open, Evidence evidence, bool mentions_tvm) const;

 private:
  bool is_public_kind(std::string_view word) const;
  bool is_bare_target(std::string_view word, Evidence evidence) const;
  bool has_config_shape(const Tokens& tokens, std::size_t open, const KindDef& kind, bool mentions_tvm) const;

  const Registry& registry_;
  NameSet kinds_;
  NameSet vendors_;
};

/// The length of the dashes that start `word`, the typographic ones of pasted text too.
std::size_t leading_dashes(std::string_view word);

}  // namespace tgt::scan
