"""Rotations of (N, 3) vectors, in few enough calls that small batches stay quick."""

import torch
from torch import Tensor


def cross(first: Tensor, second: Tensor) -> Tensor:
    crossed: Tensor = torch.linalg.cross(*torch.broadcast_tensors(first, second))  # type: ignore[no-untyped-call]
    return crossed


def norm(vectors: Tensor) -> Tensor:
    """(N, 1). Its gradient at zero is zero."""
    lengths: Tensor = torch.linalg.vector_norm(vectors, dim=-1, keepdim=True)
    return lengths


def times(matrices: Tensor, vectors: Tensor) -> Tensor:
    return (matrices * vectors[:, None]).sum(-1)


def to_world(turns: Tensor, vectors: Tensor) -> Tensor:
    return _rotated(turns[:, :1], turns[:, 1:], vectors)


def to_body(turns: Tensor, vectors: Tensor) -> Tensor:
    return _rotated(-turns[:, :1], turns[:, 1:], vectors)


def _rotated(w: Tensor, axis: Tensor, vectors: Tensor) -> Tensor:
    twice = 2 * cross(axis, vectors)
    return vectors + w * twice + cross(axis, twice)


def heading_of(turns: Tensor) -> Tensor:
    w, x, y, z = turns.unbind(-1)
    return torch.atan2(2 * (x * y + w * z), 1 - 2 * (y * y + z * z))


def turned(vectors: Tensor, angles: Tensor) -> Tensor:
    """About the vertical."""
    (x, y, z), cos, sin = vectors.unbind(-1), angles.cos(), angles.sin()
    return torch.stack([cos * x - sin * y, sin * x + cos * y, z], -1)
