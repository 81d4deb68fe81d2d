cmake_minimum_required(VERSION 3.21)
project(consumer CXX)

if(TGT_URL)
  include(FetchContent)
  FetchContent_Declare(tgt GIT_REPOSITORY ${TGT_URL} GIT_TAG ${TGT_COMMIT})
  FetchContent_MakeAvailable(tgt)
else()
  find_package(tgt 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE tgt::tgt)
