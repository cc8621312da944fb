// Finds the line of Python that led to a call.

#pragma once

#include <string>

namespace samedev::simulator {

/// `file:line` of the thread's innermost frame outside PyTorch, Triton and
/// samedev. Empty if the thread runs no Python.
std::string python_line();

} // namespace samedev::simulator
