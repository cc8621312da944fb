// Prints the current GPU, or why there is none.

#include <samedev/device_guard.h>

#include <cstdio>
#include <exception>

int main() try {
  std::printf(
      "the current GPU is %s\n", samedev::current_device().str().c_str());
} catch (const std::exception& error) {
  std::puts(error.what());
}
