"""Tensor mode on CUDA against NumPy mode on the CPU, on a GPU or on the stand-in driver."""

import contextlib
import copy
import warnings
from typing import ClassVar
from unittest import mock

import gymnasium
import numpy as np
import pytest
import torch
from gymnasium.vector import AutoresetMode
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map

import hyperray as hr
from hyperray.envs.drones import DroneEnv, Mount, Outcome, Task, Variation
from hyperray.envs.registration import registered_ids
from hyperray.envs.tensors import TensorEnv
from hyperray.envs.watching.clips import snapshot
from tests.drone.buildings import flat_slabs, scene_of
from tests.envs.catalog import IN_THE_OPEN
from tests.envs.drones.test_realism import EVERYTHING as REALISM
from tests.envs.tensor_checks import assert_matches, run_beside
from tests.envs.test_tensors import EXPRESSIONS, NAMES, SAMPLES, assert_like_numpy, write_in_place
from tests.gpu import stand_in
from tests.gpu.stand_in.pytorch import PlayedCuda
from tests.gpu.variants import on
from tests.shared_data import ABSENT

SCENES = [scene_of(flat_slabs()), scene_of(flat_slabs(door=1.2)), scene_of(flat_slabs(door=1.3))]
SMALL = {"scenes": SCENES[:1], "size": 6, "threads": 1, "max_episode_steps": 3, "view_size": 8}
TASKS = [name for name in registered_ids() if ".drones." in gymnasium.spec(name).kwargs["batch"]]
FROM_STATE = {"scenes": None, "outputs": (), "state": "Position", "frame_skip": 2}
RANGEFINDER = Mount(lens=hr.Camera(2, 2, 10), outputs="range")
EVERYTHING = {
    "scenes": SCENES[:2],
    "agents": 2,
    "drones": ["crazyflie", "crazyflie_brushless"],
    "randomization": hr.Randomization(mass=(0.03, 0.06)),
    "cameras": [Mount(), Mount((0, 0, 0.1), (1, 0, 0, 1))],
    "outputs": ("rgb", "depth", "instance", "flow"),
    "variation": Variation(fov=9, offset=0.01, gain=0.2, light_color=0.2, tint=0.3),
    "history": 2,
    "frame_every": 2,
    "blur": 2,
    "imu": "x500_fpv_imu",
    "action_noise": 0.1,
    "observation_noise": {"position": 0.1},
    "state": "Position.Imu.Heading.AngularVelocityDelayed(2).Mass.RotorSpeeds.ActionHistory(2)",
    "privileged": True,
}


@pytest.fixture(autouse=True)
def drivers_are_silent():
    """In place of the folder's own, since PyTorch's profiler may print."""


@pytest.fixture
def make(open_renderer, tmp_path):
    """Of an id and options: the environment in tensor mode, and its twin on the CPU."""
    with contextlib.ExitStack() as owner:

        def both(name, plans_ahead=2, graph=None, **options):
            made = [
                gymnasium.make_vec(name, 3, backend=backend, **(SMALL | options))
                for backend in (open_renderer.backend, "cpu")
            ]
            made[0] = TensorEnv(made[0], plans_ahead=plans_ahead, graph=graph)
            return [owner.enter_context(contextlib.closing(env)) for env in made]

        if stand_in.loaded():
            both.played = owner.enter_context(PlayedCuda(stand_in.loaded(), tmp_path).playing())
        elif not torch.cuda.is_available():
            pytest.skip(f"{ABSENT}PyTorch is not built for CUDA")
        yield both


@contextlib.contextmanager
def waits_raising():
    try:
        with warnings.catch_warnings(action="ignore"):  # that this is a prototype
            torch.cuda.set_sync_debug_mode("error")
        yield
    finally:
        torch.cuda.set_sync_debug_mode("default")


def test_pytorchs_warning_about_its_debug_mode_fails_no_test(monkeypatch):
    def set_mode(mode):
        modes.append(mode)
        if len(modes) == 1:
            warnings.warn("Synchronization debug mode is a prototype feature", stacklevel=1)

    modes = []
    monkeypatch.setattr(torch.cuda, "set_sync_debug_mode", set_mode)
    with waits_raising():
        assert modes == ["error"]
    assert modes == ["error", "default"]


