"""Results as JSON, and their comparison, which allows for another processor's rounding."""

from collections.abc import Mapping

import numpy as np

# Arrays under these names are pictures, in which a ray may fall on the other side of an edge.
_PICTURES = {"rgb", "goal", "depth", "range", "normal", "instance", "semantic", "sensor_depth"}
_PICTURES |= {"flow", "flow_status", "flow_forward", "flow_next", "flow_next_visible", "pixels"}
_EDGE_SHARE = 0.005
_TOLERANCE = 2e-4


def flattened(tree, place=""):
    """Each leaf by its path, as a [type, shape, values]."""
    if isinstance(tree, list | tuple) and not all(map(_is_numbers, tree)):
        tree = dict(enumerate(tree)) | {"length": len(tree)}
    if isinstance(tree, Mapping):
        branches = (flattened(value, f"{place}/{key}") for key, value in tree.items())
        return {path: leaf for branch in branches for path, leaf in branch.items()}
    array = np.asarray(tree)
    values = array.ravel().tolist()
    if array.dtype.kind == "f":
        values = [float(f"{value:.6g}") for value in values]
    kind = "text" if array.dtype.kind == "U" else array.dtype.name
    return {place: [kind, list(array.shape), values]}


def _is_numbers(value):
    if isinstance(value, list):
        return all(map(_is_numbers, value))
    return isinstance(value, int | float)


def differences(old, new):
    """Yield where `new` lacks or contradicts `old`. It may hold more."""
    for path, (kind, shape, values) in old.items():
        if path not in new:
            yield f"{path} is missing"
        elif new[path][:2] != [kind, shape]:
            yield f"{path} was {kind} of shape {shape}, and is {new[path][:2]}"
        else:
            was, now = np.array(values), np.array(new[path][2])
            is_picture = not _PICTURES.isdisjoint(path.replace(".", "/").split("/")[-2:])
            if kind.startswith("float"):
                wrong = ~np.isclose(now, was, _TOLERANCE, _TOLERANCE, equal_nan=True)
            else:
                wrong = abs(now - was) > 1 if is_picture and kind == "uint8" else now != was
            allowed = max(3, _EDGE_SHARE * was.size) if is_picture and len(shape) > 1 else 0
            if wrong.sum() > allowed:
                first = f"the first was {was[wrong][0]} and is {now[wrong][0]}"
                yield f"{path} differs in {wrong.sum()} of {was.size} values; {first}"
