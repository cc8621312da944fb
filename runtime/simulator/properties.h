// What each simulated GPU says of itself. They resemble an A100.

#pragma once

#include <cstddef>
#include <cstdint>

namespace samedev::simulator {

inline constexpr int cuda_version = 13000;
inline constexpr int architecture = 80;
inline constexpr int max_block_threads = 1024;
inline constexpr size_t total_memory = size_t{40} << 30U;

/// `attribute` is a cudaDeviceAttr or a CUdevice_attribute. Those without a
/// row are 0, which says that the GPU lacks the feature.
int device_attribute(int attribute, int device);

/// The releases of CUDA lay out cudaDeviceProp differently.
enum class Release : uint8_t { Cuda12, Cuda13 };

void fill_properties(std::byte* properties, int device, Release release);

} // namespace samedev::simulator
