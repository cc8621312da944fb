// Code that is compiled with a default stream for each thread calls functions
// of other names. Either default stream belongs to the current GPU.

#pragma once

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SAMEDEV_ALSO_AS(function, suffix) \
  [[gnu::alias(#function)]] decltype(function) function##suffix
// NOLINTEND(bugprone-macro-parentheses)
