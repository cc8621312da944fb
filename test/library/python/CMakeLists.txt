# Builds exchange.cpp on the double and on the real CUDA runtime, and runs the pytest suites.

if(SAMEDEV_TORCH_PYTHON)
  set(python ${SAMEDEV_TORCH_PYTHON})
else()
  set(python ${Python3_EXECUTABLE})
endif()
execute_process(COMMAND ${python} -c "import sysconfig; print(sysconfig.get_path('include'))"
  OUTPUT_VARIABLE python_include OUTPUT_STRIP_TRAILING_WHITESPACE)

# Python is not built with ASan, and so cannot load a module that is.
add_compile_options(-fno-sanitize=all)
add_link_options(-fno-sanitize=all)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_SHARED_MODULE_PREFIX "")

# It exists even where it cannot run, since clang-tidy needs its compile command.
add_library(samedev-exchange OBJECT EXCLUDE_FROM_ALL exchange.cpp)
target_include_directories(samedev-exchange SYSTEM PRIVATE ${python_include} ${cuda_include})
target_link_libraries(samedev-exchange PRIVATE samedev::runtime)

if(NOT SAMEDEV_TORCH_PYTHON)
  foreach(suite IN ITEMS python build python-gpu)
    samedev_skip_test(library-${suite} "it needs SAMEDEV_TORCH_PYTHON, which ./dev test sets")
  endforeach()
  return()
endif()

function(add_pytest name environment)
  add_test(NAME ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMAND ${SAMEDEV_TORCH_PYTHON} -B -m pytest ${ARGN}
      -q -ra -p no:cacheprovider -o tmp_path_retention_policy=failed)
  set_property(TEST ${name} PROPERTY ENVIRONMENT ${environment})
endfunction()

# PyTorch loads the real runtime, whose functions would otherwise take the place of the double's.
add_library(samedev-exchange-double MODULE ../cuda_double.cpp)
target_include_directories(samedev-exchange-double SYSTEM PRIVATE ${cuda_include})
target_link_libraries(samedev-exchange-double PRIVATE samedev-exchange)
target_link_options(samedev-exchange-double PRIVATE LINKER:-Bsymbolic)
add_pytest(library-python EXCHANGE_ON_DOUBLE=$<TARGET_FILE:samedev-exchange-double>
  --ignore=test_build.py --ignore=test_gpu.py)

set(tools CXX=${CMAKE_CXX_COMPILER} CMAKE=${CMAKE_COMMAND} CUDA_ROOT=${SAMEDEV_CUDA_ROOT}
  DLPACK_INCLUDE=${dlpack_include})
add_pytest(library-build "${tools}" test_build.py)

if(SAMEDEV_CUDART)
  add_library(samedev-exchange-cudart MODULE $<TARGET_OBJECTS:samedev-exchange>)
  target_link_libraries(samedev-exchange-cudart PRIVATE ${SAMEDEV_CUDART})
  add_pytest(library-python-gpu EXCHANGE_ON_CUDART=$<TARGET_FILE:samedev-exchange-cudart>
    test_gpu.py)
  # The summary starts so only if nothing passed or failed.
  set_property(TEST library-python-gpu PROPERTY SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped")
else()
  samedev_skip_test(library-python-gpu "it needs libcudart in SAMEDEV_CUDA_ROOT")
endif()
