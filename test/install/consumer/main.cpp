#include <tgt/tgt.h>

#include <iostream>

int main() {
  tgt::Registry registry = tgt::Registry::builtin();
  registry.define("my_npu", kDLExtDev).default_keys({"npu"}).option<std::int64_t>("cores", tgt::Default{4});
  const tgt::ParseResult target = tgt::parse("my_npu -host=llvm", registry);
  std::cout << tgt::to_string(*target) << '\n';
}
