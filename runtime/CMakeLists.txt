# The headers that an extension includes. They never depend on LLVM.

add_library(samedev-runtime INTERFACE)
add_library(samedev::runtime ALIAS samedev-runtime)
target_include_directories(samedev-runtime INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(samedev-runtime INTERFACE cxx_std_17)

add_library(samedev-cpu INTERFACE)
add_library(samedev::cpu ALIAS samedev-cpu)
target_link_libraries(samedev-cpu INTERFACE samedev-runtime)
target_compile_definitions(samedev-cpu INTERFACE SAMEDEV_CPU_ONLY)

# CUDA::cudart is looked up only for a target that links this one, so samedev builds and installs
# without a toolkit.
add_library(samedev-cuda INTERFACE)
add_library(samedev::cuda ALIAS samedev-cuda)
target_link_libraries(samedev-cuda INTERFACE samedev-runtime CUDA::cudart)

foreach(name IN ITEMS runtime cpu cuda)
  set_property(TARGET samedev-${name} PROPERTY EXPORT_NAME ${name})
endforeach()
install(TARGETS samedev-runtime EXPORT samedevTargets INCLUDES DESTINATION include)
install(TARGETS samedev-cpu samedev-cuda EXPORT samedevTargets)
install(DIRECTORY include/ DESTINATION include)
