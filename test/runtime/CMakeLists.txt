# Tests the runtime header against a real libtorch.

if(NOT EXISTS "${SAMEDEV_TORCH_ROOT}/lib/libtorch_cpu.so")
  samedev_skip_test(runtime "it needs SAMEDEV_TORCH_ROOT to hold PyTorch's libraries")
  return()
endif()

add_executable(samedev-runtime-tests allocation_count.cpp argument_names_test.cpp torch_test.cpp)
target_include_directories(samedev-runtime-tests SYSTEM PRIVATE ${SAMEDEV_TORCH_ROOT}/include)
target_link_directories(samedev-runtime-tests PRIVATE ${SAMEDEV_TORCH_ROOT}/lib)
target_link_libraries(samedev-runtime-tests PRIVATE
  samedev-runtime torch_cpu c10 GTest::gmock GTest::gtest_main)
# Unoptimised, no allocation is elided, so the allocation count holds for any build.
target_compile_options(samedev-runtime-tests PRIVATE -O0 -Wpedantic -Wshadow)
add_test(NAME runtime COMMAND samedev-runtime-tests --gtest_brief=1)
