# Tests the library without CUDA, on a double of the CUDA runtime, on the real one, and from Python.

set(SAMEDEV_TORCH_PYTHON "" CACHE FILEPATH "A Python with PyTorch, NumPy and pytest")

set(dlpack_include ${SAMEDEV_TVM_FFI_ROOT}/include)
set(cuda_include ${SAMEDEV_CUDA_ROOT}/include)
if(NOT EXISTS ${dlpack_include}/dlpack/dlpack.h OR NOT EXISTS ${cuda_include}/cuda_runtime_api.h)
  samedev_skip_test(library "it needs SAMEDEV_TVM_FFI_ROOT and SAMEDEV_CUDA_ROOT")
  return()
endif()
find_library(SAMEDEV_CUDART cudart
  PATHS ${SAMEDEV_CUDA_ROOT} PATH_SUFFIXES lib64 lib NO_DEFAULT_PATH)
find_program(SAMEDEV_NVCC nvcc PATHS ${SAMEDEV_CUDA_ROOT}/bin NO_DEFAULT_PATH)

# Unoptimised, nothing is inlined or elided: the allocation count holds for any build, and a
# function that the two builds shared by mistake would be linked once.
add_compile_options(-O0 -Wpedantic -Wshadow)
include_directories(SYSTEM ${dlpack_include})

add_library(samedev-library-cpu-only OBJECT cpu_only_test.cpp)
target_link_libraries(samedev-library-cpu-only PRIVATE samedev::cpu GTest::gtest)

# The consumer project is built by a test. This target gives it a compile command for clang-tidy.
add_library(samedev-library-consumer OBJECT EXCLUDE_FROM_ALL consumer/main.cpp)
target_link_libraries(samedev-library-consumer PRIVATE samedev::cpu)

add_executable(samedev-library-cpu-tests tensor_view_test.cpp ../runtime/allocation_count.cpp)
target_link_libraries(samedev-library-cpu-tests PRIVATE
  samedev-library-cpu-only samedev::cpu GTest::gtest_main)
add_test(NAME library-cpu COMMAND samedev-library-cpu-tests --gtest_brief=1)

add_library(samedev-cuda-double OBJECT cuda_double.cpp)
target_include_directories(samedev-cuda-double SYSTEM PUBLIC ${cuda_include})

add_executable(samedev-library-tests check_test.cpp cuda_array_interface_test.cpp
  cuda_double_test.cpp device_guard_test.cpp dlpack_test.cpp per_thread_stream.cpp stream_test.cpp)
target_link_libraries(samedev-library-tests PRIVATE
  samedev-library-cpu-only samedev-cuda-double samedev::runtime GTest::gtest_main)
add_test(NAME library COMMAND samedev-library-tests --gtest_brief=1)

if(SAMEDEV_NVCC AND SAMEDEV_CUDART)
  # A custom command, since enabling the CUDA language would slow every first configuration.
  set(gtest_include $<TARGET_PROPERTY:GTest::gtest,INTERFACE_INCLUDE_DIRECTORIES>)
  add_custom_command(OUTPUT gpu_test.o
    COMMAND ${SAMEDEV_NVCC} -std=c++17 -Werror all-warnings
      -Xcompiler -fPIC,-Wall,-Wextra,-Wshadow,-Werror
      -I${PROJECT_SOURCE_DIR}/runtime/include -isystem ${dlpack_include}
      "-I$<JOIN:${gtest_include},;-I>"
      -MD -MF gpu_test.d -MT ${CMAKE_CURRENT_BINARY_DIR}/gpu_test.o
      -c ${CMAKE_CURRENT_SOURCE_DIR}/gpu_test.cu -o gpu_test.o
    DEPENDS gpu_test.cu DEPFILE gpu_test.d COMMAND_EXPAND_LISTS VERBATIM)
  add_executable(samedev-library-gpu-tests gpu_test.o)
  set_property(TARGET samedev-library-gpu-tests PROPERTY LINKER_LANGUAGE CXX)
  target_link_libraries(samedev-library-gpu-tests PRIVATE ${SAMEDEV_CUDART} GTest::gtest_main)
  add_test(NAME library-cudart COMMAND samedev-library-gpu-tests --gtest_filter=WithoutGpu.*)
  add_test(NAME library-gpu COMMAND samedev-library-gpu-tests --gtest_filter=OnGpu.*)
  set_tests_properties(library-cudart library-gpu PROPERTIES
    SKIP_REGULAR_EXPRESSION "PASSED  \\] 0 tests.*SKIPPED"
    # The CUDA driver maps memory where ASan keeps a gap.
    ENVIRONMENT ASAN_OPTIONS=protect_shadow_gap=0)
else()
  samedev_skip_test(library-cudart "it needs nvcc and libcudart in SAMEDEV_CUDA_ROOT")
  samedev_skip_test(library-gpu "it needs nvcc and libcudart in SAMEDEV_CUDA_ROOT")
endif()

add_subdirectory(python)
