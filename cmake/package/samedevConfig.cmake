# find_package(samedev) gives:
#
#   samedev::runtime    <samedev/torch.h>; the component `runtime`
#   samedev::cpu        the library's CPU-only build; the component `cpu`
#   samedev::cuda       the library, with CUDA::cudart; the component `cuda`
#   samedev::samedev    the linter, if it was installed; the component `linter`
#   samedev_add_lint()  see samedevLint.cmake

# Only a project that asks for the component pays for the search.
if("cuda" IN_LIST samedev_FIND_COMPONENTS AND NOT TARGET CUDA::cudart)
  find_package(CUDAToolkit QUIET)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/samedevTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/samedevLint.cmake")

set(samedev_runtime_FOUND TRUE)
set(samedev_cpu_FOUND TRUE)
set(samedev_cuda_FOUND FALSE)
if(TARGET CUDA::cudart)
  set(samedev_cuda_FOUND TRUE)
endif()
set(samedev_linter_FOUND FALSE)
if(TARGET samedev::samedev)
  set(samedev_linter_FOUND TRUE)
endif()

foreach(_samedev_component IN LISTS samedev_FIND_COMPONENTS)
  if(samedev_FIND_REQUIRED_${_samedev_component} AND NOT samedev_${_samedev_component}_FOUND)
    set(samedev_FOUND FALSE)
    set(samedev_NOT_FOUND_MESSAGE "This samedev has no component '${_samedev_component}'.")
    if(_samedev_component STREQUAL "cuda")
      set(samedev_NOT_FOUND_MESSAGE
        "The component 'cuda' needs the CUDA Toolkit. Set CUDAToolkit_ROOT to its folder.")
    endif()
  endif()
endforeach()
unset(_samedev_component)
