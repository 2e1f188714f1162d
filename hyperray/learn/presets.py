"""The settings under which each bundled environment is learned."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field

import gymnasium
import torch
from torch import Tensor

from hyperray.core.checks import one_of
from hyperray.core.errors import InputError
from hyperray.learn.environments.worlds import Potential

Values = Mapping[str, object]


@dataclass(frozen=True)
class Preset:
    """`options` go to the environment, and `evaluation_options` replace some in evaluations.

    Each algorithm's settings differ from its defaults; `replay` holds for both SAC and TD3.
    `potential` rates each world's observation; the setting `shaping` rewards its rise.
    """

    options: Values = field(default_factory=dict)
    evaluation_options: Values = field(default_factory=dict)
    ppo: Values = field(default_factory=dict)
    replay: Values = field(default_factory=dict)
    sac: Values = field(default_factory=dict)
    td3: Values = field(default_factory=dict)
    potential: Potential | None = None
    bptt: Values = field(default_factory=dict)

    def settings(self, algo: str) -> Values:
        return {**(self.replay if algo in ("sac", "td3") else {}), **getattr(self, algo)}


def _ppo(
    steps: int, num_envs: int, rollout: int, rate: float, **others: object
) -> dict[str, object]:
    """With learning rates that decay over the run, a clipped gradient and no entropy bonus."""
    return {
        "steps": steps,
        "num_envs": num_envs,
        "rollout": rollout,
        "minibatch": num_envs * rollout // 8,
        "epochs": 4,
        "learning_rate": rate,
        "critic_learning_rate": rate,
        "decay_steps": steps,
        "max_gradient_norm": 1.0,
        "entropy": 0.0,
        **others,
    }


def _replay(steps: int, **others: object) -> dict[str, object]:
    """Eight environments share each larger update, which costs less than one update a step."""
    batched = {"num_envs": 8, "updates": 2, "batch": 256, "warmup": 1000, "polyak": 0.01}
    return {"steps": steps, **batched, **others}


def _progress_through_the_gap(observation: dict[str, Tensor]) -> Tensor:
    """Minus the agents' remaining way: to the gap's mouth, and on until the gap is clear.

    It counts from where each is about to be, so steering pays at once and a crash costs its speed.
    """
    state = observation["state"]
    x, y = (state[..., :2] + 0.7 * state[..., 3:5]).unbind(-1)
    to_mouth = torch.hypot((9 - x).clamp(min=0), 1.5 * (y - 10)) * (state[..., 0] < 10)
    return (x.clamp(9, 12.5) - to_mouth).sum(-1)


# A rollout spans an episode: all worlds are in step, and a part of one would hold no swing-up.
_PENDULUM = Preset(
    ppo=_ppo(
        120_000,
        10,
        200,
        1e-3,
        epochs=6,
        critic_learning_rate=3e-3,
        gamma=0.95,
        gae_lambda=0.9,
        privileged=False,
    ),
    replay={
        "steps": 8000,
        "gamma": 0.98,
        "learning_rate": 2e-3,
        "critic_learning_rate": 3e-3,
        "polyak": 0.02,
        "decay_steps": 15_000,
        "privileged": False,
    },
)
_SMALL_ENCODER = {"channels": (8, 16, 16), "image_features": 64}
_DRONE = {"activation": "tanh", "initial_std": 0.5, "privileged": False, "minibatch": 1024}
_DRONE_FLIGHT = Preset(
    ppo=_ppo(4_096_000, 256, 32, 1.5e-3, **_DRONE), replay=_replay(400_000, privileged=False)
)

_TRAINING_SCENES = {"scenes": "house:0-31"}
_UNSEEN_SCENES = {"scenes": "house:1000-1019"}
_MEMORY = {"memory": 64, "hidden": (64,)}


def _imitation(steps: int, num_envs: int, rollout: int, **others: object) -> dict[str, object]:
    """The expert labels the learner's own noisy flights; the reward plays no part."""
    return {
        "steps": steps,
        "num_envs": num_envs,
        "rollout": rollout,
        "minibatch": 128,
        "epochs": 2,
        "decay_steps": steps,
        "final_rate": 0.05,
        "max_gradient_norm": 1.0,
        "reinforcement": 0.0,
        "imitation": 1.0,
        "initial_std": 0.15,
        "critic_hidden": (32,),
        "evaluation_episodes": 100,
        "analytics_interval": 0,
        "threads": 1,  # a minibatch is too small to share out
        **others,
    }


