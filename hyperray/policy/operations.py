"""The graph's operations in NumPy. Arrays lead with the batch, and images are channels last.

Products are taken sample by sample: one large one would round differently with the batch's size.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from hyperray.policy.graph import Shape

Values = NDArray[Any]

NORM_EPSILON = 1e-5
_CACHED_VALUES = 2**16


def _sigmoid(x: Values) -> Values:
    return 0.5 + 0.5 * np.tanh(0.5 * x)


def _fast_tanh(x: Values) -> Any:
    x = x.clip(-3, 3)
    return x * (27 + x * x) / (27 + 9 * x * x)


def _dense(x: Values, weights: Values, biases: Values) -> Any:
    return (np.matvec(weights, x) if x.ndim == 2 else x @ weights.T) + biases


def _gru(
    x: Values,
    hidden: Values,
    weights_input: Values,
    biases_input: Values,
    weights_hidden: Values,
    biases_hidden: Values,
) -> Any:
    given = _dense(x, weights_input, biases_input)
    kept = _dense(hidden, weights_hidden, biases_hidden)
    size = hidden.shape[1]
    gates = _sigmoid(given[:, :-size] + kept[:, :-size])
    candidate = np.tanh(given[:, -size:] + gates[:, :size] * kept[:, -size:])
    return candidate + gates[:, size:] * (hidden - candidate)


def _windows(x: Values, kernel: Shape, stride: Shape, padding: Shape = (0, 0)) -> Values:
    """A view of shape (N, rows, columns, kernel rows, kernel columns, channels)."""
    if any(padding):
        (count, height, width, channels), (top, left) = x.shape, padding
        padded = np.zeros((count, height + 2 * top, width + 2 * left, channels), x.dtype)
        padded[:, top : top + height, left : left + width] = x
        x = padded
    windows = sliding_window_view(x, kernel, (1, 2))
    return np.moveaxis(windows[:, :: stride[0], :: stride[1]], 3, 5)


def _convolve(x: Values, weights: Values, biases: Values, stride: Shape, padding: Shape) -> Values:
    windows = _windows(x, weights.shape[1:3], stride, padding)
    matrix = weights.reshape(len(weights), -1).T
    count, rows, columns = windows.shape[:3]
    result = np.empty((count, rows * columns, len(weights)), np.result_type(x, weights))
    # The windows are copied into rows a few samples at a time, so that they stay in the cache.
    chunk = max(1, _CACHED_VALUES // (rows * columns * len(matrix)))
    for start in range(0, count, chunk):
        patches = np.ascontiguousarray(windows[start : start + chunk])
        part = result[start : start + chunk]
        np.matmul(patches.reshape(-1, rows * columns, len(matrix)), matrix, out=part)
        part += biases
    return result.reshape(count, rows, columns, len(weights))


def _correlate(x: Values, kernels: Values, stride: Shape, padding: Shape) -> Any:
    windows = _windows(x, kernels.shape[1:3], stride, padding)
    return np.einsum("nyxijc,nijc->nyxc", windows, kernels)


def _products(x: Values) -> Any:
    first, second = np.split(x.reshape(len(x), -1, x.shape[-1]), 2, -1)
    return (second @ first.mT).reshape(len(x), -1)


def _gather_sum(x: Values, indices: Values, starts: Values) -> Values:
    result, filled = np.zeros((len(x), len(starts) - 1), x.dtype), np.diff(starts) > 0
    for sums, row in zip(result, x, strict=True):  # a whole batch's picks would take gigabytes
        sums[filled] = np.add.reduceat(row.take(indices), starts[:-1][filled])
    return result


def _layer_norm(x: Values) -> Any:
    rows = x.reshape(len(x), -1)
    centred = rows - rows.mean(1, keepdims=True)
    spread = np.sqrt((centred * centred).mean(1, keepdims=True) + NORM_EPSILON)
    return (centred / spread).reshape(x.shape)


def _softmax(x: Values) -> Any:
    powers = np.exp(x - x.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)


def _transpose(x: Values, axes: Shape) -> Values:
    return np.ascontiguousarray(x.transpose(0, *(axis + 1 for axis in axes)))


OPERATIONS: dict[str, Callable[..., Values]] = {
    "relu": lambda x: np.maximum(x, 0),
    "tanh": np.tanh,
    "sigmoid": _sigmoid,
    "fast_tanh": _fast_tanh,
    "elu": lambda x: np.maximum(x, 0) + np.expm1(np.minimum(x, 0)),
    "silu": lambda x: x * _sigmoid(x),
    "shift": lambda x, by: x + by,
    "scale": lambda x, by: x * by,
    "clip": lambda x, low, high: x.clip(low, high),
    "dense": _dense,
    "gru": _gru,
    "convolve": _convolve,
    "correlate": _correlate,
    "products": _products,
    "gather_sum": _gather_sum,
    "layer_norm": _layer_norm,
    "softmax": _softmax,
    "unit_length": lambda x, epsilon: x / np.sqrt(np.vecdot(x, x))[..., None].clip(epsilon),
    "average_pool": lambda x, kernel, stride: _windows(x, kernel, stride).mean((3, 4)),
    "max_pool": lambda x, kernel, stride: _windows(x, kernel, stride).max((3, 4)),
    "add": np.add,
    "concatenate": lambda *parts: np.concatenate(parts, -1),
    "first": lambda x, count: x[..., :count],
    "reshape": lambda x, to: x.reshape(len(x), *to),
    "transpose": _transpose,
}
