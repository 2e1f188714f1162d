"""What a run is: an environment, an algorithm, a seed and settings, new or read from its folder."""

import dataclasses
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hyperray.core.checks import one_of, whole_number
from hyperray.core.errors import InputError
from hyperray.core.files import PathLike
from hyperray.drone.airframe_files import is_airframe_file, portable
from hyperray.learn.environments.making import find_environment, is_bundled, recorded_environment
from hyperray.learn.presets import preset_for
from hyperray.learn.runs import read_config
from hyperray.learn.runs.scenes import is_kept
from hyperray.learn.settings import ALGORITHMS, Settings, make_settings, require_resumable
from hyperray.scene.listing import list_scenes, source_names

MAX_SEED = 2**63 - 1
UNSEEN_SCENES = "house:1000-1015"

# These choose how an environment is computed, and leave its state's meaning alone.
_FREE_OPTIONS = ("backend", "gpu", "threads", "device")


@dataclass(frozen=True)
class RunConfig:
    """`evaluation_options` replace some of `options` in evaluations: above all, the scenes."""

    env: str
    algo: str
    seed: int
    settings: Settings
    options: dict[str, Any]
    evaluation_options: dict[str, Any]
    preset: str | None = None

    @property
    def identity(self) -> dict[str, object]:
        """What a saved state must agree with."""
        options = {key: value for key, value in self.options.items() if key not in _FREE_OPTIONS}
        return {"env": self.env, "algo": self.algo, "seed": self.seed, "options": options}

    def record(self) -> dict[str, object]:
        return {key: value for key, value in dataclasses.asdict(self).items() if value is not None}


def _with_airframes_read(drones: object) -> object:
    """A run holds the keys of an airframe's file, so that it opens wherever the file goes."""
    if isinstance(drones, list):
        return list(map(_with_airframes_read, drones))
    drone: Any = drones if isinstance(drones, dict) else {"airframe": drones}
    if is_airframe_file(drone.get("airframe")):
        return drone | {"airframe": portable(drone["airframe"])}
    return drones


def new_config(
    env: str,
    algo: str | None,
    seed: int | None,
    settings: Mapping[str, object],
    options: Mapping[str, object],
    evaluation_options: Mapping[str, object],
    variant: str | None = None,
) -> RunConfig:
    name, spec = find_environment(env)
    preset = preset_for(spec.id, variant)
    algo = one_of("algorithm", (algo or "ppo").lower(), ALGORITHMS)
    # An option that the user chose holds in evaluations too, but for the scenes.
    changes = {
        k: v for k, v in preset.evaluation_options.items() if k == "scenes" or k not in options
    }
    chosen = _plain({**preset.options, **options})
    unseen = {"scenes": UNSEEN_SCENES} if is_bundled(spec) and chosen.get("scenes") else {}
    config = RunConfig(
        name,
        algo,
        whole_number("seed", seed or 0, 0, MAX_SEED),
        make_settings(algo, {**preset.settings(algo), **settings}),
        chosen,
        _plain({**unseen, **changes, **evaluation_options}),
        _preset_name(variant),
    )
    if unseen and (scenes := config.evaluation_options["scenes"]):
        shared = _named(chosen["scenes"]) & _named(scenes)
        if shared and "scenes" not in evaluation_options:
            raise InputError(
                f"training's scenes include {min(shared)}, which is kept for evaluation: "
                "name scenes to evaluate in with --eval-scenes"
            )
    return config


def _preset_name(variant: str | None) -> str | None:
    return variant and variant.strip().lower().replace("_", "-")


def _named(scenes: Any) -> set[str]:
    return {
        name
        for source in source_names(scenes)
        if not is_kept(source)
        for name in list_scenes(source)
    }


def resumed_config(
    folder: PathLike,
    env: str | None,
    algo: str | None,
    seed: int | None,
    settings: Mapping[str, object],
    options: Mapping[str, object],
    evaluation_options: Mapping[str, object],
    variant: str | None = None,
) -> RunConfig:
    """The folder's configuration, with those changes that its saved state can follow."""
    match recorded := read_config(folder):
        case {
            "kind": "policy",
            "env": str(its_env),
            "algo": str(its_algo),
            "seed": int(its_seed),
            "settings": dict(its_settings),
            "options": dict(its_options),
            "evaluation_options": dict(its_changes),
        }:
            pass
        case _:
            raise InputError(f"{folder} is not a run of `hyperray train`")
    its_preset = recorded.get("preset")
    if variant is not None and _preset_name(variant) != its_preset:
        raise InputError(
            f"the run in {folder} did not begin with the preset {variant!r}: "
            "leave out --preset to resume it as it is, or name another with --run"
        )
    before = make_settings(its_algo, its_settings)
    old = RunConfig(its_env, its_algo, its_seed, before, its_options, its_changes, its_preset)
    cure = "name it yourself, as in `hyperray train ENV --resume`"
    asked = dataclasses.replace(
        old,
        env=(find_environment(env) if env else recorded_environment(its_env, cure))[0],
        algo=(algo or its_algo).lower(),
        seed=its_seed if seed is None else seed,
        options=its_options | _plain(options),
        evaluation_options=its_changes | _plain(evaluation_options),
    )
    require_same(f"the run in {folder}", old.identity, asked.identity)
    now = make_settings(its_algo, {**its_settings, **settings})
    require_resumable(before, now)
    return dataclasses.replace(asked, settings=now)


def require_same(what: str, saved: Mapping[str, object], wanted: Mapping[str, object]) -> None:
    words = {"env": "environment", "algo": "algorithm"}
    for key, value in wanted.items():
        if saved.get(key) != value:
            raise InputError(
                f"{what} has the {words.get(key, key)} {saved.get(key)}, not {value}: "
                "it cannot be resumed with another"
            )


def _plain(options: Mapping[str, object]) -> dict[str, Any]:
    """Options as config.json and checkpoints will hold them."""
    try:
        plain = dict(json.loads(json.dumps(options, default=os.fspath, allow_nan=False)))
    except (TypeError, ValueError):
        raise InputError(
            "a run records its environment's options, so they must be numbers, text, paths, or "
            f"lists and dictionaries of those, unlike {options!r:.200}"
        ) from None
    if "drones" in plain:
        plain["drones"] = _with_airframes_read(plain["drones"])
    return plain
