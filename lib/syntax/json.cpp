// Reads JSON with nlohmann's SAX parser. Its events come in order but without places, so a cursor
// follows them through the text.
#include <limits>
#include <nlohmann/json.hpp>

#include "diagnostic/text.h"
#include "diagnostic/utf8.h"
#include "syntax/node.h"

namespace tgt::syntax {
namespace {

using Json = nlohmann::json;

class TreeBuilder {
 public:
  TreeBuilder(const Text& text, Storage& storage) : text_(text), storage_(storage) {}

  Node take_root() { return std::move(root_); }
  /// The parser takes a NUL byte for the end of the text.
  bool read_everything() const { return trim(text_.view().substr(at_)).empty(); }

  bool null() { return scalar(Node::Null, 0); }
  bool boolean(bool flag) { return scalar(Node::Bool, flag ? 1 : 0); }
  bool number_integer(std::int64_t number) { return scalar(Node::Int, number); }
  bool number_unsigned(std::uint64_t number) {
    if (number > std::numeric_limits<std::int64_t>::max())
      return scalar(Node::Real, static_cast<double>(number));
    return scalar(Node::Int, static_cast<std::int64_t>(number));
  }
  bool number_float(double number, const std::string& /*spelling*/) { return scalar(Node::Real, number); }
  bool string(const std::string& content) {
    Node& node = begin_value(Node::String);
    node.text = follow_string(content);
    return end_value(node);
  }
  bool key(const std::string& content) {
    skip_punctuation();
    Node& member = open_[depth_ - 1].node->children.emplace_back();
    member.removal = text_.from(at_).span();
    member.key = follow_string(content);
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(Node::Object); }
  bool end_object() {
    widen_removals(*open_[depth_ - 1].node);
    return close();
  }
  bool start_array(std::size_t /*size*/) { return open(Node::Array); }
  bool end_array() { return close(); }
  static bool binary(const Json::binary_t& /*bytes*/) { return false; }
  static bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                          const Json::exception& /*error*/) {
    return false;
  }

 private:
  struct Open {
    Node* node;
    std::size_t start;
  };

  static bool is_punctuation(char byte) { return byte == ',' || byte == ':' || is_space(byte); }

  void skip_punctuation() {
    while (is_punctuation(text_[at_])) ++at_;
  }

  Node& begin_value(Node::Form form) {
    skip_punctuation();
    Node* node = &root_;
    if (depth_ > 0) {
      Node& parent = *open_[depth_ - 1].node;
      node = parent.form == Node::Object ? &parent.children.back() : &parent.children.emplace_back();
    }
    node->form = form;
    return *node;
  }

  bool end_value(Node& node) const {
    if (node.removal.placed()) node.removal.end = text_.offset(at_);
    return true;
  }

  bool scalar(Node::Form form, std::variant<std::int64_t, double> number) {
    Node& node = begin_value(form);
    const std::size_t start = at_;
    while (at_ < text_.size() &&
           (is_digit(text_[at_]) || is_letter(text_[at_]) || contains("+-.", {&text_.view()[at_], 1})))
      ++at_;
    node.text = text_.slice(start, at_);
    node.number = number;
    return end_value(node);
  }

  bool open(Node::Form form) {
    if (depth_ == kMaxDepth) return false;
    Node& node = begin_value(form);
    node.children.reserve(depth_ == 0 ? 7 : 2);
    open_[depth_++] = {&node, at_++};
    return true;
  }

  bool close() {
    skip_punctuation();
    const Open closed = open_[--depth_];
    closed.node->text = text_.slice(closed.start, ++at_);
    return end_value(*closed.node);
  }

  /// Passes the string at the cursor, which the parser decoded to `content`.
  Text follow_string(std::string_view content) {
    const Text plain = text_.slice(at_ + 1, at_ + 1 + content.size());
    if (!contains(plain.view(), "\\")) {
      at_ += content.size() + 2;
      return plain;
    }
    Decoder decoder{text_, storage_};
    for (++at_; !content.empty();) {
      const std::size_t size = first_character(content).size;
      decoder.append(content.substr(0, size), at_);
      content.remove_prefix(size);
      // Only a character of four bytes takes two \u escapes.
      at_ += text_[at_] != '\\' ? size : text_[at_ + 1] != 'u' ? 2 : size == 4 ? 12 : 6;
    }
    return decoder.finish(at_++);
  }

  const Text& text_;
  Storage& storage_;
  Node root_;
  std::size_t at_ = 0;
  int depth_ = 0;
  std::array<Open, kMaxDepth> open_;
};

}  // namespace

std::optional<Node> read_json(const Text& text, Storage& storage) {
  const std::string_view bytes = text.view();
  // The parser would skip the mark without an event, and leave the cursor behind.
  if (bytes.starts_with(kByteOrderMark)) return std::nullopt;
  TreeBuilder builder{text, storage};
  if (!Json::sax_parse(bytes.data(), bytes.data() + bytes.size(), &builder) || !builder.read_everything()) {
    return std::nullopt;
  }
  return builder.take_root();
}

}  // namespace tgt::syntax
