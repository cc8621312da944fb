// Takes the place of the header that Hugging Face's kernel-builder writes for
// each module. Each macro expands its arguments before PyTorch's own pastes
// them.
#pragma once

#include <Python.h>

#define SAMEDEV_PASTE(...) SAMEDEV_PASTE_TWO(__VA_ARGS__)
#define SAMEDEV_PASTE_TWO(left, right) left##right
#define SAMEDEV_QUOTE(...) #__VA_ARGS__
#define CONCAT(...) SAMEDEV_PASTE(__VA_ARGS__)
#define STRINGIFY(...) SAMEDEV_QUOTE(__VA_ARGS__)

#define TORCH_LIBRARY_EXPAND(...) TORCH_LIBRARY(__VA_ARGS__)
#define TORCH_LIBRARY_IMPL_EXPAND(...) TORCH_LIBRARY_IMPL(__VA_ARGS__)
#define STABLE_TORCH_LIBRARY_EXPAND(...) STABLE_TORCH_LIBRARY(__VA_ARGS__)
#define STABLE_TORCH_LIBRARY_IMPL_EXPAND(...)                                  \
  STABLE_TORCH_LIBRARY_IMPL(__VA_ARGS__)

// The Python module that it defines is empty.
#define REGISTER_EXTENSION(...)
