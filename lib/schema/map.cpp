#include <algorithm>

#include "tgt/value.h"

namespace tgt {

const Value* find(const Value::Map& map, std::string_view key) {
  const auto member = std::ranges::find(map, key, &Value::Map::value_type::first);
  return member == map.end() ? nullptr : &member->second;
}

Value::Map sorted_by_key(Value::Map map) {
  const auto key = &Value::Map::value_type::first;
  std::ranges::reverse(map);
  std::ranges::stable_sort(map, {}, key);
  map.erase(
      std::unique(map.begin(), map.end(), [&](const auto& a, const auto& b) { return a.*key == b.*key; }),
      map.end());
  return map;
}

}  // namespace tgt
