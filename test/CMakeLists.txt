# Registers the unit tests, the runtime tests and the lit suites with CTest.

find_package(GTest REQUIRED CONFIG)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
find_program(SAMEDEV_LIT NAMES lit llvm-lit lit.py
  HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/build/utils/lit REQUIRED)
include(RealHeaders.cmake)

add_executable(samedev-unit-tests)
foreach(part IN ITEMS checks tool)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS unit/${part}/*.cpp)
  target_sources(samedev-unit-tests PRIVATE ${sources})
  set_property(SOURCE ${sources} PROPERTY UNITY_GROUP ${part})
endforeach()
set_target_properties(samedev-unit-tests PROPERTIES
  UNITY_BUILD ${SAMEDEV_UNITY} UNITY_BUILD_MODE GROUP)
target_link_libraries(samedev-unit-tests PRIVATE samedev-tool-cli GTest::gmock GTest::gtest_main)
# Optimising test bodies takes longer than running them ever does.
target_compile_options(samedev-unit-tests PRIVATE -O0)
add_test(NAME unit COMMAND samedev-unit-tests --gtest_brief=1)

add_subdirectory(runtime)
add_subdirectory(library)
add_subdirectory(package)
add_subdirectory(samples)
add_subdirectory(simulator)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
set(lit ${SAMEDEV_LIT} --succinct --verbose --no-progress-bar --show-unsupported)
foreach(suite IN ITEMS tool lowering engine python fixes editor soundness robustness)
  add_test(NAME lit-${suite} COMMAND ${lit} ${CMAKE_CURRENT_BINARY_DIR}/${suite})
endforeach()
# What `./dev test --quick` runs. These need no PyTorch, and take under two minutes.
set_property(TEST unit lit-lowering lit-engine lit-python PROPERTY LABELS quick)
add_test(NAME lit-runtime COMMAND ${lit} ${CMAKE_CURRENT_BINARY_DIR}/runtime)

if(SAMEDEV_TORCH_ROOT AND SAMEDEV_CUDA_ROOT)
  add_executable(samedev-model-audit real/Inputs/ModelAudit.cpp)
  target_link_libraries(samedev-model-audit PRIVATE samedev-checks-frontend-extract)
  target_compile_options(samedev-model-audit PRIVATE -O0)
  add_test(NAME lit-real COMMAND ${lit} ${CMAKE_CURRENT_BINARY_DIR}/real)
else()
  samedev_skip_test(lit-real "it needs SAMEDEV_TORCH_ROOT and SAMEDEV_CUDA_ROOT")
endif()

# A job that a sanitizer ends may be made good by another, and its test then passes. So the
# reports go to files, which the last test looks for.
if(SAMEDEV_SANITIZE)
  set(reports ${CMAKE_CURRENT_BINARY_DIR}/sanitizer-reports)
  # LLVM's allocators poison memory in inline code, and its library, which is not instrumented,
  # does not undo that. LLVM also gives a thread a signal stack, which ASan would take for its own
  # and fail to unmap (llvm/llvm-project#179000).
  set(asan_options allow_user_poisoning=0:use_sigaltstack=0:log_path=${reports}/report)
  get_property(suites DIRECTORY PROPERTY TESTS)
  set_tests_properties(${suites} PROPERTIES FIXTURES_REQUIRED sanitizers TIMEOUT 7200 ENVIRONMENT
    "ASAN_OPTIONS=${asan_options};UBSAN_OPTIONS=print_stacktrace=1")
  add_test(NAME sanitizer-setup COMMAND sh -c "rm -rf \"$0\" && mkdir \"$0\"" ${reports})
  add_test(NAME sanitizer-reports COMMAND sh -c "! grep -r '' \"$0\"" ${reports})
  set_tests_properties(sanitizer-setup PROPERTIES FIXTURES_SETUP sanitizers)
  set_tests_properties(sanitizer-reports PROPERTIES FIXTURES_CLEANUP sanitizers)
endif()
