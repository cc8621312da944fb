# The oldest system that the manylinux wheel claims, for test/package/test_release.py.
channels: [conda-forge]
dependencies:
  - sysroot_linux-64=2.28
  - libstdcxx-ng=8.5.0
  - python=3.10
  # PyTorch's headers need those of a C++20 library.
  - libgcc-devel_linux-64=12.4.0
  - libstdcxx-devel_linux-64=12.4.0
