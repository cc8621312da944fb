// Branches, loops and jumps become a few kinds of node, whose jumps go forward.

// RUN: %samedev check %s %standins --dump-facts | sed 1d | diff -u %S/control.facts -

int clamp(int value) { return value < 0 && value != -1 ? 0 : value; }

int count(int limit) {
  int total = 0;
  for (int i = 0; i < limit; ++i) {
    if (i == 3) continue;
    if (total > 9) break;
    total += i;
  }
  return total;
}

int choose(int key) {
  switch (key) {
    case 1:
    case 2:
      return 5;
    default:
      throw key;
  }
}
