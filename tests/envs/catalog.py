"""Every registered environment, with options that keep it quick."""

import gymnasium
import numpy as np

import hyperray as hr
from hyperray.envs.registration import registered_ids

IDS = registered_ids()
SMALL_IDS = [name for name in IDS if ".small." in gymnasium.spec(name).kwargs["batch"]]
FROM_STATE = ("hyperray/Hover-v0", "hyperray/Track-v0")
HALL_SIZE = np.array([6, 3, 2.4])


def hall():
    """Six walls of different colours, which are far quicker to set up than a real room."""
    walls = []
    for side in [*np.eye(3), *-np.eye(3)]:
        box = hr.shapes.box(np.where(side, 0.1, HALL_SIZE), hr.Material(0.5 + 0.4 * side))
        walls.append(hr.Instance(box, side * HALL_SIZE / 2))
    return hr.Scene(walls)


VISUAL = {"scenes": hall(), "size": 8, "view_size": 16, "backend": "cpu", "threads": 1}
VARIANTS = [
    ("hyperray/Pendulum-v0", {"observe": "raw", "flip": "hidden", "noise": 0.1}),
    ("hyperray/Pendulum-v0", {"observe": "velocity", "flip": "shown", "privileged": True}),
    ("hyperray/Flag-v0", {"privileged": True}),
    ("hyperray/Memory-v0", {"privileged": True}),
    ("hyperray/ReacherMemory-v0", {"targets": 2, "privileged": True}),
    ("hyperray/Bottleneck-v0", {"privileged": True}),
    ("hyperray/Hover-v0", {**VISUAL, "agents": 2, "outputs": ("rgb",), "privileged": True}),
]


# These need more room than the hall has.
FIELD = hr.Scene([hr.Instance(hr.shapes.box((80, 80, 1)), (0, 0, -0.5))])
IN_THE_OPEN = {
    f"hyperray/{name}-v0": {"scenes": FIELD, "outputs": "rgb", **options}
    for name, options in {"Race": {"gates": 3}, "Land": {}, "Forest": {"distance": 10}}.items()
}


def tiny(name):
    if name in IN_THE_OPEN:
        return VISUAL | IN_THE_OPEN[name]
    if name in SMALL_IDS:
        return {}
    if name == "hyperray/Navigate-v0":
        return VISUAL | {"goals": 3}
    if name == "hyperray/Localization-v0":
        return VISUAL | {"waypoints": 2}
    return {"view_size": 16} if name in FROM_STATE else VISUAL


CASES = [(name, tiny(name)) for name in IDS] + VARIANTS


def case_name(value):
    if isinstance(value, dict):
        return "+".join(value) or "plain"
    return str(value).removeprefix("hyperray/")


def random_actions(env, count, seed=0):
    env.action_space.seed(seed)
    return [env.action_space.sample() for _ in range(count)]


def assert_same(ours, theirs, place="result"):
    """Equal in structure, type and every bit."""
    if isinstance(theirs, dict):
        assert ours.keys() == theirs.keys(), place
        for name in theirs:
            assert_same(ours[name], theirs[name], f"{place}[{name!r}]")
    elif isinstance(theirs, tuple | list) or (np.ndim(theirs) and theirs.dtype == object):
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            assert_same(*pair, f"{place}[{index}]")
    else:
        np.testing.assert_array_equal(ours, theirs, place, strict=True)
