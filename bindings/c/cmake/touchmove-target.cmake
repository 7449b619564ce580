# Defines touchmove::touchmove, from the static library and the folder of headers.
function(touchmove_import library headers)
  add_library(touchmove::touchmove STATIC IMPORTED GLOBAL)
  set_target_properties(touchmove::touchmove PROPERTIES
    IMPORTED_LOCATION "${library}"
    INTERFACE_INCLUDE_DIRECTORIES "${headers}")
  if(CMAKE_CXX_COMPILER_LOADED)
    target_compile_features(touchmove::touchmove INTERFACE cxx_std_17)
  endif()
  # What Rust's standard library needs from the system.
  if(WIN32)
    target_link_libraries(touchmove::touchmove INTERFACE ws2_32 userenv ntdll dbghelp)
  else()
    target_link_libraries(touchmove::touchmove INTERFACE pthread m ${CMAKE_DL_LIBS})
  endif()
endfunction()
