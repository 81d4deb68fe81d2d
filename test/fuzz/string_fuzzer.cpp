// The lexer and the string form.
#include "fuzz/fuzzer.h"
#include "support/laws.h"
#include "syntax/lexer.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace tgt::syntax;
  const std::string_view text = fuzz::text_of(data, size);
  for (const Separator separator : {Separator::Whitespace, Separator::Comma}) {
    std::string word;
    append_quoted(word, text, separator);
    Storage storage;
    fuzz::expect(Words{word, separator}.next() == word, "a quoted value is one word");
    fuzz::expect(unquote(Text::input(word), storage).view() == text, "unquoting undoes quoting");
  }
  fuzz::expect_none(laws::broken_by(text, fuzz::registry_for(size)));
  return 0;
}
