"""The records that tie a packed scene together in device memory; see shaders/records.slang."""

from typing import Any

import numpy as np

from hyperray import _render

GPU_OUTPUTS = ("rgb", "depth", "range", "instance", "semantic", "normal", "flow", "flow_status")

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
        ("centre", np.float32, 4),  # of a box round geometry 0, which is all that a link has
        ("reach", np.float32, 4),  # half its size
    ]
)

# One per camera. Its world is numbered among those of its pass.
CAMERA_RECORD = np.dtype([("scene", _ADDRESS), ("focal", np.float32), ("world", _WORD)])

# A Mover of native/cpu/layout.h, with the address of its scene.
MOVER_RECORD = np.dtype(
    [("scene", _ADDRESS), *_fields(_WORD, "instance", "class_id"), ("color", np.float32, 4)]
)

# (cameras, 7) floats or doubles, and their strides.
POSE_TABLE = np.dtype(
    [
        ("words", _ADDRESS),
        *_fields(_WORD, "pose_words", "value_words", "doubles"),
        ("unused", _WORD, 3),
    ]
)

# One per pass. It begins with its own address, so that its start serves as a kernel's argument.
LAUNCH_RECORD = np.dtype(
    [
        *_fields(_ADDRESS, "address", "cameras"),
        ("poses", POSE_TABLE),
        *_fields(_WORD, "width", "height", "first_row", "rows", "quality", "antialias"),
        ("general", _ADDRESS),
        *_fields(_ADDRESS, *GPU_OUTPUTS),  # each is null unless wanted
    ]
)

# What only the general kernels read. An address is null where the launch has no such thing.
GENERAL_RECORD = np.dtype(
    [
        ("lens", _render.LENS),
        ("previous", POSE_TABLE),
        *_fields(np.float32, "exposure", "readout"),
        *_fields(_WORD, "samples", "frame_end"),
        *_fields(_ADDRESS, "lens_rays", "appearances", "mover_starts", "movers", "transforms"),
        *_fields(_WORD, "moments", "rows", "mover_count"),  # the shape of `transforms`
        ("unused", _WORD, 3),
    ]
)
