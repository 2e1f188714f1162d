"""A checkpoint's network with all that surrounds it, checked against the stored example."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.checks import numeric_array, positive_number
from hyperray.core.errors import InputError
from hyperray.policy.description import read_action_rule, read_example, read_meta
from hyperray.policy.graph import Floats, Input, Shape
from hyperray.policy.network import Hidden, Network
from hyperray.policy.tree import Checkpoint

Observation = ArrayLike | Mapping[str, ArrayLike]

_TOLERANCE = 1e-3  # of the example's largest output, or of 1


class Model:
    """It has no state of its own. Policies, executors and exports are all made from one."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint, self.network = checkpoint, Network(checkpoint)
        graph, group = self.network.graph, self.network.groups[0]
        self.name = checkpoint.attributes[group].get("checkpoint_name", "")
        self.meta = read_meta(checkpoint, group)
        self.environment: dict[str, Any] = self.meta.get("environment", {})
        dt = self.environment.get("dt")
        self.dt = None if dt is None else positive_number("the environment's dt", dt)
        self.inputs = {each.name: each.value.shape for each in graph.inputs}
        self.rule = read_action_rule(checkpoint, group, graph.output.shape[-1])
        self.result_name = "action" if self.rule else "output"
        self.example = read_example(checkpoint, graph)
        if self.example is not None:
            self.tolerance = _TOLERANCE * max(1, float(np.abs(self.example.output).max()))
            if not (deviation := self.self_test()) <= self.tolerance:
                raise InputError(f"the network misses its own stored example by {deviation:.3g}")

    def metadata(self) -> dict[str, object]:
        """What an export says about itself, as JSON values."""
        from importlib.metadata import version

        inputs = [
            {"name": each.name, "shape": each.value.shape, "dtype": each.dtype}
            for each in self.network.graph.inputs
        ]
        stated = self.meta | {"inputs": inputs}
        if self.rule:
            stated["action"] = {key: each.tolist() for key, each in asdict(self.rule).items()}
        return stated | {
            "checkpoint_name": self.name,
            "hyperray_version": version("hyperray"),
            "export_version": 1,
            "normalization": "inside the network: give it raw observations",
        }

    def self_test(self) -> float:
        """The largest deviation from the checkpoint's stored example."""
        if self.example is None:
            raise InputError("the checkpoint has no example")
        hidden, deviations = None, []
        with np.errstate(all="ignore"):
            for *given, expected in zip(*self.example.inputs, self.example.output, strict=True):
                output, hidden = self.network(given, hidden)
                deviations.append(np.abs(output - expected).max())
        return float(np.max(deviations))

    def act(
        self, arrays: Sequence[NDArray[np.number]], hidden: Hidden | None
    ) -> tuple[Floats, Hidden]:
        output, following = self.network(arrays, hidden)
        return self.rule(output) if self.rule else output.copy(), following

    def arrays(self, observation: Observation) -> tuple[list[NDArray[np.number]], Shape]:
        """Each input with one batch axis, and the shape that this axis stands for."""
        if not isinstance(observation, Mapping):
            if len(self.inputs) > 1:
                raise InputError(f"this policy takes a dict with the entries {[*self.inputs]}")
            observation = {next(iter(self.inputs)): observation}
        elif [*self.inputs] == ["observation"] and "state" in observation:
            observation = {"observation": observation["state"]}  # beside a privileged entry
        if missing := [name for name in self.inputs if name not in observation]:
            raise InputError(f"the observation lacks {missing}; it has {[*observation]}")
        arrays, batches = [], {}
        for each in self.network.graph.inputs:
            array = _checked(each, observation[each.name])
            batches[each.name] = array.shape[: -len(each.value.shape)]
            arrays.append(array.reshape(-1, *each.value.shape))
        batch, *others = set(batches.values())
        if others or 0 in batch:
            raise InputError(f"the entries need one batch shape that is not empty, not {batches}")
        return arrays, batch


def _checked(wanted: Input, given: ArrayLike) -> NDArray[np.number]:
    name, shape = f"the input {wanted.name!r}", wanted.value.shape
    array = numeric_array(name, given, (...,))
    if array.shape[-len(shape) :] != shape:
        raise InputError(f"{name} must end in the shape {shape}, unlike {array.shape}")
    if wanted.dtype == "uint8" and array.dtype != np.uint8:
        raise InputError(f"{name} must hold uint8 from 0 to 255, not {array.dtype}")
    return array
