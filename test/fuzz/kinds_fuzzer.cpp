// Kinds files. After a line of `---`, the input has a target to read with them.
#include "fuzz/fuzzer.h"
#include "support/laws.h"

namespace {

std::string listing(const tgt::Registry& registry, std::string_view file) {
  std::vector<const tgt::KindDef*> kinds = registry.kinds();
  // Printing the kinds that the file cannot have touched would take most of the time.
  std::erase_if(kinds, [&](const tgt::KindDef* kind) { return file.find(kind->name() + '"') == file.npos; });
  return tgt::to_json(tgt::kinds_file(kinds, registry));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text = fuzz::text_of(data, size);
  const std::string_view file = text.substr(0, text.find("\n---\n"));
  tgt::Registry registry = size % 2 == 0 ? tgt::Registry::builtin() : tgt::Registry::builtin({0, 19});
  const tgt::Diagnostics diagnostics = tgt::load_kinds(file, registry);
  for (const tgt::Diagnostic& diagnostic : diagnostics)
    fuzz::expect_none(laws::broken_by_diagnostic(file, diagnostic));
  if (tgt::has_errors(diagnostics)) return 0;

  const std::string listed = listing(registry, file);
  fuzz::expect(!tgt::has_errors(tgt::load_kinds(listed, registry)), "a listing loads");
  fuzz::expect(listing(registry, file) == listed, "feeding a listing back changes nothing");
  if (file.size() < size) fuzz::expect_none(laws::broken_by(text.substr(file.size() + 5), registry));
  return 0;
}
