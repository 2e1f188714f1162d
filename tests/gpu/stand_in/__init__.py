"""Stand-ins for NVIDIA's libcuda and libnvoptix, which run the shipped PTX on the CPU.

They show that our host code makes coherent calls through the real cuda-bindings and OptiX headers,
that it orders streams, and that the PTX computes the right images within its allocations. They are
our reading of NVIDIA's documents, so they cannot show that a real driver accepts those calls, and
they say nothing of speed.
"""

import ctypes
import functools
import json
import os
import platform
import subprocess
from pathlib import Path

from hyperray.core.files import shipped_path
from tests.gpu.stand_in.ptx import translate
from tests.programs import program

_HERE = Path(__file__).parent


@functools.cache
def loaded():
    """The stand-in for libcuda, or None if the driver is a real one."""
    library = ctypes.CDLL("libcuda.so.1")
    return library if hasattr(library, "stand_in_host_copies") else None


def traffic():
    """How many copies to or from the host, and waits, there have been. A real driver keeps none."""
    library = loaded()
    return library and (library.stand_in_host_copies(), library.stand_in_host_waits())


def build_cuda(folder):
    _compile(
        folder,
        "libcuda.so.1",
        "compute.ptx",
        _HERE / "cuda.cpp",
        *(_translated(folder, f"{kind}_compute.ptx") for kind in ("lighting", "scan")),
        *(_translated(folder, f"dynamics_{model}.ptx") for model in ("plain", "quad", "multi")),
        _translated(folder, "resident.ptx"),
    )


def build_optix(folder, include):
    sources = _HERE / "optix.cpp", folder / "libcuda.so.1", f"-isystem{include}"
    # Their hit and miss programs have the names and the source of those in pipeline.ptx.
    more = (_translated(folder, f"{k}_pipeline.ptx", "__raygen__") for k in ("lighting", "scan"))
    _compile(folder, "libnvoptix.so.1", "pipeline.ptx", *more, *sources)


def build_vulkan(folder):
    """The manifests of two GPUs that lavapipe plays, or none without lavapipe."""
    named = os.environ.get("VK_DRIVER_FILES")
    paths = map(Path, named.split(":")) if named else Path("/usr/share/vulkan/icd.d").glob("*")
    names = "lvp_icd.json", f"lvp_icd.{platform.machine()}.json"
    real = next((path for path in paths if path.name in names), None)
    manifests = [folder / f"gpu{number}.json" for number in range(2 if real else 0)]
    for number, manifest in enumerate(manifests):
        about, library = json.loads(real.read_text())["ICD"], manifest.with_suffix(".so")
        path = about["library_path"]
        path = real.parent / path if "/" in path else path
        defines = f"-DNUMBER={number}", f'-DREAL_DRIVER="{path}"'
        _link(library, *defines, _HERE / "vulkan.cpp")
        about["library_path"] = str(library)
        manifest.write_text(json.dumps({"file_format_version": "1.0.1", "ICD": about}))
    return manifests


def _translated(folder, ptx, only=""):
    kernels = folder / f"{ptx}.cpp"
    kernels.write_text(translate(shipped_path(f"shaders/generated/{ptx}").read_text(), only))
    return kernels


def _compile(folder, library, ptx, *arguments):
    _link(folder / library, _translated(folder, ptx), *arguments)


def _link(library, *arguments):
    flags = "-std=c++17 -Og -shared -fPIC -ffp-contract=off -fno-strict-aliasing -Wl,-Bsymbolic"
    command = [program("c++"), *flags.split(), f"-I{_HERE}", f"-Wl,-soname,{library.name}"]
    subprocess.run([*command, *arguments, "-ldl", "-o", library], check=True)
