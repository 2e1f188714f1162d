"""MAVLink's mission items, carried out as a multirotor's autopilot would."""

import math
import warnings
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hyperray.core.checks import real_number
from hyperray.core.errors import InputError
from hyperray.core.poses import Floats
from hyperray.missions.mission import MAX_SPEED, PAD_HEIGHT, Mission, Site, Waypoint
from hyperray.scene.georeference import Georeference

WAYPOINT, LOITER_TIME, RETURN, LAND, TAKE_OFF, SPLINE_WAYPOINT = 16, 19, 20, 21, 22, 82
DELAY, CONDITION_YAW, CHANGE_SPEED, ROI_LOCATION, ROI_NONE, ROI = 93, 115, 178, 195, 197, 201
DIGICAM, MOUNT, TRIGGER_DISTANCE, GIMBAL, START_CAPTURE = 203, 205, 206, 1000, 2000
ABOVE_SEA, ABOVE_HOME, ABOVE_GROUND = (0, 5), (3, 6), (10, 11)  # frames

_WITHOUT_EFFECT = (530, 2001)  # the camera's mode, and the end of a capture
_MAX_REACH = 100_000.0  # metres from home
_LEAST_RETURN_HEIGHT = 15.0


class Item(NamedTuple):
    name: str
    command: int
    frame: int
    values: Sequence[float]  # its four parameters, latitude, longitude and height; NaN if unset


class Plan(NamedTuple):
    home: Sequence[float]  # latitude, longitude and height above the sea
    speed: float
    items: Sequence[Item]


def carried_out(plan: Plan, site: Site, name: str) -> Mission:
    pilot = _Autopilot(plan, site, _georeference(plan, site, name))
    skipped = Counter(item.command for item in plan.items if not pilot.obeys(item))
    if skipped:
        commands = ", ".join(f"{command} ({count}×)" for command, count in skipped.items())
        warnings.warn(f"{name}: skipped the MAVLink commands {commands}", stacklevel=2)
    if len(pilot.waypoints) < 2:
        raise InputError("it has no waypoint")
    return Mission(name, pilot.waypoints, pilot.georeference)


def _georeference(plan: Plan, site: Site, name: str) -> Georeference:
    if site.georeference:
        places = [plan.home, *(item.values[4:] for item in plan.items if _has_place(item))]
        corners = site.georeference.to_geodetic(site.space.box)
        # In degrees, since a map need not reach as far as the mission lies.
        margin = np.ptp(corners[:, :2], axis=0) / 10
        offsets = abs(np.array(places)[:, :2] - corners[:, :2].mean(axis=0))
        if (offsets <= 6 * margin).all(axis=1).any():
            return site.georeference
        message = f"{name} lies wholly outside {site.name}, so it is flown from the middle of that"
        warnings.warn(message, stacklevel=2)
    return site.pinned(plan.home[:2], plan.home[2])


def _has_place(item: Item) -> bool:
    """Zeros mean wherever the drone is."""
    return item.frame != 2 and bool(np.nan_to_num(item.values[4:6]).any())


