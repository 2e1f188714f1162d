"""A model as an ONNX graph, with the batch as a free axis."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import helper, numpy_helper

from hyperray.core.errors import InputError
from hyperray.policy.graph import Floats, Graph, Shape, Step
from hyperray.policy.model import Model
from hyperray.policy.operations import NORM_EPSILON, Values

_OPSET, _IR_VERSION = 17, 8


class _Nodes:
    """Calling it adds a node and names its result. Inputs other than names become constants."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def __call__(self, kind: str, *inputs: ArrayLike, output: str = "", **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = output or f"/{kind}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, values: ArrayLike) -> str:
        array, name = np.asarray(values), f"/constant_{len(self.constants)}"
        array = array.astype(np.float32) if array.dtype.kind == "f" else array
        self.constants.append(numpy_helper.from_array(array, name))
        return name

    def reshape(self, x: str, *shape: int) -> str:
        return self("Reshape", x, [-1, *shape])

    def part(self, x: str, start: int, end: int) -> str:
        return self("Slice", x, [start], [end], [-1])

    def on_image(self, kind: str, x: str, *inputs: ArrayLike, **attributes: Any) -> str:
        """ONNX's image operators are channels first. Runtimes cancel adjacent transposes."""
        y = self(kind, self("Transpose", x, perm=(0, 3, 1, 2)), *inputs, **attributes)
        return self("Transpose", y, perm=(0, 2, 3, 1))


def _dense(n: _Nodes, _: Step, x: str, weights: Floats, biases: Floats) -> str:
    return n("Add", n("MatMul", x, weights.T), biases)


def _gru(n: _Nodes, step: Step, x: str, hidden: str, **arrays: Floats) -> str:
    size = step.result.size
    given = _dense(n, step, x, arrays["weights_input"], arrays["biases_input"])
    kept = _dense(n, step, hidden, arrays["weights_hidden"], arrays["biases_hidden"])
    gates = n("Sigmoid", n.part(n("Add", given, kept), 0, 2 * size))
    recalled = n("Mul", n.part(gates, 0, size), n.part(kept, 2 * size, 3 * size))
    candidate = n("Tanh", n("Add", n.part(given, 2 * size, 3 * size), recalled))
    return n("Add", candidate, n("Mul", n.part(gates, size, 2 * size), n("Sub", hidden, candidate)))


def _fast_tanh(n: _Nodes, _: Step, x: str) -> str:
    x = n("Clip", x, -3.0, 3.0)
    square = n("Mul", x, x)
    return n("Div", n("Mul", x, n("Add", square, 27.0)), n("Add", n("Mul", square, 9.0), 27.0))


def _convolve(
    n: _Nodes, _: Step, x: str, weights: Floats, biases: Floats, stride: Shape, padding: Shape
) -> str:
    kernels, kernel = weights.transpose(0, 3, 1, 2), weights.shape[1:3]
    return n.on_image(
        "Conv", x, kernels, biases, kernel_shape=kernel, strides=stride, pads=padding * 2
    )


def _correlate(n: _Nodes, step: Step, x: str, kernels: str, stride: Shape, padding: Shape) -> str:
    # Conv cannot take a kernel for each sample of a batch of unknown size.
    (height, width, channels), kernel = step.sources[0].shape, step.sources[1].shape[:2]
    places = np.arange((height + 2 * padding[0]) * (width + 2 * padding[1]), dtype=np.int32)
    grid = places.reshape(height + 2 * padding[0], -1)
    windows = np.lib.stride_tricks.sliding_window_view(grid, kernel)[:: stride[0], :: stride[1]]
    padded = n.reshape(n("Pad", x, [0, *padding, 0] * 2), len(places), channels)
    picked = n("Gather", padded, windows, axis=1)
    products = n("Mul", picked, n.reshape(kernels, 1, 1, *kernel, channels))
    return n("ReduceSum", products, [3, 4], keepdims=0)


