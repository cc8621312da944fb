#include "properties.h"

#include <cstring>

namespace samedev::simulator {
namespace {

struct Property {
  int attribute;
  int value;
  /// In cudaDeviceProp, for each release, or 0 for none. A field that is a
  /// size_t takes the value in its low half.
  size_t offsets[2];
};

constexpr int pci_bus = 33;

constexpr Property property_rows[] = {
    {1, max_block_threads, {320, 320}}, // maxThreadsPerBlock
    {2, 1024, {324, 324}},              // maxThreadsDim
    {3, 1024, {328, 328}},
    {4, 64, {332, 332}},
    {5, 2147483647, {336, 336}}, // maxGridSize
    {6, 65535, {340, 340}},
    {7, 65535, {344, 344}},
    {8, 49152, {296, 296}},              // sharedMemPerBlock
    {9, 65536, {352, 352}},              // totalConstMem
    {10, 32, {308, 308}},                // warpSize
    {11, 2147483647, {312, 312}},        // memPitch
    {12, 65536, {304, 304}},             // regsPerBlock
    {13, 1410000, {348, 0}},             // clockRate
    {14, 512, {368, 368}},               // textureAlignment
    {16, 108, {388, 384}},               // multiProcessorCount
    {19, 1, {400, 392}},                 // canMapHostMemory
    {31, 1, {576, 560}},                 // concurrentKernels
    {pci_bus, 0, {584, 568}},            // pciBusID
    {36, 1215000, {608, 0}},             // memoryClockRate
    {37, 5120, {612, 592}},              // memoryBusWidth
    {38, 41943040, {616, 596}},          // l2CacheSize
    {39, 2048, {624, 604}},              // maxThreadsPerMultiProcessor
    {41, 1, {604, 588}},                 // unifiedAddressing
    {75, architecture / 10, {360, 360}}, // major
    {76, architecture % 10, {364, 364}}, // minor
    {81, 167936, {640, 624}},            // sharedMemPerMultiprocessor
    {82, 65536, {648, 632}},             // regsPerMultiprocessor
    {83, 1, {652, 636}},                 // managedMemory
    {95, 1, {688, 668}},                 // cooperativeLaunch
    {97, 166912, {696, 672}},            // sharedMemPerBlockOptin
    {106, 32, {712, 688}},               // maxBlocksPerMultiProcessor
};

} // namespace

int device_attribute(int attribute, int device) {
  for (const Property& row : property_rows) {
    if (row.attribute == attribute) {
      return attribute == pci_bus ? device + 1 : row.value;
    }
  }
  return 0;
}

void fill_properties(std::byte* properties, int device, Release release) {
  constexpr char name[] = "samedev simulated GPU";
  constexpr size_t uuid_offset = 256;
  constexpr size_t memory_offset = 288;
  std::memset(properties, 0, release == Release::Cuda12 ? 1032 : 1008);
  std::memcpy(properties, name, sizeof(name));
  properties[uuid_offset] = static_cast<std::byte>(device + 1);
  std::memcpy(properties + memory_offset, &total_memory, sizeof(total_memory));
  for (const Property& row : property_rows) {
    if (const size_t offset = row.offsets[static_cast<int>(release)]) {
      const int value = device_attribute(row.attribute, device);
      std::memcpy(properties + offset, &value, sizeof(value));
    }
  }
}

} // namespace samedev::simulator
