// Maps and variants of tensors, and tensors that were moved from.
// RUN: %lint %s | %check_verdicts %s

#include "../Inputs/launch.h"
#include <map>
#include <unordered_map>
#include <variant>

using Weights = std::map<std::string, Tensor>;

// CHECK-DAG: checks_every_entry: verified work
static void checks_every_entry(Tensor x, Weights weights) {
  for (const auto& [name, weight] : weights) require_same(x, weight);
  run(x, weights.at("bias"));
  if (const auto found = weights.find("scale"); found != weights.end()) run(x, found->second);
}

// CHECK-DAG: checks_one_entry: violated incomplete-check(weights)
static void checks_one_entry(Tensor x, Tensor y, std::unordered_map<int, Tensor> weights) {
  require_same(x, y);
  require_same(x, weights.at(0));
  run(x, y, weights.at(1));
}

// CHECK-DAG: checks_the_entry_it_uses: verified work
static void checks_the_entry_it_uses(Tensor x, Weights weights) {
  require_same(x, weights["bias"]);
  run(x, weights["bias"]);
}

// CHECK-DAG: skips_an_entry: violated missing-check
static void skips_an_entry(Tensor x, Weights weights) {
  for (const auto& [name, weight] : weights)
    if (name != "bias") require_same(x, weight);
  run(x, weights.at("bias"));
}

// CHECK-DAG: adds_an_entry_after_the_check: violated incomplete-check(y)
static void adds_an_entry_after_the_check(Tensor x, Tensor y, Weights weights) {
  for (const auto& entry : weights) require_same(x, entry.second);
  weights["new"] = y;
  for (const auto& entry : weights) run(x, entry.second);
}

using Scale = std::variant<double, Tensor>;

// CHECK-DAG: checks_an_alternative: verified work
static void checks_an_alternative(Tensor x, Scale scale) {
  if (const Tensor* given = std::get_if<Tensor>(&scale)) require_same(x, *given);
  if (scale.index() == 1) run(x, std::get<1>(scale));
}

// CHECK-DAG: visits_an_alternative: violated missing-check
static void visits_an_alternative(Tensor x, Scale scale) {
  std::visit([&](const auto& held) {
    if constexpr (std::is_same_v<decltype(held), const Tensor&>) run(x, held);
  }, scale);
}

// CHECK-DAG: checks_what_was_moved_from: violated missing-check
static void checks_what_was_moved_from(Tensor x, std::vector<Tensor> list) {
  std::vector<Tensor> kept;
  kept = std::move(list);
  for (const Tensor& each : list) require_same(x, each);
  run_each(x, kept);
}

// CHECK-DAG: checks_before_the_move: verified work
static void checks_before_the_move(Tensor x, Tensor y) {
  require_same(x, y);
  std::vector<Tensor> kept;
  kept.push_back(std::move(y));
  run_each(x, kept);
}

static std::map<std::string, int> modes = {{"sum", 1}, {"mean", 2}};

PYBIND11_MODULE(arguments_containers, m) {
  int total = 0;
  for (const auto& [name, mode] : modes) total += mode;
  m.def("checks_every_entry", &checks_every_entry);
  m.def("checks_one_entry", &checks_one_entry);
  m.def("checks_the_entry_it_uses", &checks_the_entry_it_uses);
  m.def("skips_an_entry", &skips_an_entry);
  m.def("adds_an_entry_after_the_check", &adds_an_entry_after_the_check);
  m.def("checks_an_alternative", &checks_an_alternative);
  m.def("visits_an_alternative", &visits_an_alternative);
  m.def("checks_what_was_moved_from", &checks_what_was_moved_from);
  m.def("checks_before_the_move", &checks_before_the_move);
}
