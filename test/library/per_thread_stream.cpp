// Stands for a file that is compiled with `nvcc --default-stream per-thread`.

#define CUDA_API_PER_THREAD_DEFAULT_STREAM

#include "per_thread_stream.h"

samedev::Stream samedev::test::null_stream_of_a_per_thread_file() {
  return cuda_stream(nullptr);
}
