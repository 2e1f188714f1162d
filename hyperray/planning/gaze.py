"""How much there is to see in each direction, and where the camera should therefore look."""

import math

import numpy as np

from hyperray.core.poses import Floats
from hyperray.planning.surroundings import cast_fans, crosses_edge, directions
from hyperray.render.probe import Probe

AZIMUTHS = 48
GAZE_INTERVAL = 1 / 3  # seconds between the moments for which a heading is chosen

_ELEVATIONS = np.radians([-24.0, -15.0, -6.0, 3.0, 14.0, 26.0])
_FAN = directions(np.arange(AZIMUTHS)[:, None] * math.tau / AZIMUTHS, _ELEVATIONS)
_HALF_VIEW = math.radians(50)
_DEPTH_WORTH = (0.5, 2.0, 5.0, 12.0), (-0.4, 0.5, 1.0, 1.2)  # by the distance, in metres
_CHUNK = 2048

# Headings are chosen in steps of 2.5°, and change by at most 45° a second.
_HEADINGS = 3 * AZIMUTHS
_TURNS = np.arange(-6, 7)
_TURN_COST = 0.5 * (_TURNS / _TURNS.max()) ** 2
_COURSE_WEIGHT = 0.55


def view_scores(probe: Probe, points: Floats) -> Floats:
    """(N, AZIMUTHS): about 0 for a near blank wall, and 1 for a deep view full of things."""
    from scipy import ndimage

    offsets = np.arange(-6, 7) * math.tau / AZIMUTHS
    window = np.cos(offsets / _HALF_VIEW * math.pi / 2)
    chunks = [_sights(probe, points[at : at + _CHUNK]) for at in range(0, len(points), _CHUNK)]
    scores = ndimage.convolve1d(np.concatenate(chunks), window / window.sum(), mode="wrap")
    return np.asarray(scores)


def _sights(probe: Probe, points: Floats) -> Floats:
    """The worth of each narrow column of a panorama."""
    hits = cast_fans(probe, points, _FAN)
    distance = hits["range"]
    depth = np.where(np.isfinite(distance), np.interp(distance, *_DEPTH_WORTH), 0.3)
    edges = crosses_edge(hits, {name: np.roll(hits[name], 1, axis=1) for name in hits})
    detail = edges * np.interp(distance, (0.5, 1.5), (0.2, 1))
    return np.asarray(0.55 * depth.mean(axis=2) + 0.9 * detail.mean(axis=2), np.float64)


def choose_headings(probe: Probe, points: Floats, courses: Floats) -> tuple[Floats, Floats]:
    """A heading for each of `points`, which are GAZE_INTERVAL apart, and its view's score.

    The headings have no jumps of 2π. They best combine good views, slow turns, and facing along
    `courses`, the (N, 2) velocities with which the drone goes on from there.
    """
    from scipy import ndimage

    angles = np.arange(_HEADINGS) * math.tau / _HEADINGS
    facing = np.stack([np.cos(angles), np.sin(angles)])
    views = np.repeat(view_scores(probe, points), 3, axis=1)
    views = ndimage.uniform_filter1d(views, 3, mode="wrap", origin=-1)  # interpolates linearly
    rewards = views + _COURSE_WEIGHT * courses @ facing

    sources = (np.arange(_HEADINGS)[:, None] - _TURNS) % _HEADINGS
    best, turns = rewards[0], np.zeros(rewards.shape, np.int8)
    for moment in range(1, len(points)):
        options = best[sources] - _TURN_COST
        turns[moment] = _TURNS[options.argmax(axis=1)]
        best = options.max(axis=1) + rewards[moment]
    headings = np.full(len(points), best.argmax())
    for moment in range(len(points) - 1, 0, -1):
        headings[moment - 1] = headings[moment] - turns[moment, headings[moment] % _HEADINGS]
    return headings * math.tau / _HEADINGS, views[np.arange(len(points)), headings % _HEADINGS]
