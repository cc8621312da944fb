// Stands in for NVML, which PyTorch asks for the number of GPUs before it has
// used one. The real library would count those of the machine.

extern "C" {

// The simulator, which is loaded beside this library, defines it.
[[gnu::weak]] int cuDeviceGetCount(int* count);

int nvmlInit() {
  constexpr int driver_not_loaded = 9;
  return cuDeviceGetCount != nullptr ? 0 : driver_not_loaded;
}

int nvmlDeviceGetCount_v2(int* count) {
  return cuDeviceGetCount(count);
}

} // extern "C"
