"""What a training run can be told, with defaults and allowed ranges."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar, get_args

from hyperray.core.checks import one_of, whole_number
from hyperray.core.errors import InputError
from hyperray.core.settings import (
    Check,
    Checked,
    NonNegative,
    Share,
    checked_by,
    positive,
    real,
)
from hyperray.core.threads import MAX_THREADS

MAX_STEPS = 10**15 - 1  # a step's folder has 15 digits
MAX_WORLDS = 2**20
MAX_EPISODES = 10**6
MAX_LAYERS = 16
MAX_WIDTH = 8192


def _whole(name: str, value: object, low: int, high: int) -> int:
    exact = int(value) if isinstance(value, float) and value.is_integer() else value  # 1e6
    return whole_number(name, exact, low, high)


def _count(low: int, high: int = MAX_STEPS) -> Check:
    return checked_by(_whole, low, high)


def _switch(name: str, value: object) -> bool:
    if not isinstance(value, int) or value not in (0, 1):
        raise InputError(f"{name} must be true or false, not {value!r}")
    return bool(value)


def _widths(name: str, value: object) -> tuple[int, ...]:
    widths = value if isinstance(value, list | tuple) else [value]
    whole_number(f"the number of layers in {name}", len(widths), 1, MAX_LAYERS)
    return tuple(whole_number(name, width, 1, MAX_WIDTH) for width in widths)


def _choice(*choices: str) -> Check:
    return lambda name, value: one_of(name, str(value).lower(), choices)


Value = TypeVar("Value")
# These shape the saved state, so a resumed run cannot change them.
Fixed = Annotated[Value, "fixed"]
Steps = Annotated[int, _count(0)]
Count = Annotated[int, _count(1)]
Positive = Annotated[float, positive()]
Rate = Annotated[float, positive(1)]
Switch = Annotated[bool, _switch]
Widths = Fixed[Annotated[tuple[int, ...], _widths]]


@dataclass(frozen=True)
class Settings(Checked):
    """What all algorithms share. docs/training.md explains each."""

    steps: Count = 10_000
    num_envs: Fixed[Annotated[int, _count(1, MAX_WORLDS)]] = 1
    gamma: Share = 0.99
    reward_scale: Positive = 1.0
    shaping: NonNegative = 0.0
    bootstrap_terminations: Switch = False
    action_limit: Fixed[Positive] = 1.0

    hidden: Widths = (64, 64)
    critic_hidden: Widths = (64, 64)
    activation: Fixed[Annotated[str, _choice("relu", "tanh")]] = "relu"
    channels: Widths = (16, 32, 32)
    image_features: Fixed[Annotated[int, _count(1, MAX_WIDTH)]] = 128
    matching: Fixed[Switch] = False
    memory: Fixed[Annotated[int, _count(0, MAX_WIDTH)]] = 0
    privileged: Fixed[Switch] = True
    normalize_observations: Fixed[Switch] = False

    learning_rate: Rate = 1e-3
    critic_learning_rate: Rate = 1e-3
    decay_steps: Steps = 0
    final_rate: Share = 0.1
    max_gradient_norm: NonNegative = 0.0

    # Intervals count loop steps. None chooses by the run's length, and 0 switches the step off.
    evaluation_interval: Steps | None = None
    checkpoint_interval: Steps | None = None
    trajectories_interval: Steps | None = None
    analytics_interval: Steps | None = None
    curriculum_interval: Steps | None = None
    analytics_warmup: Steps = 0
    save_seconds: Positive = 60.0
    evaluation_episodes: Annotated[int, _count(1, MAX_EPISODES)] = 10
    trajectory_episodes: Annotated[int, _count(1, 256)] = 10
    video: Switch = True

    bfloat16: Switch = False
    device: Annotated[str, _choice("auto", "cpu", "cuda")] = "auto"
    threads: Annotated[int, _count(1, MAX_THREADS)] | None = None

    @property
    def stride(self) -> int:
        """Environment steps in one loop step."""
        return self.num_envs

    def rate_share(self, step: int) -> float:
        """Schedules have horizons of their own, so that `steps` never changes what is learned."""
        return fade(step, self.decay_steps, self.final_rate)


@dataclass(frozen=True)
class PPOSettings(Settings):
    steps: Count = 409_600
    num_envs: Fixed[Annotated[int, _count(1, MAX_WORLDS)]] = 64
    normalize_observations: Fixed[Switch] = True
    update_normalization: Switch = True
    normalize_values: Fixed[Switch] = True

    rollout: Annotated[int, _count(1, 2**16)] = 64
    epochs: Annotated[int, _count(1, 1000)] = 10
    minibatch: Count = 512
    gae_lambda: Share = 0.95
    clip: Positive = 0.2
    entropy: NonNegative = 0.01
    initial_std: Annotated[float, positive(10)] = 0.5
    adaptive_rate: Switch = False
    target_kl: Positive = 0.008

    reinforcement: NonNegative = 1.0
    imitation: NonNegative = 0.0
    imitation_steps: Steps = 0
    final_imitation: Share = 0.0
    expert_steps: Steps = 0

    @property
    def stride(self) -> int:
        return self.num_envs * self.rollout


@dataclass(frozen=True)
class ReplaySettings(Settings):
    capacity: Fixed[Count] = 100_000
    warmup: Steps = 100
    batch: Annotated[int, _count(1, 2**16)] = 100
    updates: Annotated[int, _count(1, 2**16)] = 1
    actor_interval: Count = 1
    target_interval: Count = 1
    polyak: Rate = 0.005
    sequence: Annotated[int, _count(1, 2**12)] = 10
    burn_in: Annotated[int, _count(0, 2**12)] = 10


@dataclass(frozen=True)
class SACSettings(ReplaySettings):
    initial_alpha: Positive = 0.5
    target_entropy: Annotated[float, real()] = -1.0  # for each action


@dataclass(frozen=True)
class TD3Settings(ReplaySettings):
    actor_interval: Count = 2
    target_interval: Count = 2
    exploration: NonNegative = 0.1
    target_noise: NonNegative = 0.2
    target_noise_clip: NonNegative = 0.5


@dataclass(frozen=True)
class BPTTSettings(Settings):
    steps: Count = 409_600
    num_envs: Fixed[Annotated[int, _count(1, MAX_WORLDS)]] = 128
    normalize_observations: Fixed[Switch] = True
    privileged: Fixed[Switch] = False
    max_gradient_norm: NonNegative = 1.0

    rollout: Annotated[int, _count(2, 2**16)] = 64
    lookahead: Annotated[int, _count(0, 2**16)] = 12
    epochs: Annotated[int, _count(1, 1000)] = 2
    minibatch: Count = 512
    action_step: Annotated[float, positive(1)] = 0.1
    exploration: NonNegative = 0.02

    position_cost: NonNegative = 1.0
    velocity_cost: NonNegative = 0.2
    swerve_share: Share = 1.0
    tolerance: Positive = 0.1
    heading_cost: NonNegative = 0.1
    spin_cost: NonNegative = 0.002
    clearance_cost: NonNegative = 1.0
    margin: Positive = 0.5

    @property
    def stride(self) -> int:
        return self.num_envs * self.rollout


ALGORITHMS: dict[str, type[Settings]] = {
    "ppo": PPOSettings,
    "sac": SACSettings,
    "td3": TD3Settings,
    "bptt": BPTTSettings,
}


def make_settings(algo: str, values: Mapping[str, Any]) -> Settings:
    kind = ALGORITHMS[one_of("algorithm", algo, ALGORITHMS)]
    known = sorted(field.name for field in dataclasses.fields(kind))
    for name in values:
        owners = [other for other, settings in ALGORITHMS.items() if hasattr(settings, name)]
        if name not in known and owners and algo not in owners:
            raise InputError(f"{name} is a setting of {' and '.join(owners)}, not of {algo}")
        one_of("setting", name, known)
    return kind(**values)


def require_resumable(before: Settings, now: Settings) -> None:
    for field in dataclasses.fields(before):
        old, new = getattr(before, field.name), getattr(now, field.name)
        if "fixed" in get_args(field.type) and old != new:
            raise InputError(f"a resumed run cannot change {field.name}, from {old} to {new}")


def fade(step: int, horizon: int, final: float) -> float:
    """From 1 at step 0 to `final` at `horizon`, in a straight line. Without a horizon, 1."""
    return 1 + (final - 1) * min(step / horizon, 1) if horizon else 1.0
