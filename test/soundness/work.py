"""Guards, streams, buffers and launches, each beside its near misses."""

from dice import Dice
from syntax import TENSOR, Block, Statement, braced

import checks

STREAM = "cudaStream_t"
POINTER = "const void*"
CURRENT_STREAM = "at::cuda::getCurrentCUDAStream()"


def stream_of(x: str) -> str:
    return f"at::cuda::getCurrentCUDAStream({x}.get_device())"


def scoped_guard(dice: Dice, x: str) -> Block:
    name = dice.fresh("guard")
    right = [
        f"const CUDAGuard {name}({x}.device());",
        f"const OptionalCUDAGuard {name}(at::device_of({x}));",
        f"const auto {name} = guard_for({x});",
        f"const ScopedDevice {name}({x}.get_device());",
        f"TORCH_CHECK(at::cuda::check_device({{{x}}}));",
        f"TORCH_CHECK({x}.get_device() == c10::cuda::current_device());",
    ]
    wrong = [
        f"CUDAGuard{{{x}.device()}};",
        f"guard_for({x});",
        f"const CUDAGuard {name}(0);",
        f"const CUDAGuard {name}(at::Device(at::kCUDA, -1));",
        f"const CUDAGuard {name}(at::Device({x}.device().type()));",
        f"const OptionalCUDAGuard {name};",
    ]
    return [Statement(dice.decide(right, wrong), {name: "guard"})]


def lenient_guard(dice: Dice, x: str) -> Block:
    """One that accepts a CPU tensor, and so needs a check beside it."""
    name = dice.fresh("guard")
    forms = [
        f"const CUDAGuard {name}({x}.get_device());",
        f"const CUDAGuard {name}(at::Device(at::kCUDA, {x}.get_device()));",
        f"const at::cuda::CUDAStreamGuard {name}({stream_of(x)});",
        f"const c10::DeviceGuard {name}({x}.device());",
        f"const c10::OptionalDeviceGuard {name}(at::device_of({x}));",
    ]
    block = [checks.on_gpu(dice, x), Statement(dice.choice(forms), {name: "guard"})]
    dice.shuffle(block)
    return block


def deferred_guard(dice: Dice, x: str) -> Block:
    name = dice.fresh("guard")
    differs = f"{x}.get_device() != c10::cuda::current_device()"
    right = [
        f"{name}.set_device({x}.device());",
        f"CHECK_CUDA({x});\n{name}.set_index({x}.get_device());",
        f"if ({differs}) {name}.set_device({x}.device());",
        f"{name}.set_index(0);\n{name}.set_device({x}.device());",
    ]
    wrong = [
        f"{name}.set_index({x}.get_device());",
        f"if ({x}.is_cuda()) {name}.set_device({x}.device());",
        f"if ({x}.get_device() != 0) {name}.set_device({x}.device());",
        f"{name}.set_device({x}.device());\n{name}.reset();",
    ]
    declaration = Statement(f"OptionalCUDAGuard {name};", {name: "OptionalCUDAGuard"})
    return [declaration, Statement(dice.decide(right, wrong))]


def set_and_restore(dice: Dice, x: str) -> tuple[Block, Block]:
    name = dice.fresh("previous")
    saves = [
        f"int {name} = 0;\ncudaGetDevice(&{name});",
        f"int {name} = at::cuda::current_device();",
    ]
    # The last two are right only beside a stream that is asked for by its device.
    sets = [
        f"c10::cuda::set_device({x}.get_device());",
        f"C10_CUDA_CHECK(cudaSetDevice({x}.get_device()));",
        f"CHECK_CUDA({x});\ncudaSetDevice({x}.device().index());",
    ]
    restores = [
        f"cudaSetDevice({name});",
        f"c10::cuda::set_device({name});",
        f"if ({name} != c10::cuda::current_device()) cudaSetDevice({name});",
    ]
    wrong_restores = ["cudaSetDevice(0);", f"if ({name} != 0) cudaSetDevice({name});"]
    before = [
        Statement(dice.choice(saves), {name: "int"}),
        Statement(dice.decide(sets, [f"cudaSetDevice({x}.get_device());", "cudaSetDevice(0);"])),
    ]
    return before, [Statement(dice.decide(restores, wrong_restores))]


def guard(dice: Dice, x: str) -> tuple[Block, Block]:
    """What goes before the work, and what goes after it."""
    if dice.chance(0.15):
        return set_and_restore(dice, x)
    return dice.choice([scoped_guard, scoped_guard, lenient_guard, deferred_guard])(dice, x), []


