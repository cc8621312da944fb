// The cuBLAS routines that are simulated. Each is a launch on its handle.

#include <cstdarg>

#include "../libraries.h"

namespace samedev::simulator {
namespace {

/// `shape` has a letter for each parameter after the handle: `b` for a buffer,
/// `s` for a scalar that the pointer mode places, and a dot for any other. All
/// are integers or pointers, which are passed alike.
int blas_call(
    const char* function,
    const void* caller,
    void* handle,
    std::string_view shape,
    va_list parameters) {
  const LibraryState* state = library_state(handle);
  if (state == nullptr) {
    return library_not_initialized;
  }
  Work work = library_work(function, *state, caller);
  size_t position = 1;
  for (const char letter : shape) {
    const Operand operand{va_arg(parameters, uintptr_t), ++position};
    if (letter == 'b' || (letter == 's' && state->pointer_mode != 0)) {
      work.operands.push_back(operand);
    }
  }
  return judge(work) == Status::Success ? library_success
                                        : library_not_initialized;
}

} // namespace

#define SAMEDEV_BLAS_FUNCTION(name, shape)                              \
  int name(void* handle, ...) {                                         \
    va_list parameters;                                                 \
    va_start(parameters, handle);                                       \
    const int status = blas_call(                                       \
        #name, __builtin_return_address(0), handle, shape, parameters); \
    va_end(parameters);                                                 \
    return status;                                                      \
  }

#define SAMEDEV_BLAS(name, shape)            \
  SAMEDEV_BLAS_FUNCTION(cublas##name, shape) \
  SAMEDEV_BLAS_FUNCTION(cublas##name##_64, shape)

#define SAMEDEV_BLAS_FOUR_TYPES(name, shape) \
  SAMEDEV_BLAS(S##name, shape)               \
  SAMEDEV_BLAS(D##name, shape)               \
  SAMEDEV_BLAS(C##name, shape)               \
  SAMEDEV_BLAS(Z##name, shape)

extern "C" {

// NOLINTBEGIN(modernize-avoid-variadic-functions)
SAMEDEV_BLAS_FOUR_TYPES(axpy_v2, ".sb.b")
SAMEDEV_BLAS_FOUR_TYPES(geam, "....sb.sb.b")
SAMEDEV_BLAS_FOUR_TYPES(gemm_v2, ".....sb.b.sb")
SAMEDEV_BLAS_FOUR_TYPES(gemmStridedBatched, ".....sb..b..sb")
SAMEDEV_BLAS_FOUR_TYPES(gemv_v2, "...sb.b.sb")
SAMEDEV_BLAS_FOUR_TYPES(scal_v2, ".sb")
SAMEDEV_BLAS_FOUR_TYPES(trsm_v2, "......sb.b")
SAMEDEV_BLAS(Ddot_v2, ".b.b.s")
SAMEDEV_BLAS(DotEx, ".b..b..s")
SAMEDEV_BLAS(GemmEx, ".....sb..b..sb")
SAMEDEV_BLAS(GemmStridedBatchedEx, ".....sb...b...sb")
SAMEDEV_BLAS(Hgemm, ".....sb.b.sb")
SAMEDEV_BLAS(Sdot_v2, ".b.b.s")
SAMEDEV_BLAS(SgemmEx, ".....sb..b..sb")
// NOLINTEND(modernize-avoid-variadic-functions)

int cublasCreate_v2(void** handle) {
  return create_library_handle(handle);
}

int cublasDestroy_v2(void* handle) {
  return destroy_library_handle(handle);
}

int cublasSetStream_v2(void* handle, Handle stream) {
  return set_state(handle, &LibraryState::stream, stream);
}

int cublasGetStream_v2(void* handle, Handle* stream) {
  return get_state(handle, &LibraryState::stream, stream);
}

int cublasSetPointerMode_v2(void* handle, int mode) {
  return set_state(handle, &LibraryState::pointer_mode, mode);
}

int cublasGetPointerMode_v2(void* handle, int* mode) {
  return get_state(handle, &LibraryState::pointer_mode, mode);
}

int cublasSetMathMode(void* handle, int mode) {
  return set_state(handle, &LibraryState::math_mode, mode);
}

int cublasGetMathMode(void* handle, int* mode) {
  return get_state(handle, &LibraryState::math_mode, mode);
}

int cublasSetWorkspace_v2(void* handle, uintptr_t workspace, size_t /*size*/) {
  return set_state(handle, &LibraryState::workspace, workspace);
}

} // extern "C"

} // namespace samedev::simulator
