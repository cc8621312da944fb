// The device of a tensor that may be absent.
#pragma once
#include <ATen/core/IListRef.h>
#include <c10/core/DeviceGuard.h>

namespace at {
std::optional<Device> device_of(const Tensor& t);
std::optional<Device> device_of(const std::optional<Tensor>& t);
std::optional<Device> device_of(ITensorListRef t);
} // namespace at