def stream(dice: Dice, x: str, *, guarded: bool) -> Statement:
    name = dice.fresh("stream")
    own = stream_of(x)
    ambient = [CURRENT_STREAM, f"{CURRENT_STREAM}.stream()", "current_stream()"]
    wrong = [
        "0",
        "nullptr",
        "at::cuda::getDefaultCUDAStream()",
        "at::cuda::getCurrentCUDAStream(0)",
    ]
    value = dice.decide([own, *ambient], wrong) if guarded else dice.decide([own], ambient)
    storage = dice.decide([""], ["static "])
    return Statement(f"{storage}{STREAM} {name} = {value};", {name: STREAM})


def derive(dice: Dice, x: str, other: str, *, guarded: bool) -> Statement:
    """A tensor on the device of `x`. `other` may be anywhere."""
    name = dice.fresh("t")
    right = [
        x,
        f"{x}.contiguous()",
        f"{x}.view({{4}}).relu()",
        f"{x}.view_as({other})",
        f"{x}.to(at::kFloat)",
        f"{x}.new_empty({{4}})",
        f"{other}.to({x}.device())",
        f"{other}.cpu().to({x}.options())",
        f"at::empty_like({x})",
        f"at::empty_like({other}, {x}.options())",
        f"at::empty({{4}}, {x}.options().dtype(at::kFloat))",
        f"torch::empty({{4}}, {other}.options().device({x}.device()))",
        f"at::empty({{4}}, at::TensorOptions().device(at::kCUDA, {x}.get_device()))",
        f"scratch_for({x})",
    ]
    ambient = [
        "at::empty({4}, at::kCUDA)",
        f"at::empty({{4}}, {x}.options().device(at::kCUDA))",
        f"at::empty({{4}}, {x}.device().type())",
        "at::empty({4}, at::Device(at::kCUDA, c10::cuda::current_device()))",
        f"{x}.cpu().cuda()",
    ]
    wrong = [
        "at::empty({4})",
        "at::empty({4}, at::kFloat)",
        "at::empty({4}, at::Device(at::kCUDA, 0))",
        f"at::empty_like({x}, at::kCPU)",
        f"{x}.cpu()",
        f"{x}.to(at::Device(at::kCUDA, 1))",
        f"{x}.to({other}.device())",
        f"{other}.view_as({x})",
        f"scratch_for({other})",
    ]
    right.append("at::empty({4}, at::TensorOptions().pinned_memory(true))")
    (right if guarded else wrong).extend(ambient)
    return Statement(f"Tensor {name} = {dice.decide(right, wrong)};", {name: TENSOR})


def cache(dice: Dice, x: str) -> Statement:
    """A buffer that outlives the call."""
    name = dice.fresh("t")
    kept = f"kept_{name}"

    def filled(declaration: str, slot: str, also: str = "") -> str:
        return (
            f"static {declaration};\n"
            f"if (!{slot}.defined(){also}) {slot} = scratch_for({x});\n"
            f"Tensor {name} = {slot};"
        )

    right = [
        filled(f"std::map<int, Tensor> {kept}", f"{kept}[{x}.get_device()]"),
        filled(f"Tensor {kept}[8]", f"{kept}[{x}.get_device() + 1]"),
        filled(f"Tensor {kept}", kept, f" || {kept}.device() != {x}.device()"),
    ]
    wrong = [
        f"static Tensor {name} = scratch_for({x});",
        filled(f"Tensor {kept}", kept),
        filled(f"std::map<int, Tensor> {kept}", f"{kept}[{x}.is_cuda()]"),
    ]
    return Statement(dice.decide(right, wrong), {name: TENSOR})


def host_read(dice: Dice, x: str) -> Statement:
    """Settles where the tensor is first: the rule is about memory known to be on a GPU."""
    right = [
        f"*{x}.cpu().data_ptr<float>()",
        f"{x}.to(at::kCPU).data_ptr<float>()[1]",
        f"{x}.item<float>()",
    ]
    wrong = [f"*{x}.data_ptr<float>()", f"{x}.contiguous().data_ptr<float>()[1]"]
    return Statement(f"CHECK_CUDA({x});\nTORCH_CHECK({dice.decide(right, wrong)} >= 0);")


def cpu_path(dice: Dice, x: str) -> Statement:
    test = dice.decide([f"{x}.is_cpu()", f"{x}.get_device() < 0"], [f"{x}.is_cuda()"])
    return Statement(f"if ({test}) {{ TORCH_CHECK(*{x}.data_ptr<float>() >= 0); return; }}")