def _homing(steps: int, **others: object) -> Preset:
    """All worlds are in step, so a rollout spans an episode, and training's episodes are short."""
    settings = {"hidden": (128, 64), "learning_rate": 2e-3, "evaluation_episodes": 40}
    return Preset(
        _TRAINING_SCENES | {"seconds": 2.5},
        _UNSEEN_SCENES | {"seconds": 5},
        ppo=_imitation(steps, 160, 25, evaluation_interval=5, **settings | others),
    )


_LATER_TASKS = ("hyperray/Race-v0", "hyperray/Forest-v0", "hyperray/Land-v0")
_FIELD = {"scenes": "builtin:field"}
_QUIET = {"analytics_interval": 0, "trajectories_interval": 0, "evaluation_episodes": 100}
_RACE = Preset(
    {"action_delay": (0.0, 0.045), "spread": 0.17, "seconds": 30},
    _FIELD | {"action_delay": None, "spread": None},
    ppo=_ppo(
        14_745_600,
        512,
        32,
        1e-3,
        hidden=(128, 128),
        critic_hidden=(128, 128),
        minibatch=2048,
        epochs=3,
        gamma=0.985,
        evaluation_interval=100,
        initial_std=0.3,
        privileged=False,
        **_QUIET,
    ),
)
_LAND = Preset(
    evaluation_options=_FIELD,
    ppo=_imitation(
        409_600,
        256,
        16,
        minibatch=256,
        learning_rate=3e-3,
        initial_std=0.05,
        expert_steps=100_000,
        evaluation_interval=25,
    ),
)
_FOREST_NETWORK = {
    "channels": (16, 16, 32),
    "image_features": 96,
    "hidden": (96,),
    "threads": 1,
    **_QUIET,
}
_FOREST = Preset(
    {"scenes": "forest:0-7", "speed": (6.0, 9.0)},
    {"scenes": "forest:1000-1003", "speed": 7.0},
    ppo=_ppo(
        1_228_800,
        64,
        64,
        1e-3,
        epochs=2,
        minibatch=256,
        gamma=0.97,
        initial_std=0.1,
        memory=64,
        evaluation_interval=60,
        **_FOREST_NETWORK,
    ),
    bptt={
        "steps": 819_200,
        "decay_steps": 819_200,
        "evaluation_interval": 20,
        "memory": 64,
        "gamma": 0.97,
        "num_envs": 64,
        "minibatch": 256,
        "velocity_cost": 2.5,
        "swerve_share": 0.07,
        "clearance_cost": 4.0,
        "tolerance": 1.0,
        "heading_cost": 1.0,
        "margin": 0.8,
        "action_step": 0.05,
        **_FOREST_NETWORK,
    },
)
# Its camera looks up by 25°.
_TILTED_RACER = {"airframe": "racer", "cameras": [{"quaternion": (0.9763, 0.0, -0.2164, 0.0)}]}
_ANY_LOOK = {
    "object_color": 1.0,
    "tint": 0.5,
    "gain": 0.3,
    "light_strength": 0.5,
    "light_color": 0.2,
}
_BY_REWARD = {"initial_std": 0.3, "threads": 1, **_MEMORY, **_QUIET}

