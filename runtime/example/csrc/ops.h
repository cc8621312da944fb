// The example's ops, on float CUDA tensors of one shape.

#pragma once

#include <ATen/core/Tensor.h>

#include <optional>

// input * weight + bias, where the bias is optional.
at::Tensor affine(
    const at::Tensor& input,
    const at::Tensor& weight,
    const std::optional<at::Tensor>& bias);

// start + mix * (end - start). Its device check is faulty on purpose.
at::Tensor
blend(const at::Tensor& start, const at::Tensor& end, const at::Tensor& mix);
