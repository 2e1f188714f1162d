"""The missions that need no file: `orbit` and `survey`. Both begin in the air."""

import math

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.core.errors import InputError, LimitError
from hyperray.missions.mission import MAX_WAYPOINTS, Site, Waypoint
from hyperray.missions.options import FlightOptions
from hyperray.planning.surroundings import directions

_ORBIT_SIDES, _ORBIT_PHOTOS = 144, 48
_USUAL_OVERLAP = 0.75
_HIGHEST_SURVEY = 120.0  # metres, by default; the usual legal ceiling


def orbit(site: Site, options: FlightOptions) -> list[Waypoint]:
    """Once round, anticlockwise from the south."""
    is_outdoors = site.space.terrain is not None
    box = site.space.box if options.target is None else site.target_box(options.target)
    centre, size = box.mean(axis=0), float(np.linalg.norm(np.ptp(box, axis=0)))
    usual = 1.1 * size or (20.0 if is_outdoors else 1.0)
    if options.target is None and is_outdoors:
        centre[2], usual = site.ground(centre), min(60, np.ptp(box[:, :2], axis=0).min() / 4)
    radius = options.radius or usual
    ring = centre + radius * directions(np.linspace(-0.25, 0.75, _ORBIT_SIDES + 1) * math.tau, 0)
    ring[:, 2] += radius * (0.5 if is_outdoors or options.target is None else 0.25)
    if options.altitude:
        ground = np.median(site.ground(ring)) if is_outdoors else box[0, 2]
        ring[:, 2] = ground + np.max(options.altitude)
    elif is_outdoors:
        near = ring[:, None] + np.random.default_rng(0).uniform(-3, 3, (16, 3))
        ring[:, 2] = np.nanmax([ring[0, 2], *(site.skyline(near).ravel() + 4)])
    speed = options.speed or min(_top_speed(options), math.sqrt(radius), 0.35 * radius)
    every = _ORBIT_SIDES // _ORBIT_PHOTOS
    return [
        Waypoint(
            place, "the orbit", speed, target=centre, takes_photo=n % every == 0 < _ORBIT_SIDES - n
        )
        for n, place in enumerate(ring)
    ]


def survey(site: Site, options: FlightOptions, camera: Camera) -> list[Waypoint]:
    """Back and forth along the longer side, with a waypoint for each photo."""
    if camera.model != "pinhole":
        raise InputError(f"a survey's overlap needs a pinhole, not a {camera.model} lens")
    box, is_outdoors = site.space.box, site.space.terrain is not None
    size = np.ptp(box, axis=0)
    usual = (
        np.clip(size[:2].min() / 4, 40, _HIGHEST_SURVEY)
        if is_outdoors
        else size[2] + size.max() / 2
    )
    altitude = float(np.max(options.altitude or usual))
    # The top of the picture points along the lines.
    footprint = altitude * np.array([camera.height / camera.K[1, 1], camera.width / camera.K[0, 0]])
    gaps = footprint * (1 - (_USUAL_OVERLAP if options.overlap is None else options.overlap))
    axes = [0, 1] if size[0] >= size[1] else [1, 0]
    spans = np.maximum(size[axes] - 0.7 * footprint * is_outdoors, gaps)
    along, across = np.ceil(spans / gaps).astype(int) + 1
    if along * float(across) > MAX_WAYPOINTS:
        raise LimitError(
            f"a survey of {site.name} from {altitude:g} m takes {along * float(across):,.0f} "
            f"photos, past the limit of {MAX_WAYPOINTS:,}; fly higher, or with less overlap"
        )
    shares = np.dstack(np.meshgrid(np.linspace(-0.5, 0.5, along), np.linspace(-0.5, 0.5, across)))
    shares[1::2] = shares[1::2, ::-1]
    places = np.pad(site.middle[:2] + (shares * spans)[..., axes], ((0, 0), (0, 0), (0, 1)))
    heights = np.full(places.shape[:2], box[0, 2])
    if is_outdoors:
        from scipy.ndimage import uniform_filter1d

        heights = site.space.ground(places)
        heights = uniform_filter1d(np.nan_to_num(heights, nan=float(np.nanmean(heights))), 3)
    places[..., 2] = heights + altitude
    speed = options.speed or min(max(gaps[0] / 2, 0.2), _top_speed(options))
    heading = axes[0] * math.pi / 2
    return [
        Waypoint(
            place,
            f"line {n}",
            speed,
            yaw=heading + math.pi * (1 - n % 2),
            pitch=-90,
            takes_photo=True,
        )
        for n, line in enumerate(places, 1)
        for place in line
    ]


def _top_speed(options: FlightOptions) -> float:
    """So that it can still be held against the wind."""
    wind = np.linalg.norm(options.wind or 0) + 2 * (options.gust or 0)
    return float(np.clip(13 - wind, 2, 10))