class _Autopilot:
    def __init__(self, plan: Plan, site: Site, georeference: Georeference) -> None:
        self._site, self.georeference = site, georeference
        self._home = georeference.to_scene(checked_place("the home", plan.home))
        self._home[2] = site.ground(self._home)
        self._state = Waypoint(np.add(self._home, (0, 0, PAD_HEIGHT)), "home", plan.speed)
        self.waypoints = [self._state._replace(is_pad=True)]

    def obeys(self, item: Item) -> bool:
        first, second, third, fourth = np.nan_to_num(item.values[:4]).tolist()
        command, last = item.command, self.waypoints[-1]
        if command in (TAKE_OFF, WAYPOINT, SPLINE_WAYPOINT, LOITER_TIME):
            place = self._place(item)
            if last.is_pad:  # it leaves the ground straight upward
                self._go(np.append(last.place[:2], max(place[2], last.place[2])), "the take-off")
            hold = real_number(f"the hold of {item.name}", first * (command != TAKE_OFF), 0, 1e5)
            yaw = _heading(fourth) if fourth and command != LOITER_TIME else self._state.yaw
            self._go(place, item.name, hold=hold, yaw=yaw)
        elif command == RETURN:
            height = max(last.place[2], self._home[2] + _LEAST_RETURN_HEIGHT)
            self._go(np.append(last.place[:2], height), item.name)
            self._land(np.append(self._home[:2], height), item.name)
        elif command == LAND:
            self._land(np.append(self._place(item)[:2], last.place[2]), item.name)
        elif command == DELAY and first >= 0:
            self.waypoints[-1] = last._replace(hold=last.hold + first)
        elif command == CHANGE_SPEED and first < 2:
            speed = real_number(f"the speed of {item.name}", second, -2, MAX_SPEED)
            self._set(speed=speed if speed > 0 else self._state.speed)
        elif command == CONDITION_YAW and not fourth:
            self._set(yaw=_heading(first))
        elif command in (ROI, ROI_LOCATION, ROI_NONE):
            has_target = command != ROI_NONE and _has_place(item)
            self._set(target=self._place(item) if has_target else None)
        elif command in (MOUNT, GIMBAL):
            if not math.isnan(item.values[0]):  # unset, it leaves the pitch as it is
                self._set(pitch=real_number(f"the pitch of {item.name}", first, -180, 180))
        elif command == TRIGGER_DISTANCE:
            self._set(trigger=real_number(f"the distance of {item.name}", first, 0, _MAX_REACH))
        elif command == DIGICAM or (command == START_CAPTURE and third == 1):
            self.waypoints[-1] = last._replace(takes_photo=True)
        else:
            return command in _WITHOUT_EFFECT
        return True

    def _set(self, **changes: object) -> None:
        self._state = self._state._replace(**changes)  # type: ignore[arg-type]

    def _go(self, place: Floats, name: str, **own: object) -> None:
        self.waypoints.append(self._state._replace(place=place, name=name, **own))  # type: ignore[arg-type]

    def _land(self, over: Floats, name: str) -> None:
        self._go(over, name)
        pad = np.append(over[:2], self._site.ground(over) + PAD_HEIGHT)
        self._go(pad, "the landing", is_pad=True, trigger=0)

    def _place(self, item: Item) -> Floats:
        place, height = self.waypoints[-1].place.copy(), item.values[6]
        if _has_place(item):
            geodetic = checked_place(item.name, [*item.values[4:6], 0])
            home = self.georeference.to_geodetic(self._home)
            # The far side of the Earth is near in a plane's coordinates, so test in degrees too.
            is_near = (
                abs(geodetic[0] - home[0]) < 2 and math.cos(math.radians(geodetic[1] - home[1])) > 0
            )
            if is_near:
                place[:2] = self.georeference.to_scene(geodetic)[:2]
            if not is_near or math.dist(place[:2], self._home[:2]) > _MAX_REACH:
                raise InputError(f"{item.name} is past the limit of {_MAX_REACH:,.0f} m from home")
        elif item.command == LOITER_TIME or not np.nan_to_num(height):
            return place
        if math.isnan(height):
            return place
        real_number(f"the height of {item.name}", height, -1e4, 1e4)
        if item.frame in ABOVE_SEA:
            place[2] += height - self.georeference.to_geodetic(place)[2]
        elif item.frame in ABOVE_HOME + ABOVE_GROUND:
            place[2] = height + (
                self._home[2] if item.frame in ABOVE_HOME else self._site.ground(place)
            )
        else:
            raise InputError(f"{item.name} has the frame {item.frame}, which is no global one")
        return place


def _heading(degrees: float) -> float:
    """From a compass's, which runs clockwise from +Y."""
    return math.radians(90 - degrees)


def checked_place(name: str, values: Sequence[float]) -> Floats:
    limits = {"latitude": 90, "longitude": 180, "height": 1e4}
    parts = zip(limits.items(), values, strict=True)
    return np.array(
        [real_number(f"the {key} of {name}", x, -most, most) for (key, most), x in parts]
    )
