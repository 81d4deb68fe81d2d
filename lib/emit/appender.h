// Appends many short pieces to a string. A target is a few dozen of them, and std::string's own append
// costs more in calls and checks than in copying.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string>
#include <string_view>

namespace tgt {

/// The string has spare bytes at its end until the Appender is gone.
class Appender {
 public:
  explicit Appender(std::string& out) : out_(out), at_(out.data() + out.size()), end_(at_) {}
  Appender(const Appender&) = delete;
  Appender& operator=(const Appender&) = delete;
  ~Appender() { out_.resize(used()); }

  Appender& operator<<(char byte) {
    make_room(1);
    *at_++ = byte;
    return *this;
  }

  Appender& operator<<(std::string_view text) {
    make_room(text.size());
    at_ = std::copy(text.begin(), text.end(), at_);
    return *this;
  }

  Appender& operator<<(std::int64_t number) {
    make_room(sizeof "-9223372036854775808");
    at_ = std::to_chars(at_, end_, number).ptr;
    return *this;
  }

 private:
  static constexpr std::size_t kSpare = 256;

  std::size_t used() const { return static_cast<std::size_t>(at_ - out_.data()); }

  void make_room(std::size_t size) {
    if (static_cast<std::size_t>(end_ - at_) < size) grow(size);
  }

  [[gnu::noinline]] void grow(std::size_t size) {
    const std::size_t before = used();
    out_.resize(before + size + kSpare);
    at_ = out_.data() + before;
    end_ = out_.data() + out_.size();
  }

  std::string& out_;
  char* at_;
  char* end_;
};

}  // namespace tgt