@contextlib.contextmanager
def no_copy_or_wait(make):
    if stand_in.loaded():
        before = stand_in.traffic(), make.played.copies
        yield
        assert (stand_in.traffic(), make.played.copies) == before
        return
    activities = [torch.profiler.ProfilerActivity.CPU, torch.profiler.ProfilerActivity.CUDA]
    with torch.profiler.profile(activities=activities, acc_events=True) as profile, waits_raising():
        yield
    assert not [
        each.name for each in profile.events() if "HtoD" in each.name or "DtoH" in each.name
    ]


def close(found, expected):
    """Two tracers may differ in a pixel at an edge."""
    tolerance = 2 if expected.dtype == np.uint8 else 5e-3 * (expected.dtype.kind == "f")
    near = np.isclose(found.astype(float), expected, rtol=tolerance % 1, atol=tolerance)
    assert near.size == 0 or near.mean() >= (0.98 if near.size > 100 else 1)


CASES = {
    name.removeprefix("hyperray/"): (name, {"privileged": True, **IN_THE_OPEN.get(name, {})})
    for name in TASKS
} | {
    "sim_to_real": ("hyperray/MovingGate-v0", {"preset": "sim_to_real", "quality": "medium"}),
    "lenses": (
        "hyperray/Hover-v0",
        {"cameras": [Mount(), RANGEFINDER], "noise": True, "outputs": "rgb"},
    ),
    "everything": ("hyperray/Hover-v0", {**EVERYTHING, "autoreset_mode": "same_step"}),
    "realism": ("hyperray/Hover-v0", {**REALISM, "agents": 2, "downwash": True}),
    "contact": ("hyperray/MovingGate-v0", {"contact": True, "camera_delay": 0.03}),
    "baked": ("hyperray/Hover-v0", {"quality": "baked", "variation": {"light_strength": 0.3}}),
    "photo": ("hyperray/Hover-v0", {"quality": "photo", "samples": 2, "outputs": "radiance"}),
    "autopilot": (
        "hyperray/Hover-v0",
        {**FROM_STATE, "command": "position", "autopilot": True, "autoreset_mode": "disabled"},
    ),
}


@on("cuda")
@pytest.mark.parametrize(("name", "options"), CASES.values(), ids=CASES)
def test_it_gives_the_cpus_results_and_neither_copies_nor_waits(make, name, options):
    tensors, twin = make(name, 10, max_episode_steps=2, **options)
    assert run_beside(tensors, twin, 4, close) >= 3
    assert_matches(tensors.expert_actions(), twin.expert_actions(), close=close)

    def step():
        ended = torch.logical_or(*tensors.step(tensors.expert_actions())[2:4])
        if tensors.autoreset_mode is AutoresetMode.DISABLED:
            tensors.reset(options={"reset_mask": ended})
        return ended

    with no_copy_or_wait(make):
        endings = sum(step() for _ in range(3))
    assert endings.cpu().numpy().all()


@on("cuda")
@pytest.mark.parametrize("mode", AutoresetMode, ids=lambda mode: mode.name)
def test_no_world_outruns_its_plans(make, mode):
    envs = make("hyperray/Hover-v0", autoreset_mode=mode, max_episode_steps=1, **FROM_STATE)
    assert run_beside(*envs, 8, close) >= 10


@on("cuda")
@pytest.mark.parametrize(("mode", "period"), [("same_step", 3), ("next_step", 5)])
def test_the_host_is_used_only_at_top_ups(make, mode, period):
    env = make("hyperray/Hover-v0", 3, autoreset_mode=mode, **FROM_STATE)[0]
    env.reset(seed=0)
    actions = torch.zeros(3, 4, device=env.device)
    for _ in range(period + 1):  # past the capture, which waits
        env.step(actions)
    with no_copy_or_wait(make):
        for _ in range(period - 1):
            env.step(actions)
    with pytest.raises((AssertionError, RuntimeError)), no_copy_or_wait(make):
        env.step(actions)


