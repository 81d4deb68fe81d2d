include(CMakeFindDependencyMacro)
find_dependency(dlpack)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/tgtTargets.cmake)
