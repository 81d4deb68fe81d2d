// A target's options while they are being resolved.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tgt/kind.h"
#include "tgt/value.h"

namespace tgt {

/// Where a value came from.
enum class Origin { Given, Tag, Device, Default, Derived };

/// "given", "tag", "device", "default" or "derived".
std::string_view to_string(Origin origin);

struct Option {
  /// Lives as long as the kind's definition, which a Target keeps alive.
  std::string_view name;
  Value value;
  Origin origin = Origin::Given;
  /// Where the input has the name.
  Span name_span;
};

/// The typed options and features of one kind. `keys`, `tag` and `host` are options like any other.
class Settings {
 public:
  /// In byte order of their names.
  std::span<const Option> options() const { return options_; }
  /// By name, without the `feature.` prefix.
  const Value::Map& features() const { return features_; }

  const Option* find(std::string_view name) const {
    if ((seen_ & bit_of(name)) == 0) return nullptr;
    if (options_.size() > kFew) return find_among_many(name);
    for (const Option& option : options_) {
      if (option.name == name) return &option;
    }
    return nullptr;
  }

  /// The option's value, if it is set and is a `T`.
  template <class T>
  std::optional<T> get(std::string_view name) const {
    const Option* option = find(name);
    return option ? option->value.get<T>() : std::nullopt;
  }

  /// A string option's value without a copy; empty if it is not set.
  std::string_view text(std::string_view name) const {
    const Option* option = find(name);
    return option ? option->value.text() : std::string_view{};
  }
  /// An array option's elements without a copy; empty if it is not set.
  std::span<const Value> items(std::string_view name) const {
    const Option* option = find(name);
    const Value::Array* array = option ? option->value.as<Value::Array>() : nullptr;
    return array ? *array : std::span<const Value>{};
  }

 private:
  friend class Draft;

  // Up to this many, a walk is quicker than a binary search.
  static constexpr std::size_t kFew = 16;

  const Option* find_among_many(std::string_view name) const;

  static std::uint64_t bit_of(std::string_view name) {
    return name.empty()
               ? 0
               : std::uint64_t{1} << ((name.size() * 5 + static_cast<unsigned char>(name.back())) % 64);
  }

  // A bit for each name that was ever set. Most look-ups are for options that are not, and end here.
  std::uint64_t seen_ = 0;
  std::vector<Option> options_;
  Value::Map features_;
};

/// What a canonicalizer checks and rewrites.
class Draft : public Settings {
 public:
  Draft(const KindDef& kind, Diagnostics& diagnostics) : kind_(kind), diagnostics_(diagnostics) {}

  const KindDef& kind() const { return kind_; }
  Release release() const { return kind_.release(); }

  /// Sets a derived value, unless the option has it already. Throws `std::invalid_argument` if the kind
  /// has no such option.
  void set(std::string_view name, Value value);
  void erase(std::string_view name);
  /// Appends to the given keys. The kind's default keys then no longer apply.
  void add_key(std::string_view key);
  /// Wins over a given feature of that name.
  void set_feature(std::string_view name, Value value);

  /// Refuses the target because of this option's value.
  void refuse(std::string_view name, std::string message, std::string help = {},
              std::optional<std::string> replacement = {});

  /// Stores an option unchecked, and returns false if that replaced another. Its name must outlive the
  /// Target.
  bool put(Option&& option);
  /// Stores the default of each option that is not set.
  void put_defaults();
  /// Replaces all features. Of several with one name, the last wins.
  void put_features(Value::Map features);

 private:
  const KindDef& kind_;
  Diagnostics& diagnostics_;
};

}  // namespace tgt