@on("cuda", "optix")
def test_collisions_end_the_same_episodes(make):
    options = {"outputs": (), "command": "velocity", "start": "hover", "bounds": "travel"}
    envs = make("hyperray/Hover-v0", frame_skip=40, max_episode_steps=-1, **options)
    steps = []
    for env in envs:
        env.reset(seed=0)
        infos = [env.step(np.tile([0, 0, 1.0, 0], (3, 1)))[4] for _ in range(5)]
        steps.append([info.get("crashed", np.zeros(3, bool)).tolist() for info in infos])
    assert steps[0] == steps[1]
    assert np.any(steps[0], axis=0).all()


@on("cuda")
def test_scenes_rotate_on_schedule(make):
    options = {"scenes": SCENES, "resident_scenes": 1, "rotate_every": 5, "outputs": ("depth",)}
    tensors, twin = make("hyperray/Hover-v0", 4, **options)
    run_beside(tensors, twin, 14, close)
    assert tensors.state_records()["scene"].tolist() == twin.state_records()["scene"].tolist()
    assert 2 in twin.state_records()["scene"]


@on("cuda")
def test_states_pass_between_the_modes(make):
    tensors, twin = make("hyperray/MovingGate-v0", render_mode="rgb_array")
    actions = np.full((3, 4), 0.3)
    tensors.reset(seed=1)
    for _ in range(3):
        tensors.step(actions)
    state = tensors.get_state()
    twin.set_state(state)
    close(np.array(tensors.render()), np.array(twin.render()))
    later = [tensors.step(actions)[0] for _ in range(2)][-1]
    assert_matches(later, [twin.step(actions)[0] for _ in range(2)][-1], close=close)
    tensors.set_state(state)
    again = [tensors.step(actions)[0] for _ in range(2)][-1]
    assert_matches(again, {name: each.cpu().numpy() for name, each in later.items()})


@on("cuda")
def test_a_nan_action_spoils_nothing_and_is_reported_later(make):
    tensors, twin = make("hyperray/Hover-v0", autoreset_mode="same_step")
    for env in (tensors, twin):
        env.reset(seed=0)
    actions = torch.tensor([[0.5] * 4, [0.5, torch.nan, 0, 0], [0.5] * 4]).to(tensors.device)
    expected = twin.step(np.outer([0.5, 0, 0.5], np.ones(4)))[0]
    assert_matches(tensors.step(actions)[0], expected, close=close)
    with pytest.raises(hr.InputError, match="shape"):
        tensors.step(actions[:2])
    tensors.step(actions)
    with pytest.raises(hr.InputError, match="world 1 must be finite"):
        tensors.step(actions)


@on("cuda", "optix")
def test_a_stream_of_the_callers_own(make):
    envs = make("hyperray/MovingGate-v0")
    with torch.cuda.stream(torch.cuda.Stream()):
        assert run_beside(*envs, 6, close) >= 3


@on("cuda")
def test_a_viewer_copies_the_worlds_and_leaves_their_course_alone(make):
    tensors, twin = make("hyperray/MovingGate-v0")
    for env in (tensors, twin):
        env.reset(seed=0)
    for _ in range(5):
        actions = twin.expert_actions()
        assert_matches(tensors.step(actions)[0], twin.step(actions)[0], close=close)
        seen = snapshot(tensors.batch)
        for name, expected in snapshot(twin).items():
            close(seen[name], expected)


class Counting(TorchDispatchMode):
    """Every call into PyTorch, with views and allocations."""

    operations = 0

    @classmethod
    def _should_skip_dynamo(cls):
        return False

    def __torch_dispatch__(self, function, types, arguments=(), options=None):
        self.operations += 1
        return function(*arguments, **options or {})


