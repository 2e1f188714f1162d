"""Builders of checkpoints. Each returns a layer: a small checkpoint whose root is that layer.

Arrays may be PyTorch tensors, and are given in PyTorch's own layouts.
"""

import json
import math
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from hyperray.core.streams import random_stream
from hyperray.policy.graph import Shape
from hyperray.policy.tree import Checkpoint, child

__all__ = [
    "action_rule",
    "assemble",
    "conv2d",
    "dense",
    "example_inputs",
    "flatten",
    "graph",
    "gru",
    "layer",
    "mlp",
    "parallel",
    "scale",
    "sequential",
    "standardize",
]

_Entry = TypeVar("_Entry")
Pair = int | Sequence[int]

_EXAMPLE_BATCH, _EXAMPLE_BYTES = 13, 2**17


def _array(values: object, dtype: DTypeLike = np.float32) -> NDArray[Any]:
    detach = getattr(values, "detach", None)
    return np.array(detach().cpu().numpy() if detach else values, dtype)


def _text(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple | list) else str(value)


def layer(
    kind: str, arrays: Mapping[str, object] | None = None, **attributes: object
) -> Checkpoint:
    """Any layer type, such as layer("softmax") or layer("reshape", shape=(4, 8)).

    Args:
        kind: The type's name in the checkpoint format.
        arrays: Its parameters, by name.
        **attributes: Its attributes.
    """
    return Checkpoint(
        {"": {"type": kind} | {key: _text(value) for key, value in attributes.items()}},
        {
            f"{name}/parameters": np.atleast_1d(_array(values))
            for name, values in (arrays or {}).items()
        },
    )


def _adopt(parent: Checkpoint, name: str, part: Checkpoint, **attributes: object) -> None:
    parent.attributes.update({child(name, path): {**own} for path, own in part.attributes.items()})
    parent.attributes[name].update({key: _text(value) for key, value in attributes.items()})
    parent.arrays.update({child(name, path): array for path, array in part.arrays.items()})


def _window(**pairs: Pair) -> dict[str, Any]:
    attributes = {}
    for key, pair in pairs.items():
        suffixes = ("height", "width") if key == "kernel" else ("h", "w")
        for suffix, size in zip(suffixes, np.broadcast_to(pair, 2), strict=True):
            attributes[f"{key}_{suffix}"] = size
    return attributes


def dense(weights: object, biases: object = None, activation: str = "IDENTITY") -> Checkpoint:
    """A fully connected layer.

    Args:
        weights: (out, in).
        biases: (out,); by default zeros.
        activation: The activation function's name, such as "RELU" or "TANH".
    """
    arrays = {
        "weights": weights,
        "biases": np.zeros(len(_array(weights))) if biases is None else biases,
    }
    return layer("dense", arrays, activation_function=activation)


