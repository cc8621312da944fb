# Installs the programs, and with a self-contained one all that it loads and reads.

install(TARGETS samedev EXPORT samedevTargets RUNTIME DESTINATION bin)
foreach(front_end IN ITEMS samedev-clangd samedev-tidy)
  if(TARGET ${front_end})
    install(TARGETS ${front_end} RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
  endif()
endforeach()

if(NOT SAMEDEV_SELF_CONTAINED)
  return()
endif()

# tool/toolchain/Toolchain.cpp looks for them here.
install(DIRECTORY ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include/
  DESTINATION lib/samedev/clang/include)

# Unlike DT_RUNPATH, DT_RPATH comes before LD_LIBRARY_PATH, which may lead to another Z3.
set_target_properties(samedev PROPERTIES
  INSTALL_RPATH "$ORIGIN/../lib/samedev" INSTALL_RPATH_USE_LINK_PATH OFF)
target_link_options(samedev PRIVATE LINKER:--disable-new-dtags)

# A wheel cannot hold links, so the library goes in under the name that the loader asks for.
if(NOT SAMEDEV_Z3_LIBRARY MATCHES "\\.a$")
  file(REAL_PATH ${SAMEDEV_Z3_LIBRARY} z3)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${z3} OUTPUT_VARIABLE z3_headers
    COMMAND_ERROR_IS_FATAL ANY)
  if(NOT z3_headers MATCHES "SONAME +([^\n]+)")
    message(FATAL_ERROR "${z3} has no SONAME, so it cannot be bundled.")
  endif()
  install(FILES ${z3} DESTINATION lib/samedev RENAME ${CMAKE_MATCH_1})
endif()

# Installs the licence of the very copy that was built in: that of its Debian package, or the file
# where Fedora and Arch keep it.
function(samedev_install_licence name debian_package)
  string(TOUPPER SAMEDEV_${name}_LICENCE variable)
  find_file(${variable} NAMES copyright LICENSE LICENSE.txt LICENSE.TXT
    PATHS /usr/share/doc/${debian_package} /usr/share/licenses/${name} NO_DEFAULT_PATH)
  if(NOT ${variable})
    message(WARNING
      "Cannot find the licence of ${name}. Set ${variable} to it before you distribute this build.")
    return()
  endif()
  file(REAL_PATH ${${variable}} licence)
  install(FILES ${licence} DESTINATION share/doc/samedev/third-party RENAME ${name}.txt)
endfunction()

samedev_install_licence(llvm llvm-${LLVM_VERSION_MAJOR}-dev)
install(FILES ${PROJECT_SOURCE_DIR}/release/licences/llvm-support.txt
  DESTINATION share/doc/samedev/third-party)
# The simulator holds parts of libstdc++ and libgcc.
samedev_install_licence(gcc libstdc++6)
samedev_install_licence(tomlplusplus libtomlplusplus-dev)
install(FILES ${tree_sitter}/LICENSE DESTINATION share/doc/samedev/third-party
  RENAME tree-sitter.txt)
install(FILES ${tree_sitter_runtime}/src/unicode/LICENSE DESTINATION share/doc/samedev/third-party
  RENAME icu.txt)
install(FILES ${tree_sitter_python}/LICENSE DESTINATION share/doc/samedev/third-party
  RENAME tree-sitter-python.txt)
samedev_install_licence(z3 libz3-dev)
if(SAMEDEV_ZLIB_ARCHIVE)
  samedev_install_licence(zlib zlib1g-dev)
endif()
if(SAMEDEV_ZSTD_ARCHIVE)
  samedev_install_licence(zstd libzstd-dev)
endif()
