"""Playing a checkpoint's policy: for scores, for recorded trajectories and for a video."""

import math
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hyperray.core.errors import InputError
from hyperray.core.files import PathLike
from hyperray.core.poses import Floats
from hyperray.learn.environments.layout import Layout, named_entries
from hyperray.learn.environments.making import Batch
from hyperray.policy import Policy
from hyperray.render.pictures import tile

# Where an episode is cut in an environment that has no time limit.
MAX_EPISODE_STEPS = 100_000
VIDEO_SECONDS = (8.0, 30.0)
VIDEO_WORLDS = 4
# What a saved trajectory calls the parts of a drone's state, in their order.
DRONE_FIELDS = {
    "position": slice(3),
    "orientation": slice(3, 7),
    "linear_velocity": slice(7, 10),
    "angular_velocity": slice(10, 13),
    "rpm": slice(13, None),
}

_VIDEO_FPS = 25
_SUMMARY = "summary/"


class Step(NamedTuple):
    """One step of every world. `first` marks the worlds that were in their first episode."""

    actions: NDArray[np.floating]
    rewards: NDArray[np.floating]
    terminated: NDArray[np.bool_]
    ended: NDArray[np.bool_]
    first: NDArray[np.bool_]
    info: dict[str, NDArray[np.number]]


class _PathScore(TypedDict, total=False):
    spl: float
    # The means of the other numbers in an episode's last info, and those of the successes alone.
    summary: dict[str, float]
    summary_of_successes: dict[str, float]


class Scores(_PathScore):
    episodes: int
    return_mean: float
    return_std: float
    episode_length_mean: float
    episode_length_std: float
    share_terminated: float
    success_rate: float | None
    returns: list[float]
    episode_lengths: list[int]


class Player:
    """A policy in an environment that was just reset. `blank` names inputs that it sees as 0."""

    def __init__(self, env: Batch, policy: Policy, seed: int, blank: Collection[str] = ()) -> None:
        layout = Layout.of(env)
        found = {name: entry.shape for name, entry in layout.actor.items()}
        if len(found) == len(policy.inputs) == 1:  # a lone input's name does not matter
            self._names = dict(zip(policy.inputs, found, strict=True))
        else:
            self._names = {name: name for name in policy.inputs}
        if any(found.get(self._names[name]) != shape for name, shape in policy.inputs.items()):
            raise InputError(f"the policy takes {policy.inputs}, but the environment gives {found}")
        self._env, self._policy, self._blank = env, policy, blank
        self._lead = (env.num_envs, *layout.agent_axis)
        self.observation = env.reset(seed=seed)[0]
        self.running = np.ones(env.num_envs, np.bool_)
        policy.reset()

    def step(self) -> Step:
        seen, inputs = named_entries(self.observation), {}
        for name, shape in self._policy.inputs.items():
            array = np.reshape(seen[self._names[name]], self._lead + shape)
            inputs[name] = np.zeros_like(array) if self._names[name] in self._blank else array
        actions, shape = self._policy(inputs), self._env.action_space.shape or ()
        if actions.size != math.prod(shape):
            raise InputError(f"the policy gives {actions.shape[-1]} actions, not {shape[1:]}")
        actions = actions.reshape(shape)
        self.observation, rewards, terminated, truncated, info = self._env.step(actions)
        ended, first = terminated | truncated, self.running
        if ended.any():
            self._policy.reset(ended)
            self.running = first & ~ended
        return Step(actions, rewards, terminated, ended, first, info.get("final_info", {}))

    def first_episodes(self) -> Iterator[Step]:
        for _ in range(MAX_EPISODE_STEPS):
            if not self.running.any():
                return
            yield self.step()


def summary_names(info: Mapping[str, Any]) -> list[str]:
    """The entries of a last info that are one number for each world, but for its verdict."""
    return [
        name
        for name, values in info.items()
        if name != "is_success"
        and not name.startswith("_")
        and getattr(values, "ndim", 0) == 1
        and not (isinstance(values, np.ndarray) and values.dtype.kind not in "biuf")
    ]


def play(player: Player) -> dict[str, Floats]:
    """Each world's first episode: return, length, terminated, and what its last info says."""
    count = len(player.running)
    results = {name: np.zeros(count) for name in ("return", "length", "terminated")}
    for step in player.first_episodes():
        results["return"] += np.where(step.first, step.rewards, 0)
        results["length"] += step.first
        last = step.first & step.ended
        results["terminated"] += last & step.terminated
        names = {key: _SUMMARY + key for key in summary_names(step.info)} if last.any() else {}
        for key, name in (("is_success", "success"), ("spl", "spl"), *names.items()):
            if key in step.info:
                results.setdefault(name, np.zeros(count))[last] = step.info[key][last]
    if not np.isfinite(results["return"]).all():
        raise InputError("the environment gave a reward that is not finite")
    return results


