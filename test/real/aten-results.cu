// Where ATen puts its results, and which devices it rejects.
// RUN: %verdicts %samedev check %real %s | %check_verdicts %s
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <ATen/TensorIterator.h>
#include <ATen/native/cuda/Loops.cuh>
#include <ATen/ExpandUtils.h>
#include <c10/util/Logging.h>

using at::Tensor;
using c10::cuda::CUDAGuard;

__global__ void kernel(const void* a, const void* b);
static float* data(const Tensor& t) { return t.data_ptr<float>(); }
static cudaStream_t current_stream() { return at::cuda::getCurrentCUDAStream(); }
static void launch(const void* a, const void* b = nullptr) { kernel<<<1, 32, 0, current_stream()>>>(a, b); }

// Launches under a guard on the tensor.
static void run(const Tensor& x, const void* other = nullptr) {
  const CUDAGuard guard(x.device());
  launch(data(x), other);
}

// An elementwise result is on the first operand that is not on the CPU.

// CHECK-DAG: scalar_first: violated missing-check
static void scalar_first(Tensor scale, Tensor x) { run(scale * x, data(scale)); }

// CHECK-DAG: scalar_condition: violated missing-check
static void scalar_condition(Tensor condition, Tensor x) { run(at::where(condition, x, x), data(condition)); }

// CHECK-DAG: scalar_compared: violated missing-check
static void scalar_compared(Tensor limit, Tensor x) { run(limit == x, data(limit)); }

// CHECK-DAG: scalar_left_behind: verified work
static void scalar_left_behind(Tensor scale, Tensor x) { run(x, data(scale.pow(x))); }

// CHECK-DAG: first_is_no_scalar: verified work
static void first_is_no_scalar(Tensor x, Tensor y) {
  TORCH_CHECK(x.dim() == 2);
  run(x + y, data(x));
}

// CHECK-DAG: matmul_rejects_two_gpus: verified work
static void matmul_rejects_two_gpus(Tensor a, Tensor b) {
  TORCH_CHECK(a.is_cuda() && b.is_cuda());
  run(at::matmul(a, b), data(b));
}

// CHECK-DAG: compound_assignment: verified work
static void compound_assignment(Tensor a, Tensor b) {
  TORCH_CHECK(a.is_cuda() && b.is_cuda());
  a *= b;
  run(a, data(b));
}

// CHECK-DAG: compound_assignment_takes_a_scalar: violated missing-check
static void compound_assignment_takes_a_scalar(Tensor a, Tensor b) {
  a += b;
  run(a, data(b));
}

// TensorIterator.

struct Negate {
  __host__ __device__ float operator()(float v) const { return -v; }
};
struct Add {
  __host__ __device__ float operator()(float a, float b) const { return a + b; }
};

// CHECK-DAG: iterator_unguarded: violated missing-guard
static void iterator_unguarded(Tensor out, Tensor x) {
  auto iterator = at::TensorIterator::unary_op(out, x);
  at::native::gpu_kernel(iterator, Negate());
}

// CHECK-DAG: iterator_guarded: verified work
static void iterator_guarded(Tensor out, Tensor x) {
  auto iterator = at::TensorIteratorConfig().check_all_same_dtype(false).add_output(out).add_const_input(x).build();
  const CUDAGuard guard(iterator.device());
  at::native::gpu_kernel(iterator, Negate());
}

// CHECK-DAG: iterator_allocates: verified work
static void iterator_allocates(Tensor a, Tensor b) {
  Tensor out;
  auto iterator = at::TensorIterator::binary_op(out, a, b);
  const CUDAGuard guard(iterator.output().device());
  at::native::gpu_kernel_with_scalars(iterator, Add());
}

// CHECK-DAG: iterator_hands_out_a_scalar: violated missing-check
static void iterator_hands_out_a_scalar(Tensor out, Tensor a, Tensor b) {
  auto iterator = at::TensorIterator::binary_op(out, a, b);
  run(out, iterator.data_ptr(2));
}

