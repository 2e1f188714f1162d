"""What the small environments share: one state array, and observations as named blocks."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Unpack, cast

import numpy as np
from gymnasium import spaces

from hyperray.core.arrays import Array, Arrays
from hyperray.envs.arguments import flag
from hyperray.envs.batch import BatchEnv, CommonOptions, Description, Worlds
from hyperray.envs.infos import Observation
from hyperray.envs.small.canvas import Canvas


class SmallOptions(CommonOptions, total=False):
    privileged: bool


class Block(NamedTuple):
    """`size` neighbouring values of a vector, each within ±`bound`."""

    name: str
    size: int = 1
    bound: float = 1.0
    units: str = "1"
    frame: str | None = None


def wrapped(angle: Array) -> Array:
    return (angle + np.pi) % (2 * np.pi) - np.pi


def clipped(values: Array, low: float, high: float) -> Array:
    """`clip`, in a third of the time on small arrays."""
    return np.minimum(np.maximum(values, low), high)


def lengths(vectors: Array) -> Array:
    return np.hypot(vectors[..., 0], vectors[..., 1])


def columns(*parts: Array) -> Array:
    """Equally shaped arrays side by side on a new last axis; quicker than `stack`."""
    joined = np.empty((*parts[0].shape, len(parts)), np.float32)
    for index, part in enumerate(parts):
        joined[..., index] = part
    return joined


class SmallEnv(BatchEnv):
    """`state` is (N, width) float64, or (N, agents, width), and is all there is to a world."""

    def __init__(
        self,
        num_envs: int,
        *,
        dt: float,
        episode_steps: int,
        width: int,
        action: Sequence[Block],
        seen: Sequence[Block] | spaces.Box,
        hidden: Sequence[Block] | None = None,
        agents: int = 1,
        privileged: bool = False,
        **common: Unpack[CommonOptions],
    ) -> None:
        """`seen` is the actor's vector or image, `hidden` the privileged vector if it differs."""
        lead = (agents,) if agents > 1 else ()
        self._action = action
        self._entries: dict[str, Sequence[Block] | spaces.Box] = {
            "rgb" if isinstance(seen, spaces.Box) else "state": seen
        }
        entries = {
            name: entry if isinstance(entry, spaces.Box) else _box(entry, lead)
            for name, entry in self._entries.items()
        }
        if flag("privileged", privileged):
            blocks = cast("Sequence[Block]", hidden or seen)
            self._entries["privileged"], entries["privileged"] = blocks, _box(blocks, ())
        self._plain = list(entries) == ["state"]
        space = entries["state"] if self._plain else spaces.Dict(dict(entries))
        super().__init__(
            num_envs,
            space,
            _box(action, lead),
            dt=dt,
            episode_steps=episode_steps,
            agents=agents,
            **common,
        )
        self.state: Array = np.zeros((self.num_envs, *lead, width))
        self._never = np.zeros(self.num_envs, np.bool_)

    def _seen(self, worlds: Worlds) -> Array:
        raise NotImplementedError

    def _hidden(self, worlds: Worlds) -> Array:
        return self._seen(worlds)

    def _picture(self, world: int) -> Canvas:
        raise NotImplementedError

    def _draw(self) -> list[Array]:
        return [self._picture(world).pixels() for world in range(self.num_envs)]

    def _observe(self, worlds: Worlds) -> Observation:
        if self._plain:
            return self._seen(worlds)
        return {
            name: self._hidden(worlds) if name == "privileged" else self._seen(worlds)
            for name in self._entries
        }

    def _saved(self) -> Arrays:
        return {type(self).__name__.lower(): self.state}

    def _viewer_snapshot(self, worlds: int) -> Arrays:
        return {"state": self.state[:worlds].copy()}

    def state_records(self) -> Arrays:
        """Each world's state, for saved trajectories."""
        return {"state": self.state.copy()}

    def _description(self) -> Description:
        space: Any = self.single_observation_space
        observation = {}
        for name, entry in self._entries.items():
            box = space if self._plain else space[name]
            observation[name] = {"shape": list(box.shape), "dtype": box.dtype.name}
            if not isinstance(entry, spaces.Box):
                observation[name]["layout"] = _layout(entry)
        shape = list(self.single_action_space.shape or ())
        action = {"shape": shape, "low": -1.0, "high": 1.0, "layout": _layout(self._action)}
        return {"name": type(self).__name__, "observation": observation, "action": action}


def _box(blocks: Sequence[Block], lead: tuple[int, ...]) -> spaces.Box:
    bounds = np.repeat([block.bound for block in blocks], [block.size for block in blocks])
    high = np.tile(bounds.astype(np.float32), (*lead, 1))
    return spaces.Box(-high, high)


def _layout(blocks: Sequence[Block]) -> list[Description]:
    starts = np.cumsum([0, *(block.size for block in blocks)]).tolist()
    return [
        {"name": name, "start": start, "size": size, "units": units, "frame": frame}
        for (name, size, _, units, frame), start in zip(blocks, starts, strict=False)
    ]
