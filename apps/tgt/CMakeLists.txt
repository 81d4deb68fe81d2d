set(scripts ${PROJECT_SOURCE_DIR}/completions)
file(READ ${scripts}/tgt.bash bash_script)
file(READ ${scripts}/_tgt zsh_script)
file(READ ${scripts}/tgt.fish fish_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts}/tgt.bash ${scripts}/_tgt ${scripts}/tgt.fish)
configure_file(completion_scripts.h.in completion_scripts.h @ONLY)

# All but main(), so that the man page generator and the fuzzers can use it too.
add_library(tgt_commands STATIC
  arguments.cpp
  candidates.cpp
  check.cpp
  check_summary.cpp
  child.cpp
  commands.cpp
  complete.cpp
  complete_target.cpp
  completions.cpp
  console.cpp
  context.cpp
  diff.cpp
  export.cpp
  input_file.cpp
  list_cpus.cpp
  list_kinds.cpp
  list_tags.cpp
  on_device.cpp
  parse.cpp
  query_device.cpp
  registries.cpp
  table.cpp
  targets.cpp
  validate.cpp)
tgt_configure(tgt_commands)
set_target_properties(tgt_commands PROPERTIES UNITY_BUILD ${TGT_UNITY} UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(tgt_commands PUBLIC ${PROJECT_SOURCE_DIR}/lib ${CMAKE_CURRENT_SOURCE_DIR}
                                        PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tgt_commands PUBLIC tgt::tgt)

add_executable(tgt_cli command_line.cpp main.cpp)
tgt_configure(tgt_cli)
set_target_properties(tgt_cli PROPERTIES OUTPUT_NAME tgt)
target_link_libraries(tgt_cli PRIVATE tgt_commands CLI11::CLI11)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT TGT_SANITIZED)
  # Loading libstdc++ would take longer than all the rest of a run. libc stays shared, for dlopen.
  target_link_options(tgt_cli PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections,--as-needed)
endif()
