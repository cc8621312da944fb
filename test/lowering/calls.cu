// Launches, closures and virtual calls. A kernel has no body in the facts.

// RUN: %samedev check %s %standins --dump-facts | sed 1d | diff -u %S/calls.facts -

__global__ void kernel(float* data) { *data = 0; }

struct Step {
  virtual void run() = 0;
};

void launch(float* data, cudaStream_t stream, Step& step) {
  auto go = [&] { kernel<<<1, 1, 0, stream>>>(data); };
  go();
  step.run();
}
