// What `samedev simulate` and the simulator tell each other.
//
// Every process appends to one log. A line is a record, with tabs between its
// fields:
//
//   launch  STREAM  NAME                  work that the user's code started
//   fault   MESSAGE  DETAIL  PLACE  TEST  work that got something wrong
//   doubt   MESSAGE  DETAIL  PLACE  TEST  a call that could not be judged

#pragma once

namespace samedev::simulator {

inline constexpr char devices_variable[] = "SAMEDEV_SIMULATOR_DEVICES";
inline constexpr char log_variable[] = "SAMEDEV_SIMULATOR_LOG";

/// PyTorch supports no more.
inline constexpr int max_devices = 16;

} // namespace samedev::simulator
