"""Plans a mission in a scene, checks it, and has the simulated drone fly it."""

import math
import warnings
from pathlib import Path

import numpy as np

from hyperray.camera.camera import Camera
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.core.rigid import multiply, quaternion_of
from hyperray.drone.airframe_files import AirframeLike, chosen_airframe
from hyperray.drone.flight import Recording, require_fitness, touring_drone, track
from hyperray.drone.parameters import nominal_table
from hyperray.drone.shape import propeller_radius
from hyperray.missions.files import read_mission
from hyperray.missions.mission import Mission, Site, spot
from hyperray.missions.options import FlightOptions
from hyperray.missions.patterns import orbit, survey
from hyperray.missions.schedule import STEP, aims_at, scheduled
from hyperray.planning.free_space import FreeSpace

MISSION_AIRFRAME = "x500"

_MARGIN = 0.05  # metres round the propellers
_PAD_REACH = 1.5  # metres round a pad, in which the ground and its grass are no obstacles
_STRAYING, _LOST = 1.0, 10.0  # metres from the course


class MissionFlight:
    """It is refused here if its course is not clear. `camera` decides a survey's lines."""

    def __init__(
        self,
        space: FreeSpace,
        options: FlightOptions,
        camera: Camera,
        airframe: AirframeLike | None,
    ) -> None:
        if options.mission != "orbit" or options.target is not None:
            space.widen()
        self._site, self._options = Site(space), options
        self._airframe = chosen_airframe(airframe or MISSION_AIRFRAME)
        self.mission = _planned(self._site, options, camera)
        self.schedule = scheduled(self.mission)
        self._require_clear(self.schedule.places, "would hit")

    def warn_if_outside(self) -> None:
        site = self._site
        outside = [point for point in self.mission.waypoints if not site.holds(point.place)]
        if outside and (site.space.terrain or self._options.mission not in ("orbit", "survey")):
            place = f"{outside[0].name}, {spot(outside[0].place)}"
            warnings.warn(f"{self.mission.name} leaves {site.name} at {place}", stacklevel=2)

    def flown(self, seconds: float, seed: int) -> Recording:
        """At every STEP. Past its end the drone stays where it is."""
        schedule, name = self.schedule, self.mission.name
        drone = touring_drone(self._airframe, STEP, 2, self._options.air, seed)
        course = self._during(np.column_stack([schedule.places, schedule.headings]), seconds + 1)
        flown = track(drone, course, STEP, seconds)
        errors = np.linalg.norm(flown.states[:, :3] - course[: len(flown.states), :3], axis=1)
        if not errors.max() <= _LOST:
            require_fitness(drone, seconds)
            place = spot(course[(errors <= _LOST).argmin(), :3])
            raise InputError(
                f"{self._airframe.name} cannot hold the course of {name} at {place}; "
                "it needs less wind, less speed or more thrust"
            )
        self._require_clear(flown.states[:, :3], "would drift into")
        if errors.max() > _STRAYING:
            place = spot(course[errors.argmax(), :3])
            warnings.warn(
                f"the drone strays {errors.max():.1f} m from {name} at {place}", stacklevel=2
            )
        return flown

    def carrier_poses(self, bodies: Floats) -> Floats | None:
        """The gimbal's pose for each flown one, or None if the cameras are fixed to the drone."""
        schedule, options, seconds = self.schedule, self._options, STEP * len(bodies)
        pitches = schedule.pitches if options.gimbal is None else math.radians(options.gimbal)
        if pitches is None:
            return None
        aims = np.column_stack(np.broadcast_arrays(schedule.headings, pitches))
        aims = self._during(aims, seconds)[: len(bodies)]
        target = self.mission.waypoints[-1].target
        if options.target is not None or options.mission == "orbit":  # exactly, and not smoothed
            free = slice(2 if options.gimbal is None else 1)
            aims[:, free] = aims_at(np.asarray(target), bodies[:, :3])[:, free]
        return gimbal_poses(bodies[:, :3], aims)

    @staticmethod
    def _during(rows: Floats, seconds: float) -> Floats:
        return rows.take(np.arange(math.ceil(seconds / STEP) + 1), axis=0, mode="clip")

    def _require_clear(self, places: Floats, verb: str) -> None:
        table, probe = nominal_table(self._airframe), self._site.space.probe
        hubs = table["rotor_positions"]
        reach = (
            np.linalg.norm(hubs, axis=-1).max() + propeller_radius(hubs, table["rotor_radius"])[0]
        )
        # Each sphere also covers the way to the next.
        strides = np.linalg.norm(np.diff(places, axis=0, append=places[-1:]), axis=1)
        needed = np.hypot(reach + _MARGIN, strides / 2)
        rows = np.flatnonzero(probe.clearance(places, needed + 0.01) < needed)
        for point in self.mission.waypoints:
            if point.is_pad:
                rows = rows[np.linalg.norm(places[rows] - point.place, axis=1) > _PAD_REACH]
        if len(rows):
            place, scene = places[rows[0]], self._site.scene
            hits = probe.raycast(place, np.random.default_rng(0).normal(size=(256, 3)))
            number = int(hits["instance"][hits["range"].argmin()])
            thing = scene.instances[number].name if number < len(scene.instances) else ""
            goal = self.mission.waypoints[
                self.schedule.legs[min(rows[0], len(self.schedule.legs) - 1)]
            ]
            raise InputError(
                f"{self.mission.name} {verb} {thing or 'something'} in {self._site.name} at "
                f"{spot(place)}, {STEP * rows[0]:.0f} s in, on the way to {goal.name}"
            )


def _planned(site: Site, options: FlightOptions, camera: Camera) -> Mission:
    if options.mission in ("orbit", "survey"):
        points = (
            orbit(site, options) if options.mission == "orbit" else survey(site, options, camera)
        )
        mission = Mission(f"the {options.mission}", points, site.georeference or site.pinned())
    else:
        mission = read_mission(Path(options.mission or ""), site)
    if options.target is None:
        return mission
    target = site.target_box(options.target).mean(axis=0)
    return mission._replace(
        waypoints=[point._replace(target=target) for point in mission.waypoints]
    )


def gimbal_poses(places: Floats, aims: Floats) -> Floats:
    """With a level horizon, from (N, 2) headings and pitches."""
    turns = quaternion_of(aims[:, :1] * (0, 0, 1)), quaternion_of(aims[:, 1:] * (0, -1, 0))
    return np.hstack([places, multiply(*turns)])


def tour_carrier_poses(space: FreeSpace, options: FlightOptions, bodies: Floats) -> Floats | None:
    """As `carrier_poses`, for a tour."""
    if options.gimbal is None and options.target is None:
        return None
    aims = 2 * np.arctan2(bodies[:, 6:], bodies[:, 3:4]) * (1, 0)
    if options.target is not None:
        aims = aims_at(Site(space).target_box(options.target).mean(axis=0), bodies[:, :3])
    if options.gimbal is not None:
        aims[:, 1] = math.radians(options.gimbal)
    return gimbal_poses(bodies[:, :3], aims)
