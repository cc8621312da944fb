#include "tool/project/Packages.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace samedev {

static constexpr HeaderPackage HeaderPackages[] = {
    {"Abseil", "absl/", "abseil", "libabsl-dev"},
    {"Boost", "boost/", "boost", "libboost-dev"},
    {"CGAL", "CGAL/", "cgal", "libcgal-dev"},
    {"cuDNN", "cudnn.h cudnn_version", "", "", "nvidia-cudnn-cu13",
     "SITE_PACKAGES/nvidia/cudnn/include"},
    {"cuSPARSELt", "cusparseLt.h", "", "", "nvidia-cusparselt-cu13",
     "SITE_PACKAGES/nvidia/cusparselt/include"},
    {"Eigen", "Eigen/ unsupported/Eigen/", "eigen", "libeigen3-dev", "",
     "/usr/include/eigen3"},
    {"Eigen", "eigen3/", "eigen", "libeigen3-dev"},
    {"fmt", "fmt/", "fmt", "libfmt-dev"},
    {"gflags", "gflags/", "gflags", "libgflags-dev"},
    {"GLM", "glm/", "glm", "libglm-dev"},
    {"glog", "glog/", "glog", "libgoogle-glog-dev"},
    {"GoogleTest", "gtest/", "googletest", "libgtest-dev"},
    {"libaio", "libaio.h", "libaio", "libaio-dev"},
    {"libibverbs", "infiniband/", "rdma-core", "libibverbs-dev"},
    {"libnuma", "numa.h numaif.h", "numactl", "libnuma-dev"},
    {"MPI", "mpi.h", "", "libopenmpi-dev", "",
     "/usr/lib/x86_64-linux-gnu/openmpi/include"},
    {"NCCL", "nccl.h", "nccl", "", "nvidia-nccl-cu13",
     "SITE_PACKAGES/nvidia/nccl/include"},
    {"nlohmann/json", "nlohmann/", "json", "nlohmann-json3-dev"},
    {"NumPy", "numpy/", "", "", "numpy", "SITE_PACKAGES/numpy/_core/include"},
    {"NVSHMEM", "nvshmem.h nvshmemx.h", "nvshmem", "", "nvidia-nvshmem-cu13",
     "SITE_PACKAGES/nvidia/nvshmem/include"},
    {"oneTBB", "tbb/ oneapi/tbb", "tbb", "libtbb-dev"},
    {"OpenBLAS", "cblas.h openblas_config.h", "openblas", "libopenblas-dev"},
    {"OpenCV", "opencv2/", "opencv", "libopencv-dev", "",
     "/usr/include/opencv4"},
    {"pybind11", "pybind11/", "pybind11", "pybind11-dev", "pybind11"},
    {"Sparsehash", "sparsehash/ google/dense_hash_ google/sparse_hash_",
     "sparsehash", "libsparsehash-dev"},
    {"spdlog", "spdlog/", "spdlog", "libspdlog-dev"},
};

const HeaderPackage *findPackageOf(StringRef Header) {
  for (const HeaderPackage &Each : HeaderPackages)
    if (any_of(split(Each.Headers, ' '),
               [&](StringRef Start) { return Header.starts_with(Start); }))
      return &Each;
  return nullptr;
}

} // namespace samedev
