"""Any Gymnasium environment by name, as a batch that resets its worlds itself."""

import difflib
import functools
import importlib
import inspect
import sys
from collections.abc import Mapping
from typing import Any, SupportsFloat, TypedDict

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec, load_env_creator
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from numpy.typing import ArrayLike, NDArray

from hyperray.core.checks import one_of
from hyperray.core.errors import HyperrayError, InputError
from hyperray.core.streams import stream_key
from hyperray.envs.registration import BATCHED
from hyperray.learn.environments.layout import STATE
from hyperray.learn.environments.vectors import make_vector

Batch = VectorEnv[Any, Any, Any]

_RESERVED_OPTIONS = ("num_envs", "autoreset_mode", "render_mode", "tensors")
# These choose which code makes a bundled environment, and options may come from anyone's file.
_MAKING_OPTIONS = ("batch", "task", "vectorization_mode", "vector_kwargs", "wrappers")


def find_environment(name: str) -> tuple[str, EnvSpec]:
    """The full name and the spec. "pendulum" is hyperray's; "module:Id" imports the module."""
    module, colon, wanted = name.rpartition(":")
    if colon:
        try:
            importlib.import_module(module)
        except (ImportError, TypeError, ValueError) as error:
            raise InputError(f"cannot import {module!r} for {name}: {error}") from None
    registry = gymnasium.registry
    if wanted in registry:
        return name, registry[wanted]
    specs = sorted(registry.values(), key=lambda spec: spec.version or 0)
    by_name = {spec.id.lower().removesuffix(f"-v{spec.version}"): spec for spec in specs}
    by_name |= {spec.id.lower(): spec for spec in specs}
    short = wanted.lower()
    for candidate in (short, f"hyperray/{short}") if colon else (f"hyperray/{short}", short):
        if spec := by_name.get(candidate):
            return module + colon + spec.id, spec
    by_name |= {spec.name.lower(): spec for spec in specs if spec.namespace == "hyperray"}
    close = difflib.get_close_matches(short, by_name, 1)
    bundled = ", ".join(spec.name for spec in specs if spec.namespace == "hyperray")
    hint = f"Did you mean {by_name[close[0]].id}?" if close else f"hyperray's own are {bundled}."
    raise InputError(f"unknown environment {name!r}. {hint}")


def recorded_environment(name: str, cure: str) -> tuple[str, EnvSpec]:
    """For a name read from a file, which may be anyone's: it never causes an import."""
    module = name.rpartition(":")[0]
    if module and module not in sys.modules:
        raise InputError(
            f"the environment {name!r:.200} needs the module {module!r:.200}, and hyperray runs "
            f"no code that only a file names. If you trust it, {cure}"
        )
    return find_environment(name)


def is_bundled(spec: EnvSpec) -> bool:
    """Whether it was registered by `hyperray.envs.register`, and so is a BatchEnv."""
    return spec.vector_entry_point == BATCHED


def make_batch(
    name: str,
    count: int,
    options: Mapping[str, Any],
    *,
    privileged: bool = False,
    render: bool = False,
    mode: AutoresetMode = AutoresetMode.SAME_STEP,
) -> Batch:
    _, spec = find_environment(name)
    for option in options:
        if option in _RESERVED_OPTIONS or (is_bundled(spec) and option in _MAKING_OPTIONS):
            raise InputError(f"the option {option} is the trainer's to choose")
    options = {**options, **({"render_mode": "rgb_array"} if render else {})}
    try:
        if is_bundled(spec):
            # The option may name the privileged layout, but only the critic's batch gets it.
            hidden = options.pop("privileged", True)
            options |= {"privileged": hidden} if privileged else {}
            batch = gymnasium.make_vec(spec.id, count, autoreset_mode=mode, **options)
        elif spec.vector_entry_point:
            batch = make_vector(spec, count, mode, options)
        else:
            single = functools.partial(_make_single, spec, options)
            batch = SyncVectorEnv([single] * count, autoreset_mode=mode)
    except (gymnasium.error.Error, AssertionError, ImportError, TypeError, ValueError) as error:
        if "unexpected keyword" in str(error) or "has no option" in str(error):
            _require_known(spec, options)
        if isinstance(error, HyperrayError):
            raise
        raise InputError(f"cannot make {name}: {error}") from None
    actions = batch.single_action_space
    if not isinstance(actions, spaces.Box) or actions.dtype.kind != "f" or not actions.low.size:
        batch.close()
        if actions.shape == (0,):
            raise InputError(f"{name} takes no actions, so there is no policy to train")
        raise InputError(f"{name} has the actions {actions}; only continuous ones can be trained")
    return batch


