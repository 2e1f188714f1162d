"""Compile shaders/*.slang into shaders/generated, or with --check, see that they are current.

`source .ci/gpu-setup` installs the pinned compilers, and names their folder in HYPERRAY_GPU_TOOLS.
"""

import argparse
import collections
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SHADERS = Path(__file__).parents[1] / "shaders"
GENERATED = SHADERS / "generated"

# This slangc has no SPIR-V optimiser; drivers run their own.
_SPIRV = "-target spirv -O0 -fvk-use-entrypoint-name -profile"
_PTX = "-target ptx -DCUDA -capability cuda_sm_5_0"
_PTX_VERSION = b"7.0"
# Each is the most at which one more warp fits. tools/kernel_costs.py shows what they spill.
_REGISTERS = {
    "geometry": 72,
    "unlit": 128,
    "lit": 128,
    "general_geometry": 96,
    "general_unlit": 128,
    "general_lit": 168,
    "baked": 128,
    "general_baked": 168,
    "photo": 168,
}
_RENDERING = {
    "compute.wgsl": "compute.slang -target wgsl -DWEBGPU",
    "compute.spv": f"compute.slang {_SPIRV} spirv_1_5",
    "query.spv": f"compute.slang -DRAY_QUERY {_SPIRV} spirv_1_5 -capability spvRayQueryKHR",
    "pipeline.spv": f"pipeline.slang {_SPIRV} spirv_1_5 -capability spvRayTracingKHR",
    "compute.ptx": f"compute.slang {_PTX}",
    "pipeline.ptx": f"pipeline.slang {_PTX}",
}
TARGETS = {
    **_RENDERING,
    **{f"lighting_{name}": f"{arguments} -DLIGHTING" for name, arguments in _RENDERING.items()},
    **{f"scan_{name}": f"{arguments} -DSCANS" for name, arguments in _RENDERING.items()},
    **{
        f"dynamics_{model}.ptx": f"dynamics.slang {_PTX} -DMODEL={model} -DMODEL_ROTORS={rotors} "
        f"-DMODEL_IS_FULL={int(model != 'plain')}"
        for model, rotors in {"plain": 4, "quad": 4, "multi": 8}.items()
    },
    "resident.ptx": "resident.slang -target ptx -DCUDA -capability cuda_sm_6_0",
}


def tools_folder() -> Path:
    if "HYPERRAY_GPU_TOOLS" not in os.environ:
        sys.exit("the shader compilers are not set up; run `source .ci/gpu-setup` first")
    return Path(os.environ["HYPERRAY_GPU_TOOLS"])


def slangc(*arguments: str | Path) -> None:
    """Runs in shaders/, so that no path of the checkout reaches the output."""
    command = [tools_folder() / "slangtorch/bin/slangc", "-warnings-as-errors", "all"]
    subprocess.run([*command, "-line-directive-mode", "none", *arguments], cwd=SHADERS, check=True)


def build(name: str, folder: Path, optix_include: Path) -> None:
    arguments = TARGETS[name].split()
    if name.endswith(".ptx"):
        nvrtc = tools_folder() / "nvidia/cuda_nvrtc/lib/libnvrtc.so.12"
        arguments += ["-nvrtc-path", str(nvrtc), "-Xnvrtc", f"-I{optix_include.resolve()}"]
    slangc(*arguments, "-o", folder / name)
    if name.endswith(".ptx"):
        ptx = _portable((folder / name).read_bytes())
        ptx = b".entry ".join(map(_without_unused_loads, ptx.split(b".entry ")))
        (folder / name).write_bytes(_with_register_limits(ptx))


def _without_unused_loads(kernel: bytes) -> bytes:
    """NVRTC keeps every read-only load, even of a record's fields that nothing uses."""
    mentions = collections.Counter(re.findall(rb"%\w+", kernel))

    def if_used(load: re.Match[bytes]) -> bytes:
        return load[0] if any(mentions[name] > 1 for name in re.findall(rb"%\w+", load[1])) else b""

    kernel = re.sub(rb"\t// (begin|end) inline asm\n", b"", kernel)
    return re.sub(rb"\tld\.global\.nc\.\S+ (.*), \[.*\n", if_used, kernel)


def _with_register_limits(ptx: bytes) -> bytes:
    """Slang has no way to say them. OptiX's programs have other names, and get none."""
    for kernel, count in _REGISTERS.items():
        header = rf"\.entry {kernel}\([^)]*\)".encode()
        ptx = re.sub(header, rb"\g<0>\n.maxnreg %d" % count, ptx)
    return ptx


def _portable(ptx: bytes) -> bytes:
    """A driver refuses PTX that is marked newer than itself, and NVRTC marks it with its own age.

    ptxas holds the instructions to the version that is claimed, in .ci/gpu-compile-checks.
    """
    ptx = re.sub(rb"(?m)^\.version .*", b".version " + _PTX_VERSION, ptx)
    ptx = re.sub(rb'(?m)^\s*\.pragma "used_bytes_mask .*\n', b"", ptx)  # a hint, new in PTX 8.3
    ptx = re.sub(rb"(?m)^\.global .*optix_internal.*\n", b"", ptx)  # would tie it to one OptiX
    return ptx.rstrip(b"\0")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"of {', '.join(TARGETS)}; default: all")
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    parser.add_argument("--optix-include", type=Path, help="default: the pinned OptiX headers")
    options = parser.parse_args()
    names = options.names or list(TARGETS)
    if unknown := set(names) - set(TARGETS):
        parser.error(f"no such shader: {', '.join(sorted(unknown))}")
    optix_include = options.optix_include or tools_folder() / "optix/include"

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            list(pool.map(lambda name: build(name, Path(scratch), optix_include), names))
        except subprocess.CalledProcessError:
            sys.exit("slangc failed")
        built = {GENERATED / name: Path(scratch, name).read_bytes() for name in names}
    stale = [path for path in built if not path.exists() or path.read_bytes() != built[path]]
    if options.check and stale:
        sys.exit(f"out of date: {', '.join(p.name for p in stale)}; run tools/build_shaders.py")
    for path in stale:
        path.write_bytes(built[path])


if __name__ == "__main__":
    main()
