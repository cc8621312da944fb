// The simulated GPUs: how many there are, which is current, and which have a
// context.

#pragma once

#include <string>

namespace samedev::simulator {

int device_count();
bool is_device(int device);

/// Such as `cuda:1`.
std::string device_name(int device);

/// The calling thread's. Asking makes no context.
int current_device();

/// Whether the calling thread has used a GPU.
bool thread_has_context();

/// Makes the GPU current, with a context, as cudaSetDevice does.
void enter_device(int device);

/// Returns the current GPU, which has a context from now on.
int use_current_device();

bool has_context(int device);
void set_has_context(int device, bool value);

} // namespace samedev::simulator