@on("cuda")
@pytest.mark.parametrize("mode", ["next_step", "same_step"])
@pytest.mark.parametrize("task", ["Hover", "MovingGate"])
def test_a_step_takes_at_most_120_operations_with_those_inside_its_graph(make, task, mode):
    # These frames are too wide to be fused, as real ones are.
    options = {"scenes": None} if task == "Hover" else {"size": 10}
    env = make(f"hyperray/{task}-v0", 16, autoreset_mode=mode, **options)[0]
    env.reset(seed=0)
    actions = torch.zeros(3, 4, device=env.device)
    for _ in range(4):
        env.step(actions)
    with Counting() as outside:
        env.step(actions)
    if stand_in.loaded():
        (graph,) = make.played.graphs
        inside = len(graph.nodes)
    else:
        with torch.profiler.profile(acc_events=True) as profile:
            env.step(actions)
            torch.cuda.synchronize()
        inside = sum(each.device_type.name == "CUDA" for each in profile.events())
    print(f"{outside.operations} operations, and {inside} kernels in the graph")
    assert 0 < inside <= 120 - outside.operations


@on("cuda")
@pytest.mark.parametrize("nvrtc", [True, False], ids=["fused", "without NVRTC"])
@pytest.mark.parametrize("name", ["MovingGate-v0", "everything"])
def test_replays_give_the_results_of_separate_operations_and_overwrite_none(make, name, nvrtc):
    task, options = CASES[name]
    results, absent = (
        [],
        mock.patch("hyperray.envs.tensors.fusion._kernel", side_effect=RuntimeError),
    )
    for graph in (True, False):
        env = make(task, 2, graph, **options)[0]
        env.reset(seed=0)
        with contextlib.nullcontext() if nvrtc else absent:
            results.append([env.step(env.expert_actions()) for _ in range(8)])
    ours, theirs = (tree_map(lambda t: t.cpu().numpy(), tree_leaves(each)) for each in results)
    for found, expected in zip(ours, theirs, strict=True):
        assert (found.dtype, found.shape) == (expected.dtype, expected.shape)
        close(found, expected)
    if stand_in.loaded():
        assert [graph.replays for graph in make.played.graphs] == [6]


@on("cuda")
def test_a_changed_option_reaches_a_captured_step(make):
    env = make("hyperray/Hover-v0", max_episode_steps=-1, start="hover", **FROM_STATE)[0]
    env.reset(seed=0)
    for _ in range(4):
        assert not env.step(env.expert_actions())[3].cpu().numpy().any()
    env.batch.max_episode_steps = 5
    assert env.step(env.expert_actions())[3].cpu().numpy().all()


@on("cuda")
def test_fused_expressions_and_writes_give_numpys_values_and_types(make):
    from hyperray.envs.tensors.fusion import fusing  # needs cuda-bindings

    gpu = make("hyperray/Hover-v0", **FROM_STATE)[0]._gpu
    extra = "y.any(axis=1); np.floor(i); i ** 2; -i // 3; np.minimum(x, np.nan); x[:, 0] + x[0, 1]"
    for line in [*EXPRESSIONS.strip().splitlines(), extra]:
        ours = {name: gpu._tensors.place(array) for name, array in SAMPLES.items()}
        theirs = copy.deepcopy(SAMPLES)
        with gpu.working(), fusing(gpu._tensors.memory, gpu._cuda):
            found = [eval(text, NAMES, ours) for text in line.split(";")]
            found = [each.copy() for each in found]
            write_in_place(ours)
        for text, each in zip(line.split(";"), found, strict=True):
            print(text)
            assert_like_numpy(each, eval(text, NAMES, theirs))
        write_in_place(theirs)
        for name, array in theirs.items():
            assert_like_numpy(ours[name], array)


class Taught(Task):
    defaults: ClassVar = {"outputs": (), "state": "Position", "start": "hover"}
    bonus = 0.0

    def outcome(self, before, now, crashed):
        return Outcome(np.full(3, self.bonus), info={"fixed": np.arange(3.0)})


@on("cuda")
def test_a_users_task_may_read_python_values_that_change(make):
    with contextlib.closing(TensorEnv(DroneEnv(Taught, 3, backend="cuda"))) as env:
        env.reset(seed=0)
        for bonus in range(5):
            env.batch.task.bonus = bonus
            _, rewards, _, _, info = env.step(env.expert_actions())
            assert rewards.cpu().tolist() == [bonus] * 3
        assert info["fixed"].cpu().tolist() == [0, 1, 2]