def _products(n: _Nodes, step: Step, x: str) -> str:
    height, width, channels = step.sources[0].shape
    cells = n.reshape(x, height * width, channels)
    first = n("Transpose", n.part(cells, 0, channels // 2), perm=(0, 2, 1))
    return n.reshape(n("MatMul", n.part(cells, channels // 2, channels), first), step.result.size)


def _gather_sum(n: _Nodes, step: Step, x: str, indices: Values, starts: Values) -> str:
    counts = np.diff(starts)
    table = np.full((len(counts), counts.max()), step.sources[0].size, np.int32)  # an added zero
    table[np.arange(counts.max()) < counts[:, None]] = indices
    return n("ReduceSum", n("Gather", n("Pad", x, [0, 0, 0, 1]), table, axis=1), [2], keepdims=0)


def _layer_norm(n: _Nodes, step: Step, x: str) -> str:
    centred = n("Sub", x, n("ReduceMean", x, axes=(1, 2, 3)))
    variance = n("ReduceMean", n("Mul", centred, centred), axes=(1, 2, 3))
    return n("Div", centred, n("Sqrt", n("Add", variance, NORM_EPSILON)))


def _pool(kind: str) -> Callable[..., str]:
    return lambda n, _, x, kernel, stride: n.on_image(kind, x, kernel_shape=kernel, strides=stride)


def _plain(kind: str) -> Callable[..., str]:
    return lambda n, _, *sources, **arrays: n(kind, *sources, *arrays.values())


_OPERATIONS: dict[str, Callable[..., str]] = {
    "relu": _plain("Relu"),
    "tanh": _plain("Tanh"),
    "sigmoid": _plain("Sigmoid"),
    "fast_tanh": _fast_tanh,
    "elu": _plain("Elu"),
    "silu": lambda n, _, x: n("Mul", x, n("Sigmoid", x)),
    "shift": _plain("Add"),
    "scale": _plain("Mul"),
    "clip": lambda n, _, x, low, high: n("Min", n("Max", x, low), high),
    "dense": _dense,
    "gru": _gru,
    "convolve": _convolve,
    "correlate": _correlate,
    "products": _products,
    "gather_sum": _gather_sum,
    "layer_norm": _layer_norm,
    "softmax": _plain("Softmax"),
    "unit_length": lambda n, _, x, epsilon: n(
        "Div", x, n("Max", n("ReduceL2", x, axes=[-1]), epsilon)
    ),
    "average_pool": _pool("AveragePool"),
    "max_pool": _pool("MaxPool"),
    "add": _plain("Add"),
    "concatenate": lambda n, _, *parts: n("Concat", *parts, axis=-1),
    "first": lambda n, _, x, count: n.part(x, 0, count),
    "reshape": lambda n, _, x, to: n.reshape(x, *to),
    "transpose": lambda n, _, x, axes: n("Transpose", x, perm=(0, *(a + 1 for a in axes))),
}


def _port(name: str, shape: Shape, dtype: str = "float32") -> onnx.ValueInfoProto:
    kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
    return helper.make_tensor_value_info(name, kind, ["batch", *shape])


def _graph(graph: Graph, result: str) -> onnx.GraphProto:
    n, names, inputs = _Nodes(), {}, []
    for each in graph.inputs:
        if each.name in (result, "hidden", "next_hidden") or each.name.startswith("/"):
            raise InputError(f"the ONNX file keeps the input's name {each.name!r} for its own use")
        inputs.append(_port(each.name, each.value.shape, each.dtype))
        floats = each.dtype == "float32"
        names[each.value] = each.name if floats else n("Cast", each.name, to=onnx.TensorProto.FLOAT)
    start = 0
    for memory in graph.memories:
        names[memory.before] = n.part("hidden", start, start := start + memory.before.size)
    for step in graph.steps:
        sources = (names[value] for value in step.sources)
        names[step.result] = _OPERATIONS[step.operation](n, step, *sources, **step.parameters)
    outputs = [_port(n("Identity", names[graph.output], output=result), graph.output.shape)]
    if graph.memories:
        n("Concat", *(names[each.after] for each in graph.memories), axis=1, output="next_hidden")
        inputs.append(_port("hidden", graph.initial_hidden.shape))
        outputs.append(_port("next_hidden", graph.initial_hidden.shape))
    return helper.make_graph(n.nodes, "policy", inputs, outputs, n.constants)


def onnx_file(model: Model) -> bytes:
    own = model.network.graph
    graph = Graph(own.inputs, [*own.steps], own.memories)
    if model.rule:
        model.rule.extend(graph)
    built = helper.make_model(
        _graph(graph, model.result_name),
        producer_name="hyperray",
        ir_version=_IR_VERSION,
        opset_imports=[helper.make_opsetid("", _OPSET)],
    )
    texts = {"hyperray": json.dumps(model.metadata())}
    if graph.memories:
        texts["initial_hidden"] = json.dumps(graph.initial_hidden.tolist())
    helper.set_model_props(built, texts)
    return bytes(built.SerializeToString())
