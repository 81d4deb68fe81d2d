// Stands in for libFuzzer in ordinary builds: runs a fuzzer once on each file of a folder.
#include <filesystem>
#include <fstream>
#include <iterator>

#include "fuzz/fuzzer.h"

int main(int argc, char** argv) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator{argc > 1 ? argv[1] : "."}) {
    std::fprintf(stderr, "%s\n", entry.path().c_str());
    std::ifstream file{entry.path(), std::ios::binary};
    const std::string input{std::istreambuf_iterator<char>{file}, {}};
    LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(input.data()), input.size());
    ++count;
  }
  return count > 0 ? 0 : 1;
}
