# Tests the checks against real libtorch: the newest, and the oldest that they support.

set(SAMEDEV_OLD_TORCH_ROOT "" CACHE PATH "A pip torch package of PyTorch 2.4")
find_path(SAMEDEV_GOOGLETEST_SOURCES googlemock/src/gmock-all.cc PATHS /usr/src/googletest)

# HEADERS is the target that gives <samedev/torch.h>.
function(samedev_add_runtime_test name headers torch)
  set(target samedev-${name}-tests)
  add_executable(${target}
    allocation_count.cpp guard_test.cpp other_types_test.cpp torch_test.cpp ${ARGN})
  target_include_directories(${target} SYSTEM PRIVATE ${torch}/include)
  target_link_libraries(${target} PRIVATE
    ${headers} ${torch}/lib/libtorch_cpu.so ${torch}/lib/libc10.so)
  # Unoptimised, no allocation is elided, so the allocation count holds for any build.
  target_compile_options(${target} PRIVATE -O0 -Wpedantic -Wshadow)
  add_test(NAME ${name} COMMAND ${target} --gtest_brief=1)
endfunction()

if(EXISTS "${SAMEDEV_TORCH_ROOT}/lib/libtorch_cpu.so")
  samedev_add_runtime_test(runtime samedev-runtime ${SAMEDEV_TORCH_ROOT}
    argument_names_test.cpp check_site_test.cpp stable_ops.cpp stable_test.cpp)
  target_link_libraries(samedev-runtime-tests PRIVATE GTest::gmock GTest::gtest_main)
else()
  samedev_skip_test(runtime "it needs SAMEDEV_TORCH_ROOT to hold PyTorch's libraries")
endif()

if(NOT EXISTS "${SAMEDEV_OLD_TORCH_ROOT}/lib/libtorch_cpu.so" OR NOT SAMEDEV_GOOGLETEST_SOURCES)
  samedev_skip_test(runtime-old "it needs SAMEDEV_OLD_TORCH_ROOT and GoogleTest's sources")
  return()
endif()

# The wheels of that time have libstdc++'s old ABI, so GoogleTest is built again with it.
set(gtest ${SAMEDEV_GOOGLETEST_SOURCES}/googletest)
set(gmock ${SAMEDEV_GOOGLETEST_SOURCES}/googlemock)
add_library(samedev-old-gtest STATIC
  ${gtest}/src/gtest-all.cc ${gtest}/src/gtest_main.cc ${gmock}/src/gmock-all.cc)
target_include_directories(samedev-old-gtest SYSTEM PRIVATE ${gtest} ${gmock})
target_compile_definitions(samedev-old-gtest PUBLIC _GLIBCXX_USE_CXX11_ABI=0)
target_compile_options(samedev-old-gtest PRIVATE -O0 -w)

# This PyTorch gets the one header that `samedev vendor` writes, and no other.
set(vendored ${CMAKE_CURRENT_BINARY_DIR}/vendored)
add_custom_command(
  OUTPUT ${vendored}/samedev/torch.h COMMAND samedev vendor ${vendored} DEPENDS samedev VERBATIM)
add_library(samedev-vendored INTERFACE ${vendored}/samedev/torch.h)
target_include_directories(samedev-vendored INTERFACE ${vendored})

samedev_add_runtime_test(runtime-old samedev-vendored ${SAMEDEV_OLD_TORCH_ROOT})
target_link_libraries(samedev-runtime-old-tests PRIVATE samedev-old-gtest)
# clang-tidy has seen these files with the newest PyTorch.
set_target_properties(samedev-old-gtest samedev-runtime-old-tests PROPERTIES
  CXX_STANDARD 17 EXPORT_COMPILE_COMMANDS OFF)
