# Adds the files in FOLDER that match PATTERN to the binary, named PREFIX/....
macro(samedev_embed prefix folder pattern)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/${pattern})
  foreach(name IN LISTS found)
    list(APPEND embedded_names ${prefix}/${name})
    list(APPEND embedded_paths ${folder}/${name})
  endforeach()
endmacro()

samedev_embed(rules ${PROJECT_SOURCE_DIR}/docs/rules *.md)
samedev_embed(include ${PROJECT_SOURCE_DIR}/runtime/include *.h)
samedev_embed(include ${CMAKE_CURRENT_SOURCE_DIR}/include *h)

add_custom_command(
  OUTPUT Embedded.cpp
  COMMAND ${CMAKE_COMMAND} "-DNAMES=${embedded_names}" "-DPATHS=${embedded_paths}"
          -DOUTPUT=Embedded.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/Embed.cmake
  DEPENDS Embed.cmake ${embedded_paths}
  COMMENT "Embedding headers and rule pages"
  VERBATIM)

# Everything that needs neither Clang nor the engine's code.
add_library(samedev-tool-core STATIC
  ${CMAKE_CURRENT_BINARY_DIR}/Embedded.cpp
  RuleSelection.cpp
  Settings.cpp
  Spelling.cpp
  cache/AtomicFile.cpp
  cache/Store.cpp
  parse/Dialect.cpp
  parse/FileSystem.cpp
  parse/PreamblePlan.cpp
  parse/Progress.cpp
  project/BuildMacros.cpp
  project/Database.cpp
  project/Exclusions.cpp
  project/Flags.cpp
  project/GitIndex.cpp
  project/IncludeFolders.cpp
  project/InertFlags.cpp
  project/JsonFile.cpp
  project/Layout.cpp
  project/Libraries.cpp
  project/Outline.cpp
  project/Paths.cpp
  project/Project.cpp
  project/PythonEnvironment.cpp
  project/Selection.cpp
  project/SourceText.cpp
  project/SourceTexts.cpp
  project/Sources.cpp
  project/TextFile.cpp
  project/Toolchain.cpp
  project/Tree.cpp
  project/Unsaved.cpp
  report/Choices.cpp
  report/Cure.cpp
  report/Explain.cpp
  report/GitHub.cpp
  report/Json.cpp
  report/OpsTable.cpp
  report/Sarif.cpp
  report/Wording.cpp
  stages/Shard.cpp
  triage/Baseline.cpp
  triage/Suppressions.cpp
  triage/Triage.cpp
  triage/UnusedSuppression.cpp)
target_link_libraries(samedev-tool-core PUBLIC samedev-checks-model)
target_include_directories(samedev-tool-core SYSTEM PRIVATE ${SAMEDEV_TOML_INCLUDE_DIR})

add_subdirectory(fix)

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

add_executable(samedev
  ${CMAKE_CURRENT_BINARY_DIR}/Stamp.cpp
  CommandLine.cpp
  Commands.cpp
  Main.cpp
  Output.cpp
  Run.cpp
  cache/Key.cpp
  cache/Probe.cpp
  cache/Prober.cpp
  cache/Recorder.cpp
  cache/CachedLint.cpp
  editor/CompileCommands.cpp
  editor/LastChecks.cpp
  editor/OneFile.cpp
  parse/Attempt.cpp
  parse/HeaderIndex.cpp
  parse/Invocation.cpp
  parse/MacroUses.cpp
  parse/Parse.cpp
  parse/ParseCache.cpp
  parse/Preamble.cpp
  parse/Router.cpp
  parse/Scanner.cpp
  parse/Trespass.cpp
  report/Snippet.cpp
  report/Text.cpp
  stages/Bundle.cpp
  stages/Depfile.cpp
  stages/Extract.cpp
  stages/Link.cpp)
target_link_libraries(samedev PRIVATE
  samedev-fix samedev-tool-core samedev-checks-frontend-extract samedev-checks-lint samedev-checks-model samedev-clang)

set_property(SOURCE CommandLine.cpp report/Sarif.cpp PROPERTY COMPILE_DEFINITIONS
  SAMEDEV_VERSION="${PROJECT_VERSION}")
set_property(SOURCE parse/Invocation.cpp PROPERTY COMPILE_DEFINITIONS
  SAMEDEV_CLANG_RESOURCES="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")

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
