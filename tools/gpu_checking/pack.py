"""Gather what gpu_check needs on an x86-64 Linux machine that has no network."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACK = ROOT / "gpu_pack"
WHEELS, LIBRARIES, OPTIX, SCENES = "wheels", "libraries.zip", "optix", "scenes"
HOUSE = ROOT.parent / "shared/data/scenes/small_house.glb"
MAX_BYTES = 45 << 20

# The machine is expected to have these. The project's other dependencies are packed.
USUAL = {"numpy", "pillow", "psutil", "pyyaml", "rich", "scipy", "typer"}
_FOR_TESTS = ("gymnasium", "trimesh")
_PLATFORMS = ["manylinux2014_x86_64", *(f"manylinux_2_{minor}_x86_64" for minor in range(17, 29))]
# Vulkan's loader, and what NVIDIA's Vulkan driver loads even where there is no display.
_DEBIAN_PACKAGES = (
    *("libvulkan1", "libegl1", "libglvnd0", "libopengl0", "libgl1", "libglx0", "libgles2"),
    *("libx11-6", "libxext6", "libxcb1", "libxau6", "libxdmcp6", "libbsd0", "libmd0"),
)
_OPTIX_REPOSITORY = "https://github.com/NVIDIA/optix-dev"
_OPTIX_TAG = "v9.0.0"  # the newest that driver 580 runs


def _run(*command: str | Path, folder: Path | None = None) -> None:
    try:
        subprocess.run(command, cwd=folder, check=True, capture_output=True, errors="replace")
    except FileNotFoundError:
        sys.exit(f"packing needs {command[0]}, which is not on PATH")
    except subprocess.CalledProcessError as error:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{error.stderr[-2000:]}")


def _name(requirement: str) -> str:
    return re.split(r"[^\w-]", requirement)[0].lower()


def pack_wheels(folder: Path, python: str) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = [each for each in project["dependencies"] if _name(each) not in USUAL]
    target = "--python-version", python, *(f"--platform={each}" for each in _PLATFORMS)
    download = sys.executable, "-m", "pip", "download", "--only-binary=:all:", *target
    _run(*download, "--dest", folder, *wanted, *_FOR_TESTS)
    for wheel in folder.iterdir():
        if wheel.name.partition("-")[0].lower() in USUAL:
            wheel.unlink()


def pack_libraries(archive: Path, scratch: Path) -> None:
    """With package lists of its own, apt needs no root and serves any processor's packages."""
    (scratch / "lists/partial").mkdir(parents=True)
    places = f"-oDir::State::Lists={scratch}/lists", f"-oDir::Cache={scratch}"
    apt = "apt-get", "-oAPT::Architecture=amd64", "-oAPT::Architectures=amd64", *places
    _run(*apt, "update")
    _run(*apt, "download", *_DEBIAN_PACKAGES, folder=scratch)
    for package in scratch.glob("*.deb"):
        _run("dpkg-deb", "--extract", package, scratch / "unpacked")
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for library in (scratch / "unpacked").rglob("lib*.so.[0-9]"):
            packed.write(library, library.name)


def pack_optix(folder: Path, source: str, scratch: Path) -> None:
    """`source` is a folder of headers, or a repository that has NVIDIA's tag."""
    if (Path(source) / "optix.h").is_file():
        shutil.copytree(source, folder)
        return
    _run("git", "clone", "--depth=1", "--branch", _OPTIX_TAG, "--", source, scratch / "optix")
    shutil.copytree(scratch / "optix/include", folder)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("gpu_check pack", description=__doc__)
    parser.add_argument("--python", default="3.12", help="that machine's version (%(default)s)")
    parser.add_argument(
        "--optix",
        default=_OPTIX_REPOSITORY,
        help=f"a folder that holds optix.h, or a clone of %(default)s, for its tag {_OPTIX_TAG}",
    )
    parser.add_argument(
        "--scene",
        type=Path,
        default=HOUSE if HOUSE.exists() else None,
        help="a GLB to picture and time; by default small_house.glb, if the test files have it",
    )
    options = parser.parse_args(arguments)
    if options.scene and not options.scene.is_file():
        parser.error(f"there is no file {options.scene}")
    (ROOT / "build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=ROOT / "build") as temporary:
        scratch = Path(temporary)
        draft = scratch / "pack"
        (draft / SCENES).mkdir(parents=True)
        pack_optix(draft / OPTIX, options.optix, scratch)
        pack_wheels(draft / WHEELS, options.python)
        pack_libraries(draft / LIBRARIES, scratch)
        if options.scene:
            shutil.copyfile(options.scene, draft / SCENES / options.scene.name)
        size = sum(path.stat().st_size for path in draft.rglob("*") if path.is_file())
        if size > MAX_BYTES:
            sys.exit(f"the pack would take {size / 2**20:.1f} MiB, past {MAX_BYTES >> 20} MiB")
        shutil.rmtree(PACK, ignore_errors=True)
        draft.rename(PACK)
    print(f"Wrote {PACK}: {size / 2**20:.1f} MiB. Copy it with the checkout.")
