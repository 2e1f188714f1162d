"""A model as one C99 header that needs no heap, library or other header."""

import hashlib
import json
import re
from pathlib import Path
from string import Template

import numpy as np

from hyperray.core.errors import InputError
from hyperray.policy.c_program import Constants, call, calls, forward_pass
from hyperray.policy.drone_executor import input_plan, start_action
from hyperray.policy.executor import MAX_INTERVAL, nanoseconds, training_interval
from hyperray.policy.graph import Graph, Input
from hyperray.policy.model import Model

_TYPES = {"float32": "float", "uint8": "unsigned char"}
_MAX_LITERAL = 4095  # the longest string that C99 promises to compile

_OPENING = """\
/* A network exported by hyperray. It needs no heap, library or other header.

     static policy_state state;
     policy_reset(&state);
     policy_step(&state, $arguments, result);

   Inputs are raw observations, row-major. policy_metadata() gives their units and frames. */"""


def _part(name: str, **blanks: object) -> str:
    text = (Path(__file__).parent / f"c/{name}.h").read_text(encoding="utf-8")
    return Template(text).substitute(blanks).strip()


def _escaped(text: str) -> list[str]:
    """Each byte as C source that means the same in a string and in a character constant."""
    # A question mark could start a trigraph.
    return [
        f"\\{chr(byte)}"
        if byte in b"\"'\\?"
        else chr(byte)
        if 32 <= byte < 127
        else f"\\{byte:03o}"
        for byte in text.encode(errors="replace")
    ]


def _comment(text: str) -> str:
    return "/* " + re.sub(r"[^\w ()\[\].,:;'-]", "_", text, flags=re.ASCII) + " */"


def _string(text: str) -> str:
    items = _escaped(text)
    if len(items) <= _MAX_LITERAL:
        lines = ["".join(items[at : at + 80]) for at in range(0, len(items) or 1, 80)]
        return "".join(f'\n  "{line}"' for line in lines)
    lines = ["', '".join(items[at : at + 19]) for at in range(0, len(items), 19)]
    return " {" + "".join(f"\n  '{line}'," for line in lines) + " 0}"


def _finish(constants: Constants, model: Model) -> str:
    graph = Graph([])
    graph.add("reshape", model.network.graph.output)
    if model.rule:
        model.rule.extend(graph)
    steps = graph.steps
    return "\n".join(
        line for step in steps for line in calls(constants, step, "result", ["result"])
    )


def _self_test(constants: Constants, model: Model) -> str:
    if model.example is None:
        return "/* The checkpoint has no example, so there is no self-test. */"
    steps, batch = model.example.output.shape[:2]
    inputs = [
        f"{constants('example_input', array)} + at * POLICY_INPUT_{index}_SIZE"
        for index, array in enumerate(model.example.inputs)
    ]
    return f"#define POLICY_TOLERANCE {model.tolerance:.3e}f\n\n" + _part(
        "self_test",
        steps=steps,
        batch=batch,
        example_inputs=", ".join(inputs),
        example_output=constants("example_output", model.example.output),
    )


def _executor(inputs: list[Input], parameters: str) -> str:
    means, blends, checks, start = [], [], [], 0
    for index, each in enumerate(inputs):
        name, size = f"input_{index}", each.value.size
        means.append(name if each.dtype == "uint8" else f"e->mean + {start}")
        if each.dtype != "uint8":
            blends.append(call("blend", means[-1], name, size, "share"))
            checks.append(f"policy_has_nan({name}, {size})")
            start += size
    return _part(
        "executor",
        parameters=parameters,
        mean_size=max(start, 1),
        has_nan=" || ".join(checks) or "0",
        blend="\n".join(blends) or "  (void)share;",
        means=", ".join(means),
    )


def _executors(constants: Constants, model: Model, parameters: str) -> list[str]:
    interval = training_interval(model)
    if not model.rule or interval > MAX_INTERVAL:
        return []
    parts = [
        f"#define POLICY_NATIVE_NS {nanoseconds('dt', interval)}ul",
        _executor(model.network.graph.inputs, parameters),
    ]
    try:
        picks, depth = input_plan(model)
    except InputError as error:
        return [*parts, _comment(f"There is no policy_drone, because {error}.")]
    table, start = constants("picks", np.array(picks)), f"{start_action(model)}f"
    return [*parts, _part("drone", picks=table, history=depth, start_action=start)]


def c_name(stem: str) -> str:
    """The prefix that a file's name suggests."""
    name = "_".join(re.findall("[a-z0-9]+", stem.lower()))[:32].rstrip("_")
    return name if name[:1].isalpha() else f"policy_{name}"[:32].rstrip("_")


def c_header(model: Model, name: str = "policy") -> str:
    """Every identifier starts with `name`, so that one program can hold several policies."""
    if len(name) > 32 or not re.fullmatch("[a-z][a-z0-9]*(_[a-z0-9]+)*", name):
        raise InputError(
            "the name must start with a letter, and be at most 32 lower-case letters, digits and "
            f"single underscores, unlike {name!r}"
        )
    graph, constants = model.network.graph, Constants()
    arguments = [f"input_{index}" for index in range(len(graph.inputs))]
    parameters = ", ".join(
        f"const {_TYPES[each.dtype]}* {argument}"
        for each, argument in zip(graph.inputs, arguments, strict=True)
    )
    initial = constants("initial_hidden", graph.initial_hidden) if graph.memories else "0"
    functions = [
        _part(
            "network",
            **forward_pass(constants, graph),
            parameters=parameters,
            arguments=", ".join(arguments),
            initial_hidden=initial,
            finish=_finish(constants, model),
        ),
        _self_test(constants, model),
        *_executors(constants, model, parameters),
    ]

    def renamed(code: str) -> str:
        prefixes = {"policy_": f"{name}_", "POLICY_": f"{name.upper()}_"}
        return re.sub(r"\b(policy|POLICY)_", lambda match: prefixes[match[0]], code)

    # Users' text goes in after the renaming, which would change it.
    sizes = [
        f"#define {name.upper()}_INPUT_{index}_SIZE {each.value.size} "
        + _comment(f"{each.name}: {each.dtype} {each.value.shape}")
        for index, each in enumerate(graph.inputs)
    ]
    sizes.append(renamed(f"#define POLICY_OUTPUT_SIZE {graph.output.size}"))
    sizes.append(renamed(f"#define POLICY_HIDDEN_SIZE {graph.initial_hidden.size}"))
    texts = {"name": model.name, "metadata": json.dumps(model.metadata())}
    body = "\n\n".join(
        [
            "\n".join(sizes),
            *(f"static const char {name}_{key}_text[] ={_string(texts[key])};" for key in texts),
            *map(renamed, [_part("kernels"), *constants.declarations, *functions]),
        ]
    )
    # Two policies of one name then clash, where a guard made of the name would drop the second.
    guard = f"HYPERRAY_{hashlib.sha256(body.encode()).hexdigest()[:16].upper()}_H"
    opening = renamed(Template(_OPENING).substitute(arguments=", ".join(arguments)))
    return f"{opening}\n\n#ifndef {guard}\n#define {guard}\n\n{body}\n\n#endif\n"
