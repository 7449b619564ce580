# Builds the library with Cargo, and gives the target touchmove::touchmove.
cmake_minimum_required(VERSION 3.18)
project(touchmove LANGUAGES C)

find_program(TOUCHMOVE_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" REQUIRED)
# An engine's debug build wants fast moves too, so this does not follow CMAKE_BUILD_TYPE.
set(TOUCHMOVE_PROFILE release-lto CACHE STRING "Cargo's profile: release-lto or dev")
set(TOUCHMOVE_TARGET "" CACHE STRING "Rust's target triple, if it is not that of Rust's own host")
set(TOUCHMOVE_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")

if(CMAKE_CROSSCOMPILING AND NOT TOUCHMOVE_TARGET)
  message(FATAL_ERROR "To cross-compile touchmove, set TOUCHMOVE_TARGET, as to aarch64-unknown-linux-gnu")
endif()
string(REGEX REPLACE "^dev$" "debug" folder "${TOUCHMOVE_PROFILE}")
set(options --profile "${TOUCHMOVE_PROFILE}" --target-dir "${TOUCHMOVE_TARGET_DIR}")
if(TOUCHMOVE_TARGET)
  list(APPEND options --target "${TOUCHMOVE_TARGET}")
  string(PREPEND folder "${TOUCHMOVE_TARGET}/")
endif()
set(library "${TOUCHMOVE_TARGET_DIR}/${folder}/${CMAKE_STATIC_LIBRARY_PREFIX}touchmove${CMAKE_STATIC_LIBRARY_SUFFIX}")

add_custom_target(touchmove-cargo
  COMMAND "${TOUCHMOVE_CARGO}" build --locked --package touchmove-c ${options}
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  BYPRODUCTS "${library}"
  USES_TERMINAL VERBATIM)

include(cmake/touchmove-target.cmake)
touchmove_import("${library}" "${CMAKE_CURRENT_SOURCE_DIR}/include")
add_dependencies(touchmove::touchmove touchmove-cargo)
