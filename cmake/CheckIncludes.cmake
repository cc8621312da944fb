# Fails if one of FILES, which make up LAYER, includes a header of the linter from a folder that is
# not among VISIBLE.

cmake_minimum_required(VERSION 3.22)

foreach(file IN LISTS FILES)
  file(STRINGS ${file} lines REGEX "^#include \"(checks|tool)/")
  foreach(line IN LISTS lines)
    string(REGEX REPLACE "^#include \"([^\"]*)\".*" "\\1" header "${line}")
    cmake_path(GET header PARENT_PATH folder)
    if(NOT folder IN_LIST VISIBLE)
      message(SEND_ERROR "${file} includes ${header}, but ${LAYER} does not use ${folder}.")
    endif()
  endforeach()
endforeach()
