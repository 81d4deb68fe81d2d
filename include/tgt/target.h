// A resolved target.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tgt/draft.h"
#include "tgt/kind.h"
#include "tgt/value.h"

namespace tgt {

/// An immutable value: cheap to copy, safe to share between threads, and valid after its Registry is gone.
class Target {
 public:
  const KindDef& kind() const { return *data_->kind; }
  /// Empty if there is none.
  std::string_view tag() const { return text("tag"); }
  std::vector<std::string> keys() const;
  bool has_key(std::string_view key) const;
  std::vector<std::string> libs() const;
  std::optional<Target> host() const { return get<Target>("host"); }
  /// `target_device_type` if it is set, else the kind's DLPack device type.
  std::int32_t device_type() const;

  /// The option's value, if it is set and is a `T`.
  template <class T>
  std::optional<T> get(std::string_view name) const {
    return data_->settings.get<T>(name);
  }
  /// A string option's value without a copy; empty if it is not set.
  std::string_view text(std::string_view name) const { return data_->settings.text(name); }
  /// An array option's elements without a copy; empty if it is not set.
  std::span<const Value> items(std::string_view name) const { return data_->settings.items(name); }
  const Option* find(std::string_view name) const { return data_->settings.find(name); }
  /// Everything that is set, `keys`, `tag` and `host` too, in byte order of the names.
  std::span<const Option> options() const { return data_->settings.options(); }

  /// What the canonicalizer derived, such as `has_dotprod`, and any given `feature.*` keys.
  const Value::Map& features() const { return data_->settings.features(); }
  template <class T>
  std::optional<T> feature(std::string_view name) const {
    const Value* value = tgt::find(features(), name);
    return value ? value->get<T>() : std::nullopt;
  }

  Target with_host(const Target& host) const;
  Target without_host() const;

  bool is_external_codegen() const { return kind().is_external_codegen(); }
  /// Whether this is an external code generator, `other` is not, and they have one device type.
  bool is_external_codegen_for(const Target& other) const;

  /// Where the input has the kind's or the tag's name.
  Span span() const { return data_->span; }

  /// Whether a tag's definition gave the kind.
  bool is_from_tag() const { return data_->from_tag; }

  /// Compares kind, tag, keys, host and options.
  bool operator==(const Target& other) const;

  /// The target of this thread's innermost TargetScope.
  static std::optional<Target> current();

 private:
  friend struct TargetAccess;

  struct Data {
    std::shared_ptr<const KindDef> kind;
    Settings settings;
    Span span;
    bool from_tag = false;
  };

  explicit Target(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

/// Makes a target this thread's `Target::current()` until the end of the block.
class TargetScope {
 public:
  explicit TargetScope(Target target);
  TargetScope(const TargetScope&) = delete;
  TargetScope& operator=(const TargetScope&) = delete;
  ~TargetScope();

 private:
  friend class Target;

  Target target_;
  TargetScope* outer_;
};

/// One resolved value of a target or of one nested in it.
struct Row {
  /// Such as `mcpu`, `host.mcpu`, `devices[1].arch` or `feature.has_sve`.
  std::string path;
  Value value;
  Origin origin;
  std::string meaning;
};

/// Every value, with where it came from and what it means.
std::vector<Row> explain(const Target& target);

/// One value that differs between two targets. A side that lacks it is empty.
struct Difference {
  std::string path;
  std::optional<Value> left;
  std::optional<Value> right;
};

std::vector<Difference> diff(const Target& left, const Target& right);

}  // namespace tgt

template <>
struct std::hash<tgt::Target> {
  std::size_t operator()(const tgt::Target& target) const;
};
