target_sources(tgt_lint PRIVATE abi.cpp codegen.cpp cpu.cpp features.cpp limits.cpp linter.cpp names.cpp spelling.cpp
                           triple.cpp validate.cpp vocabulary.cpp vulkan.cpp)
