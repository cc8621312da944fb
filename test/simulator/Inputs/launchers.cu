// Launches with no check and no guard, which Python then wraps in many ways.

struct Operands {
  const float* input;
  const float* bias;
};

__global__ void add_kernel(const float* input, const float* bias) {}

__global__ void packed_kernel(Operands operands) {}

extern "C" {

void add(const float* input, const float* bias, cudaStream_t stream) {
  add_kernel<<<1, 1, 0, stream>>>(input, bias);
}

void packed(const float* input, const float* bias, cudaStream_t stream) {
  packed_kernel<<<1, 1, 0, stream>>>({input, bias});
}

void blocking_copy(float* to, const float* from) {
  cudaMemcpy(to, from, sizeof(float), cudaMemcpyDefault);
}

float first(const float* values) {
  return *values;
}

} // extern "C"
