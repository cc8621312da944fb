add_library(samedev-fix STATIC
  Apply.cpp
  Diff.cpp
  Plan.cpp)
target_link_libraries(samedev-fix PUBLIC samedev-tool-core samedev-clang)
