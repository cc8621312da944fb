// The hidden flag prints facts in place of a report.

// RUN: %samedev check %s %standins --dump-facts | FileCheck %s --implicit-check-not=verified

// CHECK: twice
int twice(int Value) { return Value + Value; }
