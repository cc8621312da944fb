// Parts of CUDA, c10 and Python's C API that the stand-ins do not have.
// RUN: %verdicts %samedev check %real %s | %check_verdicts %s
// RUN: %exit 1 %samedev check %real --select unrestored-device %s | FileCheck --check-prefix=TEXT %s
#include "../engine/Inputs/launch.h"
#include <c10/core/impl/VirtualGuardImpl.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/sort.h>

__global__ void sample(cudaTextureObject_t texture, void* out);

// CHECK-DAG: through_a_texture: violated missing-check
static void through_a_texture(Tensor x, Tensor out) {
  const CUDAGuard guard(out.device());
  cudaResourceDesc resource = {};
  resource.res.linear.devPtr = x.data_ptr();
  cudaTextureDesc sampling = {};
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
  sample<<<1, 1, 0, current_stream()>>>(texture, out.data_ptr());
}

// CHECK-DAG: pointers_in_a_device_vector: violated missing-check
static void pointers_in_a_device_vector(Tensor x, Tensor y) {
  const CUDAGuard guard(x.device());
  const std::vector<void*> pointers = {y.data_ptr()};
  thrust::device_vector<void*> table(pointers);
  launch(x.data_ptr(), thrust::raw_pointer_cast(table.data()));
}

// CHECK-DAG: allocates_after_all_shards: violated missing-guard unrestored-device
static void allocates_after_all_shards(std::vector<Tensor> shards) {
  for (const Tensor& shard : shards) {
    TORCH_CHECK(shard.is_cuda());
    cudaSetDevice(shard.get_device());
    launch(shard.data_ptr());
  }
  const thrust::device_vector<float> scratch(4);
}
// TEXT: runtime-forms.cu:[[@LINE-5]]:5: error: the device that 'cudaSetDevice' sets is not restored in op 'allocates_after_all_shards'

// A host file declares a kernel as a plain function.
void declared_for_the_host(float* data);

// CHECK-DAG: asks_about_a_kernel: verified
static void asks_about_a_kernel() {
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, (void*)declared_for_the_host);
}

// CHECK-DAG: sorts_on_the_host: verified
static void sorts_on_the_host(int64_t size) {
  thrust::host_vector<int> numbers(size);
  thrust::sort(numbers.begin(), numbers.end());
}

// CHECK-DAG: asks_the_runtime: verified work
static void asks_the_runtime(Tensor x, Tensor y) {
  cudaPointerAttributes where;
  cudaPointerGetAttributes(&where, y.data_ptr());
  TORCH_CHECK(where.device == x.get_device());
  run(x, y);
}

// CHECK-DAG: compares_storages: verified work
static void compares_storages(Tensor x, Tensor y) {
  TORCH_CHECK(x.storage().device() == y.storage().device());
  run(x, y);
}

// CHECK-DAG: guards_if_there_is_a_choice: verified work
static void guards_if_there_is_a_choice(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  c10::cuda::OptionalCUDAGuard guard;
  if (c10::cuda::device_count() > 1) guard.set_device(x.device());
  launch(x.data_ptr());
}

// CHECK-DAG: switches_through_the_interface: verified work
static void switches_through_the_interface(Tensor x) {
  const c10::impl::VirtualGuardImpl backend(at::kCUDA);
  const c10::Device before = backend.exchangeDevice(x.device());
  launch(x.data_ptr());
  backend.setDevice(before);
}

void free_managed(void* context);

// CHECK-DAG: reads_managed_memory: verified
static float reads_managed_memory(Tensor x) {
  TORCH_CHECK(x.is_cuda() && x.storage().data_ptr().get_deleter() == &free_managed);
  return x.data_ptr<float>()[0];
}

// A new thread starts on the first GPU.
// CHECK-DAG: launches_on_a_thread: violated missing-guard
static void launches_on_a_thread(Tensor x) {
  const CUDAGuard guard(x.device());
  std::thread([&] { launch(x.data_ptr()); }).join();
}

PYBIND11_MODULE(runtime_forms, m) {
  m.def("through_a_texture", &through_a_texture);
  m.def("pointers_in_a_device_vector", &pointers_in_a_device_vector);
  m.def("allocates_after_all_shards", &allocates_after_all_shards);
  m.def("asks_about_a_kernel", &asks_about_a_kernel);
  m.def("sorts_on_the_host", &sorts_on_the_host);
  m.def("asks_the_runtime", &asks_the_runtime);
  m.def("compares_storages", &compares_storages);
  m.def("guards_if_there_is_a_choice", &guards_if_there_is_a_choice);
  m.def("switches_through_the_interface", &switches_through_the_interface);
  m.def("reads_managed_memory", &reads_managed_memory);
  m.def("launches_on_a_thread", &launches_on_a_thread);
}

// CHECK-DAG: from_a_table: violated missing-check
static PyObject* plain_c(PyObject*, PyObject* arguments) {
  PyObject* x;
  PyObject* y;
  if (!PyArg_ParseTuple(arguments, "OO", &x, &y)) return nullptr;
  run(THPVariable_Unpack(x), THPVariable_Unpack(y));
  Py_RETURN_NONE;
}

static PyMethodDef methods[] = {{"from_a_table", plain_c, METH_VARARGS, "A doc string."}, {nullptr, nullptr, 0, nullptr}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "plain", nullptr, -1, methods};
PyMODINIT_FUNC PyInit_plain() { return PyModule_Create(&definition); }
