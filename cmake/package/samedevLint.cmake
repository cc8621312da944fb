# samedev_add_lint(<name> [ALL] [TARGETS <target>...] [PATHS <path>...] [OPTIONS <word>...])
#
# Adds the target <name>, which runs `samedev check PATHS OPTIONS` in the current source folder,
# and fails on a finding. With ALL, it is part of the default build.
#
# TARGETS are entered in the build's compilation database, from which the linter then takes its
# sources and flags. They are not built. Without TARGETS, it works both out by itself.
function(samedev_add_lint name)
  cmake_parse_arguments(PARSE_ARGV 1 arg ALL "" "TARGETS;PATHS;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "samedev_add_lint: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT TARGET samedev::samedev)
    message(FATAL_ERROR "samedev_add_lint: this samedev was installed without the linter.")
  endif()

  set(database "")
  if(DEFINED arg_TARGETS)
    if(CMAKE_VERSION VERSION_LESS 3.20 OR NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
      message(FATAL_ERROR "samedev_add_lint: TARGETS needs CMake 3.20, and Ninja or Make.")
    endif()
    set_property(TARGET ${arg_TARGETS} PROPERTY EXPORT_COMPILE_COMMANDS ON)
    set(database -p "${CMAKE_BINARY_DIR}")
  endif()

  set(all "")
  if(arg_ALL)
    set(all ALL)
  endif()

  # It runs every time: the linter's own cache knows what has changed.
  add_custom_target(${name} ${all}
    COMMAND samedev::samedev check ${database} ${arg_PATHS} ${arg_OPTIONS}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Checking devices with samedev"
    USES_TERMINAL COMMAND_EXPAND_LISTS VERBATIM)
endfunction()
