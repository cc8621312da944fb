# Tests the sample ops: what they compute once pip has installed them, and what the linter proves.

set(SAMEDEV_TORCH_PYTHON "" CACHE FILEPATH
  "A Python with torch, numpy, pip, pytest, setuptools and ninja")

# It is never built. It gives clang-tidy and editors a compile command for each file.
if(SAMEDEV_TORCH_ROOT AND SAMEDEV_CUDA_ROOT)
  file(GLOB_RECURSE sample_sources CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/runtime/samples/csrc/*.cpp)
  add_library(samedev-samples OBJECT EXCLUDE_FROM_ALL ${sample_sources})
  target_include_directories(samedev-samples SYSTEM PRIVATE ${SAMEDEV_TORCH_ROOT}/include
    ${SAMEDEV_CUDA_ROOT}/include ${SAMEDEV_CUDA_ROOT}/include/cccl)
  target_compile_definitions(samedev-samples PRIVATE AT_PER_OPERATOR_HEADERS)
  target_link_libraries(samedev-samples PRIVATE samedev-runtime)
endif()

set(pytest ${SAMEDEV_TORCH_PYTHON} -B -m pytest -ra --durations=3 -p no:cacheprovider
  -o tmp_path_retention_policy=failed)
set(mutants ${CMAKE_CURRENT_SOURCE_DIR}/test_mutants.py)

if(NOT SAMEDEV_TORCH_PYTHON)
  samedev_skip_test(samples "it needs SAMEDEV_TORCH_PYTHON, which ./dev test sets")
elseif(SAMEDEV_SANITIZE)
  samedev_skip_test(samples "pip builds the samples, without sanitizers")
else()
  add_test(NAME samples COMMAND ${pytest} ${CMAKE_CURRENT_SOURCE_DIR} --ignore ${mutants})
  set_property(TEST samples PROPERTY ENVIRONMENT LINTER=$<TARGET_FILE:samedev>)
  set_property(TEST samples PROPERTY TIMEOUT 3600)
endif()

if(NOT (SAMEDEV_TORCH_PYTHON AND SAMEDEV_TORCH_ROOT AND SAMEDEV_CUDA_ROOT))
  samedev_skip_test(samples-mutants
    "it needs SAMEDEV_TORCH_PYTHON, SAMEDEV_TORCH_ROOT and SAMEDEV_CUDA_ROOT")
elseif(SAMEDEV_SANITIZE)
  samedev_skip_test(samples-mutants "lit-real runs the sanitized linter on real headers")
else()
  add_test(NAME samples-mutants COMMAND ${pytest} ${mutants})
  set_property(TEST samples-mutants PROPERTY ENVIRONMENT
    LINTER=$<TARGET_FILE:samedev>
    REAL_TORCH_ROOT=${SAMEDEV_TORCH_ROOT}
    REAL_CUDA_ROOT=${SAMEDEV_CUDA_ROOT})
  set_property(TEST samples-mutants PROPERTY TIMEOUT 3600)
endif()