// CHECK-DAG: iterator_in_steps: verified work
static void iterator_in_steps(Tensor x, Tensor y) {
  at::TensorIteratorConfig configuration;
  configuration.add_output(x);
  configuration.add_input(y);
  run(x, configuration.build().input().data_ptr());
}

// CHECK-DAG: iterator_checks_nothing: violated missing-check
static void iterator_checks_nothing(Tensor x, Tensor y) {
  run(x, at::TensorIteratorConfig().check_all_same_device(false).add_output(x).add_input(y).build().data_ptr(1));
}

// CHECK-DAG: iterator_allows_scalars: violated missing-check
static void iterator_allows_scalars(Tensor x, Tensor y) {
  run(x, at::TensorIteratorConfig().allow_cpu_scalars(true).add_output(x).add_input(y).build().data_ptr(1));
}

// A copy of a pinned tensor is pageable, and a non-blocking copy to the CPU is pinned.

static Tensor pinned() { return at::zeros({8, 8}, at::TensorOptions().pinned_memory(true)); }

// CHECK-DAG: pinned_cast: violated wrong-memory-space
static void pinned_cast(Tensor x) { run(x, pinned().to(at::kHalf).data_ptr()); }

// CHECK-DAG: pinned_cast_like: violated wrong-memory-space
static void pinned_cast_like(Tensor x) { run(x, pinned().toType(at::kHalf).data_ptr()); }

// CHECK-DAG: pinned_made_contiguous: violated wrong-memory-space
static void pinned_made_contiguous(Tensor x) { run(x, data(pinned().t().contiguous())); }

// CHECK-DAG: pinned_reshaped: violated wrong-memory-space
static void pinned_reshaped(Tensor x) { run(x, data(pinned().t().reshape({-1}))); }

// CHECK-DAG: pinned_and_left_alone: verified work
static void pinned_and_left_alone(Tensor x) { run(x, data(pinned().contiguous().cpu().view({-1}))); }

// CHECK-DAG: pinned_argument_copied: violated missing-check
static void pinned_argument_copied(Tensor x, Tensor table) {
  TORCH_CHECK(table.is_pinned());
  run(x, data(table.contiguous()));
}

// CHECK-DAG: pinned_argument_is_contiguous: verified work
static void pinned_argument_is_contiguous(Tensor x, Tensor table) {
  TORCH_CHECK(table.is_pinned() && table.is_contiguous());
  run(x, data(table.contiguous()));
}

// CHECK-DAG: copied_without_blocking: verified work
static void copied_without_blocking(Tensor x) { run(x, data(x.to(at::kCPU, /*non_blocking=*/true))); }

// Results that do not follow their inputs.

// CHECK-DAG: values_are_copied: verified work
static void values_are_copied(Tensor x) {
  const Tensor host = at::ones({8});
  run(x, data(torch::tensor(at::ArrayRef<float>(data(host), 8), x.options())));
}

// CHECK-DAG: blob_is_said_to_be_on_the_cpu: violated wrong-memory-space
static void blob_is_said_to_be_on_the_cpu(Tensor x) {
  run(x, data(at::empty_like(at::from_blob(data(x), {8}, at::kFloat))));
}

// CHECK-DAG: shape_is_on_the_cpu: violated wrong-memory-space
static void shape_is_on_the_cpu(Tensor x) { run(x, at::_shape_as_tensor(x).data_ptr()); }

// CHECK-DAG: batch_sizes_are_on_the_cpu: verified
static int64_t batch_sizes_are_on_the_cpu(Tensor x, Tensor lengths) {
  const CUDAGuard guard(x.device());
  return *std::get<1>(at::_pack_padded_sequence(x, lengths, false)).data_ptr<int64_t>();
}

// ATen's checks.

