// Text that remembers where in the input each of its bytes came from.
#pragma once

#include <cstdint>
#include <forward_list>
#include <string>
#include <string_view>
#include <vector>

#include "tgt/diagnostic.h"

namespace tgt::syntax {

/// A view, like `std::string_view`: the input or a Storage holds the bytes.
class Text {
 public:
  Text() = default;
  /// The whole input.
  static Text input(std::string_view bytes) { return {bytes, 0, nullptr}; }
  /// Text from outside the input, such as a tag's definition. Its spans are no place.
  static Text unplaced(std::string_view bytes) { return {bytes, kUnplaced, nullptr}; }

  std::string_view view() const { return bytes_; }
  std::size_t size() const { return bytes_.size(); }
  bool empty() const { return bytes_.empty(); }
  char operator[](std::size_t at) const { return bytes_[at]; }
  bool placed() const { return base_ != kUnplaced; }

  /// The bytes `[start, end)`.
  Text slice(std::size_t start, std::size_t end) const {
    const std::string_view part{bytes_.data() + start, end - start};
    if (offsets_) return {part, base_, offsets_ + start};
    return {part, placed() ? base_ + static_cast<std::uint32_t>(start) : kUnplaced, nullptr};
  }
  Text from(std::size_t start) const { return slice(start, size()); }
  /// The slice that `part`, a view into this text, shows.
  Text slice(std::string_view part) const {
    const auto start = static_cast<std::size_t>(part.data() - bytes_.data());
    return slice(start, start + part.size());
  }

  Span span() const { return placed() ? Span{offset(0), offset(size())} : Span{}; }
  /// The offset in the input of a byte, or of the end.
  std::uint32_t offset(std::size_t at) const {
    return offsets_ ? offsets_[at] : base_ + static_cast<std::uint32_t>(at);
  }

 private:
  friend class Decoder;

  static constexpr std::uint32_t kUnplaced = ~std::uint32_t{0};

  Text(std::string_view bytes, std::uint32_t base, const std::uint32_t* offsets)
      : bytes_(bytes), offsets_(offsets), base_(base) {}

  std::string_view bytes_;
  const std::uint32_t* offsets_ = nullptr;  // set once escapes have made the mapping uneven
  std::uint32_t base_ = kUnplaced;
};

struct Decoded {
  std::string bytes;
  std::vector<std::uint32_t> offsets;
};

/// Owns the texts that escapes changed. Most targets have none, and cost no allocation here.
using Storage = std::forward_list<Decoded>;

/// Builds a Text out of pieces of `source`.
class Decoder {
 public:
  Decoder(const Text& source, Storage& storage) : source_(source), decoded_(storage.emplace_front()) {}

  /// Appends `bytes`, which stand for what begins at `at` in the source.
  void append(std::string_view bytes, std::size_t at) {
    decoded_.bytes += bytes;
    decoded_.offsets.insert(decoded_.offsets.end(), bytes.size(), source_.offset(at));
  }
  void copy(std::size_t at) { append(source_.view().substr(at, 1), at); }

  Text finish(std::size_t end) {
    if (!source_.placed()) return Text::unplaced(decoded_.bytes);
    decoded_.offsets.push_back(source_.offset(end));
    return {decoded_.bytes, 0, decoded_.offsets.data()};
  }

 private:
  Text source_;
  Decoded& decoded_;
};

}  // namespace tgt::syntax
