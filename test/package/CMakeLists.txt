# Tests each way to install samedev, on a copy of the sources. They need a package index.

set(SAMEDEV_PACKAGE_PYTHON "" CACHE FILEPATH "A Python with pip, pytest, pre-commit and PyYAML")
find_program(SAMEDEV_ACTIONLINT actionlint)

if(NOT SAMEDEV_PACKAGE_PYTHON)
  samedev_skip_test(package "it needs SAMEDEV_PACKAGE_PYTHON, which ./dev test sets")
  return()
endif()

add_test(NAME package COMMAND ${SAMEDEV_PACKAGE_PYTHON} -B -m pytest ${CMAKE_CURRENT_SOURCE_DIR}
  --verbose -ra -p no:cacheprovider -o tmp_path_retention_policy=failed)
set_property(TEST package PROPERTY ENVIRONMENT
  REAL_TORCH_ROOT=${SAMEDEV_TORCH_ROOT}
  REAL_CUDA_ROOT=${SAMEDEV_CUDA_ROOT}
  ACTIONLINT=${SAMEDEV_ACTIONLINT})
set_property(TEST package PROPERTY TIMEOUT 3600)
