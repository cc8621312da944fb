add_library(samedev-fix STATIC
  Apply.cpp
  CallFixes.cpp
  CheckFixes.cpp
  Diff.cpp
  Editor.cpp
  GuardFixes.cpp
  Includes.cpp
  LexedFile.cpp
  Plan.cpp
  Statements.cpp)
target_link_libraries(samedev-fix PUBLIC samedev-tool-core samedev-clang)
