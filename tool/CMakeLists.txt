# The layers of the program around the engine, lowest first.

# Adds the files in FOLDER that match PATTERN to the binary, named PREFIX/....
macro(samedev_embed prefix folder pattern)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/${pattern})
  foreach(name IN LISTS found)
    list(APPEND embedded_names ${prefix}/${name})
    list(APPEND embedded_paths ${folder}/${name})
  endforeach()
endmacro()

samedev_embed(rules ${PROJECT_SOURCE_DIR}/docs/rules *.md)
samedev_embed(html ${CMAKE_CURRENT_SOURCE_DIR}/report/html *)
samedev_embed(include ${PROJECT_SOURCE_DIR}/runtime/include *.h)
samedev_embed(include ${CMAKE_CURRENT_SOURCE_DIR}/include *h)

add_custom_command(
  OUTPUT Embedded.cpp
  COMMAND ${CMAKE_COMMAND} "-DNAMES=${embedded_names}" "-DPATHS=${embedded_paths}"
          -DOUTPUT=Embedded.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/files/Embed.cmake
  DEPENDS files/Embed.cmake ${embedded_paths}
  COMMENT "Embedding headers, templates and rule pages"
  VERBATIM)

file(GLOB_RECURSE stamped CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/checks/*.cpp ${PROJECT_SOURCE_DIR}/checks/*.h
  ${PROJECT_SOURCE_DIR}/checks/*.def *.cpp *.h *.cuh ${PROJECT_SOURCE_DIR}/runtime/include/*.h)
list(JOIN stamped "\n" listing)
file(CONFIGURE OUTPUT stamped.txt CONTENT "@listing@\n" @ONLY)
add_custom_command(
  OUTPUT Stamp.cpp
  COMMAND ${CMAKE_COMMAND} -DLISTING=stamped.txt -DOUTPUT=Stamp.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/cache/Stamp.cmake
  DEPENDS cache/Stamp.cmake ${CMAKE_CURRENT_BINARY_DIR}/stamped.txt ${stamped}
  COMMENT "Hashing the sources"
  VERBATIM)

# These change often, and must not take their layer with them.
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/Embedded.cpp)
set(stamp ${CMAKE_CURRENT_BINARY_DIR}/Stamp.cpp)
set_property(SOURCE ${embedded} ${stamp} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

samedev_layer(tool/text LINKS samedev-clang)
samedev_layer(tool/files USES tool/text checks/report SOURCES ${embedded})
samedev_layer(tool/cache USES tool/files checks/lint SOURCES ${stamp})

samedev_layer(tool/toolchain USES tool/files checks/model)
samedev_layer(tool/sources USES tool/files checks/model)
samedev_layer(tool/compilation USES tool/sources tool/toolchain)
samedev_layer(tool/settings USES tool/compilation)
samedev_layer(tool/script USES tool/files checks/frontend/python)
samedev_layer(tool/modules USES tool/script tool/compilation)
samedev_layer(tool/project USES tool/modules)

samedev_layer(tool/python USES tool/sources tool/cache checks/frontend/python)
samedev_layer(tool/compiler USES tool/project tool/cache)
samedev_layer(tool/preamble USES tool/compiler checks/frontend/extract)
samedev_layer(tool/parse USES tool/preamble)

samedev_layer(tool/report USES tool/project)
samedev_layer(tool/fix USES tool/report)
samedev_layer(tool/triage USES tool/settings)

samedev_layer(tool/stages USES tool/parse tool/triage)
samedev_layer(tool/driver USES tool/stages tool/fix tool/python)
samedev_layer(tool/editor USES tool/driver)
samedev_layer(tool/simulate USES tool/files)
samedev_layer(tool/cli USES tool/editor tool/simulate)

target_include_directories(samedev-tool-files SYSTEM INTERFACE ${SAMEDEV_TOML_INCLUDE_DIR})
target_compile_definitions(samedev-tool-compiler PRIVATE
  SAMEDEV_CLANG_RESOURCES="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
set_property(TARGET samedev-tool-report samedev-tool-fix samedev-tool-cli
  APPEND PROPERTY COMPILE_DEFINITIONS SAMEDEV_VERSION="${PROJECT_VERSION}")

add_executable(samedev Main.cpp)
target_link_libraries(samedev PRIVATE samedev-tool-cli)
add_dependencies(samedev samedev-simulator samedev-simulator-nvml)

option(SAMEDEV_FRONT_ENDS "Build the clang-tidy plugin and samedev-clangd" ON)
if(SAMEDEV_FRONT_ENDS)
  find_path(SAMEDEV_TIDY_INCLUDE_DIR clang-tidy/ClangTidyCheck.h
    HINTS ${LLVM_INSTALL_PREFIX}/include)
  if(NOT SAMEDEV_TIDY_INCLUDE_DIR OR NOT EXISTS ${LLVM_LIBRARY_DIR}/libclangdMain.a)
    message(FATAL_ERROR
      "Cannot find clang-tidy's headers and clangd's libraries. Install them (libclang-22-dev on "
      "Debian and Ubuntu), or pass -DSAMEDEV_FRONT_ENDS=OFF.")
  endif()
  add_subdirectory(tidy)
endif()
