"""Each layer type of a checkpoint, checked and turned into operations of a graph."""

import math

import numpy as np

from hyperray.policy.graph import Memory, Value
from hyperray.policy.image_layers import IMAGE_TYPES
from hyperray.policy.layer import Layer, LayerType


def _chain(parent: Layer, layers: list[Layer], *sources: Value) -> Value:
    stated = parent.whole("num_layers", 0) if "num_layers" in parent.attributes else len(layers)
    parent.require(stated == len(layers), f"has {len(layers)} layers, but claims {stated}")
    for layer in layers:
        sources = (layer(*sources),)
    return sources[0]


def _sequential(layer: Layer, *sources: Value) -> Value:
    layers = layer.numbered("layers/")
    layer.require(layers or len(sources) == 1, "has no layers")
    return _chain(layer, layers, *sources)


def _mlp(layer: Layer, x: Value) -> Value:
    hidden = layer.numbered("hidden_layers/")
    layers = [layer.child("input_layer"), *hidden, layer.child("output_layer")]
    return _chain(layer, layers, x)


def _parallel(layer: Layer, *sources: Value) -> Value:
    branches, stated = layer.numbered("branch_"), layer.whole("num_branches")
    layer.require(stated == len(branches), f"has {len(branches)} branches, but claims {stated}")
    layer.require(len(sources) in (1, stated), f"has {stated} branches for {len(sources)} inputs")
    results = []
    for branch, x in zip(branches, sources * (stated // len(sources)), strict=True):
        # Some writers put the sequence and batch axes first.
        shape = branch.wholes("input_shape")[-len(x.shape) :]
        branch.require(shape == x.shape, f"takes shape {shape}, not {x.shape}")
        results.append(branch(x))
    joined = _concatenate(layer, *results)
    return layer.child("head")(joined) if layer.choice("has_head", ("0", "1")) == "1" else joined


def _graph(layer: Layer, *sources: Value) -> Value:
    """Nodes name their inputs by number: first the graph's own, then each node's result."""
    values, nodes = list(sources), layer.numbered("nodes/")
    for key, found in (("num_inputs", len(sources)), ("num_nodes", len(nodes))):
        layer.require(layer.whole(key) == found, f"has {key} {layer.whole(key)}, not {found}")
    for node in nodes:
        numbers = node.wholes("inputs", 0)
        node.require(max(numbers) < len(values), "takes a value that comes after it")
        values.append(node(*(values[number] for number in numbers)))
    return values[-1]


def _dense(layer: Layer, x: Value) -> Value:
    weights = layer.array("weights", None, x.shape[-1])
    biases, shape = layer.array("biases", len(weights)), (*x.shape[:-1], len(weights))
    y = layer.graph.add("dense", x, shape=shape, weights=weights, biases=biases)
    return layer.activate(y)


def _gru(layer: Layer, x: Value) -> Value:
    layer.require(len(x.shape) == 1, f"takes a vector, not shape {x.shape}")
    initial = layer.array("initial_hidden_state", None)
    before, rows = Value(initial.shape), 3 * len(initial)
    arrays = {}
    for side, width in (("input", x.size), ("hidden", before.size)):
        arrays[f"weights_{side}"] = layer.array(f"weights_{side}", rows, width)
        arrays[f"biases_{side}"] = layer.array(f"biases_{side}", rows)
    after = layer.graph.add("gru", x, before, shape=before.shape, **arrays)
    layer.graph.memories.append(Memory(layer.path, before, after, initial))
    return after


def _standardize(layer: Layer, x: Value) -> Value:
    y = layer.graph.add("shift", x, by=-layer.array("mean", x.shape[-1]))
    return layer.graph.add("scale", y, by=layer.array("precision", x.shape[-1]))


def _scale(layer: Layer, x: Value) -> Value:
    y = layer.graph.add("scale", x, by=layer.per_channel("factor", x))
    offset = layer.per_channel("offset", x)
    return layer.graph.add("shift", y, by=offset) if offset.any() else y


def _clip(layer: Layer, x: Value) -> Value:
    bounds = [layer.per_channel(key, x, finite=False) for key in ("low", "high")]
    low, high = np.nan_to_num(bounds, nan=np.nan)  # C has no literal for infinity
    layer.require((low <= high).all(), "needs each low to be a number no larger than its high")
    return layer.graph.add("clip", x, low=low, high=high)


def _sample_and_squash(layer: Layer, x: Value) -> Value:
    count, odd = divmod(x.shape[-1], 2)
    layer.require(not odd, f"takes means and as many spreads, not {x.shape[-1]} values")
    means = layer.graph.add("first", x, shape=(*x.shape[:-1], count), count=count)
    return layer.graph.add("tanh", means)


def _unit_length(layer: Layer, x: Value) -> Value:
    epsilon = float(layer.array("epsilon", 1)[0])
    layer.require(epsilon > 0, "needs an epsilon above 0")
    return layer.graph.add("unit_length", x, epsilon=epsilon)


def _concatenate(layer: Layer, *parts: Value) -> Value:
    shapes = [part.shape for part in parts]
    layer.require(len({shape[:-1] for shape in shapes}) == 1, f"cannot join the shapes {shapes}")
    shape = (*shapes[0][:-1], sum(shape[-1] for shape in shapes))
    return layer.graph.add("concatenate", *parts, shape=shape) if len(parts) > 1 else parts[0]


def _add(layer: Layer, x: Value, y: Value) -> Value:
    layer.require(x.shape == y.shape, f"cannot add the shapes {x.shape} and {y.shape}")
    return layer.graph.add("add", x, y)


def _flatten(layer: Layer, x: Value) -> Value:
    return layer.graph.add("reshape", x, shape=(x.size,), to=(x.size,))


def _reshape(layer: Layer, x: Value) -> Value:
    shape = layer.wholes("shape")
    layer.require(math.prod(shape) == x.size, f"cannot make shape {shape} from {x.shape}")
    return layer.graph.add("reshape", x, shape=shape, to=shape)


def _transpose(layer: Layer, x: Value) -> Value:
    axes = layer.wholes("axes", 0)
    layer.require(sorted(axes) == [*range(len(x.shape))], f"has axes {axes} for shape {x.shape}")
    return layer.graph.add("transpose", x, shape=tuple(x.shape[axis] for axis in axes), axes=axes)


TYPES: dict[str, LayerType] = {
    **IMAGE_TYPES,
    "sequential": (_sequential, None),
    "mlp": (_mlp, 1),
    "parallel": (_parallel, None),
    "graph": (_graph, None),
    "dense": (_dense, 1),
    "gru": (_gru, 1),
    "standardize": (_standardize, 1),
    "sample_and_squash": (_sample_and_squash, 1),
    "activation": (Layer.activate, 1),
    "scale": (_scale, 1),
    "clip": (_clip, 1),
    "softmax": (lambda layer, x: layer.graph.add("softmax", x), 1),
    "unit_length": (_unit_length, 1),
    "concatenate": (_concatenate, None),
    "add": (_add, 2),
    "flatten": (_flatten, 1),
    "reshape": (_reshape, 1),
    "transpose": (_transpose, 1),
}
