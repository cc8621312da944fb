// Reaches a file in which the null stream is the per-thread one.

#pragma once

#include <samedev/stream.h>

namespace samedev::test {

Stream null_stream_of_a_per_thread_file();

} // namespace samedev::test
