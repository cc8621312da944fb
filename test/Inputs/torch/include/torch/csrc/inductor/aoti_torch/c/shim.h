// The C functions under the stable ABI.
#pragma once
#include <cstdint>

using StableIValue = uint64_t;

#ifdef USE_CUDA
extern "C" int32_t aoti_torch_get_current_cuda_stream(int32_t device_index, void** ret_stream);
#endif
