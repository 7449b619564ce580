# What find_package(touchmove) reads, in lib/cmake/touchmove of a release archive.
if(NOT TARGET touchmove::touchmove)
  include("${CMAKE_CURRENT_LIST_DIR}/touchmove-target.cmake")
  get_filename_component(_touchmove_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  touchmove_import("${_touchmove_prefix}/lib/libtouchmove.a" "${_touchmove_prefix}/include")
  unset(_touchmove_prefix)
endif()
