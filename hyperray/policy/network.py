"""A checkpoint's actor, as a pure function of an input and a hidden state."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hyperray.core.checks import one_of
from hyperray.core.errors import InputError
from hyperray.policy.checkpoint import Checkpoint

Values = NDArray[Any]
Hidden = dict[str, Values]  # by the path of each recurrent layer

_ACTIVATIONS: dict[str, Callable[[Values], Values]] = {
    "IDENTITY": lambda x: x,
    "RELU": lambda x: np.maximum(x, 0),
    "TANH": np.tanh,
    "SIGMOID": lambda x: 0.5 + 0.5 * np.tanh(0.5 * x),
}


class Network:
    """A sequence of dense and GRU layers."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint = checkpoint
        self._kinds: dict[str, str] = {}
        while (layer := f"actor/layers/{len(self._kinds)}") in checkpoint.attributes:
            kind = checkpoint.attributes[layer].get("type", "")
            self._kinds[layer] = one_of("layer type", kind, ("dense", "gru"))
        if not self._kinds:
            raise InputError("the checkpoint has no actor/layers")

    def initial_hidden(self, count: int) -> Hidden:
        return {
            layer: np.tile(self._array(layer, "initial_hidden_state"), (count, 1))
            for layer, kind in self._kinds.items()
            if kind == "gru"
        }

    def __call__(self, values: Values, hidden: Hidden) -> tuple[Values, Hidden]:
        """(N, inputs) to (N, outputs), and the next hidden state."""
        following = {}
        for layer, kind in self._kinds.items():
            if kind == "gru":
                values = following[layer] = self._gru(layer, values, hidden[layer])
            else:
                name = self._checkpoint.attributes[layer].get("activation_function", "")
                activation = _ACTIVATIONS[one_of("activation", name, _ACTIVATIONS)]
                values = activation(self._affine(layer, "", values))
        return values, following

    def _gru(self, layer: str, values: Values, hidden: Values) -> Values:
        given, kept = self._affine(layer, "_input", values), self._affine(layer, "_hidden", hidden)
        size = hidden.shape[1]
        gates = _ACTIVATIONS["SIGMOID"](given[:, :-size] + kept[:, :-size])
        candidate = np.tanh(given[:, -size:] + gates[:, :size] * kept[:, -size:])
        return np.asarray(candidate + gates[:, size:] * (hidden - candidate))

    def _affine(self, layer: str, suffix: str, values: Values) -> Values:
        # Row by row: one large product would round differently with the batch's size.
        product = np.matvec(self._array(layer, f"weights{suffix}"), values)
        return np.asarray(product + self._array(layer, f"biases{suffix}"))

    def _array(self, layer: str, name: str) -> Values:
        try:
            return self._checkpoint.arrays[f"{layer}/{name}/parameters"]
        except KeyError as error:
            raise InputError(f"the checkpoint has no array {error}") from None
