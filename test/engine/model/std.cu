// The standard library's rows in the model.
// RUN: %lint_all %s | %check_verdicts %s
#include "../Inputs/launch.h"
#include <algorithm>
#include <atomic>
#include <complex>
#include <cstring>
#include <deque>
#include <map>
#include <memory>
#include <numeric>
#include <random>
#include <sys/mman.h>
#include <unistd.h>
#include <variant>

using Tensors = std::vector<Tensor>;

static auto is_apart_from(const Tensor& x) {
  return [&x](const Tensor& each) { return each.device() != x.device(); };
}

// Algorithms are run as loops.

// CHECK-DAG: none_is_apart: verified work
static void none_is_apart(Tensor x, Tensors list) {
  TORCH_CHECK(std::none_of(list.cbegin(), list.cend(), is_apart_from(x)));
  run_each(x, list);
}

// CHECK-DAG: none_but_the_first_is_apart: violated missing-check
static void none_but_the_first_is_apart(Tensor x, Tensors list) {
  TORCH_CHECK(std::none_of(std::next(list.begin()), list.end(), is_apart_from(x)));
  run_each(x, list);
}

// CHECK-DAG: finds_none_apart: verified work
static void finds_none_apart(Tensor x, Tensors list) {
  TORCH_CHECK(std::find_if(std::cbegin(list), std::cend(list), is_apart_from(x)) == list.cend());
  run_each(x, list);
}

// CHECK-DAG: finds_one_apart: violated missing-check
static void finds_one_apart(Tensor x, Tensors list) {
  if (std::find_if(list.begin(), list.end(), is_apart_from(x)) != list.end()) run_each(x, list);
}

// CHECK-DAG: transformed_to_the_device: verified work
static void transformed_to_the_device(Tensor x, Tensors list) {
  Tensors moved;
  std::transform(list.begin(), list.end(), std::back_inserter(moved), [&](const Tensor& t) { return t.to(x.device()); });
  run_each(x, moved);
}

// CHECK-DAG: transformed_where_they_are: violated missing-check
static void transformed_where_they_are(Tensor x, Tensors list) {
  Tensors packed;
  std::transform(list.begin(), list.end(), std::back_inserter(packed), [](const Tensor& t) { return t.contiguous(); });
  run_each(x, packed);
}

// These call back on the caller's thread, so the guard outside holds.

// CHECK-DAG: tests_under_the_guard: verified work
static void tests_under_the_guard(Tensor x, std::vector<int64_t> steps) {
  const CUDAGuard guard(x.device());
  const auto test = [&](int64_t) { return launch(x.data_ptr()), true; };
  (void)std::count_if(steps.begin(), steps.end(), test);
  (void)std::find_if_not(steps.begin(), steps.end(), test);
}

// CHECK-DAG: compares_under_the_guard: verified work
static void compares_under_the_guard(Tensor x, std::vector<int64_t> steps) {
  const CUDAGuard guard(x.device());
  const auto less = [&](int64_t a, int64_t b) { return launch(x.data_ptr()), a < b; };
  (void)std::max_element(steps.begin(), steps.end(), less);
  (void)std::min_element(steps.begin(), steps.end(), less);
  (void)std::minmax_element(steps.begin(), steps.end(), less);
  (void)std::adjacent_find(steps.begin(), steps.end(), less);
  (void)std::is_sorted(steps.begin(), steps.end(), less);
}

// Iterators and the ends of a list.

// CHECK-DAG: checked_backwards: verified work
static void checked_backwards(Tensor x, Tensors list) {
  for (auto each = list.rbegin(); each != list.rend(); ++each) require_same(x, *each);
  run_each(x, list);
}

// CHECK-DAG: only_the_last_checked: violated missing-check
static void only_the_last_checked(Tensor x, Tensors list) {
  require_same(x, *list.crbegin());
  for (auto each = list.crbegin(); each != list.crend(); ++each) run(x, *each);
}

