// Gives kernels another GPU's memory, behind parameters of many sizes.

struct Small {
  short values[3];
};

struct Large {
  char bytes[20000];
  float* last;
};

__global__ void none() {}

extern "C" __global__ void plain(char, Small, double, int, float* memory) {
  *memory = 0;
}

static __global__ void large(int, Large all) {
  *all.last = 0;
}

int main() {
  float* memory = nullptr;
  cudaMalloc(&memory, 4);
  cudaSetDevice(1);
  none<<<1, 1>>>();
  plain<<<1, 1>>>(0, {}, 0, 0, memory);
  large<<<1, 1>>>(0, {{}, memory});
}
