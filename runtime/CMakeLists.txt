# The headers that an extension includes. They never depend on LLVM.

add_library(samedev-runtime INTERFACE)
add_library(samedev::runtime ALIAS samedev-runtime)
target_include_directories(samedev-runtime INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(samedev-runtime INTERFACE cxx_std_17)

set_property(TARGET samedev-runtime PROPERTY EXPORT_NAME runtime)
install(TARGETS samedev-runtime EXPORT samedevTargets INCLUDES DESTINATION include)
install(DIRECTORY include/ DESTINATION include)
