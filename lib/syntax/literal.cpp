// What the JSON and Python readers share.
#include "syntax/node.h"

namespace tgt::syntax {

std::optional<Node> read_literal(const Text& text, Storage& storage, Problems& problems) {
  if (auto json = read_json(text, storage)) return json;
  return read_python(text, storage, problems);
}

void widen_removals(Node& object) {
  // A member goes with the comma before it; the first, with the comma after it.
  auto& members = object.children;
  if (members.size() < 2) return;
  const std::uint32_t second_start = members[1].removal.start;
  for (std::size_t index = 1; index < members.size(); ++index) {
    members[index].removal.start = members[index - 1].removal.end;
  }
  members.front().removal.end = second_start;
}

}  // namespace tgt::syntax
