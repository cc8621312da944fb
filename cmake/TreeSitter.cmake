# Builds tree-sitter and its Python grammar into samedev-tree-sitter. Debian and Ubuntu lack the
# grammar, so pip downloads the sources of both.

set(SAMEDEV_TREE_SITTER_ARCHIVES ${PROJECT_BINARY_DIR}/tree-sitter CACHE PATH
  "The folder that holds the archives of cmake/tree-sitter.txt, or that they are downloaded to")

set(unpacked ${PROJECT_BINARY_DIR}/tree-sitter)
set(tree_sitter ${unpacked}/tree-sitter-0.24.0)
set(tree_sitter_python ${unpacked}/tree_sitter_python-0.23.6)

foreach(folder IN ITEMS ${tree_sitter} ${tree_sitter_python})
  cmake_path(GET folder FILENAME name)
  set(archive ${SAMEDEV_TREE_SITTER_ARCHIVES}/${name}.tar.gz)
  if(EXISTS ${folder})
    continue()
  endif()
  if(NOT EXISTS ${archive})
    find_program(SAMEDEV_PIP NAMES pip3 pip NAMES_PER_DIR NO_CACHE)
    execute_process(
      COMMAND ${SAMEDEV_PIP} download --quiet --disable-pip-version-check --no-deps
              --requirement ${CMAKE_CURRENT_LIST_DIR}/tree-sitter.txt
              --dest ${SAMEDEV_TREE_SITTER_ARCHIVES})
  endif()
  if(NOT EXISTS ${archive})
    message(FATAL_ERROR
      "pip could not download ${name}.tar.gz. Install pip (python3-pip on Debian and Ubuntu), or "
      "set SAMEDEV_TREE_SITTER_ARCHIVES to a folder with the archives of cmake/tree-sitter.txt.")
  endif()
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${unpacked})
endforeach()

set(tree_sitter_runtime ${tree_sitter}/tree_sitter/core/lib)
file(COPY ${tree_sitter_runtime}/src/alloc.h ${tree_sitter_runtime}/src/array.h ${tree_sitter_runtime}/src/parser.h
  ${tree_sitter_runtime}/src/ts_assert.h DESTINATION ${tree_sitter_python}/src/tree_sitter)
add_library(samedev-tree-sitter STATIC ${tree_sitter_runtime}/src/lib.c ${tree_sitter_python}/src/parser.c
  ${tree_sitter_python}/src/scanner.c)
target_include_directories(samedev-tree-sitter SYSTEM PUBLIC ${tree_sitter_runtime}/include PRIVATE ${tree_sitter_runtime}/src)
target_compile_options(samedev-tree-sitter PRIVATE -w)
