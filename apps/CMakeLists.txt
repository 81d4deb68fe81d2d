if(TGT_BUILD_CLI)
  add_subdirectory(tgt)
endif()

if(TGT_BUILD_TESTS)
  add_subdirectory(manual)
endif()

option(TGT_BUILD_GENERATORS "Build the generator of the hardware tables (needs LLVM 22)" OFF)
if(TGT_BUILD_GENERATORS)
  add_subdirectory(hardware_tables)
endif()