def summary(batches: list[dict[str, Floats]], episodes: int) -> Scores:
    def column(name: str) -> Floats:
        parts = [batch.get(name, 0 * batch["return"]) for batch in batches]
        return np.concatenate(parts)[:episodes]

    def has(name: str) -> bool:
        return any(name in batch for batch in batches)

    spl: _PathScore = {"spl": float(column("spl").mean())} if has("spl") else {}
    names = dict.fromkeys(name for batch in batches for name in batch if name.startswith(_SUMMARY))
    summaries = {name.removeprefix(_SUMMARY): np.nan_to_num(column(name)) for name in names}
    if summaries:
        spl["summary"] = {name: float(values.mean()) for name, values in summaries.items()}
    if summaries and (won := column("success") > 0).any():
        spl["summary_of_successes"] = {k: float(v[won].mean()) for k, v in summaries.items()}
    returns, lengths = column("return"), column("length")
    return {
        "episodes": episodes,
        "return_mean": float(returns.mean()),
        "return_std": float(returns.std()),
        "episode_length_mean": float(lengths.mean()),
        "episode_length_std": float(lengths.std()),
        "share_terminated": float(column("terminated").mean()),
        "success_rate": float(column("success").mean()) if has("success") else None,
        **spl,
        "returns": returns.tolist(),
        "episode_lengths": lengths.astype(int).tolist(),
    }


def trajectories(env: Batch, player: Player, about: dict[str, Any]) -> list[dict[str, object]]:
    """Each world's first episode. A termination is padded to the time limit with where it led.

    That state can only be read with next-step autoreset.
    """
    episodes: list[list[dict[str, object]]] = [[] for _ in player.running]
    states, finals = _states(env, player), {}
    for step in player.first_episodes():
        actions, rewards = step.actions.tolist(), json_values(step.rewards)
        before, states = states, _states(env, player)
        for world in np.flatnonzero(step.first):
            entry = {
                "state": {name: values[world] for name, values in before.items()},
                "action": actions[world],
                "dt": about.get("dt"),
                "reward": rewards[world],
                "terminated": bool(step.terminated[world]),
            }
            episodes[world].append(entry)
            if entry["terminated"]:
                reached = {name: values[world] for name, values in states.items()}
                finals[world] = entry | {"state": reached, "reward": 0.0}
    length = min(about.get("max_episode_steps") or max(map(len, episodes)), MAX_EPISODE_STEPS)
    for world, final in finals.items():
        episodes[world] += [final] * (length - len(episodes[world]))
    return [{"parameters": about, "trajectory": episode} for episode in episodes]


def json_values(values: ArrayLike) -> list[object]:
    """An array as nested lists, with null for what is not finite."""
    array = np.asarray(values)
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        array = np.where(np.isfinite(array), array.astype(object), np.array(None))
    return list(array.tolist())


def write_video(env: Batch, player: Player, path: PathLike) -> None:
    """Every world side by side, in real time, until each has finished an episode."""
    from hyperray.core.video import video_writer

    rate = env.metadata.get("render_fps") or _VIDEO_FPS
    stride = max(round(rate / _VIDEO_FPS), 1)
    shortest, longest = (math.ceil(seconds * rate / stride) for seconds in VIDEO_SECONDS)
    picture = _tiled(env.render())
    with video_writer(path, picture.shape[1], picture.shape[0], rate / stride) as write:
        for frame in range(1, longest + 1):
            write(picture[None])
            if frame >= shortest and not player.running.any():
                break
            for _ in range(stride):
                player.step()
            picture = _tiled(env.render())


def _states(env: Batch, player: Player) -> dict[str, list[object]]:
    if hasattr(env.unwrapped, "state_records"):
        records = env.unwrapped.state_records()
        if hasattr(env.unwrapped, "spawn_records"):  # only drones have them
            state = records.pop("state")
            records = {name: state[..., part] for name, part in DRONE_FIELDS.items()} | records
    else:
        records = {k: v for k, v in named_entries(player.observation).items() if np.ndim(v) <= 2}
    return {name: json_values(values) for name, values in records.items()}


def _tiled(frames: object) -> NDArray[np.uint8]:
    pictures = np.asarray(frames)
    if pictures.dtype != np.uint8 or pictures.ndim not in (3, 4) or pictures.shape[-1] != 3:
        raise InputError("the environment does not render RGB pictures")
    pictures = pictures.reshape(-1, *pictures.shape[-3:])
    return tile(pictures, math.ceil(math.sqrt(len(pictures))), gutter=4)
