# The clang-tidy plugin, and a clangd with the same checks linked in.

# Every rule has a page, as a test shows, so the pages name the checks.
file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/docs/rules
  ${PROJECT_SOURCE_DIR}/docs/rules/*.md)
list(TRANSFORM pages REPLACE "(.*)\\.md" "\"\\1\"")
list(JOIN pages "," rule_names)

# A stock clang-tidy could not load instrumented code.
get_directory_property(compile_options COMPILE_OPTIONS)
list(FILTER compile_options EXCLUDE REGEX sanitize)
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${compile_options}" LINK_OPTIONS "")

add_library(samedev-tidy-checks OBJECT
  ../text/SourceText.cpp Engine.cpp HostFlags.cpp Module.cpp)
set_target_properties(samedev-tidy-checks PROPERTIES
  POSITION_INDEPENDENT_CODE ON UNITY_BUILD ${SAMEDEV_UNITY})
target_include_directories(samedev-tidy-checks PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(samedev-tidy-checks SYSTEM PUBLIC
  ${LLVM_INCLUDE_DIRS} ${SAMEDEV_TIDY_INCLUDE_DIR})
target_compile_options(samedev-tidy-checks PUBLIC -fno-exceptions)
target_compile_definitions(samedev-tidy-checks PRIVATE "SAMEDEV_RULE_NAMES=${rule_names}")

# It takes every symbol of Clang and LLVM from the clang-tidy that loads it.
add_library(samedev-tidy MODULE)
target_link_libraries(samedev-tidy PRIVATE samedev-tidy-checks)
set_target_properties(samedev-tidy PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

set(libraries ${LLVM_LIBRARY_DIR})
file(GLOB tidy_modules ${libraries}/libclangTidy*Module.a)
find_library(SAMEDEV_SHARED_CLANG clang-cpp HINTS ${libraries} REQUIRED)
set(is_fast _ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE)
string(CONCAT options _ZN5clang6clangd21getTidyOptionsForFileEN4llvm12function_ref
  IFvRNS_4tidy16ClangTidyOptionsENS1_9StringRefEEEES6_)

add_executable(samedev-clangd Clangd.cpp)
target_compile_definitions(samedev-clangd PRIVATE
  SAMEDEV_IS_FAST="${is_fast}" SAMEDEV_OPTIONS="${options}"
  SAMEDEV_CLANG_RESOURCES="${libraries}/clang/${LLVM_VERSION_MAJOR}")
target_link_options(samedev-clangd PRIVATE
  LINKER:--wrap=${is_fast} LINKER:--wrap=${options} LINKER:--gc-sections)
target_link_libraries(samedev-clangd PRIVATE
  samedev-tidy-checks
  # The refactorings register themselves, and nothing refers to them.
  -Wl,--whole-archive ${libraries}/libclangDaemonTweaks.a -Wl,--no-whole-archive
  -Wl,--start-group
  ${libraries}/libclangdMain.a ${libraries}/libclangDaemon.a ${libraries}/libclangdSupport.a
  ${tidy_modules} ${libraries}/libclangTidyUtils.a ${libraries}/libclangTidy.a
  ${libraries}/libclangIncludeCleaner.a ${libraries}/libclangQuery.a
  -Wl,--end-group
  ${SAMEDEV_SHARED_CLANG} LLVM)

add_dependencies(samedev-tidy samedev)
add_dependencies(samedev-clangd samedev)
