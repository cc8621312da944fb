// Stands in for a header that PyTorch has removed, and old extensions include.

#pragma once

#include <THC/THCGeneral.h>
