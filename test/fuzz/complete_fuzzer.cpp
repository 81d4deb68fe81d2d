// Completion. The input has one argument a line.
#include <algorithm>

#include "commands.h"
#include "complete.h"
#include "fuzz/fuzzer.h"
#include "tgt/report.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using tgt::cli::split;
  const std::string_view text = fuzz::text_of(data, size);
  // That flag would have the fuzzer open any file it can spell.
  if (text.find("--kinds") != text.npos) return 0;
  const std::string ended = std::string{text} + '\n';
  const std::vector<std::string_view> words = split(ended, '\n');
  const std::string answer = tgt::cli::complete(std::vector<std::string>(words.begin(), words.end()));
  std::vector<std::string_view> lines = split(answer, '\n');
  fuzz::expect(lines.back().size() == 2 && lines.back().starts_with(':'), "the answer ends with a directive");
  lines.pop_back();
  for (const std::string_view line : lines) {
    const std::string_view candidate = line.substr(0, line.find('\t'));
    fuzz::expect(candidate.starts_with(words.back()), "a candidate continues what was typed");
    fuzz::expect(tgt::printable(candidate) == candidate, "a candidate is plain text");
  }
  return 0;
}
