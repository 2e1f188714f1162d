"""The optional parts of hyperray: the message for one that is missing, and loading on use."""

import importlib
import importlib.util
import sys
from collections.abc import Callable, Mapping

from hyperray.core.errors import HyperrayError, install_extra

# What each extra is for, and the modules that it brings.
EXTRAS = {
    "draco": ("Draco meshes in glTF", ("DracoPy",)),
    "meshopt": ("meshopt compression in glTF", ("meshopt",)),
    "ktx2": ("KTX2 textures in glTF", ("opengl_basisu",)),
    "meshes": ("OBJ, PLY and STL files", ("trimesh",)),
    "geo": ("GeoTIFF terrain, LAS and LAZ points, and map coordinates", ("rasterio", "laspy")),
    "fetch": ("catalog fetch", ("requests",)),
    "cuda": ("the cuda and optix back ends", ("cuda.bindings",)),
    "denoise": ("denoising the quality photo", ("pyoidn",)),
    "fit": ("fit, for flight logs", ("matplotlib", "pyulog")),
    "envs": ("the Gymnasium environments, and eval", ("gymnasium",)),
    "sb3": ("environments for Stable-Baselines3", ("gymnasium", "stable_baselines3")),
    "pettingzoo": ("environments for PettingZoo", ("gymnasium", "pettingzoo")),
    "ant": ("the Ant environment", ("gymnasium", "mujoco")),
    "autopilot": ("the RAPTOR autopilot", ("foundation_policy", "h5py")),
    "learn": (
        "training, PyTorch datasets and ONNX",
        ("torch", "gymnasium", "h5py", "matplotlib", "tensorboard", "onnx"),
    ),
    "ray": ("datasets on many machines", ("ray",)),
    "ros": ("datasets as ROS 2 bags", ("rosbags",)),
    "web": ("view, and yaw app", ("starlette", "uvicorn")),
    "yaw": ("yaw eval and yaw app", ("cv2", "matplotlib", "starlette", "uvicorn")),
    "plot": ("bench --plot", ("matplotlib",)),
}


def missing_modules(extra: str) -> list[str]:
    return [name for name in EXTRAS[extra][1] if not _is_installed(name)]


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    """Raise unless `modules`, by default all of the extra's, are installed. Imports none."""
    for name in modules or EXTRAS[extra][1]:
        if not _is_installed(name):
            raise HyperrayError(f"{purpose} needs the {name} package; {install_extra(extra)}")


def _is_installed(name: str) -> bool:
    try:
        return sys.modules.get(name) is not None or importlib.util.find_spec(name) is not None
    except ModuleNotFoundError:  # the parent of a dotted name
        return False


def loaded_on_use(package: str, homes: Mapping[str, str]) -> Callable[[str], object]:
    """The package's `__getattr__`. `homes` gives each name's module within the package."""

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{package}.{homes[name]}"), name)

    return find
