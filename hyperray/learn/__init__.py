"""Training policies with PyTorch, and evaluating them without it."""

import importlib
from typing import TYPE_CHECKING

from hyperray.core.extras import require_extra

if TYPE_CHECKING:
    from hyperray.learn.evaluation import evaluate
    from hyperray.learn.training import train

__all__ = ["evaluate", "train"]

# Loaded on use, so that reading a run folder imports neither PyTorch nor Gymnasium.
_HOMES = {
    "evaluate": ("evaluation", "envs", ("gymnasium",)),
    "train": (
        "training",
        "learn",
        ("torch", "gymnasium", "h5py", "matplotlib", "tensorboard"),
    ),
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module, extra, packages = _HOMES[name]
    require_extra(extra, module, *packages)
    return getattr(importlib.import_module(f"{__name__}.{module}"), name)
