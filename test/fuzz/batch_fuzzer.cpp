// Files of targets.
#include <algorithm>
#include <vector>

#include "fuzz/fuzzer.h"
#include "tgt/batch.h"

namespace {

/// Each item with its line and column, when the bytes arrive `step` at a time.
std::vector<std::string> items_of(std::string_view text, std::size_t step) {
  tgt::BatchReader reader{[&](std::span<char> buffer) {
    const std::size_t size = text.copy(buffer.data(), std::min(step, buffer.size()));
    text.remove_prefix(size);
    return size;
  }};
  std::vector<std::string> items;
  while (const tgt::BatchReader::Item* item = reader.next()) {
    tgt::Diagnostic whole = item->problem.value_or(
        tgt::Diagnostic{"empty-target", {}, {0, static_cast<std::uint32_t>(item->text.size())}});
    reader.locate({&whole, 1}, "file");
    items.push_back(std::string{item->text} + whole.message + std::to_string(whole.location->start.line) +
                    ':' + std::to_string(whole.location->end.column));
  }
  return items;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text = fuzz::text_of(data, size);
  const std::vector<std::string> items = items_of(text, size + 1);
  fuzz::expect(items == items_of(text, 1 + size % 7), "how the bytes arrive makes no difference");
  fuzz::expect(items == items_of("\xEF\xBB\xBF" + std::string{text}, size + 1),
               "a byte order mark makes no difference");
  return 0;
}
