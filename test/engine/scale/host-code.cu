// An op with no launch is decided without running what it computes on the host.
// RUN: %lint_all %s | %check_verdicts %s

#include "../Inputs/launch.h"

struct Node {
  Node* children[2];
  float split;
};

struct Tree {
  const float* points = nullptr;
  std::vector<Node*> blocks;
  Node* spare = nullptr;

  Node* build(size_t first, size_t last, std::vector<float> bounds) {
    if (!spare) blocks.push_back(spare = static_cast<Node*>(malloc(4096)));
    Node* node = spare++;
    node->split = bounds[first % 3] = points[first];
    for (int side = 0; side < 2 && last - first > 1; ++side)
      node->children[side] = build(side ? (first + last) / 2 : first, side ? last : (first + last) / 2, bounds);
    return node;
  }
};

static float first_split(const Tensor& points) {
  Tree tree;
  tree.points = points.data_ptr<float>();
  return tree.build(0, points.numel(), {0, 0, 0})->children[0]->split;
}

// CHECK-DAG: on_the_cpu: verified
static float on_the_cpu(Tensor points) {
  TORCH_CHECK(points.is_cpu());
  return first_split(points);
}

// CHECK-DAG: on_a_gpu: violated wrong-memory-space
static float on_a_gpu(Tensor points) {
  TORCH_CHECK(points.is_cuda());
  return first_split(points);
}

// CHECK-DAG: on_either: verified work
static float on_either(Tensor points) {
  if (points.is_cpu()) return first_split(points);
  const CUDAGuard guard(points.device());
  launch(points.data_ptr());
  return 0;
}

struct Pyramid {
  const float* levels[8];
  const float* bias;
  int depth;
};

__global__ void reduce_levels(Pyramid pyramid);

static void count_levels(Pyramid& pyramid, int width) {
  for (pyramid.depth = 0; width > 1; width /= 2) ++pyramid.depth;
}

// A helper that only counts leaves null pointers null.
// CHECK-DAG: null_after_counting: verified work
static void null_after_counting(Tensor x) {
  TORCH_CHECK(x.is_cuda());
  const CUDAGuard guard(x.device());
  Pyramid pyramid = {};
  pyramid.levels[0] = x.data_ptr<float>();
  count_levels(pyramid, x.numel());
  reduce_levels<<<1, 1, 0, current_stream()>>>(pyramid);
}

PYBIND11_MODULE(scale_host_code, m) {
  m.def("null_after_counting", &null_after_counting);
  m.def("on_the_cpu", &on_the_cpu);
  m.def("on_either", &on_either);
  m.def("on_a_gpu", &on_a_gpu);
}