// CHECK-DAG: backend_checked: verified work
static void backend_checked(Tensor x) {
  at::checkBackend("op", {x}, at::Backend::CUDA);
  const c10::DeviceGuard guard(x.device());
  launch(data(x));
}

// CHECK-DAG: lone_tensor_is_not_compared: violated missing-cuda-check
static void lone_tensor_is_not_compared(Tensor x, std::optional<Tensor> bias) {
  const Tensor b = bias.value_or(Tensor());
  at::checkAllSameGPU("op", {{x, "x", 1}, {b, "b", 2}});
  const c10::DeviceGuard guard(x.device());
  launch(data(x), b.defined() ? data(b) : nullptr);
}

// An iterator's operands are the tensors that it was given.

static at::TensorIterator unchecked_iterator(const Tensor& out, const Tensor& input) {
  return at::TensorIteratorConfig()
      .add_borrowed_output(out)
      .add_owned_const_input(input)
      .check_all_same_device(false)
      .set_check_mem_overlap(false)
      .enforce_safe_casting_to_output(true)
      .enforce_linear_iteration()
      .is_reduction(false)
      .promote_inputs_to_common_dtype(true)
      .promote_integer_inputs_to_float(true)
      .cast_common_dtype_to_outputs(true)
      .resize_outputs(false)
      .declare_static_dtype(at::kFloat)
      .declare_static_shape({4})
      .build();
}

// CHECK-DAG: iterator_output: verified work
static void iterator_output(Tensor out, Tensor input) {
  const auto iterator = unchecked_iterator(out, input);
  const CUDAGuard guard(iterator.device(0));
  launch(iterator.data_ptr(0), data(out));
  launch(iterator.output().data_ptr(), iterator.output_base().data_ptr());
  launch(iterator.tensor(0).data_ptr(), iterator.tensor_base(0).data_ptr());
}

// CHECK-DAG: iterator_input: verified work
static void iterator_input(Tensor out, Tensor input) {
  const auto iterator = unchecked_iterator(out, input);
  run(input, iterator.input().data_ptr());
  run(input, iterator.input_base().data_ptr());
}

// CHECK-DAG: iterator_input_beside_output: violated missing-check
static void iterator_input_beside_output(Tensor out, Tensor input) {
  run(out, unchecked_iterator(out, input).input().data_ptr());
}

// CHECK-DAG: iterators_check: verified work
static void iterators_check(Tensor x, Tensor a, Tensor b, Tensor c, Tensor d) {
  at::TensorIterator::unary_float_op(a, x);
  at::TensorIterator::binary_float_op(b, x, x);
  at::TensorIterator::borrowing_binary_op(c, x, x);
  at::TensorIterator::comparison_op(d, x, x);
  TORCH_CHECK(x.is_cuda());
  for (const Tensor& each : {a, b, c, d}) run(x, data(each));
}

// Wrappers stand for their tensor.

// CHECK-DAG: borrowed_and_owned: verified work
static void borrowed_and_owned(Tensor x) {
  using MaybeOwned = c10::MaybeOwned<Tensor>;
  run(*x.expect_contiguous(), MaybeOwned::borrowed(x)->data_ptr());
  run(*MaybeOwned::owned(x.clone()), c10::ExclusivelyOwned<Tensor>(x.clone())->data_ptr());
  run(x, c10::IValue(x).toTensor().data_ptr());
}

// CHECK-DAG: borrowed_from_an_optional: violated missing-check
static void borrowed_from_an_optional(Tensor x, std::optional<Tensor> bias) {
  run(x, at::borrow_from_optional_tensor(bias)->data_ptr());
}

// CHECK-DAG: expanded_in_order: verified work
static void expanded_in_order(Tensor x, Tensor y) {
  run(y, std::get<1>(at::expand_outplace(x, y))->data_ptr());
  run(y, at::meshgrid({x, y})[1].data_ptr());
  run(y, at::atleast_1d({x, y})[1].data_ptr());
  run(y, at::_foreach_abs({x, y})[1].data_ptr());
}

