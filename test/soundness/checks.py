"""Ways to bring tensors onto one device, each beside its near misses."""

from dice import Dice
from syntax import BIAS, CONST_TENSOR, TENSOR, Scope, Statement


def on_gpu(dice: Dice, x: str) -> Statement:
    right = [
        f"TORCH_CHECK({x}.is_cuda());",
        f"TORCH_CHECK(!{x}.is_cpu());",
        f"TORCH_CHECK({x}.device().type() == at::kCUDA);",
        f"TORCH_CHECK({x}.get_device() >= 0);",
        f"CHECK_CUDA({x});",
        f"require_cuda({x});",
        f"if (!{x}.is_cuda()) return;",
    ]
    wrong = [
        f"assert({x}.is_cuda());",
        f"TORCH_CHECK({x}.get_device() >= -1);",
        f'if (!{x}.is_cuda()) {{ TORCH_WARN("slow"); }}',
    ]
    return Statement(dice.decide(right, wrong))


def compare(dice: Dice, x: str, y: str) -> Statement:
    right = [
        f"TORCH_CHECK({x}.device() == {y}.device());",
        f"TORCH_CHECK({y}.get_device() == {x}.get_device());",
        f"TORCH_CHECK({y}.is_cuda() && {x}.device().index() == {y}.device().index());",
        f"TORCH_CHECK({x}.options().device() == {y}.options().device());",
        f"TORCH_CHECK(!({x}.get_device() < {y}.get_device() || "
        f"{x}.get_device() > {y}.get_device()));",
        f"TORCH_INTERNAL_ASSERT(on_same_device({x}, {y}));",
        f"TORCH_CHECK(describe_mismatch({x}, {y}).empty());",
        f"CHECK_SAME({x}, {y});",
        f"require_same({y}, {x});",
        f'at::checkSameGPU("op", {{{x}, "x", 1}}, {{{y}, "y", 2}});',
        f"if (!on_same_device({x}, {y})) return;",
        f'if ({x}.device() != {y}.device()) throw std::invalid_argument("devices");',
        f'if ({x}.get_device() != {y}.get_device()) AT_ERROR("devices");',
        f"try {{ require_same({x}, {y}); }} catch (const c10::Error&) {{ throw; }}",
        f"try {{ require_same({x}, {y}); }} catch (...) {{ return; }}",
    ]
    wrong = [
        f"TORCH_CHECK({x}.is_cuda() && {y}.is_cuda());",
        f"TORCH_CHECK({x}.device().type() == {y}.device().type());",
        f"TORCH_CHECK({y}.device() == {y}.device());",
        f"TORCH_CHECK({x}.device() != {y}.device());",
        f"TORCH_CHECK({x}.get_device() <= {y}.get_device());",
        f"TORCH_CHECK({x}.device() == {y}.device() || {y}.is_cpu());",
        f"require_same_if_cuda({x}, {y});",
        f"require_same({x}, {y}.to({x}.device()));",
        f"assert({x}.device() == {y}.device());",
        f"on_same_device({x}, {y});",
        f'if (!on_same_device({x}, {y})) {{ TORCH_WARN("devices"); }}',
        f"try {{ require_same({x}, {y}); }} catch (const std::exception&) {{}}",
    ]
    return Statement(dice.decide(right, wrong))


def move(dice: Dice, x: str, y: str) -> Statement:
    right = [
        f"{y} = {y}.to({x}.device());",
        f"{y} = {y}.to({x}.options());",
        f"{y} = {y}.to({x});",
        f"{y} = move_to({y}, {x}.device());",
        f"if ({y}.device() != {x}.device()) {y} = {y}.to({x}.device());",
    ]
    wrong = [
        f"{y}.to({x}.device());",
        f"{y} = {y}.to(at::kCUDA);",
        f"{y} = {y}.cuda();",
        f"{y} = {y}.to(at::kFloat);",
        f"{y} = {y}.view_as({x});",
        f"if (!{y}.is_cuda()) {y} = {y}.to({x}.device());",
    ]
    return Statement(dice.decide(right, wrong))