def gru(
    weights_input: ArrayLike,
    weights_hidden: ArrayLike,
    biases_input: ArrayLike,
    biases_hidden: ArrayLike,
    initial: ArrayLike = 0,
) -> Checkpoint:
    """A gated recurrent unit of H values, with PyTorch's order of gates.

    Args:
        weights_input: (3 H, in).
        weights_hidden: (3 H, H).
        biases_input: (3 H,).
        biases_hidden: (3 H,).
        initial: The hidden state after a reset: one number, or (H,).
    """
    arrays = {
        "weights_input": weights_input,
        "weights_hidden": weights_hidden,
        "biases_input": biases_input,
        "biases_hidden": biases_hidden,
        "initial_hidden_state": np.broadcast_to(_array(initial), len(_array(weights_hidden)) // 3),
    }
    return layer("gru", arrays)


def conv2d(
    weights: object,
    biases: object = None,
    activation: str = "IDENTITY",
    *,
    stride: Pair = 1,
    padding: Pair = 0,
    norm: Sequence[object] = (),
) -> Checkpoint:
    """A convolution over images whose channels are last.

    Args:
        weights: (out, in, height, width).
        biases: (out,); by default zeros.
        activation: The activation function's name, such as "RELU".
        stride: In pixels: one number, or (height, width).
        padding: In pixels, likewise.
        norm: (gamma, beta) for layer norm, or (gamma, beta, running mean, running variance).
    """
    outputs, inputs, *kernel = _array(weights).shape
    arrays = {
        "weights": _array(weights).transpose(0, 2, 3, 1),
        "biases": np.zeros(outputs) if biases is None else biases,
        **dict(zip(("gamma", "beta", "running_mean", "running_var"), norm, strict=False)),
    }
    return layer(
        "conv2d",
        arrays,
        input_channels=inputs,
        output_channels=outputs,
        activation_function=activation,
        normalization={0: "NONE", 2: "LAYER_NORM", 4: "BATCH_NORM"}[len(norm)],
        **_window(kernel=kernel, stride=stride, padding=padding),
    )


def correlation(activation: str = "IDENTITY", *, stride: Pair = 1, padding: Pair = 0) -> Checkpoint:
    """Takes an image and kernels, and slides each sample's own kernel over each channel."""
    window = _window(stride=stride, padding=padding)
    return layer("correlation", activation_function=activation, **window)


def pool(kind: str, kernel: Pair, stride: Pair | None = None) -> Checkpoint:
    """`kind` is "average" or "max"."""
    return layer(f"{kind}_pool", **_window(kernel=kernel, stride=stride or kernel))


def standardize(mean: ArrayLike, precision: ArrayLike) -> Checkpoint:
    """A layer that gives (input − mean) · precision.

    Args:
        mean: One for each value of the last axis.
        precision: The reciprocals of their standard deviations.
    """
    return layer("standardize", {"mean": mean, "precision": precision})


def scale(factor: ArrayLike, offset: ArrayLike = 0) -> Checkpoint:
    """A layer that gives input · factor + offset.

    Args:
        factor: One number, or one for each value of the last axis.
        offset: One number, or one for each value of the last axis.
    """
    return layer("scale", {"factor": factor, "offset": offset})


def clip(low: ArrayLike, high: ArrayLike) -> Checkpoint:
    return layer("clip", {"low": low, "high": high})


def activation(name: str) -> Checkpoint:
    return layer("activation", activation_function=name)


def sample_and_squash() -> Checkpoint:
    return layer("sample_and_squash")


def flatten(channels_first: bool = False) -> Checkpoint:
    """A layer that turns its input into a vector.

    Args:
        channels_first: Whether to use the order in which PyTorch flattens an image.
    """
    if channels_first:
        return sequential(layer("transpose", axes=(2, 0, 1)), layer("flatten"))
    return layer("flatten")


def sequential(*layers: Checkpoint) -> Checkpoint:
    """Layers one after the other.

    Args:
        *layers: In order. A sequence among them is spliced in, which keeps paths short.
    """
    parts = []
    for part in layers:
        if part.attributes[""]["type"] == "sequential":
            count = int(part.attributes[""]["num_layers"])
            parts += [_below(part, f"layers/{index}") for index in range(count)]
        else:
            parts.append(part)
    parent = layer("sequential", num_layers=len(parts))
    for index, part in enumerate(parts):
        _adopt(parent, f"layers/{index}", part)
    return parent


def _below(parent: Checkpoint, name: str) -> Checkpoint:
    def inside(entries: dict[str, _Entry]) -> dict[str, _Entry]:
        paths = [path for path in entries if f"{path}/".startswith(f"{name}/")]
        return {path[len(name) + 1 :]: entries[path] for path in paths}

    return Checkpoint(inside(parent.attributes), inside(parent.arrays))


def mlp(*layers: Checkpoint, log_std: ArrayLike | None = None) -> Checkpoint:
    """A multilayer perceptron.

    Args:
        *layers: Two or more dense layers.
        log_std: (out,), the log of a Gaussian policy's standard deviations, which is only stored.
    """
    first, *hidden, last = layers
    parent = layer("mlp", {} if log_std is None else {"log_std": log_std}, num_layers=len(layers))
    _adopt(parent, "input_layer", first)
    for index, part in enumerate(hidden):
        _adopt(parent, f"hidden_layers/{index}", part)
    _adopt(parent, "output_layer", last)
    return parent


def parallel(*branches: tuple[Shape, Checkpoint], head: Checkpoint | None = None) -> Checkpoint:
    """Branches side by side, whose results are joined on the last axis.

    Args:
        *branches: For each, (its input's shape, its layer).
        head: A layer that takes the joined result.
    """
    parent = layer("parallel", num_branches=len(branches), has_head=int(head is not None))
    for index, (shape, part) in enumerate(branches):
        _adopt(parent, f"branch_{index}", part, input_shape=shape)
    if head is not None:
        _adopt(parent, "head", head)
    return parent


def graph(inputs: Sequence[str], **nodes: tuple[Checkpoint, *tuple[str, ...]]) -> Checkpoint:
    """Layers that are joined in any acyclic way.

    Args:
        inputs: The names of the graph's inputs.
        **nodes: For each name, (its layer, the names of its inputs...). The last is the result.
    """
    parent, names = layer("graph", num_inputs=len(inputs), num_nodes=len(nodes)), [*inputs]
    for index, (name, (part, *sources)) in enumerate(nodes.items()):
        _adopt(parent, f"nodes/{index}", part, inputs=[names.index(each) for each in sources])
        names.append(name)
    return parent


def action_rule(
    low: ArrayLike, high: ArrayLike, *, from_unit_range: bool = False
) -> dict[str, list[float]]:
    """The entry "action" of a checkpoint's `meta`, by which outputs are clipped to bounds.

    Args:
        low: (actions,) lower bounds.
        high: (actions,) upper bounds.
        from_unit_range: Whether [−1, 1] is first stretched to the bounds.
    """
    low, high = np.nan_to_num(_array(low).ravel()), np.nan_to_num(_array(high).ravel())
    factor, offset = np.ones_like(low), np.zeros_like(low)
    if from_unit_range:
        factor, offset = high / 2 - low / 2, high / 2 + low / 2
    rule = {"scale": factor, "offset": offset, "low": low, "high": high}
    return {key: values.tolist() for key, values in rule.items()}


def example_inputs(
    spaces: Mapping[str, tuple[Shape, DTypeLike]], steps: int = 1
) -> dict[str, NDArray[np.number]]:
    """Random (steps, 13, ...) inputs, with fewer than 13 if they are large.

    They are standard normal, or uniform for uint8.

    Args:
        spaces: Each input's (shape, dtype), by name.
        steps: The length of the sequence. A recurrent network needs several.
    """
    random = random_stream(0, "example")
    size = sum(math.prod(shape) * np.dtype(dtype).itemsize for shape, dtype in spaces.values())
    lead = steps, min(max(_EXAMPLE_BYTES // (steps * size), 1), _EXAMPLE_BATCH)
    return {
        name: random.integers(0, 256, (*lead, *shape), np.uint8)
        if np.dtype(dtype) == np.uint8
        else random.standard_normal((*lead, *shape), np.float32)
        for name, (shape, dtype) in spaces.items()
    }


def assemble(
    groups: Mapping[str, Checkpoint],
    inputs: Mapping[str, NDArray[np.number]],
    output: ArrayLike,
    *,
    name: str = "",
    meta: Mapping[str, object] | None = None,
) -> Checkpoint:
    """A whole checkpoint, with an example for its self-test.

    Args:
        groups: Networks by name, such as {"actor": ...}. The first carries the name, `meta`, and
            the inputs' names, shapes and dtypes.
        inputs: (steps, batch, ...) arrays by name, as `example_inputs` gives them.
        output: (steps, batch, ...), the network's output for those inputs.
        name: The checkpoint's name.
        meta: JSON values that describe it, such as "environment" and "action".
    """
    whole, stated = Checkpoint({}, {"example/outputs/0": _array(output)}), []
    for index, (key, values) in enumerate(inputs.items()):
        dtype = "uint8" if values.dtype == np.uint8 else "float32"
        whole.arrays[f"example/inputs/{index}"] = _array(values, dtype)
        stated.append({"name": key, "shape": values.shape[2:], "dtype": dtype})
    for group, part in groups.items():
        _adopt(whole, group, part)
    text = json.dumps({**(meta or {}), "inputs": stated})
    whole.attributes[next(iter(groups))].update(checkpoint_name=name, meta=text)
    return whole
