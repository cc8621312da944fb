// What samedev throws where there is no c10::Error.

#pragma once

#include <stdexcept>

namespace samedev {

class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

} // namespace samedev
