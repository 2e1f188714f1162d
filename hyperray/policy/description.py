"""What a checkpoint says about its network: inputs, graph, example and the making of actions."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hyperray.core.checks import one_of, real_array, whole_number
from hyperray.core.errors import InputError
from hyperray.core.parsing import parse_json
from hyperray.policy.graph import Floats, Graph, Input, Shape, Value
from hyperray.policy.layer import Layer
from hyperray.policy.layers import TYPES
from hyperray.policy.tree import Checkpoint

# The groups that make up the network, in the order in which they run.
_MAIN_GROUPS = (("actor",), ("model",), ("student", "student_head"))


@dataclass(frozen=True)
class ActionRule:
    """action = clip(output * scale + offset, low, high)"""

    scale: Floats
    offset: Floats
    low: Floats
    high: Floats

    def __call__(self, output: Floats) -> Floats:
        return (output * self.scale + self.offset).clip(self.low, self.high)

    def extend(self, graph: Graph) -> None:
        if (self.scale != 1).any():
            graph.add("scale", graph.output, by=self.scale)
        if self.offset.any():
            graph.add("shift", graph.output, by=self.offset)
        graph.add("clip", graph.output, low=self.low, high=self.high)


@dataclass(frozen=True)
class Example:
    """Arrays of shape (steps, batch, ...), from the initial hidden state."""

    inputs: list[NDArray[np.number]]
    output: Floats


def main_groups(checkpoint: Checkpoint) -> tuple[str, ...]:
    for groups in _MAIN_GROUPS:
        if groups[0] in checkpoint.attributes:
            return groups
    raise InputError("it has no group named actor, model or student")


def read_meta(checkpoint: Checkpoint, group: str) -> dict[str, Any]:
    try:
        meta = parse_json(checkpoint.attributes.get(group, {}).get("meta") or "{}")
    except InputError as error:
        raise InputError(f"the meta of {group} is not JSON: {error}") from None
    if not isinstance(meta, dict) or not isinstance(meta.get("environment", {}), dict):
        raise InputError(f"the meta of {group} and its environment must be JSON objects")
    return meta


def _example_inputs(checkpoint: Checkpoint) -> list[NDArray[np.number]]:
    arrays: list[NDArray[np.number]] = []
    while (path := f"example/inputs/{len(arrays)}") in checkpoint.arrays:
        arrays.append(checkpoint.arrays[path])
    return arrays


def _stated_input(entry: object) -> Input:
    match entry:
        case {"name": str(name), "shape": [*lengths], "dtype": dtype} if name and lengths:
            shape = tuple(whole_number(f"a length of input {name!r}", n, 1) for n in lengths)
            return Input(name, one_of("input dtype", dtype, ("float32", "uint8")), Value(shape))
    raise InputError(f"each input in meta needs a name, shape and dtype, unlike {entry!r:.200}")


def _implied_shapes(layer: Layer) -> list[Shape]:
    """The shapes that the first layer takes."""
    match layer.attributes.get("type", "").strip():
        case "sequential":
            return _implied_shapes(layer.child("layers/0"))
        case "mlp":
            return _implied_shapes(layer.child("input_layer"))
        case "parallel":
            return [branch.wholes("input_shape") for branch in layer.numbered("branch_")]
        case "dense":
            return [layer.array("weights", None, None).shape[1:]]
        case "gru":
            return [layer.array("weights_input", None, None).shape[1:]]
        case "standardize":
            return [layer.array("mean", None).shape]
    raise InputError(f"nothing states the shape of {layer.path}'s input")


def read_inputs(checkpoint: Checkpoint, group: str) -> list[Input]:
    """As meta states them; for files without that, as the example or the first layer implies."""
    if stated := read_meta(checkpoint, group).get("inputs"):
        inputs = [*map(_stated_input, stated if isinstance(stated, list) else [stated])]
        if len({each.name for each in inputs}) < len(inputs):
            raise InputError("two inputs in meta have the same name")
        return inputs
    first = any(group == groups[0] for groups in _MAIN_GROUPS)
    shapes = [array.shape[2:] for array in _example_inputs(checkpoint) if first]
    shapes = shapes or _implied_shapes(Layer(checkpoint, Graph([]), group, TYPES))
    if not shapes or not all(shape and all(shape) for shape in shapes):
        raise InputError(f"the inputs of {group} have no values: their shapes are {shapes}")
    names = ["observation"] if len(shapes) == 1 else [f"input_{i}" for i in range(len(shapes))]
    return [Input(name, "float32", Value(shape)) for name, shape in zip(names, shapes, strict=True)]


def read_graph(checkpoint: Checkpoint, groups: tuple[str, ...], inputs: list[Input]) -> Graph:
    graph = Graph(inputs)
    values = [each.value for each in inputs]
    for group in groups:
        values = [Layer(checkpoint, graph, group, TYPES)(*values)]
    if not graph.steps or graph.output is not values[0]:
        graph.add("reshape", values[0], to=values[0].shape)
    return graph


def read_action_rule(checkpoint: Checkpoint, group: str, size: int) -> ActionRule | None:
    """An actor that states no rule is clipped to [-1, 1]. Other networks are left alone."""
    stated = read_meta(checkpoint, group).get("action")
    if stated is None:
        if group != "actor":
            return None
        stated = {"scale": [1] * size, "offset": [0] * size, "low": [-1] * size, "high": [1] * size}
    keys = ("scale", "offset", "low", "high")
    if not isinstance(stated, dict) or not set(keys) <= set(stated):
        raise InputError(f"the action in meta needs {', '.join(keys)}")
    rule = ActionRule(*(real_array(f"the action's {key}", stated[key], (size,)) for key in keys))
    if (rule.low > rule.high).any():
        raise InputError("the action's low is above its high")
    return rule


def read_example(checkpoint: Checkpoint, graph: Graph) -> Example | None:
    given, output = _example_inputs(checkpoint), checkpoint.arrays.get("example/outputs/0")
    if not given and output is None:
        return None
    if output is None or not output.size or len(given) != len(graph.inputs):
        raise InputError(f"the example must have {len(graph.inputs)} inputs and an output")
    output = real_array("example/outputs/0", output, (None, None, *graph.output.shape))
    inputs = []
    for index, (array, wanted) in enumerate(zip(given, graph.inputs, strict=True)):
        path, shape = f"example/inputs/{index}", (*output.shape[:2], *wanted.value.shape)
        if wanted.dtype == "uint8" and array.dtype != np.uint8:
            raise InputError(f"{path} must hold uint8, not {array.dtype}")
        inputs.append(real_array(path, array, shape, wanted.dtype))
    return Example(inputs, output)
