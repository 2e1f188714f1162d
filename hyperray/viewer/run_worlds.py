"""A run's worlds, drawn here in a twin of its environment."""

import contextlib
import gzip
import math
import threading
import time
import zlib
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np

from hyperray.camera.user_files import reading
from hyperray.core.arrays import Array, Arrays
from hyperray.core.errors import InputError, LimitError
from hyperray.core.parsing import parse_json
from hyperray.datasets.reader import blaming_damage
from hyperray.envs.batch import BatchEnv
from hyperray.envs.watching.painters import painter_of
from hyperray.learn.broadcast import CLIP, WATCHED, read_clip
from hyperray.learn.environments.episodes import DRONE_FIELDS
from hyperray.learn.environments.making import is_bundled, make_batch, recorded_environment
from hyperray.learn.evaluation import world_seed
from hyperray.learn.runs.naming import CONFIG
from hyperray.viewer.subject import Json, Picture, Query, within
from hyperray.viewer.worlds import Showing, WorldPictures, chosen_world

MAX_TRAJECTORY_BYTES = 2**29
MAX_EPISODES = 256
# Of JSON, for each packed byte. Episodes that are nearly all padding have a quarter as many.
_FREE_VALUES, _VALUES_PER_BYTE = 2**22, 64

_TOUCH_SECONDS = 0.5


class Trajectories(NamedTuple):
    """Arrays of (episodes, steps, ...), where a short episode stays at its last step."""

    records: Arrays
    returns: Array
    lengths: Array


def read_trajectories(path: Path) -> Trajectories:
    with reading(path, MAX_TRAJECTORY_BYTES):
        try:
            with gzip.open(path) as file:
                text = file.read(MAX_TRAJECTORY_BYTES + 1)
        except (EOFError, zlib.error) as error:
            raise InputError(str(error)) from None
        if len(text) > MAX_TRAJECTORY_BYTES:
            raise LimitError(f"it unpacks to more than the limit of {MAX_TRAJECTORY_BYTES:,} bytes")
        most_values = max(_FREE_VALUES, _VALUES_PER_BYTE * path.stat().st_size)
        stored = parse_json(text, most_values)
    with blaming_damage(path):
        episodes = [each["trajectory"] for each in stored[:MAX_EPISODES]]
        for episode in episodes:  # drop the padding after a termination
            ends = (at + 1 for at, step in enumerate(episode) if step["terminated"])
            del episode[next(ends, len(episode)) :]
        lengths = np.array([len(episode) for episode in episodes])
        if len(lengths) * max(lengths) > most_values // 4:
            raise ValueError("its episodes differ too much in length")
        rest = [episode[-1] | {"reward": 0} for episode in episodes]
        padded = [
            e + [last] * (max(lengths) - len(e)) for e, last in zip(episodes, rest, strict=True)
        ]
        records = {
            name: np.array([[step["state"][name] for step in each] for each in padded], float)
            for name in episodes[0][0]["state"]
        }
        if records.keys() >= DRONE_FIELDS.keys():
            records["state"] = np.concatenate([records.pop(name) for name in DRONE_FIELDS], -1)
        rewards = np.array([[step["reward"] for step in each] for each in padded], float)
        return Trajectories(records, np.nan_to_num(np.nan_to_num(rewards).cumsum(axis=1)), lengths)


def drawable_environment(config: Json) -> str:
    """Its name, or an error that says why the run's worlds cannot be drawn."""
    cure = "import it in Python, and open the run there with hyperray.viewer.view"
    name, spec = recorded_environment(str(config.get("env")), cure)
    if not is_bundled(spec):
        raise InputError(f"{name} is not hyperray's, so only its curves can be shown")
    return name


class RunWorlds:
    def __init__(self, folder: Path, config: Json, threads: int) -> None:
        self._folder, self._threads = folder, threads
        self._name = drawable_environment(config)
        with blaming_damage(folder / CONFIG):
            self._options = {**config["options"], "threads": threads, "backend": "cpu", "gpu": None}
            self._options = {n: v for n, v in self._options.items() if n in config["options"]}
            self._test_options = self._options | config["evaluation_options"]
            self._seed = world_seed(config["seed"], "trajectories")
        self._resources, self._lock = contextlib.ExitStack(), threading.Lock()
        self._by_episodes: dict[int | None, WorldPictures] = {}
        self._showing: Showing | None = None
        self._clip_state: object = None
        self._touched = -math.inf
        self._opened: tuple[object, Trajectories] | None = None

    def live(self, query: Query) -> Picture | Json | None:
        with self._lock:
            self._ask()
            path = within(self._folder, CLIP)
            with contextlib.suppress(FileNotFoundError):
                if (state := path.stat().st_mtime_ns) != self._clip_state:
                    self._showing = Showing(read_clip(path), time.monotonic())
                    self._clip_state = state
            if self._showing is None:
                return {"waiting": "Waiting for the trainer's next steps"}
            pictures, showing = self._pictures(None), self._showing
        with blaming_damage(path):
            return pictures.live(showing, query, {})

    def replay(self, path: Path, query: Query) -> Picture:
        with self._lock:
            state = path, path.stat().st_mtime_ns
            if self._opened is None or self._opened[0] != state:
                self._opened = state, read_trajectories(path)
            records, returns, lengths = self._opened[1]
            pictures = self._pictures(len(lengths))
        frame = min(query.whole("frame", 0, 2**31), returns.shape[1] - 1)
        world = chosen_world(query, len(lengths))
        facts = {
            "frames": returns.shape[1],
            "dt": self._dt,
            "length": int(lengths[world]),
            "return": float(returns[world, frame]),
        }
        with blaming_damage(path):
            moment = {name: array[:, frame] for name, array in records.items()}
            snapshot = pictures.painter.recalled(moment, np.minimum(frame, lengths - 1))
            return pictures.picture(snapshot, query, facts)

    def _pictures(self, episodes: int | None) -> WorldPictures:
        """For training's worlds, or else for that many saved episodes."""
        if episodes not in self._by_episodes:
            options = self._test_options if episodes else self._options
            if not episodes and options.get("scenes"):  # the painter loads those that it shows
                options = options | {"resident_scenes": 1}
            twin = cast("BatchEnv", make_batch(self._name, episodes or 1, options))
            self._resources.callback(twin.close)
            if episodes:  # for what the records leave out: lights, lenses and the task's plan
                twin.reset(seed=self._seed)
            self._dt = twin.dt
            self._by_episodes[episodes] = WorldPictures(painter_of(twin, self._threads))
            self._resources.callback(self._by_episodes[episodes].close)
        return self._by_episodes[episodes]

    def _ask(self) -> None:
        if time.monotonic() - self._touched >= _TOUCH_SECONDS:
            try:
                within(self._folder, WATCHED).touch()
            except OSError as error:
                raise InputError(
                    f"watching a run needs leave to write in {self._folder}: {error.strerror}"
                ) from None
            self._touched = time.monotonic()

    def close(self) -> None:
        with self._lock:
            self._resources.close()
            if self._touched > -math.inf:
                with contextlib.suppress(OSError):
                    (self._folder / WATCHED).unlink()