def description(batch: Batch, name: str) -> dict[str, Any]:
    """What a checkpoint says of its environment."""
    if hasattr(batch.unwrapped, "describe"):
        about = dict(batch.unwrapped.describe())
        # A checkpoint's "observation" is the layout string of the state.
        if isinstance(about.get("observation"), dict):
            about["observations"] = entries = about.pop("observation")
            if blocks := entries.get(STATE, {}).get("layout"):
                about["observation"] = ".".join(block["name"] for block in blocks)
        return about
    first = getattr(batch, "envs", [batch])[0]
    dt, spec = getattr(first.unwrapped, "dt", None), first.spec
    return {
        "name": name,
        "dt": float(dt) if isinstance(dt, int | float) else None,
        "max_episode_steps": spec and spec.max_episode_steps,
    }


def _require_known(spec: EnvSpec, options: Mapping[str, object]) -> None:
    """Name the option that no constructor of the environment takes, and the nearest that does."""
    entry = spec.kwargs["batch"] if is_bundled(spec) else spec.entry_point
    creator = load_env_creator(entry) if isinstance(entry, str) else entry
    if not isinstance(creator, type):
        return
    known = {"max_episode_steps", "render_mode", "privileged"}
    # A bundled environment's bases take arguments that are not the user's to give.
    for kind in creator.__mro__[: 1 if is_bundled(spec) else -1]:
        known.update(inspect.signature(vars(kind).get("__init__", lambda: None)).parameters)
    choices = sorted(known - {"self", "common", "args", "kwargs", "privileged", *_RESERVED_OPTIONS})
    for option in options.keys() - known:
        one_of(f"option of {spec.id}", option, choices)


def _make_single(spec: EnvSpec, options: Mapping[str, Any]) -> gymnasium.Env[object, ArrayLike]:
    env = gymnasium.make(spec, **{"disable_env_checker": True, **options})
    space = env.observation_space
    parts = space.values() if isinstance(space, spaces.Dict) else [space]
    if not all(isinstance(part, spaces.Box) for part in parts):
        if not space.is_np_flattenable:
            raise InputError(f"{spec.id} observes {space}, which has no fixed size")
        env = gymnasium.wrappers.FlattenObservation(env)
    return Replayable(env)


_SEEDS = 2**31  # NumPy's older generator and many simulators take no larger one


class History(TypedDict):
    seed: int
    episode: int
    actions: NDArray[np.floating]


class Replayable(gymnasium.Wrapper[object, ArrayLike, object, ArrayLike]):
    """A saved state for an environment that has none: its episode's seed and actions."""

    def __init__(self, env: gymnasium.Env[object, ArrayLike]) -> None:
        super().__init__(env)
        self._seed, self._episode = 0, -1
        self._actions: list[ArrayLike] = []

    def reset(
        self, *, seed: int | None = None, options: dict[str, object] | None = None
    ) -> tuple[object, dict[str, object]]:
        self._seed, self._episode = (self._seed, self._episode + 1) if seed is None else (seed, 0)
        self._actions = []
        seed = stream_key(self._seed, f"episode {self._episode}")[0]
        return self.env.reset(seed=seed % _SEEDS, options=options)

    def step(
        self, action: ArrayLike
    ) -> tuple[object, SupportsFloat, bool, bool, dict[str, object]]:
        self._actions.append(np.array(action))
        return self.env.step(action)

    def history(self) -> History:
        return {"seed": self._seed, "episode": self._episode, "actions": np.array(self._actions)}

    def replay(self, history: History) -> object:
        """The observation that the history ends in, if the environment repeats itself."""
        self._seed, self._episode = history["seed"], history["episode"] - 1
        observation, _ = self.reset()
        for action in history["actions"]:
            observation, _, terminated, truncated, _ = self.step(action)
            if terminated or truncated:
                return self.reset()[0]
        return observation
