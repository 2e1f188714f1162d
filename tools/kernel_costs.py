"""What the CUDA kernels and their launches cost, as far as can be told without a GPU.

    source .ci/gpu-setup
    pip install nvidia-cuda-nvdisasm
    python tools/kernel_costs.py

NVIDIA's assembler gives registers, spills and instructions. The stand-in driver of tests/gpu, which
takes a minute to compile, counts what a repeated render asks of the host. Linux only.
"""

import argparse
import ctypes
import os
import re
import subprocess
import sys
import tempfile
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from build_shaders import GENERATED, tools_folder

import hyperray as hr

# Of each quarter of a multiprocessor.
_REGISTER_FILE, _WARP_THREADS, _REGISTER_STEP = 16384, 32, 8
_MOST_WARPS = {"sm_80": 16, "sm_86": 12, "sm_89": 12, "sm_90": 16}
_SLOW_CONVERSION = "I2F"
_MODULES = ("compute.ptx", "lighting_compute.ptx")


def output_of(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return done.stdout + done.stderr


def basic_blocks(listing: str, kernel: str) -> list[list[str]]:
    """The opcodes of each run of instructions between labels and branches."""
    code = listing.partition(f"\n.text.{kernel}:")[2].partition("\n.text.")[0]
    blocks = re.split(r"(?m)^\S+:$|(?<=BRA).*$", code)
    return [re.findall(r"\*/\s+(?:@\S+ )?([\w.]+)", block) for block in blocks]


def print_kernels(ptx: Path, ptxas: Path, architecture: str, folder: Path) -> None:
    report = output_of(ptxas, "-v", "--gpu-name", architecture, "-o", folder / "cubin", ptx)
    nvdisasm = distribution("nvidia-cuda-nvdisasm").locate_file("nvidia/cu13/bin/nvdisasm")
    listing = output_of(str(nvdisasm), "-c", folder / "cubin")
    for kernel in re.findall(r"\.entry (\w+)", ptx.read_text()):
        own = report.partition(f"entry function '{kernel}'")[2]
        stored, loaded, registers = (
            int(re.findall(rf"(\d+) {what}", own)[0])
            for what in ("bytes spill stores", "bytes spill loads", "registers")
        )
        warps = _REGISTER_FILE // (_WARP_THREADS * -(-registers // _REGISTER_STEP) * _REGISTER_STEP)
        occupancy = min(warps / _MOST_WARPS[architecture], 1)
        blocks = basic_blocks(listing, kernel)
        # It takes a node from the stack and tests eight boxes, so no block unpacks more bytes.
        node_test = max(blocks, key=lambda block: sum("PRMT" in opcode for opcode in block))
        conversions = sum(opcode.startswith(_SLOW_CONVERSION) for opcode in node_test)
        print(
            f"| `{kernel}` | {registers} | {occupancy:.0%} | {stored} | {loaded} "
            f"| {sum(map(len, blocks)):,} | {len(node_test)} | {conversions} |"
        )


def print_host_work(folder: Path) -> None:
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from tests.gpu import stand_in

    stand_in.build_cuda(folder)
    driver = ctypes.CDLL(str(folder / "libcuda.so.1"), os.RTLD_GLOBAL)
    counters = driver.stand_in_host_waits, driver.stand_in_host_copies, driver.stand_in_allocations
    camera, poses = hr.Camera(8, 8), hr.look_at([[-5, 0, 2], [5, 0, 2]], [0, 0, 0])
    print("| A render of `rgb` and `depth` into | Host waits | Host copies | Allocations |")
    print("|---" * 4 + "|")
    with hr.Renderer(hr.load_scene("builtin:20_objects"), "cuda") as renderer:
        on_device = renderer.render(camera, poses, outputs=("rgb", "depth"))
        on_host = {name: np.array(frame) for name, frame in on_device.items()}
        ways = {"new frames": None, "device frames": on_device, "NumPy arrays": on_host}
        for name, out in ways.items():
            for _ in range(3):  # the first ones fill the pools
                before = np.array([count() for count in counters])
                renderer.render(camera, poses, outputs=("rgb", "depth"), out=out)
            waits, copies, allocations = [count() for count in counters] - before
            print(f"| {name} | {waits} | {copies} | {allocations} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ptx", type=Path, nargs="+", default=[GENERATED / it for it in _MODULES])
    parser.add_argument("--ptxas", type=Path, help="default: the pinned one")
    parser.add_argument("--architecture", choices=_MOST_WARPS, default="sm_90")
    parser.add_argument("--kernels-only", action="store_true", help="leave out the host's work")
    options = parser.parse_args()
    ptxas = options.ptxas or tools_folder() / "nvidia/cuda_nvcc/bin/ptxas"
    print(
        "| Kernel | Registers | Occupancy | Spill stores, bytes | Spill loads, bytes "
        "| Instructions | In the node test | Its conversions |"
    )
    print("|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        for ptx in options.ptx:
            print_kernels(ptx, ptxas, options.architecture, Path(scratch))
        if not options.kernels_only:
            print()
            print_host_work(Path(scratch))


if __name__ == "__main__":
    main()
