// Ops that are compiled against the stable ABI alone. Each owns its handles.

#pragma once

#include <torch/csrc/inductor/aoti_torch/c/shim.h>

#include <functional>

namespace samedev::test {

void stable_check(AtenTensorHandle x, AtenTensorHandle scale);
void stable_guard(AtenTensorHandle x, const std::function<void()>& launch);

} // namespace samedev::test
