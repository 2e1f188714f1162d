"""Spawn records: how an episode began, so that it can begin so again."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from hyperray.core.arrays import Array, ArrayRecord
from hyperray.core.checks import id_array, index_array, real_array, real_number, whole_number
from hyperray.core.errors import InputError
from hyperray.core.poses import checked_poses
from hyperray.envs.batch import Description
from hyperray.envs.drones.settings import Settings
from hyperray.envs.drones.sites import Sites
from hyperray.envs.drones.state import Episode

VERSION = 1
_FIELDS = ("version", "scene", "origin", "heading", "shutter", "drones", "poses", "key")


@dataclass
class Replay(ArrayRecord):
    """What records fix of their episodes, with a row for each."""

    key: Array
    attempt: Array
    scene: Array
    origin: Array
    heading: Array
    shutter: Array
    drone: Array  # (agents)
    poses: Array  # (agents, 7)


def records(episode: Episode, agents: int, sites: Sites | None) -> list[Description]:
    """`poses` are in the episode's frame. `key` fixes every draw that the record does not list."""
    spawn, drones = episode.spawn, episode.vehicle.drone
    digests = sites.digests(spawn.scene) if sites and spawn.scene is not None else None
    return [
        {
            "version": VERSION,
            "scene": None if digests is None else str(digests[first]),
            "origin": spawn.origin[first].tolist(),
            "heading": spawn.heading[first].tolist(),
            "shutter": episode.optics.shutter[first].tolist(),
            "drones": drones[first : first + agents].tolist(),
            "poses": spawn.start[first : first + agents].tolist(),
            "key": [*spawn.key[first].tolist(), int(spawn.attempt[first])],
        }
        for first in range(0, len(drones), agents)
    ]


def given(spawns: object, mask: Array, settings: Settings, sites: Sites | None) -> Replay:
    """For the worlds of `mask`. `spawns` is one record, or one for each world."""
    if isinstance(spawns, Mapping):
        spawns = [spawns] * len(mask)
    if not isinstance(spawns, list | tuple) or len(spawns) != len(mask):
        raise InputError(f"spawns must be one record, or a list of {len(mask)}: one for each world")
    scenes = {} if sites is None else {s.space.scene.digest: n for n, s in sites.loaded.items()}
    rows = []
    for world in np.flatnonzero(mask):
        try:
            rows.append(_checked(spawns[world], settings, scenes))
        except InputError as error:
            raise InputError(f"the spawn record of world {world}: {error}") from None
    return Replay(*map(np.array, zip(*rows, strict=True)))


def _checked(record: object, settings: Settings, scenes: Mapping[str, int]) -> tuple[object, ...]:
    """One row of a Replay."""
    if not isinstance(record, Mapping):
        raise InputError(f"it must be a dictionary, not {type(record).__name__}")
    whole_number("version", record.get("version"), VERSION, VERSION)
    if odd := record.keys() ^ set(_FIELDS):
        raise InputError(f"its fields must be {', '.join(_FIELDS)}; it differs in {odd}")
    digest, agents = record["scene"], settings.agents
    if (scenes or digest is not None) and str(digest) not in scenes:
        raise InputError(f"it was made in another scene ({digest}) than those in memory")
    key = id_array("key", record["key"], 2**32 - 1).astype(np.int64)
    if key.shape != (3,):
        raise InputError(f"key must be three whole numbers, not {record['key']}")
    poses = real_array("poses", record["poses"], (agents, 7), np.float64)
    unit = checked_poses(poses)
    return (
        key[:2],
        key[2],
        scenes[digest] if scenes else 0,
        real_array("origin", record["origin"], (3,), np.float64),
        real_number("heading", record["heading"]),
        real_number("shutter", record["shutter"], 0, 1),
        index_array("drones", record["drones"], (agents,), len(settings.drones)),
        # Normalising what is already of unit length would change its last bit.
        np.where(abs(unit - poses).max(axis=1, keepdims=True) < 1e-6, poses, unit),
    )
