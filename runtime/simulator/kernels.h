// The modules and kernels that the program has loaded, and their launches.

#pragma once

#include "handles.h"
#include "status.h"

namespace samedev::simulator {

struct Module;

/// What nvcc registers. It serves every GPU.
Module* register_module(const void* image);

/// What the driver loads, for the current GPU only.
Module* load_module(const void* image, const void* caller);

/// `function` is what the program will launch: for nvcc, the host's stub.
void register_kernel(Module* module, const void* function, const char* symbol);

/// Returns what the program will launch.
const void* load_kernel(Module* module, const char* symbol);

/// The one of its code that the simulated GPU would run. CUB demands to hear
/// one that it was compiled for.
int kernel_architecture(const void* function);

struct Extent {
  unsigned x, y, z;
};

struct Launch {
  const void* function;
  Extent grid;
  Extent block;
  Handle stream;
  /// The address of each parameter.
  void** parameters;
};

Status launch_kernel(const Launch& launch);

} // namespace samedev::simulator