def data(dice: Dice, x: str) -> str:
    if x == "bias":
        forms = ["bias ? bias->data_ptr() : nullptr", "data_or_null(bias.value_or(Tensor()))"]
    else:
        forms = [f"{x}.data_ptr()", f"{x}.data_ptr<float>()", f"{x}.const_data_ptr()"]
        forms.append(f"static_cast<const float*>({x}.data_ptr()) + 1")
    return dice.choice(forms)


def pointer(dice: Dice, x: str) -> Statement:
    name = dice.fresh("p")
    return Statement(f"{POINTER} {name} = {data(dice, x)};", {name: POINTER})


def raw_buffer(dice: Dice) -> Statement:
    name = dice.fresh("p")
    allocators = ["cudaMalloc", "cudaMalloc", "cudaMallocHost", "cudaMallocManaged"]
    right = [f"void* {name} = nullptr;\n{each}(&{name}, 16);" for each in allocators]
    wrong = [
        f"float array_{name}[4] = {{}};\nvoid* {name} = array_{name};",
        f"std::vector<float> vector_{name}(4);\nvoid* {name} = vector_{name}.data();",
        f"static void* {name} = nullptr;\nif (!{name}) cudaMalloc(&{name}, 16);",
    ]
    return Statement(dice.decide(right, wrong), {name: "void*"})


def launch(dice: Dice, pointers: list[str], queue: str) -> Block:
    arguments = ", ".join([*pointers, "nullptr", "nullptr"][:3])
    if dice.chance(0.6):
        right = [f"LAUNCH(kernel, {queue})({arguments});", f"launch({arguments}, {queue});"]
        wrong = [f"LAUNCH(kernel)({arguments});", f"launch({arguments});"]
        return [Statement(dice.decide(right, wrong))]

    name = dice.fresh("params")
    fills = [
        f"Params {name}{{{arguments}}};",
        f"Params {name} = make_params({arguments});",
        f"Params {name};\nfill({name}, {arguments});",
    ]
    by_array = f"{{ void* args[] = {{&{name}}}; cudaLaunchKernel(params_kernel, 1, 1, args"
    right = [
        f"LAUNCH(params_kernel, {queue})({name});",
        f"launch({name}, {queue});",
        f"{by_array}, 0, {queue}); }}",
    ]
    wrong = [f"{by_array}); }}", f"launch({name}, nullptr);"]
    return [Statement(dice.choice(fills), {name: "Params"}), Statement(dice.decide(right, wrong))]


def launch_list(dice: Dice, x: str, queue: str) -> Statement:
    own = data(dice, x)
    if dice.chance(0.3):
        fills = [
            "for (size_t i = 0; i < list.size(); ++i) table.entries[i + 1] = list[i].data_ptr();",
            "size_t n = 1;\nfor (const Tensor& t : list) table.entries[n++] = t.data_ptr();",
        ]
        lines = [
            f"Table table;\ntable.entries[0] = {own};",
            dice.choice(fills),
            f"LAUNCH(table_kernel, {queue})(table);",
        ]
        return Statement(braced([Statement(line) for line in lines]))
    forms = [
        f"for (const Tensor& t : list) launch({own}, t.data_ptr(), nullptr, {queue});",
        f"for (const Tensor& t : list) launch(t.data_ptr(), nullptr, nullptr, {queue});",
        "for (size_t i = 1; i < list.size(); ++i)\n"
        f"  launch({own}, list[i - 1].data_ptr(), list[i].data_ptr(), {queue});",
        f"if (!list.empty()) launch({own}, list.back().data_ptr(), nullptr, {queue});",
    ]
    return Statement(dice.choice(forms))


def library_call(dice: Dice, x: str, y: str, queue: str) -> Block:
    if dice.chance(0.5):
        memset = f"cudaMemsetAsync({x}.data_ptr(), 0, 4"
        return [Statement(dice.decide([f"{memset}, {queue});"], [f"{memset});"]))]
    name = dice.fresh("handle")
    storage = dice.decide([""], ["static "])
    vectors = f"{x}.data_ptr<float>(), 1, {y}.data_ptr<float>(), 1"
    return [
        Statement(
            f"{storage}cublasHandle_t {name} = at::cuda::getCurrentCUDABlasHandle();",
            {name: "cublasHandle_t"},
        ),
        Statement(f"{{ const float alpha = 1; cublasSaxpy({name}, 4, &alpha, {vectors}); }}"),
    ]