// CHECK-DAG: steps_to_the_checked: verified work
static void steps_to_the_checked(Tensor x, Tensor unchecked) {
  const Tensors list = {unchecked, x, unchecked};
  run(x, *std::next(list.begin()));
  run(x, *std::prev(list.end(), 2));
}

// CHECK-DAG: steps_to_the_unchecked: violated missing-check
static void steps_to_the_unchecked(Tensor x, Tensor unchecked) {
  const Tensors list = {x, unchecked};
  run(x, *std::prev(list.end()));
}

// CHECK-DAG: unchecked_popped: verified work
static void unchecked_popped(Tensor x, Tensor unchecked) {
  std::deque<Tensor> list = {x, unchecked};
  list.pop_back();
  run(x, list.back());
}

// CHECK-DAG: checked_popped: violated missing-check
static void checked_popped(Tensor x, Tensor unchecked) {
  std::deque<Tensor> list = {unchecked, x};
  list.pop_back();
  run(x, list.back());
}

// CHECK-DAG: capacity_changes_nothing: verified work
static void capacity_changes_nothing(Tensor x, Tensors list) {
  for (const Tensor& each : list) require_same(x, each);
  list.reserve(64);
  list.shrink_to_fit();
  run_each(x, list);
}

// CHECK-DAG: entry_replaced: verified work
static void entry_replaced(Tensor x) {
  std::map<int, Tensor> table;
  table.insert_or_assign(0, x);
  for (auto each = table.cbegin(); each != table.cend(); ++each) run(x, each->second);
}

// Wrappers.

// CHECK-DAG: same_tensor_throughout: verified work
static void same_tensor_throughout(Tensor x) {
  run(x, std::as_const(x), *std::launder(&x));
  run(x, *std::addressof(x), *__builtin_addressof(x));
  const std::reference_wrapper<const Tensor> reference = std::cref(x);
  run(x, reference.get(), reference);
  run(x, *std::make_optional(x), std::get<0>(std::forward_as_tuple(x)));
  run(x, *std::make_move_iterator(&x));
}

// CHECK-DAG: wrapped_and_unchecked: violated incomplete-check(addressed, constant, optional, referred)
static void wrapped_and_unchecked(Tensor x, Tensor y, Tensor constant, Tensor addressed, Tensor referred, Tensor optional) {
  require_same(x, y);
  run(x, std::as_const(constant), *std::addressof(addressed));
  run(x, std::cref(referred), *std::make_optional(optional));
}

// CHECK-DAG: owner_cast: verified work
static void owner_cast(Tensor x) {
  const auto owner = std::make_shared<const Tensor>(x);
  run(x, *std::const_pointer_cast<Tensor>(owner), *std::static_pointer_cast<const Tensor>(owner));
}

// CHECK-DAG: owner_released: verified work
static void owner_released(Tensor x, Tensor unchecked) {
  auto owner = std::make_unique<Tensor>(unchecked);
  delete owner.release();
  run(x, owner ? *owner : x);
}

// CHECK-DAG: released_and_used: violated missing-check
static void released_and_used(Tensor x, Tensor unchecked) { run(x, *std::make_unique<Tensor>(unchecked).release()); }

// CHECK-DAG: alternative_checked: verified work
static void alternative_checked(Tensor x, Tensor y, std::variant<double, int64_t> scale) {
  if (std::holds_alternative<int64_t>(scale)) require_same(x, y);
  if (scale.index() == 1) run(x, y);
}

// CHECK-DAG: other_alternative_checked: violated missing-check
static void other_alternative_checked(Tensor x, Tensor y, std::variant<double, int64_t> scale) {
  if (std::holds_alternative<double>(scale)) require_same(x, y);
  if (scale.index() == 1) run(x, y);
}

// CHECK-DAG: index_in_an_atomic: verified work
static void index_in_an_atomic(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  std::atomic<int> index(0);
  index.store(x.get_device());
  const CUDAGuard guard(index.load());
  launch(x.data_ptr());
}

