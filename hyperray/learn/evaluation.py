"""Scores and a video of a finished policy. Needs NumPy and Gymnasium, and no PyTorch."""

import contextlib
import dataclasses
import math
import os
import warnings
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from hyperray.core.checks import whole_number
from hyperray.core.errors import InputError
from hyperray.core.files import PathLike
from hyperray.core.streams import stream_key
from hyperray.learn.environments.episodes import (
    VIDEO_WORLDS,
    Player,
    Scores,
    play,
    summary,
    write_video,
)
from hyperray.learn.environments.layout import Layout
from hyperray.learn.environments.making import (
    Batch,
    find_environment,
    is_bundled,
    make_batch,
    recorded_environment,
)
from hyperray.learn.runs.scenes import with_scenes_located
from hyperray.learn.settings import MAX_EPISODES
from hyperray.policy import Policy, load_policy
from hyperray.scene.fields import one_or_many

_BUNDLED_BATCH, _FOREIGN_BATCH = 256, 16


def evaluate(
    source: PathLike,
    episodes: int = 100,
    *,
    seed: int = 0,
    env: str | None = None,
    options: Mapping[str, object] | None = None,
    seen_scenes: bool = False,
    blank: bool = False,
    video: PathLike | None = None,
    progress: Callable[[int], None] | None = None,
    sweep: Mapping[str, Sequence[object]] | None = None,
) -> dict[str, Any]:
    """Play a policy, and report its returns, episode lengths and success rate.

    Args:
        source: A run's folder, a checkpoint, or a bundled policy's name.
        episodes: The number of episodes to score.
        seed: Fixes the episodes.
        env: The environment's id; by default the one that it was trained in.
        options: Changes to that environment's options.
        seen_scenes: Whether to use training's scenes, in place of unseen ones.
        blank: Whether every image is zero.
        video: A file in which to film some episodes.
        progress: Is called with the number of episodes that are done.
        sweep: Values for some options, such as {"variation.tint": [0, 0.3]}. Each is tried alone,
            on as many episodes, and reported under "sweep".
    """
    whole_number("episodes", episodes, 1, MAX_EPISODES)
    policy = load_policy(source)
    name, chosen = _environment(source, policy, env, seen_scenes)
    chosen = with_scenes_located(
        chosen | dict(options or {}), *Path(source).resolve().joinpath("_").parents
    )
    conditions = [
        (key, value, chosen | _with_field(_in_force(name, chosen, key), key, value))
        for key, values in (sweep or {}).items()
        for value in one_or_many(values)
    ]
    for _, _, changed in conditions:  # a wrong one should fail before the long part
        with contextlib.closing(make_batch(name, 1, changed)) as batch:
            Player(batch, policy, 0)
    first_seed = world_seed(seed, "evaluation")
    with contextlib.closing(make_batch(name, batch_size(name, episodes), chosen)) as batch:
        blanked = _images(batch) if blank else []
        if video is not None:  # first, since a path that cannot be written should fail early
            try:
                record_video(name, chosen, policy, first_seed, video, blanked)
            except NoPicturesError as error:
                warnings.warn(f"no video: {error}", stacklevel=2)
                video = None
        report = scores(batch, policy, episodes, first_seed, blanked, progress)
    swept = []
    for key, value, changed in conditions:
        with contextlib.closing(make_batch(name, batch_size(name, episodes), changed)) as batch:
            found = scores(batch, policy, episodes, first_seed, blanked)
        swept.append(
            {"option": key, "value": value}
            | {k: v for k, v in found.items() if not isinstance(v, list)}
        )
        if progress:
            progress(episodes * (1 + len(swept)))
    about = {"environment": name, "options": chosen, "blanked": blanked}
    return {**about, "video": video and os.fspath(video), **report} | (
        {"sweep": swept} if swept else {}
    )


