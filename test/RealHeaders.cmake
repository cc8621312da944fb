# Finds the real PyTorch, CUDA, TVM-FFI and nanobind that a part of the tests runs on.

foreach(package IN ITEMS torch tvm_ffi nanobind)
  execute_process(
    COMMAND ${Python3_EXECUTABLE} -c
      "import importlib.util as u; print(u.find_spec('${package}').submodule_search_locations[0])"
    OUTPUT_VARIABLE active_${package} OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endforeach()
find_path(SAMEDEV_TORCH_ROOT include/torch/library.h
  PATHS ENV SAMEDEV_TORCH_ROOT ${active_torch} NO_DEFAULT_PATH
  DOC "A pip torch package or a libtorch, for the tests on real headers")
find_path(SAMEDEV_CUDA_ROOT include/cuda_runtime.h
  PATHS ENV CUDA_HOME ENV CUDA_PATH /usr/local/cuda NO_DEFAULT_PATH
  DOC "A CUDA toolkit, for the tests on real headers")
find_path(SAMEDEV_TVM_FFI_ROOT include/tvm/ffi/c_api.h
  PATHS ${active_tvm_ffi} NO_DEFAULT_PATH
  DOC "A pip tvm_ffi package, for the tests on real headers")
find_path(SAMEDEV_NANOBIND_ROOT include/nanobind/nanobind.h
  PATHS ${active_nanobind} NO_DEFAULT_PATH
  DOC "A pip nanobind package, for the tests on real headers")

# Stands in for a test that cannot run here, so that CTest lists it as skipped.
function(samedev_skip_test name reason)
  message(STATUS "The test ${name} will be skipped: ${reason}")
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: ${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "^Skipped")
endfunction()
