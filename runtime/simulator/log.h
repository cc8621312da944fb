// Tells `samedev simulate` and `samedev.testing` what happens. protocol.h has
// the records.

#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "status.h"

namespace samedev::simulator {

void log_launch(std::string_view stream, std::string_view name);
void log_fault(std::string_view message, std::string_view detail);
void log_doubt(std::string_view message, std::string_view detail);

/// Logs that the function is not simulated, and returns CUDA's error for that.
Status refuse(std::string_view function);

/// A recording gets the log's records, and those that order streams:
///
///   copy     STREAM  NAME   a copy that the user's code started
///   follow   LATER  EARLIER each a stream, an event or `host`
///   drain    DEVICE         the host waits for all of a GPU's streams
void start_recording();
std::string stop_recording();
void record(std::initializer_list<std::string_view> fields);

} // namespace samedev::simulator
