# The headers that an extension includes. They never depend on LLVM.

add_library(samedev-runtime INTERFACE)
add_library(samedev::runtime ALIAS samedev-runtime)
target_include_directories(samedev-runtime INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_compile_features(samedev-runtime INTERFACE cxx_std_17)
