// Operators, casts, records and pointers. A pointer is a place, so `&` and `*` leave no node.

// RUN: %samedev check %s %standins --dump-facts | sed 1d | diff -u %S/values.facts -

struct Params {
  float* data;
  unsigned size;
};

static Params kept;

bool fits(Params* params, unsigned size) { return !(params->size < size << 1); }

float* second(const Params& params) { return &params.data[1]; }

void keep(long address) { kept = {reinterpret_cast<float*>(address), 0}; }
