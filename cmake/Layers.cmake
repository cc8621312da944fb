# Makes a library of each folder of the linter, and keeps the folders in layers.

option(SAMEDEV_UNITY "Compile several sources at a time, which is much quicker" ON)

# samedev_layer(FOLDER [USES folder...] [LINKS library...] [SOURCES file...])
#
# The library holds every source in FOLDER, and is named after it: checks/link gives
# samedev-checks-link. Folders are relative to the project's root. The build fails if a file
# includes a header from a folder that USES does not lead to. Since those folders must be declared
# first, there can be no cycle.
function(samedev_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINKS;SOURCES")
  string(REPLACE / - target samedev-${folder})
  set(path ${PROJECT_SOURCE_DIR}/${folder})
  file(GLOB files CONFIGURE_DEPENDS ${path}/*.cpp ${path}/*.h ${path}/*.def)

  set(visible ${folder})
  set(libraries samedev-llvm ${arg_LINKS})
  foreach(used IN LISTS arg_USES)
    string(REPLACE / - library samedev-${used})
    get_target_property(below ${library} SAMEDEV_VISIBLE_FOLDERS)
    list(APPEND visible ${below})
    list(APPEND libraries ${library})
  endforeach()
  list(REMOVE_DUPLICATES visible)

  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CheckIncludes.cmake)
  add_custom_command(
    OUTPUT ${target}.checked
    COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" "-DVISIBLE=${visible}" -DLAYER=${folder}
            -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch ${target}.checked
    DEPENDS ${files} ${script}
    COMMENT "Checking what ${folder} includes"
    VERBATIM)

  add_library(${target} STATIC ${files} ${arg_SOURCES} ${target}.checked)
  target_link_libraries(${target} PUBLIC ${libraries})
  set_target_properties(${target} PROPERTIES
    SAMEDEV_VISIBLE_FOLDERS "${visible}" UNITY_BUILD ${SAMEDEV_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()