// CHECK-DAG: symbolic_size_compared: verified work
static void symbolic_size_compared(Tensor x, Tensor y) {
  if (y.sym_numel() > 4) TORCH_CHECK(x.device() == y.device());
  if (y.numel() > 4) run(x, data(y));
}

// CHECK-DAG: reads_a_half: violated wrong-memory-space
static at::Half reads_a_half(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  return *x.data_ptr<at::Half>();
}

// CHECK-DAG: fatal_log: verified work
static void fatal_log(Tensor x, Tensor y) {
  if (x.device() != y.device()) LOG(FATAL) << "apart";
  run(x, data(y));
}

// CHECK-DAG: warning_log: violated missing-check
static void warning_log(Tensor x, Tensor y) {
  if (x.device() != y.device()) LOG(WARNING) << "apart";
  run(x, data(y));
}

// Each of these rejects two GPUs, so a name that is not known shows as a tensor that is not checked.
#define REJECTS(call)                                  \
  if (const Tensor y = list[next++]; y.is_cuda()) {    \
    (void)(call);                                      \
    run(x, data(y));                                   \
  }
#define FUNCTION_AND_METHOD(name) REJECTS(at::name(x, y)) REJECTS(x.name(y))
#define WITH_ADDEND(name) REJECTS(at::name(x, y, y)) REJECTS(x.name(y, y)) REJECTS(x.name##_(y, y))

// CHECK-DAG: products_reject_two_gpus: verified work
static void products_reject_two_gpus(Tensor x, std::vector<Tensor> list) {
  TORCH_CHECK(x.is_cuda());
  int next = 0;
  FUNCTION_AND_METHOD(mm) FUNCTION_AND_METHOD(bmm) FUNCTION_AND_METHOD(mv)
  WITH_ADDEND(addmm) WITH_ADDEND(addmv) WITH_ADDEND(addbmm) WITH_ADDEND(baddbmm)
  REJECTS(at::mm_out(x, y, y)) REJECTS(at::bmm_out(x, y, y)) REJECTS(at::matmul_out(x, y, y)) REJECTS(at::addmm_out(x, y, y, y))
}

// CHECK-DAG: arithmetic_rejects_two_gpus: verified work
static void arithmetic_rejects_two_gpus(Tensor x, std::vector<Tensor> list) {
  TORCH_CHECK(x.is_cuda());
  int next = 0;
  REJECTS(at::add_out(x, y, y)) REJECTS(at::sub_out(x, y, y)) REJECTS(at::mul_out(x, y, y)) REJECTS(at::div_out(x, y, y))
  REJECTS(x.sub_(y)) REJECTS(x.mul_(y)) REJECTS(x.div_(y))
  FUNCTION_AND_METHOD(sub) FUNCTION_AND_METHOD(div) FUNCTION_AND_METHOD(subtract) FUNCTION_AND_METHOD(divide)
  FUNCTION_AND_METHOD(true_divide) FUNCTION_AND_METHOD(floor_divide) FUNCTION_AND_METHOD(fmod)
  FUNCTION_AND_METHOD(remainder) FUNCTION_AND_METHOD(atan2) FUNCTION_AND_METHOD(hypot) FUNCTION_AND_METHOD(copysign)
  FUNCTION_AND_METHOD(xlogy) FUNCTION_AND_METHOD(logaddexp) FUNCTION_AND_METHOD(nextafter)
}

