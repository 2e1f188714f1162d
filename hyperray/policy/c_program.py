"""A graph as calls to the kernels of c/kernels.h, with its constants and its scratch memory."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from hyperray.policy.graph import Graph, Shape, Step, Value
from hyperray.policy.operations import NORM_EPSILON

_PER_LINE = {"float": 5, "int": 12, "unsigned char": 19}


def literal(number: float) -> str:
    """A float32 in hexadecimal, which every compiler reads exactly."""
    digits, exponent = float(np.float32(number)).hex().split("p")
    return f"{digits.rstrip('0')}p{exponent}f"


class Constants:
    """Calling it declares a constant array, and gives its name."""

    def __init__(self) -> None:
        self.declarations: list[str] = []

    def __call__(self, label: str, array: NDArray[np.number]) -> str:
        kind = {"f": "float", "i": "int", "u": "unsigned char"}[array.dtype.kind]
        items = [*map(literal if kind == "float" else str, array.ravel().tolist())]
        count = _PER_LINE[kind]
        lines = (", ".join(items[at : at + count]) for at in range(0, len(items), count))
        return self.declare(kind, label, "\n  " + ",\n  ".join(lines), f"[{len(items)}]")

    def declare(self, kind: str, label: str, content: str, length: str = "") -> str:
        name = f"policy_{label}_{len(self.declarations)}"
        self.declarations.append(f"static const {kind} {name}{length} = {{{content}}};")
        return name


Arguments = Callable[[Constants, Step], list[object]]


def _rows(value: Value) -> list[object]:
    return [value.size // value.shape[-1], value.shape[-1]]


def _window(constants: Constants, step: Step, kernel: Shape) -> str:
    stride, padding = step.parameters["stride"], step.parameters.get("padding", (0, 0))
    numbers = (*step.sources[0].shape, *kernel, *stride, *padding, *step.result.shape[:2])
    return "&" + constants.declare("policy_window", "window", ", ".join(map(str, numbers)))


def _convolve(constants: Constants, step: Step) -> list[object]:
    outputs, *kernel, _ = step.parameters["weights"].shape
    return [_window(constants, step, tuple(kernel)), outputs]


def _pool(constants: Constants, step: Step) -> list[object]:
    return [_window(constants, step, step.parameters["kernel"]), int(step.operation == "max_pool")]


def _transpose(constants: Constants, step: Step) -> list[object]:
    shape = step.sources[0].shape
    strides = np.array([math.prod(shape[axis + 1 :]) for axis in step.parameters["axes"]])
    lengths = constants("lengths", np.array(step.result.shape))
    return [step.result.size, len(shape), lengths, constants("strides", strides)]


def _count(_: Constants, step: Step) -> list[object]:
    return [step.result.size]


def _by_rows(_: Constants, step: Step) -> list[object]:
    return _rows(step.sources[0])


# A kernel takes its result, its sources, these arguments, and then the step's arrays.
# The kernels of the first table can write over their first source.
_IN_PLACE: dict[str, Arguments] = {
    **dict.fromkeys(("relu", "tanh", "sigmoid", "fast_tanh", "elu", "silu", "add"), _count),
    **dict.fromkeys(("shift", "scale", "clip", "softmax"), _by_rows),
    "reshape": _count,
    "layer_norm": lambda _, step: [step.result.size, literal(NORM_EPSILON)],
    "unit_length": lambda _, step: [*_rows(step.result), literal(step.parameters["epsilon"])],
}
_ARGUMENTS: dict[str, Arguments] = {
    **_IN_PLACE,
    "dense": lambda _, step: [*_rows(step.sources[0]), step.result.shape[-1]],
    "gru": lambda _, step: [step.sources[0].size, step.result.size],
    "convolve": _convolve,
    "correlate": lambda constants, step: [_window(constants, step, step.sources[1].shape[:2])],
    "average_pool": _pool,
    "max_pool": _pool,
    "products": _by_rows,
    "gather_sum": _count,
    "first": lambda _, s: [*_rows(s.result), s.result.shape[-1], s.sources[0].shape[-1]],
    "transpose": _transpose,
    "widen": _count,
}
_KERNELS = {"reshape": "copy", "first": "copy_rows", "average_pool": "pool", "max_pool": "pool"}


def call(kernel: str, *arguments: object) -> str:
    return f"  policy_{kernel}({', '.join(map(str, arguments))});"


def calls(constants: Constants, step: Step, result: str, sources: list[str]) -> list[str]:
    if step.operation == "reshape" and sources == [result]:
        return []
    if step.operation == "concatenate":
        lines, start, (rows, width) = [], 0, _rows(step.result)
        for value, source in zip(step.sources, sources, strict=True):
            count = value.shape[-1]
            lines.append(
                call("copy_rows", f"{result} + {start}", source, rows, count, width, count)
            )
            start += count
        return lines
    numbers = _ARGUMENTS[step.operation](constants, step)
    arrays = [constants(*each) for each in step.parameters.items() if hasattr(each[1], "shape")]
    return [call(_KERNELS.get(step.operation, step.operation), result, *sources, *numbers, *arrays)]


def _widened(graph: Graph) -> list[Step]:
    """The steps, with pixels turned into floats just before their first use."""
    pixels = {each.value for each in graph.inputs if each.dtype == "uint8"}
    steps, floats = list[Step](), dict[Value, Value]()
    for step in graph.steps:
        for value in step.sources:
            if value in pixels and value not in floats:
                floats[value] = Value(value.shape)
                steps.append(Step("widen", (value,), floats[value], {}))
        sources = tuple(floats.get(value, value) for value in step.sources)
        steps.append(Step(step.operation, sources, step.result, step.parameters))
    return steps


def _offsets(steps: list[Step], kept: set[Value]) -> dict[Value, int]:
    """Each result takes the first gap in the scratch memory that no living value covers."""
    last_uses = {value: step for step in steps for value in (*step.sources, step.result)}
    offsets, living = dict[Value, int](), set[Value]()
    for step in steps:
        touched = (*step.sources, step.result)
        dying = {value for value in touched if last_uses[value] is step} - kept
        if step.operation in _IN_PLACE and step.sources[0] in dying & living:
            start = offsets[step.sources[0]]
        else:
            start = 0
            for value in sorted(living, key=offsets.__getitem__):
                if offsets[value] - start >= step.result.size:
                    break
                start = offsets[value] + value.size
        offsets[step.result] = start
        living = (living | {step.result}) - dying
    return offsets


def forward_pass(constants: Constants, graph: Graph) -> dict[str, object]:
    """What fills the blanks of policy_forward."""
    steps = _widened(graph)
    offsets = _offsets(steps, {graph.output, *(memory.after for memory in graph.memories)})
    places = {value: f"s + {offset}" for value, offset in offsets.items()}
    places |= {each.value: f"input_{index}" for index, each in enumerate(graph.inputs)}
    remember, start = [], 0
    for memory in graph.memories:
        places[memory.before] = f"state->hidden + {start}"
        remember.append(
            call("copy", places[memory.before], places[memory.after], memory.after.size)
        )
        start += memory.after.size
    used = {value for step in steps for value in step.sources}
    lines = [f"  (void){places[each.value]};" for each in graph.inputs if each.value not in used]
    for step in steps:
        lines += calls(constants, step, places[step.result], [places[v] for v in step.sources])
    return {
        "forward": "\n".join(lines),
        "remember": "\n".join(f"  {line}" for line in remember) or "    /* nothing to remember */",
        "output": places[graph.output],
        "scratch_size": max(offset + value.size for value, offset in offsets.items()),
    }
