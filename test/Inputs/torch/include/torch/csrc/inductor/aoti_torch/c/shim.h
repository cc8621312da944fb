// The C functions under the stable ABI.
#pragma once
#include <cstdint>

using StableIValue = uint64_t;
struct AtenTensorOpaque;
using AtenTensorHandle = AtenTensorOpaque*;

extern "C" int32_t aoti_torch_get_device_type(AtenTensorHandle tensor, int32_t* ret_device_type);

#ifdef USE_CUDA
extern "C" int32_t aoti_torch_get_current_cuda_stream(int32_t device_index, void** ret_stream);
#endif
