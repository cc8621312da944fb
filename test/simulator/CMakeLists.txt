# Tests `samedev simulate` and `samedev.testing`, on programs that nvcc builds and on real PyTorch.

if(NOT (SAMEDEV_TORCH_PYTHON AND TARGET samedev-library-gpu-tests))
  samedev_skip_test(simulator "it needs SAMEDEV_TORCH_PYTHON, and nvcc in SAMEDEV_CUDA_ROOT")
elseif(SAMEDEV_SANITIZE)
  samedev_skip_test(simulator "the simulator is built without sanitizers")
else()
  add_test(NAME simulator WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMAND ${SAMEDEV_TORCH_PYTHON} -B -m pytest -q -ra --durations=3 -p no:cacheprovider
      -o tmp_path_retention_policy=failed)
  set_property(TEST simulator PROPERTY ENVIRONMENT
    LINTER=$<TARGET_FILE:samedev>
    LIBRARY_GPU_TESTS=$<TARGET_FILE:samedev-library-gpu-tests>
    CUDART=${SAMEDEV_CUDART}
    CUDA_HOME=${SAMEDEV_CUDA_ROOT})
  set_property(TEST simulator PROPERTY TIMEOUT 3600)
endif()
