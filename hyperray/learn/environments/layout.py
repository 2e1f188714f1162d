"""What a network needs to know of an environment's spaces."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from hyperray.core.errors import InputError

STATE, PRIVILEGED = "state", "privileged"
Shape = tuple[int, ...]

# Bounds beyond this stand for "none".
_UNBOUNDED = 1e30
_SMALLEST_SIDE, _SMALLEST_GREY_SIDE = 8, 16
# How far an image without bounds, such as depth, is clipped.
_OPEN_RANGE = 10.0


@dataclass(frozen=True)
class Entry:
    """One array of an observation. An image has a `size`: its height, width and channels."""

    shape: Shape
    dtype: str
    size: Shape | None = None
    low: float = 0.0
    high: float = 0.0

    @property
    def frames(self) -> int:
        """How many images the leading axes hold: agents, cameras or a history."""
        return math.prod(self.shape) // math.prod(self.size or self.shape)


@dataclass(frozen=True)
class Layout:
    """`actor` has one agent's entries, `critic` a whole world's. The bounds are one agent's."""

    actor: dict[str, Entry]
    critic: dict[str, Entry]
    agent_axis: Shape
    low: NDArray[np.float32]
    high: NDArray[np.float32]

    @classmethod
    def of(cls, env: Any, privileged: bool = True, action_limit: float = 1.0) -> Self:
        agents = getattr(env.unwrapped, "agents", 1)
        axis = (agents,) if isinstance(agents, int) and agents > 1 else ()
        boxes = named_entries(env.single_observation_space)
        boxes = {name: box for name, box in boxes.items() if math.prod(box.shape)}
        hidden = boxes.pop(PRIVILEGED, None)
        if not boxes:
            raise InputError("the environment's observation has nothing for an actor to see")
        actor = {name: _entry(box, box.shape[len(axis) :]) for name, box in boxes.items()}
        critic = {
            name: Entry(axis + entry.shape, entry.dtype, entry.size, entry.low, entry.high)
            for name, entry in actor.items()
        }
        if hidden is not None and privileged:
            critic = {name: entry for name, entry in critic.items() if not entry.size}
            critic[PRIVILEGED] = Entry(hidden.shape, "float32")
        low, high = (
            np.asarray(bound, np.float64).reshape(math.prod(axis), -1)[0]
            for bound in (env.single_action_space.low, env.single_action_space.high)
        )
        open_low, open_high = low < -_UNBOUNDED, high > _UNBOUNDED
        low = np.where(open_low, np.where(open_high, action_limit, high) - 2 * action_limit, low)
        high = np.where(open_high, low + 2 * action_limit, high)
        return cls(actor, critic, axis, low.astype(np.float32), high.astype(np.float32))

    @property
    def action_shape(self) -> Shape:
        return (*self.agent_axis, len(self.low))

    @property
    def entries(self) -> dict[str, Entry]:
        """All that the actor or the critic reads, with a whole world's shapes."""
        seen = {name: Entry(self.agent_axis + e.shape, e.dtype) for name, e in self.actor.items()}
        return seen | self.critic

    @property
    def has_images(self) -> bool:
        return any(entry.size for entry in self.actor.values())

    def summary(self) -> str:
        shapes = ", ".join(f"{name} {entry.shape}" for name, entry in self.entries.items())
        return f"{shapes}; actions {self.action_shape}"


def named_entries(observation: object) -> dict[str, Any]:
    """An observation or its space as a dictionary. A lone array is called "state"."""
    return (
        dict(observation) if isinstance(observation, dict | spaces.Dict) else {STATE: observation}
    )


def _entry(box: spaces.Box, shape: Shape) -> Entry:
    if len(shape) >= 3 and min(shape[-3:-1]) >= _SMALLEST_SIDE and shape[-1] < shape[-2]:
        size = shape[-3:]
    elif len(shape) >= 2 and min(shape[-2:]) >= _SMALLEST_GREY_SIDE:
        size = (*shape[-2:], 1)
    else:
        return Entry(shape or (1,), "float32")
    low, high = float(box.low.min()), float(box.high.max())
    low = low if low > -_UNBOUNDED else min(high, 0) - _OPEN_RANGE
    high = high if high < _UNBOUNDED else max(low, 0) + _OPEN_RANGE
    return Entry(shape, "uint8" if box.dtype == np.uint8 else "float32", size, low, high)
