"""The extension that the tests lint, and the stand-in PyTorch and CUDA as pip packages."""

import shutil
import zipfile
from pathlib import Path

INPUTS = Path(__file__).resolve().parent / "Inputs"
TORCH = INPUTS.parents[1] / "Inputs" / "torch"
CUDA = INPUTS.parents[1] / "Inputs" / "cuda"

VERIFIED = "1 op: 1 verified"
FORGOTTEN = "'bias' is left out of the same-device check"

# A Python program that fails on simulated GPUs, on its last line.
STRAY_MEMSET = """\
import ctypes
ctypes.CDLL("libnvidia-ml.so.1")
cuda, memory = ctypes.CDLL("libcuda.so.1"), ctypes.c_void_p()
cuda.cudaMalloc(ctypes.byref(memory), ctypes.c_size_t(4))
cuda.cudaSetDevice(1)
cuda.cudaMemset(memory, 0, ctypes.c_size_t(4))"""

# No index has these versions.
TORCH_VERSION = "99.0"
CUDA_VERSION = "13.99"


def forget_bias(extension: Path) -> None:
    """Breaks the op, and touches only a header."""
    header = extension / "check.h"
    header.write_text(header.read_text().replace("SAMEDEV_CHECK(x, bias)", "SAMEDEV_CHECK(x)"))


def add_torch(site: Path) -> None:
    shutil.copytree(TORCH, site / "torch")


def add_cuda(site: Path) -> None:
    shutil.copytree(CUDA, site / "nvidia" / "cu13")


def write_wheel(folder: Path, name: str, version: str, trees: dict[str, Path], extra: str) -> None:
    stem = f"{name.replace('-', '_')}-{version}"
    with zipfile.ZipFile(folder / f"{stem}-py3-none-any.whl", "w") as wheel:
        for place, tree in trees.items():
            for path in tree.rglob("*"):
                wheel.write(path, Path(place) / path.relative_to(tree))
        for file, text in {
            "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{extra}",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "RECORD": "",
        }.items():
            wheel.writestr(f"{stem}.dist-info/{file}", text)


def write_wheels(folder: Path) -> None:
    """They are laid out like the real ones, which are a gigabyte."""
    version = f"{CUDA_VERSION}.0"
    write_wheel(folder, "torch", TORCH_VERSION, {"torch": TORCH}, "")
    write_wheel(folder, "nvidia-cuda-runtime", version, {"nvidia/cu13": CUDA}, "")
    write_wheel(folder, "nvidia-nvjitlink", version, {}, "")
    write_wheel(
        folder,
        "cuda-toolkit",
        version,
        {},
        "Provides-Extra: cudart\nProvides-Extra: cusparse\n"
        f"Requires-Dist: nvidia-cuda-runtime=={version}; extra == 'cudart'\n"
        f"Requires-Dist: nvidia-nvjitlink=={version}; extra == 'cusparse'\n",
    )