def compare_bias(dice: Dice, x: str) -> Statement:
    if dice.chance(0.4):
        test = dice.choice(["bias", "bias.has_value()"])
        body = [compare(dice, x, BIAS)]
        return Statement(f"if ({test}) @", blocks=[body], binds={BIAS: CONST_TENSOR})
    right = [
        f"TORCH_CHECK(!bias || bias->device() == {x}.device());",
        f"TORCH_CHECK(bias.value_or({x}).device() == {x}.device());",
        f"TORCH_CHECK(at::device_of(bias).value_or({x}.device()) == {x}.device());",
        f"TORCH_CHECK(bias.has_value() && bias->get_device() == {x}.get_device());",
        f"require_same_if_present({x}, bias);",
        f"require_same({x}, bias.value());",
    ]
    wrong = [
        "TORCH_CHECK(!bias || bias->is_cuda());",
        f"TORCH_CHECK(bias || {x}.is_cuda());",
        f"if (bias && bias->is_cuda()) require_same({x}, *bias);",
        f"if (!bias) require_same_if_present({x}, bias);",
    ]
    return Statement(dice.decide(right, wrong))


def compare_list(dice: Dice, x: str) -> Statement:
    each = "for (const Tensor& t : list)"
    indexed = "for (size_t i = 0; i < list.size(); ++i)"
    check = f"CHECK_SAME({x}, list[i]);"
    first = f"if (!list.empty()) require_same({x}, list.front());"
    right = [
        f"{each} {{ CHECK_SAME({x}, t); }}",
        f"{each} {{ if (!on_same_device({x}, t)) return; }}",
        f'{each} {{ if (on_same_device({x}, t)) continue; AT_ERROR("devices"); }}',
        f"{indexed} {{ {check} }}",
        f"for (size_t i = list.size(); i-- > 0;) {{ {check} }}",
        f"for (auto it = list.begin(); it != list.end(); ++it) require_same({x}, *it);",
        f"{{ size_t i = 0; while (i < list.size()) {{ {check} ++i; }} }}",
        f"{{ bool ok = true; {each} ok = ok && on_same_device({x}, t); TORCH_CHECK(ok); }}",
        f"{first}\nrequire_each({x}, list, 1);",
        f"{first}\nfor (size_t i = 1; i < list.size(); ++i) require_same(list[i - 1], list[i]);",
        f"require_each({x}, list);",
        f"TORCH_CHECK(each_on({x}.device(), list));",
    ]
    wrong = [
        f"{each} {{ CHECK_CUDA(t); }}",
        f"{each} {{ CHECK_SAME({x}, t); break; }}",
        f"{each} {{ if (t.is_cpu()) continue; CHECK_SAME({x}, t); }}",
        f"{each} {{ if (!on_same_device({x}, t)) break; }}",
        f"{indexed} {{ if (i == 1) continue; {check} }}",
        f"{indexed} {{ {check} if (i == 1) break; }}",
        f"for (size_t i = 0; i + 1 < list.size(); ++i) {{ {check} }}",
        f"for (size_t i = 0; i < list.size(); i += 2) {{ {check} }}",
        f"{{ bool ok = true; {each} ok = on_same_device({x}, t); TORCH_CHECK(ok); }}",
        f"if (!list.empty()) require_all({x}, list.front(), list.back());",
        f"require_each({x}, list, 1);",
        f"TORCH_CHECK(any_on({x}.device(), list));",
    ]
    return Statement(dice.decide(right, wrong))


def compare_all(dice: Dice, tensors: list[str]) -> Statement:
    def forms(names: list[str]) -> list[str]:
        arguments = ", ".join(f'{{{name}, "x", 1}}' for name in names)
        plain = ", ".join(names)
        return [
            f'at::checkAllSameGPU("op", {{{arguments}}});',
            f"require_all({plain});",
            f"require_each({names[0]}, {{{plain}}});",
            f"for (const Tensor& t : {{{plain}}}) require_same({names[0]}, t);",
        ]

    wrong = [*forms(tensors[:-1]), f"require_any({', '.join(tensors)});"]
    return Statement(dice.decide(forms(tensors), wrong))


def pack(macro: str, parameters: list[str]) -> Statement:
    """Names every tensor argument, since leaving one out is a finding even in a safe op."""
    return Statement(f"{macro}({', '.join(parameters)});")


def unite(dice: Dice, scope: Scope, x: str, y: str) -> Statement:
    """Brings `y`, which is a tensor, the optional or the list, to the device of the tensor `x`."""
    if y == "bias":
        return compare_bias(dice, x)
    if y == "list":
        return compare_list(dice, x)
    if scope[y] == TENSOR and dice.chance(0.3):
        return move(dice, x, y)
    return compare(dice, x, y)