// CHECK-DAG: flag_in_a_bit: verified work
static void flag_in_a_bit(Tensor x, Tensor y, std::vector<bool> used) {
  if (used[0]) require_same(x, y);
  if (used[0]) run(x, y);
}

// CHECK-DAG: reads_a_complex_number: violated wrong-memory-space
static std::complex<float> reads_a_complex_number(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  return *static_cast<std::complex<float>*>(x.data_ptr());
}

// The C library.

struct CopiedArguments {
  const void* input;
};

// CHECK-DAG: bytes_copied: violated incomplete-check(built_in, moved)
static void bytes_copied(Tensor x, Tensor y, Tensor moved, Tensor built_in) {
  require_same(x, y);
  const CUDAGuard guard(x.device());
  CopiedArguments first{moved.data_ptr()}, second{built_in.data_ptr()}, a, b;
  memmove(&a, &first, sizeof(a));
  __builtin_memcpy(&b, &second, sizeof(b));
  launch(x.data_ptr(), a.input, b.input);
}

// CHECK-DAG: bytes_cleared: verified work
static void bytes_cleared(Tensor x, Tensor unchecked) {
  const CUDAGuard guard(x.device());
  CopiedArguments arguments{unchecked.data_ptr()};
  __builtin_memset(&arguments, 0, sizeof(arguments));
  launch(__builtin_assume_aligned(x.data_ptr(), 16), arguments.input);
}

// CHECK-DAG: c_functions_launch_nothing: verified
static void c_functions_launch_nothing(Tensor x, FILE* file, va_list rest) {
  char* text = static_cast<char*>(x.cpu().data_ptr());
  sprintf(text, "a"), snprintf(text, 2, "a"), sscanf(text, "a");
  vprintf(text, rest), vfprintf(file, text, rest), vsprintf(text, "a", rest), vsnprintf(text, 2, "a", rest);
  memcmp(text, "a", 1), memchr(text, 'a', 1), strlen(text), strnlen(text, 1);
  strcmp(text, "a"), strncmp(text, "a", 1), strcasecmp(text, "a");
  strcpy(text, "a"), strncpy(text, "a", 2), strcat(text, "a"), free(strdup(text));
  strchr(text, 'a'), strrchr(text, 'a'), strstr(text, "a");
  strtol(text, nullptr, 10), strtoul(text, nullptr, 10), strtoll(text, nullptr, 10), strtoull(text, nullptr, 10);
  strtof(text, nullptr), strtod(text, nullptr), fread(text, 1, 1, file), fwrite(text, 1, 1, file);
  mlock(text, 1), munlock(text, 1), madvise(text, 1, MADV_NORMAL), munmap(text, 1), __builtin_prefetch(text);
}

// An unknown function might undo the guard.
// CHECK-DAG: system_call_under_the_guard: verified work
static void system_call_under_the_guard(Tensor x) {
  const CUDAGuard guard(x.device());
  usleep(1);
  launch(x.data_ptr());
}

// Containers and tuples keep track of which tensor is where.

// CHECK-DAG: front_is_the_checked: verified work
static void front_is_the_checked(Tensor x, Tensor unchecked) {
  const Tensors list = {x, unchecked};
  run(x, list.front());
}

// CHECK-DAG: checked_inserted: verified work
static void checked_inserted(Tensor x, Tensors list) {
  for (const Tensor& each : list) require_same(x, each);
  Tensors all = {x};
  all.insert(all.end(), list.begin(), list.end());
  run_each(x, all);
}

// CHECK-DAG: unchecked_cut_off: verified work
static void unchecked_cut_off(Tensor x, Tensor unchecked) {
  Tensors list = {x, unchecked};
  list.resize(1);
  run_each(x, list);
}

