# The stand-in for CUDA that `samedev simulate` preloads. It needs no CUDA toolkit to build.

file(GLOB sources CONFIGURE_DEPENDS *.cpp api/*.cpp)
add_library(samedev-simulator MODULE ${sources})
add_library(samedev-simulator-nvml MODULE nvml/nvml.cpp)
set_target_properties(samedev-simulator PROPERTIES UNITY_BUILD ${SAMEDEV_UNITY} UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(samedev-simulator PRIVATE ${CMAKE_DL_LIBS} pthread)
# clang-tidy looks for its settings beside the unity source.
configure_file(.clang-tidy .clang-tidy COPYONLY)
configure_file(../.clang-tidy ../.clang-tidy COPYONLY)

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# A library that is loaded under the name of NVIDIA's keeps that one from being loaded.
function(samedev_stand_in target name)
  # tool/simulate/Simulate.cpp looks for it here.
  set(folder lib/samedev/simulator)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} PREFIX "" SUFFIX "" LINK_DEPENDS ${exports}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  # It enters programs that have no sanitizer, and that may need a newer libstdc++ than the system's.
  target_compile_options(${target} PRIVATE -fno-sanitize=all)
  target_link_options(${target} PRIVATE -fno-sanitize=all -static-libstdc++ -static-libgcc
    LINKER:-soname,${name},-Bsymbolic,--gc-sections,--no-undefined,--version-script=${exports})
  install(TARGETS ${target} LIBRARY DESTINATION ${folder})
endfunction()

samedev_stand_in(samedev-simulator libcuda.so.1)
samedev_stand_in(samedev-simulator-nvml libnvidia-ml.so.1)