def _in_force(name: str, options: Mapping[str, object], key: str) -> dict[str, object]:
    """The option that a dotted key is a field of. It may come from a preset or from the task."""
    option, dot, _ = key.partition(".")
    if not dot:
        return {}
    with contextlib.closing(make_batch(name, 1, options)) as batch:
        env = batch.unwrapped
        held = _fields(getattr(env, "settings", None)) | _fields(getattr(env, "task", None))
    return {option: held.get(option, options.get(option))}


def _with_field(record: object, key: str, value: object) -> dict[str, object]:
    fields, (first, _, rest) = _fields(record), key.partition(".")
    return fields | {first: _with_field(fields.get(first), rest, value) if rest else value}


def _fields(record: object) -> dict[str, object]:
    if dataclasses.is_dataclass(record):
        return {each.name: getattr(record, each.name) for each in dataclasses.fields(record)}
    return dict(record) if isinstance(record, Mapping) else {}


def world_seed(seed: int, purpose: str) -> int:
    """World i gets this plus i, so neighbouring seeds and purposes must lie far apart."""
    return stream_key(seed, purpose)[0] >> 1


def batch_size(name: str, episodes: int) -> int:
    largest = _BUNDLED_BATCH if is_bundled(find_environment(name)[1]) else _FOREIGN_BATCH
    return math.ceil(episodes / math.ceil(episodes / largest))


def scores(
    batch: Batch,
    policy: Policy,
    episodes: int,
    seed: int,
    blank: Collection[str] = (),
    progress: Callable[[int], None] | None = None,
) -> Scores:
    """Episode i has the seed `seed + i`, whatever the batch's size."""
    results = []
    for first in range(0, episodes, batch.num_envs):
        results.append(play(Player(batch, policy, seed + first, blank)))
        if progress:
            progress(min(first + batch.num_envs, episodes))
    return summary(results, episodes)


def record_video(
    name: str,
    options: Mapping[str, object],
    policy: Policy,
    seed: int,
    path: PathLike,
    blank: Collection[str] = (),
) -> None:
    _, spec = find_environment(name)
    count = VIDEO_WORLDS if is_bundled(spec) else 1
    if not is_bundled(spec):
        with contextlib.closing(make_batch(name, count, options)) as probe:
            if "rgb_array" not in probe.metadata.get("render_modes", ()):
                raise NoPicturesError(f"{name} does not render")
    try:
        with warnings.catch_warnings():
            if not is_bundled(spec):  # a renderer that cannot start warns before it raises
                warnings.simplefilter("ignore")
            with contextlib.closing(make_batch(name, count, options, render=True)) as batch:
                write_video(batch, Player(batch, policy, seed, blank), path)
    except InputError:
        raise
    except Exception as error:
        if is_bundled(spec):
            raise
        raise NoPicturesError(f"{name} cannot render here: {error}") from error


class NoPicturesError(InputError):
    """Another project's environment cannot draw itself, as without pygame or a display."""


def _environment(
    source: PathLike, policy: Policy, env: str | None, seen_scenes: bool
) -> tuple[str, dict[str, object]]:
    if "yaw" in policy.meta:
        raise InputError(f"{source} predicts yaw: use `hyperray yaw eval --model {source}`")
    name = None if env is None else find_environment(env)[0]
    match policy.meta.get("training"):
        case {"env": str(trained), "options": dict(own), "evaluation_options": dict(changes)}:
            name = name or recorded_environment(trained, "name it yourself with --env")[0]
            if name.rpartition(":")[2] == trained.rpartition(":")[2]:
                kept = {k: v for k, v in changes.items() if not (seen_scenes and k == "scenes")}
                return name, own | kept
    if name is None:
        raise InputError(f"{source} does not say which environment it is for: name one with --env")
    return name, {}


def _images(batch: Batch) -> list[str]:
    if names := [name for name, entry in Layout.of(batch).actor.items() if entry.size]:
        return names
    raise InputError("there is no camera to blank: this environment's observation has no image")
