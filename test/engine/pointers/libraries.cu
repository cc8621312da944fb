// A GPU library call is device work, except in its host parameters.
// RUN: %lint %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <cublas_v2.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include "../Inputs/launch.h"

static float* floats(const Tensor& t) { return t.data_ptr<float>(); }

// CHECK-DAG: cublas_unchecked: violated missing-check
static void cublas_unchecked(Tensor a, Tensor b) {
  const CUDAGuard guard(a.device());
  const float one = 1;
  cublasSaxpy(at::cuda::getCurrentCUDABlasHandle(), 4, &one, floats(a), 1, floats(b), 1);
}

// CHECK-DAG: cublas_checked: verified work
static void cublas_checked(Tensor a, Tensor b) {
  require_same(a, b);
  cublas_unchecked(a, b);
}

// CHECK-DAG: alpha_and_beta_are_host_parameters: violated incomplete-check(c)
static void alpha_and_beta_are_host_parameters(Tensor a, Tensor b, Tensor c, Tensor alpha, Tensor beta) {
  require_same(a, b);
  const CUDAGuard guard(a.device());
  cublasSgemm(at::cuda::getCurrentCUDABlasHandle(), CUBLAS_OP_N, CUBLAS_OP_N, 4, 4, 4, floats(alpha),
              floats(a), 4, floats(b), 4, floats(beta), floats(c), 4);
}

// CHECK-DAG: cusparse_unchecked: violated missing-check
static void cusparse_unchecked(Tensor rows, Tensor offsets) {
  const CUDAGuard guard(rows.device());
  cusparseXcoo2csr(at::cuda::getCurrentCUDASparseHandle(), rows.data_ptr<int>(), 4, 4,
                   offsets.data_ptr<int>(), CUSPARSE_INDEX_BASE_ZERO);
}

// CHECK-DAG: cusparse_checked: verified work
static void cusparse_checked(Tensor rows, Tensor offsets) {
  require_same(rows, offsets);
  cusparse_unchecked(rows, offsets);
}

// CHECK-DAG: descriptor_forgets_indices: violated incomplete-check(indices)
static void descriptor_forgets_indices(Tensor dense, Tensor values, Tensor indices) {
  require_same(dense, values);
  const CUDAGuard guard(dense.device());
  cusparseSpVecDescr_t from;
  cusparseDnVecDescr_t to;
  cusparseCreateSpVec(&from, 8, 4, indices.data_ptr(), values.data_ptr(), CUSPARSE_INDEX_32I,
                      CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
  cusparseCreateDnVec(&to, 8, dense.data_ptr(), CUDA_R_32F);
  cusparseScatter(at::cuda::getCurrentCUDASparseHandle(), from, to);
}

// CHECK-DAG: descriptors_checked: verified work
static void descriptors_checked(Tensor dense, Tensor values, Tensor indices) {
  require_same(dense, indices);
  descriptor_forgets_indices(dense, values, indices);
}

// CHECK-DAG: cusolver_forgets_info: violated incomplete-check(info)
static void cusolver_forgets_info(Tensor a, Tensor workspace, Tensor info) {
  require_same(a, workspace);
  const CUDAGuard guard(a.device());
  cusolverDnSpotrf(at::cuda::getCurrentCUDASolverDnHandle(), CUBLAS_FILL_MODE_LOWER, 4, floats(a), 4,
                   floats(workspace), 16, info.data_ptr<int>());
}

// CHECK-DAG: cusolver_checked: verified work
static void cusolver_checked(Tensor a) { cusolver_forgets_info(a, at::empty_like(a), a.new_empty({1}, at::kInt)); }

// CHECK-DAG: memset_unguarded: violated missing-guard
static void memset_unguarded(Tensor x) { cudaMemsetAsync(x.data_ptr(), 0, x.nbytes(), current_stream()); }

// CHECK-DAG: memset_guarded: verified work
static void memset_guarded(Tensor x) {
  const CUDAGuard guard(x.device());
  memset_unguarded(x);
}

PYBIND11_MODULE(pointers_libraries, m) {
  m.def("cublas_unchecked", &cublas_unchecked);
  m.def("cublas_checked", &cublas_checked);
  m.def("alpha_and_beta_are_host_parameters", &alpha_and_beta_are_host_parameters);
  m.def("cusparse_unchecked", &cusparse_unchecked);
  m.def("cusparse_checked", &cusparse_checked);
  m.def("descriptor_forgets_indices", &descriptor_forgets_indices);
  m.def("descriptors_checked", &descriptors_checked);
  m.def("cusolver_forgets_info", &cusolver_forgets_info);
  m.def("cusolver_checked", &cusolver_checked);
  m.def("memset_unguarded", &memset_unguarded);
  m.def("memset_guarded", &memset_guarded);
}
