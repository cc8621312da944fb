// A check covers what a class's trait hands over, and no more.
// RUN: %lint_all --strict %s | %check_verdicts %s

#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <samedev/torch.h>
#include "../Inputs/launch.h"

namespace trait_inputs {
struct Layer { Tensor weight; std::optional<Tensor> bias; int width; };
struct Forgetful { Tensor weight, bias; };
struct Wrapper { Tensor inner, cache; };
struct Located { Tensor inner; };
struct Unseen { Tensor a, b; };
struct Switched { Tensor a, b; bool uses_b; };
struct Network { std::vector<Layer> layers; Tensor head; };
template <class T> struct Pair { T left, right; };
struct LikeAList {
  std::vector<Tensor> items;
  Tensor other;
  auto begin() const { return items.begin(); }
  auto end() const { return items.end(); }
};
struct Window {
  std::vector<Tensor> items;
  size_t count;
  auto begin() const { return items.begin(); }
  auto end() const { return items.begin() + count; }
};
struct Scaled : Tensor { Tensor scale; };
struct Collected { std::vector<Forgetful> pairs; };
} // namespace trait_inputs
using namespace trait_inputs;

template <> struct samedev::TensorTraits<Layer> {
  static auto parts(const Layer& l) { return std::tie(l.weight, l.bias); }
};
template <> struct samedev::TensorTraits<Forgetful> {
  static auto parts(const Forgetful& f) { return std::tie(f.weight); }
};
template <> struct samedev::TensorTraits<Wrapper> {
  static const Tensor& parts(const Wrapper& w) { return w.inner; }
};
template <> struct samedev::TensorTraits<Located> {
  static c10::Device parts(const Located& l) { return l.inner.device(); }
};
template <> struct samedev::TensorTraits<Unseen> {
  static std::vector<Tensor> parts(const Unseen& u);
};
template <> struct samedev::TensorTraits<Switched> {
  static std::vector<Tensor> parts(const Switched& s) {
    if (s.uses_b) return {s.a, s.b};
    return {s.a};
  }
};
template <> struct samedev::TensorTraits<Network> {
  static std::tuple<const std::vector<Layer>&, const Tensor&> parts(const Network& n) {
    return {n.layers, n.head};
  }
};
template <> struct samedev::TensorTraits<Collected> {
  static std::vector<Tensor> parts(const Collected& c) {
    std::vector<Tensor> all;
    for (const Forgetful& pair : c.pairs) all.push_back(pair.weight), all.push_back(pair.bias);
    return all;
  }
};
template <class T> struct samedev::TensorTraits<Pair<T>> {
  static auto parts(const Pair<T>& p) { return std::make_pair(p.left, p.right); }
};

// CHECK-DAG: all_members: verified work
static void all_members(Tensor x, const Layer& layer) {
  SAMEDEV_GUARD(x, layer);
  launch(x.data_ptr(), layer.weight.data_ptr(), layer.bias ? layer.bias->data_ptr() : nullptr);
}

// CHECK-DAG: trait_forgets_a_member: violated incomplete-check(layer)
static void trait_forgets_a_member(Tensor x, const Forgetful& layer) {
  SAMEDEV_GUARD(x, layer);
  launch(x.data_ptr(), layer.weight.data_ptr(), layer.bias.data_ptr());
}

// CHECK-DAG: list_of_classes: verified work
static void list_of_classes(Tensor x, const std::vector<Layer>& layers) {
  SAMEDEV_GUARD(x, layers);
  for (const Layer& layer : layers) launch(x.data_ptr(), layer.weight.data_ptr());
}

// CHECK-DAG: list_of_forgetful: violated incomplete-check(layers)
static void list_of_forgetful(Tensor x, const std::vector<Forgetful>& layers) {
  SAMEDEV_GUARD(x, layers);
  for (const Forgetful& layer : layers) launch(x.data_ptr(), layer.bias.data_ptr());
}

// CHECK-DAG: by_reference: verified work
static void by_reference(Tensor x, const std::optional<Wrapper>& wrapper) {
  SAMEDEV_GUARD(x, wrapper);
  if (wrapper) SAMEDEV_ANY_DEVICE(wrapper->cache);
  launch(x.data_ptr(), wrapper ? wrapper->inner.data_ptr() : nullptr);
}

