# What the manylinux wheel is built from. conda-forge builds its static libraries for an old glibc.
channels: [conda-forge]
dependencies:
  - clangdev=22.1.0
  - llvmdev=22.1.0
  - lld=22.1.0
  - sysroot_linux-64=2.28
  - libgcc-devel_linux-64=14.3.0
  - libstdcxx-devel_linux-64=14.3.0
  - tomlplusplus=3.3.0
  - zlib=1.3.2
  - zstd-static=1.5.7
