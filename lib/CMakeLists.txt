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
