# Built only on request: `cmake -DTGT_BUILD_GENERATORS=ON`, then the target `hardware-tables` rewrites
# lib/hardware/llvm_tables.inc.
enable_language(C)  # LLVM's package file runs C checks.
find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)

add_executable(write_hardware_tables main.cpp read_llvm.cpp)
tgt_configure(write_hardware_tables)
target_include_directories(write_hardware_tables SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(write_hardware_tables PRIVATE LLVM)

add_custom_target(hardware-tables COMMAND write_hardware_tables ${PROJECT_SOURCE_DIR}/lib/hardware/llvm_tables.inc)
