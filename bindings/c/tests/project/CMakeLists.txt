# A user's project. WAY says how it gets touchmove, and FROM where.
cmake_minimum_required(VERSION 3.18)
project(engine LANGUAGES CXX)

if(WAY STREQUAL "subdirectory")
  add_subdirectory("${FROM}/bindings/c" touchmove)
elseif(WAY STREQUAL "fetch")
  include(FetchContent)
  FetchContent_Declare(touchmove SOURCE_DIR "${FROM}" SOURCE_SUBDIR bindings/c)
  FetchContent_MakeAvailable(touchmove)
else()
  find_package(touchmove REQUIRED PATHS "${FROM}" NO_DEFAULT_PATH)
endif()

add_executable(engine main.cpp)
target_link_libraries(engine PRIVATE touchmove::touchmove)