PRESETS = {
    "Pendulum-v1": _PENDULUM,
    "hyperray/Pendulum-v0": _PENDULUM,
    "hyperray/Acrobot-v0": Preset(
        ppo=_ppo(160_000, 64, 125, 3e-3, initial_std=1.0, privileged=False),
        replay=_replay(40_000),
    ),
    "hyperray/AcrobotSwingUp-v0": Preset(
        ppo=_ppo(2_048_000, 128, 50, 3e-3, gamma=0.95, privileged=False),
        replay=_replay(100_000, gamma=0.95),
    ),
    "hyperray/Car-v0": Preset(
        ppo=_ppo(2_048_000, 128, 50, 2e-3, privileged=False),
        replay=_replay(100_000),
    ),
    "hyperray/CarTrack-v0": Preset(
        ppo=_ppo(512_000, 250, 32, 2e-3, privileged=False),
        replay=_replay(100_000),
    ),
    "hyperray/Flag-v0": Preset(
        ppo=_ppo(512_000, 256, 40, 3e-3, epochs=3, memory=48, minibatch=2560, gamma=0.97),
        replay=_replay(100_000, reward_scale=0.01),
    ),
    "hyperray/Memory-v0": Preset(
        ppo=_ppo(100_000, 100, 20, 3e-3, memory=32, minibatch=500, gamma=0.3, initial_std=0.2),
        replay={"gamma": 0.3},
    ),
    "hyperray/Reacher-v0": Preset(
        ppo=_ppo(40_000, 100, 20, 3e-3, gamma=0.9, privileged=False),
        replay=_replay(16_000, gamma=0.9),
    ),
    "hyperray/ReacherVisual-v0": Preset(
        ppo=_ppo(64_000, 100, 16, 1e-3, epochs=3, gamma=0.9, **_SMALL_ENCODER),
        replay=_replay(24_000, gamma=0.9, **_SMALL_ENCODER),
    ),
    "hyperray/ReacherMemory-v0": Preset(
        ppo=_ppo(256_000, 128, 20, 2e-3, epochs=2, gamma=0.8, memory=64, **_SMALL_ENCODER),
        replay=_replay(24_000, gamma=0.9, **_SMALL_ENCODER),
    ),
    "hyperray/Bottleneck-v0": Preset(
        ppo=_ppo(
            19_200_000,
            320,
            50,
            3e-3,
            epochs=3,
            gae_lambda=0.93,
            entropy=0.004,
            shaping=0.25,
            privileged=False,
        ),
        replay=_replay(1_000_000, shaping=0.3),
        potential=_progress_through_the_gap,
    ),
    "hyperray/Ant-v0": Preset(
        ppo=_ppo(
            204_800,
            32,
            64,
            1e-3,
            evaluation_episodes=4,
            evaluation_interval=10,
            trajectory_episodes=1,
            gamma=0.95,
            gae_lambda=0.8,
            initial_std=0.3,
            privileged=False,
        ),
        replay=_replay(400_000, hidden=(256, 256), critic_hidden=(256, 256), warmup=10_000),
    ),
    "hyperray/Hover-v0": _DRONE_FLIGHT,
    # Short episodes put more of the hard starts into training.
    "hyperray/Track-v0": dataclasses.replace(
        _DRONE_FLIGHT, options={"seconds": 3.0}, evaluation_options={"seconds": 10.0}
    ),
    # Short rollouts put many worlds into a minibatch, and still show the GRU the gate's speed.
    "hyperray/MovingGate-v0": Preset(
        _TRAINING_SCENES,
        _UNSEEN_SCENES | {"view_size": 256},
        ppo=_imitation(327_680, 256, 8, **_MEMORY, expert_steps=40_000),
    ),
    # The start is far enough from the goal that the two images must be matched cell by cell.
    "hyperray/TargetFrame-v0": _homing(
        240_000, matching=True, channels=(16, 32), minibatch=64, learning_rate=3e-3
    ),
    "hyperray/PositionHold-v0": _homing(240_000),
    "hyperray/Navigate-v0": Preset(
        _TRAINING_SCENES | {"seconds": 12},  # a drone that is stuck teaches little
        _UNSEEN_SCENES | {"seconds": 30},
        ppo=_imitation(
            204_800,
            256,
            8,
            **_MEMORY,
            expert_steps=100_000,
            evaluation_episodes=40,
            evaluation_interval=20,
        ),
    ),
    "hyperray/Race-v0": _RACE,
    "hyperray/Forest-v0": _FOREST,
    "hyperray/Land-v0": _LAND,
}
# Chosen by name. The usual ones stay as they are, so that a seeded run repeats in every release.
VARIANTS: dict[str, dict[str, Preset]] = {
    "hyperray/Hover-v0": {
        "all-starts": Preset(
            {"all_starts": True, "seconds": 2.5},
            {"seconds": 5.0},
            ppo=_ppo(8_192_000, 512, 32, 1.5e-3, evaluation_interval=100, **_DRONE | _QUIET),
        )
    },
    "hyperray/MovingGate-v0": {
        "robust": Preset(
            {
                "scenes": ["house:0-31", "house-v2:0-11"],
                "drones": ["crazyflie", "crazyflie", "racer", _TILTED_RACER, _TILTED_RACER],
                "camera_delay": (0.0, 0.1),
                "variation": _ANY_LOOK,
            },
            _UNSEEN_SCENES
            | {"view_size": 256, "drones": "crazyflie", "camera_delay": 0.0, "variation": {}},
            ppo=_imitation(
                3_276_800,
                512,
                8,
                **_MEMORY,
                expert_steps=300_000,
                epochs=1,
                evaluation_interval=100,
            ),
        ),
        "reward": Preset(
            _TRAINING_SCENES,
            _UNSEEN_SCENES,
            ppo=_ppo(
                1_433_600,
                256,
                16,
                1e-3,
                epochs=2,
                minibatch=256,
                gamma=0.97,
                decay_steps=819_200,
                evaluation_interval=50,
                **_BY_REWARD,
            ),
        ),
    },
    "hyperray/Race-v0": {
        "pixels": Preset(
            {
                "outputs": "rgb",
                "size": (48, 32),
                "camera_tilt": 15.0,
                "state": "Imu.OrientationMahonyWorldZ.ActionHistory(2)",
                "frame_skip": 3,
                "seconds": 30,
            },
            _FIELD | {"seconds": 60},
            ppo=_ppo(
                7_372_800,
                256,
                32,
                1e-3,
                **_FOREST_NETWORK,
                memory=96,
                critic_hidden=(128, 128),
                epochs=1,
                minibatch=512,
                gamma=0.98,
                initial_std=0.08,
                imitation=30.0,
                imitation_steps=7_000_000,
                final_imitation=0.1,
                expert_steps=400_000,
                evaluation_interval=100,
            ),
        )
    },
    "hyperray/PositionHold-v0": {
        "long": Preset(
            _TRAINING_SCENES,
            _UNSEEN_SCENES,
            ppo=_imitation(
                192_000,
                64,
                50,
                **_MEMORY,
                matching=True,
                channels=(16, 32),
                epochs=1,
                minibatch=100,
                learning_rate=3e-3,
                initial_std=0.07,
                expert_steps=30_000,
                evaluation_interval=30,
            ),
        )
    },
    "hyperray/Navigate-v0": {
        "long": Preset(
            _TRAINING_SCENES | {"seconds": 15, "scenes": "house:0-63"},
            _UNSEEN_SCENES | {"seconds": 30},
            ppo=_imitation(
                2_048_000,
                256,
                16,
                **_MEMORY,
                epochs=1,
                minibatch=256,
                expert_steps=200_000,
                reinforcement=1.0,
                imitation_steps=1_500_000,
                final_imitation=0.1,
                gamma=0.98,
                critic_hidden=(64, 64),
                evaluation_interval=100,
            ),
        )
    },
}


def preset_for(env_id: str, variant: str | None = None) -> Preset:
    # A program may have registered a task of its own under one of our names.
    task = gymnasium.registry[env_id].kwargs.get("task") if env_id in gymnasium.registry else None
    is_foreign = env_id in _LATER_TASKS and not str(task).startswith("hyperray.")
    if variant is None:
        return Preset() if is_foreign else PRESETS.get(env_id, Preset())
    if is_foreign or not (variants := VARIANTS.get(env_id)):
        raise InputError(f"{env_id} ships no other presets, so it has none named {variant!r}")
    return variants[
        one_of(f"preset of {env_id}", variant.strip().lower().replace("_", "-"), variants)
    ]
