# Leads cmake/InstallLinter.cmake to the licences of the packages in the toolchain.

# conda leaves a package's licence in its cache, and records where.
function(samedev_conda_licence name package file)
  file(GLOB record ${toolchain}/conda-meta/${package}-[0-9]*.json)
  file(READ ${record} text)
  string(JSON folder GET "${text}" extracted_package_dir)
  set(SAMEDEV_${name}_LICENCE ${folder}/info/licenses/${file} CACHE FILEPATH "")
endfunction()

samedev_conda_licence(LLVM llvmdev llvm/LICENSE.TXT)
samedev_conda_licence(TOMLPLUSPLUS tomlplusplus LICENSE)
samedev_conda_licence(ZLIB zlib LICENSE)
samedev_conda_licence(ZSTD zstd-static LICENSE)
set(SAMEDEV_GCC_LICENCE ${toolchain}/share/licenses/libstdc++/RUNTIME.LIBRARY.EXCEPTION
  CACHE FILEPATH "")
# Z3's wheel has none.
set(SAMEDEV_Z3_LICENCE ${CMAKE_CURRENT_LIST_DIR}/licences/z3.txt CACHE FILEPATH "")
