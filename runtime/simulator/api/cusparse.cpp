// cuSPARSE's product of a CSR matrix and a dense one. The descriptors are the
// real library's, since they need no GPU.

#include <dlfcn.h>

#include "../libraries.h"
#include "../log.h"

namespace samedev::simulator {
namespace {

template <class... Arguments>
bool ask_cusparse(const char* name, Arguments... arguments) {
  void* library = dlopen("libcusparse.so.12", RTLD_LAZY | RTLD_NOLOAD);
  void* function = library != nullptr ? dlsym(library, name) : nullptr;
  return function != nullptr &&
      reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
}

bool add_csr(Work& work, const void* matrix, size_t position) {
  uintptr_t buffers[3] = {};
  int64_t other = 0;
  const bool known = ask_cusparse(
      "cusparseConstCsrGet",
      matrix,
      &other,
      &other,
      &other,
      &buffers[0],
      &buffers[1],
      &buffers[2],
      &other,
      &other,
      &other,
      &other);
  for (const uintptr_t buffer : buffers) {
    work.operands.push_back({buffer, position});
  }
  return known;
}

bool add_dense(Work& work, const void* matrix, size_t position) {
  uintptr_t values = 0;
  const bool known =
      ask_cusparse("cusparseConstDnMatGetValues", matrix, &values);
  work.operands.push_back({values, position});
  return known;
}

} // namespace

extern "C" {

int cusparseCreate(void** handle) {
  return create_library_handle(handle);
}

int cusparseDestroy(void* handle) {
  return destroy_library_handle(handle);
}

int cusparseSetStream(void* handle, Handle stream) {
  return set_state(handle, &LibraryState::stream, stream);
}

int cusparseSetPointerMode(void* handle, int mode) {
  return set_state(handle, &LibraryState::pointer_mode, mode);
}

int cusparseSpMM_bufferSize(
    void* handle,
    int /*sparse_operation*/,
    int /*dense_operation*/,
    uintptr_t /*alpha*/,
    const void* /*sparse*/,
    const void* /*dense*/,
    uintptr_t /*beta*/,
    const void* /*out*/,
    int /*type*/,
    int /*algorithm*/,
    size_t* size) {
  // Were it 0, the scratch space would be null, and on no GPU.
  *size = 256;
  return library_state(handle) != nullptr ? library_success
                                          : library_not_initialized;
}

int cusparseSpMM(
    void* handle,
    int /*sparse_operation*/,
    int /*dense_operation*/,
    uintptr_t alpha,
    const void* sparse,
    const void* dense,
    uintptr_t beta,
    const void* out,
    int /*type*/,
    int /*algorithm*/,
    uintptr_t scratch) {
  const LibraryState* state = library_state(handle);
  if (state == nullptr) {
    return library_not_initialized;
  }
  Work work = library_work(__func__, *state, __builtin_return_address(0));
  if (!add_csr(work, sparse, 5) || !add_dense(work, dense, 6) ||
      !add_dense(work, out, 8)) {
    log_doubt("'cusparseSpMM' is simulated only for a CSR matrix", "");
    return library_not_initialized;
  }
  work.operands.push_back({scratch, 11});
  if (state->pointer_mode != 0) {
    work.operands.push_back({alpha, 4});
    work.operands.push_back({beta, 7});
  }
  return judge(work) == Status::Success ? library_success
                                        : library_not_initialized;
}

} // extern "C"

} // namespace samedev::simulator
