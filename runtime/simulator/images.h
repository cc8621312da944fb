// Reads the sizes of a kernel's parameters from its code: a fatbin, a cubin or
// PTX. Only CUDA's driver has a function that tells them.

#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace samedev::simulator {

using ParameterSizes = std::vector<size_t>;

/// The bytes of the image that starts there.
std::string_view whole_image(const void* start);

/// The cubins and PTX in an image. One that cannot be decompressed is empty.
std::vector<std::string> unpack_image(std::string_view image);

/// Of those that a fatbin was compiled for: the newest that is not newer than
/// `wanted`, or else the oldest.
int nearest_architecture(std::string_view image, int wanted);

/// Nothing if the cubin or PTX lacks the kernel, or is not understood.
std::optional<ParameterSizes> parameter_sizes(
    std::string_view code,
    const std::string& kernel);

} // namespace samedev::simulator
