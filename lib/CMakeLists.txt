add_library(tgt STATIC)
add_library(tgt::tgt ALIAS tgt)
tgt_configure(tgt)
set_target_properties(tgt PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(tgt PRIVATE -ffunction-sections -fdata-sections -fno-semantic-interposition)
target_include_directories(
  tgt
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(
  tgt
  PUBLIC dlpack::dlpack
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> Threads::Threads ${CMAKE_DL_LIBS})

# A folder includes only those before it.
foreach(layer diagnostic hardware syntax schema kinds target emit lint device scan report)
  add_subdirectory(${layer})
endforeach()

# Each folder compiles as one unit, which halves the time of a full build.
set_target_properties(tgt PROPERTIES UNITY_BUILD ${TGT_UNITY} UNITY_BUILD_MODE GROUP)
get_target_property(sources tgt SOURCES)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
