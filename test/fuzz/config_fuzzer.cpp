// JSON and Python literals.
#include <nlohmann/json.hpp>

#include "fuzz/fuzzer.h"
#include "support/laws.h"
#include "syntax/node.h"

namespace {

using tgt::syntax::Node;

nlohmann::json document_of(const Node& node) {
  if (node.form == Node::Null) return nullptr;
  if (node.form == Node::String) return node.text.view();
  if (node.form == Node::Bool) return std::get<std::int64_t>(node.number) != 0;
  if (node.form == Node::Int) return std::get<std::int64_t>(node.number);
  if (node.form == Node::Real) return std::get<double>(node.number);
  auto document = node.form == Node::Array ? nlohmann::json::array() : nlohmann::json::object();
  for (const Node& child : node.children) {
    (node.form == Node::Array ? document.emplace_back() : document[std::string{child.key.view()}]) =
        document_of(child);
  }
  return document;
}

void compare_with_nlohmann(std::string_view text) {
  tgt::Diagnostics diagnostics;
  tgt::Problems problems{diagnostics};
  tgt::syntax::Storage storage;
  const auto node = tgt::syntax::read_literal(tgt::syntax::Text::input(text), storage, problems);
  fuzz::expect(node.has_value() == diagnostics.empty(), "the reader says why it fails");
  // nlohmann stops at a NUL byte and skips a byte order mark, which is left to the reader's callers.
  if (text.find('\0') != text.npos || text.starts_with('\xEF') || !nlohmann::json::accept(text)) return;
  const bool agrees =
      node ? document_of(*node) == nlohmann::json::parse(text) : diagnostics.front().code == "limit-exceeded";
  fuzz::expect(agrees, "JSON reads as nlohmann reads it");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text = fuzz::text_of(data, size);
  compare_with_nlohmann(text);
  if (text.starts_with('{')) fuzz::expect_none(laws::broken_by(text, fuzz::registry_for(size)));
  return 0;
}