// CHECK-DAG: comparisons_reject_two_gpus: verified work
static void comparisons_reject_two_gpus(Tensor x, std::vector<Tensor> list) {
  TORCH_CHECK(x.is_cuda());
  int next = 0;
  FUNCTION_AND_METHOD(maximum) FUNCTION_AND_METHOD(minimum) FUNCTION_AND_METHOD(fmax) FUNCTION_AND_METHOD(fmin)
  FUNCTION_AND_METHOD(eq) FUNCTION_AND_METHOD(ne) FUNCTION_AND_METHOD(lt) FUNCTION_AND_METHOD(le)
  FUNCTION_AND_METHOD(gt) FUNCTION_AND_METHOD(ge)
  FUNCTION_AND_METHOD(logical_and) FUNCTION_AND_METHOD(logical_or) FUNCTION_AND_METHOD(logical_xor)
  FUNCTION_AND_METHOD(bitwise_and) FUNCTION_AND_METHOD(bitwise_or) FUNCTION_AND_METHOD(bitwise_xor)
}

// CHECK-DAG: shapes_are_not_compared: violated missing-check
static void shapes_are_not_compared(Tensor x, std::vector<Tensor> list) {
  TORCH_CHECK(x.is_cuda());
  int next = 0;
  REJECTS(x.expand_as(y))
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  m.def("scalar_first", &scalar_first);
  m.def("scalar_condition", &scalar_condition);
  m.def("scalar_compared", &scalar_compared);
  m.def("scalar_left_behind", &scalar_left_behind);
  m.def("first_is_no_scalar", &first_is_no_scalar);
  m.def("matmul_rejects_two_gpus", &matmul_rejects_two_gpus);
  m.def("compound_assignment", &compound_assignment);
  m.def("compound_assignment_takes_a_scalar", &compound_assignment_takes_a_scalar);
  m.def("iterator_unguarded", &iterator_unguarded);
  m.def("iterator_guarded", &iterator_guarded);
  m.def("iterator_allocates", &iterator_allocates);
  m.def("iterator_hands_out_a_scalar", &iterator_hands_out_a_scalar);
  m.def("iterator_in_steps", &iterator_in_steps);
  m.def("iterator_checks_nothing", &iterator_checks_nothing);
  m.def("iterator_allows_scalars", &iterator_allows_scalars);
  m.def("pinned_cast", &pinned_cast);
  m.def("pinned_cast_like", &pinned_cast_like);
  m.def("pinned_made_contiguous", &pinned_made_contiguous);
  m.def("pinned_reshaped", &pinned_reshaped);
  m.def("pinned_and_left_alone", &pinned_and_left_alone);
  m.def("pinned_argument_copied", &pinned_argument_copied);
  m.def("pinned_argument_is_contiguous", &pinned_argument_is_contiguous);
  m.def("copied_without_blocking", &copied_without_blocking);
  m.def("values_are_copied", &values_are_copied);
  m.def("blob_is_said_to_be_on_the_cpu", &blob_is_said_to_be_on_the_cpu);
  m.def("shape_is_on_the_cpu", &shape_is_on_the_cpu);
  m.def("batch_sizes_are_on_the_cpu", &batch_sizes_are_on_the_cpu);
  m.def("backend_checked", &backend_checked);
  m.def("lone_tensor_is_not_compared", &lone_tensor_is_not_compared);
  m.def("iterator_output", &iterator_output);
  m.def("iterator_input", &iterator_input);
  m.def("iterator_input_beside_output", &iterator_input_beside_output);
  m.def("iterators_check", &iterators_check);
  m.def("borrowed_and_owned", &borrowed_and_owned);
  m.def("borrowed_from_an_optional", &borrowed_from_an_optional);
  m.def("expanded_in_order", &expanded_in_order);
  m.def("symbolic_size_compared", &symbolic_size_compared);
  m.def("reads_a_half", &reads_a_half);
  m.def("fatal_log", &fatal_log);
  m.def("warning_log", &warning_log);
  m.def("products_reject_two_gpus", &products_reject_two_gpus);
  m.def("arithmetic_rejects_two_gpus", &arithmetic_rejects_two_gpus);
  m.def("comparisons_reject_two_gpus", &comparisons_reject_two_gpus);
  m.def("shapes_are_not_compared", &shapes_are_not_compared);
}