// CHECK-DAG: by_device: verified work
static void by_device(const Located& located, Tensor x) {
  SAMEDEV_GUARD(located, x);
  launch(x.data_ptr(), located.inner.data_ptr());
}

// CHECK-DAG: bare_device: verified work
static void bare_device(Tensor x, c10::Device device) {
  SAMEDEV_GUARD(device, x);
  Tensor out = at::empty({4}, at::device(device));
  launch(x.data_ptr(), out.data_ptr());
}

// CHECK-DAG: trait_has_no_body: unverified unverified-op
static void trait_has_no_body(Tensor x, const Unseen& unseen) {
  SAMEDEV_GUARD(x, unseen);
  launch(x.data_ptr(), unseen.a.data_ptr(), unseen.b.data_ptr());
}

// CHECK-DAG: same_condition: verified work
static void same_condition(const Switched& s) {
  SAMEDEV_GUARD(s);
  launch(s.a.data_ptr(), s.uses_b ? s.b.data_ptr() : nullptr);
}

// CHECK-DAG: no_condition: violated incomplete-check(s)
static void no_condition(const Switched& s) {
  SAMEDEV_GUARD(s);
  launch(s.a.data_ptr(), s.b.data_ptr());
}

// CHECK-DAG: no_condition_in_list: violated incomplete-check(all)
static void no_condition_in_list(const std::vector<Switched>& all) {
  SAMEDEV_GUARD(all);
  for (const Switched& s : all) launch(s.a.data_ptr(), s.b.data_ptr());
}

// CHECK-DAG: traits_within_traits: verified work
static void traits_within_traits(const Network& network) {
  SAMEDEV_GUARD(network);
  for (const Layer& layer : network.layers) launch(network.head.data_ptr(), layer.weight.data_ptr());
}

// CHECK-DAG: partial_specialisation: verified work
static void partial_specialisation(const Pair<Tensor>& pair) {
  SAMEDEV_GUARD(pair);
  launch(pair.left.data_ptr(), pair.right.data_ptr());
}

// CHECK-DAG: passes_for_a_list: unverified unverified-op
static void passes_for_a_list(const LikeAList& list) {
  SAMEDEV_GUARD(list);
  launch(list.items[0].data_ptr(), list.other.data_ptr());
}

// CHECK-DAG: shows_part_of_a_list: unverified unverified-op
static void shows_part_of_a_list(Tensor x, const Window& window) {
  SAMEDEV_GUARD(x, window);
  for (const Tensor& item : window.items) launch(x.data_ptr(), item.data_ptr());
}

// CHECK-DAG: derived_and_its_member: verified work
static void derived_and_its_member(Tensor x, const Scaled& scaled) {
  SAMEDEV_GUARD(x, scaled, scaled.scale);
  launch(x.data_ptr(), scaled.data_ptr(), scaled.scale.data_ptr());
}

// CHECK-DAG: derived_alone: violated incomplete-check(scaled)
static void derived_alone(Tensor x, const Scaled& scaled) {
  SAMEDEV_GUARD(x, scaled);
  launch(x.data_ptr(), scaled.scale.data_ptr());
}

// CHECK-DAG: collected_in_a_loop: unverified unverified-op
static void collected_in_a_loop(Tensor x, const Collected& collected) {
  SAMEDEV_GUARD(x, collected);
  for (const Forgetful& pair : collected.pairs) launch(x.data_ptr(), pair.bias.data_ptr());
}

PYBIND11_MODULE(checks_runtime_traits, m) {
  m.def("all_members", &all_members);
  m.def("trait_forgets_a_member", &trait_forgets_a_member);
  m.def("list_of_classes", &list_of_classes);
  m.def("list_of_forgetful", &list_of_forgetful);
  m.def("by_reference", &by_reference);
  m.def("by_device", &by_device);
  m.def("bare_device", &bare_device);
  m.def("trait_has_no_body", &trait_has_no_body);
  m.def("same_condition", &same_condition);
  m.def("no_condition", &no_condition);
  m.def("no_condition_in_list", &no_condition_in_list);
  m.def("traits_within_traits", &traits_within_traits);
  m.def("partial_specialisation", &partial_specialisation);
  m.def("passes_for_a_list", &passes_for_a_list);
  m.def("shows_part_of_a_list", &shows_part_of_a_list);
  m.def("derived_and_its_member", &derived_and_its_member);
  m.def("derived_alone", &derived_alone);
  m.def("collected_in_a_loop", &collected_in_a_loop);
}
