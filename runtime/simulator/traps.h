// Catches the host as it touches a GPU's memory, and a real library as it
// touches a simulated handle. Both are reported, and the program goes on.

#pragma once

namespace samedev::simulator {

/// Call it often, since the program may set a handler of its own at any time.
void set_traps();

} // namespace samedev::simulator
