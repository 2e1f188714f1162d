"""Setting a model down on a scene's surfaces, so that it stands and cuts through nothing."""

import math

import numpy as np

from hyperray.core.poses import Floats
from hyperray.core.rigid import multiply, quaternion_of, rotate
from hyperray.datasets.placing.models import PlacedModel, StablePose, upward_turns
from hyperray.planning.surroundings import DOWN, Flags
from hyperray.render.probe import Probe

# All in the object's sizes.
_BALL = 0.22
_LIFT = 0.002
_BUMPS = 0.025  # how uneven a surface may be


def rested(
    probe: Probe, model: PlacedModel, spots: Floats, sizes: Floats, stream: np.random.Generator
) -> Floats:
    """The pose of its box's middle over each point on a surface; NaN where it cannot rest."""
    poses, stable = np.full((len(spots), 7), np.nan), model.stable_poses
    chances = np.array([pose.chance for pose in stable])
    chosen = stream.choice(len(stable), len(spots), p=chances / chances.sum())
    chosen[stream.random(len(spots)) < model.entry.upright] = 0
    headings = quaternion_of(stream.uniform(0, math.tau, (len(spots), 1)) * (0, 0, 1))
    # One ball rules out most places, at a small part of the cost.
    is_open = _are_clear(probe, spots + np.outer(sizes, (0, 0, 1.1 * _BALL)), _BALL * sizes)
    for number in np.unique(chosen[is_open]):
        rows = np.flatnonzero(is_open & (chosen == number))
        poses[rows] = _set_down(probe, stable[number], spots[rows], sizes[rows], headings[rows])
    return poses


def _set_down(
    probe: Probe, pose: StablePose, spots: Floats, sizes: Floats, headings: Floats
) -> Floats:
    columns, scales = np.pad(pose.columns, ((0, 0), (0, 1))), sizes[:, None, None]
    starts = spots[:, None] + scales * (
        rotate(headings[:, None], columns) + np.array([0, 0, _BALL])
    )
    drops = probe.raycast(starts, DOWN, 2 * _BALL * sizes[:, None])["range"]
    is_held = np.isfinite(drops.max(axis=1))
    heights = np.where(is_held[:, None], _BALL - drops / sizes[:, None], 0)
    terms = np.column_stack([pose.columns, np.ones(len(columns))])
    plane = heights @ np.linalg.pinv(terms).T
    bumps = heights - plane @ terms.T
    is_held &= np.ptp(bumps, axis=1) < _BUMPS
    is_held &= np.linalg.norm(plane[:, :2], axis=1) < math.tan(pose.steepest)

    ups = np.column_stack([-plane[:, :2], np.ones(len(spots))])
    turns = multiply(headings, upward_turns(ups / np.linalg.norm(ups, axis=1, keepdims=True)))
    feet = spots + np.outer(sizes * (plane[:, 2] + bumps.max(axis=1) + _LIFT), (0, 0, 1))
    # Balls that touch the surface under each column fill all but a film over it.
    levels = np.arange(_BALL, max(pose.height, _BALL) + _BALL / 2, _BALL)
    balls = (columns + levels[:, None, None] * (0, 0, 1)).reshape(-1, 3)
    centres = feet[is_held, None] + scales[is_held] * rotate(turns[is_held, None], balls)
    is_held[is_held] = _are_clear(probe, centres, _BALL * sizes[is_held, None]).all(axis=1)
    middles = feet + sizes[:, None] * rotate(turns, np.array([0, 0, -pose.bottom]))
    return np.where(is_held[:, None], np.hstack([middles, multiply(turns, pose.turn)]), np.nan)


def _are_clear(probe: Probe, centres: Floats, radii: Floats) -> Flags:
    return np.asarray(probe.clearance(centres, 1.001 * radii) >= radii)