// CHECK-DAG: entry_counted: verified work
static void entry_counted(Tensor x, std::map<std::string, Tensor> named) {
  if (named.count("bias")) require_same(x, named.at("bias"));
  if (named.find("bias") != named.end()) run(x, named.at("bias"));
}

// CHECK-DAG: entry_erased: verified work
static void entry_erased(Tensor x, Tensor unchecked) {
  std::map<int, Tensor> table;
  table[0] = x;
  table[1] = unchecked;
  table.erase(1);
  run(x, table.at(0));
}

// CHECK-DAG: tuple_applied: verified work
static void tuple_applied(Tensor x, Tensor y) {
  std::apply([](const Tensor& a, const Tensor& b) { require_same(a, b); }, std::make_tuple(x, y));
  run(x, y);
}

// CHECK-DAG: folds_under_the_guard: verified work
static void folds_under_the_guard(Tensor x, std::vector<int64_t> steps) {
  const CUDAGuard guard(x.device());
  (void)std::accumulate(steps.begin(), steps.end(), 0, [&](int sum, int64_t) { return launch(x.data_ptr()), sum; });
}

PYBIND11_MODULE(model_std, m) {
  m.def("none_is_apart", &none_is_apart);
  m.def("none_but_the_first_is_apart", &none_but_the_first_is_apart);
  m.def("finds_none_apart", &finds_none_apart);
  m.def("finds_one_apart", &finds_one_apart);
  m.def("transformed_to_the_device", &transformed_to_the_device);
  m.def("transformed_where_they_are", &transformed_where_they_are);
  m.def("tests_under_the_guard", &tests_under_the_guard);
  m.def("compares_under_the_guard", &compares_under_the_guard);
  m.def("checked_backwards", &checked_backwards);
  m.def("only_the_last_checked", &only_the_last_checked);
  m.def("steps_to_the_checked", &steps_to_the_checked);
  m.def("steps_to_the_unchecked", &steps_to_the_unchecked);
  m.def("unchecked_popped", &unchecked_popped);
  m.def("checked_popped", &checked_popped);
  m.def("capacity_changes_nothing", &capacity_changes_nothing);
  m.def("entry_replaced", &entry_replaced);
  m.def("same_tensor_throughout", &same_tensor_throughout);
  m.def("wrapped_and_unchecked", &wrapped_and_unchecked);
  m.def("owner_cast", &owner_cast);
  m.def("owner_released", &owner_released);
  m.def("released_and_used", &released_and_used);
  m.def("alternative_checked", &alternative_checked);
  m.def("other_alternative_checked", &other_alternative_checked);
  m.def("index_in_an_atomic", &index_in_an_atomic);
  m.def("flag_in_a_bit", &flag_in_a_bit);
  m.def("reads_a_complex_number", &reads_a_complex_number);
  m.def("bytes_copied", &bytes_copied);
  m.def("bytes_cleared", &bytes_cleared);
  m.def("c_functions_launch_nothing", &c_functions_launch_nothing);
  m.def("system_call_under_the_guard", &system_call_under_the_guard);
  m.def("front_is_the_checked", &front_is_the_checked);
  m.def("checked_inserted", &checked_inserted);
  m.def("unchecked_cut_off", &unchecked_cut_off);
  m.def("entry_counted", &entry_counted);
  m.def("entry_erased", &entry_erased);
  m.def("tuple_applied", &tuple_applied);
  m.def("folds_under_the_guard", &folds_under_the_guard);

  // CHECK-DAG: from_calloc: violated wrong-memory-space
  // CHECK-DAG: from_aligned_alloc: violated wrong-memory-space
#define FROM(name)                         \
  m.def("from_" #name, [](Tensor x) {      \
    const CUDAGuard guard(x.device());     \
    launch(x.data_ptr(), name(16, 16));    \
  })
  FROM(calloc);
  FROM(aligned_alloc);

  // What was known of the front of a list ends as an algorithm writes to it.
  // CHECK-DAG: after_copy_n: violated missing-check
  // CHECK-DAG: after_copy_if: violated missing-check
  // CHECK-DAG: after_fill_n: violated missing-check
  // CHECK-DAG: after_generate: violated missing-check
  // CHECK-DAG: after_remove_if: violated missing-check
  // CHECK-DAG: after_reverse: violated missing-check
  // CHECK-DAG: after_rotate: violated missing-check
  // CHECK-DAG: after_shuffle: violated missing-check
  // CHECK-DAG: after_stable_sort: violated missing-check
