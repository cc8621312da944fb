// Forwards to the version macros.
#pragma once
#include <torch/headeronly/version.h>
