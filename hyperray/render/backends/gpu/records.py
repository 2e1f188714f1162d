"""The records that tie a packed scene together in device memory; see shaders/records.slang."""

from typing import Any

import numpy as np

from hyperray import _render

GPU_OUTPUTS = ("rgb", "depth", "range", "instance", "semantic", "normal")

_ADDRESS, _WORD = np.uint64, np.uint32


def _fields(kind: type[np.generic], *names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names]


# Ours: nodes, and leaf triangles or placement numbers. The driver's: a handle, and triangle ids.
TREE = np.dtype(_fields(_ADDRESS, "root", "leaves"))

GEOMETRY_RECORD = np.dtype(
    [
        ("tree", TREE),
        *_fields(_ADDRESS, "triangles", "details", "rows"),
        *_fields(_WORD, "opaque_count", "unused"),
    ]
)

IMAGE_RECORD = np.dtype(_fields(_ADDRESS, "words", "unused"))

SCENE_RECORD = np.dtype(
    [
        ("tree", TREE),  # over the placements if `instanced`, or else that of geometry 0
        *_fields(_ADDRESS, "geometries", "placements", "parts", "materials", "images", "lights"),
        *_fields(_WORD, "light_count", "instanced"),
        ("unused", _ADDRESS),
        ("environment", _render.ENVIRONMENT),
    ]
)

# One per camera, with whatever belongs to its world.
CAMERA_RECORD = np.dtype([("scene", _ADDRESS), ("focal", np.float32), ("unused", _WORD)])

# One per pass. It begins with its own address, so that its start serves as a kernel's argument.
LAUNCH_RECORD = np.dtype(
    [
        *_fields(_ADDRESS, "address", "cameras", "poses"),
        *_fields(_WORD, "pose_words", "value_words"),  # the strides of `poses`
        *_fields(_WORD, "width", "height", "first_row", "rows"),
        *_fields(_WORD, "quality", "antialias", "double_poses", "unused"),
        *_fields(_ADDRESS, *GPU_OUTPUTS),  # each is null unless wanted
    ]
)
