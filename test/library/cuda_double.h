// Controls and inspects the test double of the CUDA runtime. The functions have
// C linkage, so that Python can call them too.

#pragma once

#include <cuda_runtime_api.h>

extern "C" {

/// Forgets everything, and makes GPU 0 the calling thread's.
void double_reset(int device_count);

/// The next call of the runtime function `name` fails with `status`.
void double_fail_next(const char* name, cudaError_t status);

int double_call_count(const char* name);

int double_live_events();

/// Stands for a kernel launch, and returns its number. It is -1 if the stream
/// is not the current GPU's.
int double_launch(cudaStream_t stream);

/// Whether the launch `first` is certain to end before `second` begins.
bool double_precedes(int first, int second);

bool double_host_waited_for(int launch);
}