#define OVERWRITES(name, ...)                                   \
  m.def("after_" #name, [](Tensor x, Tensor unchecked) {        \
    Tensors list = {x, unchecked}, others = {unchecked};        \
    const auto first = list.begin(), last = list.end();         \
    (void)std::name(__VA_ARGS__);                               \
    run(x, list[0]);                                            \
  })
  OVERWRITES(copy_n, others.begin(), 1, first);
  OVERWRITES(copy_if, others.begin(), others.end(), first, [](const Tensor& t) { return t.dim() == 1; });
  OVERWRITES(fill_n, first, 1, unchecked);
  OVERWRITES(generate, first, last, [&] { return unchecked; });
  OVERWRITES(remove_if, first, last, [](const Tensor& t) { return t.dim() == 1; });
  OVERWRITES(reverse, first, last);
  OVERWRITES(rotate, first, first + 1, last);
  OVERWRITES(shuffle, first, last, std::mt19937());
  OVERWRITES(stable_sort, first, last, [](const Tensor& a, const Tensor& b) { return a.dim() < b.dim(); });

  // These run on the host, so they cannot read a GPU's memory.
  // CHECK-DAG: host_adjacent_difference: violated wrong-memory-space
  // CHECK-DAG: host_binary_search: violated wrong-memory-space
  // CHECK-DAG: host_equal: violated wrong-memory-space
  // CHECK-DAG: host_exclusive_scan: violated wrong-memory-space
  // CHECK-DAG: host_inner_product: violated wrong-memory-space
  // CHECK-DAG: host_iota: violated wrong-memory-space
  // CHECK-DAG: host_make_heap: violated wrong-memory-space
  // CHECK-DAG: host_memcmp: violated wrong-memory-space
  // CHECK-DAG: host_mismatch: violated wrong-memory-space
  // CHECK-DAG: host_partial_sum: violated wrong-memory-space
  // CHECK-DAG: host_reduce: violated wrong-memory-space
  // CHECK-DAG: host_remove: violated wrong-memory-space
  // CHECK-DAG: host_replace: violated wrong-memory-space
  // CHECK-DAG: host_swap_ranges: violated wrong-memory-space
  // CHECK-DAG: host_transform_reduce: violated wrong-memory-space
  // CHECK-DAG: host_unique: violated wrong-memory-space
#define ON_HOST(name, ...)                           \
  m.def("host_" #name, [](Tensor x) {                \
    TORCH_CHECK(x.is_cuda());                        \
    int *p = x.data_ptr<int>(), *q = p + 4;          \
    (void)std::name(__VA_ARGS__);                    \
  })
  ON_HOST(adjacent_difference, p, q, q);
  ON_HOST(binary_search, p, q, 1);
  ON_HOST(equal, p, q, q);
  ON_HOST(exclusive_scan, p, q, q, 0);
  ON_HOST(inner_product, p, q, q, 0);
  ON_HOST(iota, p, q, 0);
  ON_HOST(make_heap, p, q);
  ON_HOST(memcmp, p, q, 4);
  ON_HOST(mismatch, p, q, q);
  ON_HOST(partial_sum, p, q, q);
  ON_HOST(reduce, p, q);
  ON_HOST(remove, p, q, 0);
  ON_HOST(replace, p, q, 0, 1);
  ON_HOST(swap_ranges, p, q, q);
  ON_HOST(transform_reduce, p, q, q, 0);
  ON_HOST(unique, p, q);
}
