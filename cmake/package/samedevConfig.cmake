# find_package(samedev) gives:
#
#   samedev::runtime    <samedev/torch.h>; the component `runtime`
#   samedev::samedev    the linter, if it was installed; the component `linter`
#   samedev_add_lint()  see samedevLint.cmake

include("${CMAKE_CURRENT_LIST_DIR}/samedevTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/samedevLint.cmake")

set(samedev_runtime_FOUND TRUE)
set(samedev_linter_FOUND FALSE)
if(TARGET samedev::samedev)
  set(samedev_linter_FOUND TRUE)
endif()

foreach(_samedev_component IN LISTS samedev_FIND_COMPONENTS)
  if(samedev_FIND_REQUIRED_${_samedev_component} AND NOT samedev_${_samedev_component}_FOUND)
    set(samedev_FOUND FALSE)
    set(samedev_NOT_FOUND_MESSAGE "This samedev has no component '${_samedev_component}'.")
  endif()
endforeach()
unset(_samedev_component)
