"""Each registered environment, judged by Gymnasium's, SB3's and PettingZoo's own tools."""

import contextlib
import copy
import json
import pickle

import av
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from pettingzoo.test import parallel_api_test, parallel_seed_test
from stable_baselines3 import PPO
from stable_baselines3.common import env_checker
from stable_baselines3.common.vec_env import DummyVecEnv

import hyperray as hr
from hyperray.envs.parallel import parallel_env
from hyperray.envs.sb3 import make_vec_env
from tests.envs.catalog import CASES, IDS, assert_same, case_name, random_actions, tiny

every_case = pytest.mark.parametrize(("name", "options"), CASES, ids=case_name)


@pytest.fixture
def opened():
    with contextlib.ExitStack() as stack:
        yield lambda env: stack.enter_context(contextlib.closing(env))


@every_case
def test_gymnasiums_checker_passes(name, options, opened):
    check_env(opened(gymnasium.make(name, **options)).unwrapped)


# These are advice about SB3's default networks, and no fault of an environment's.
@pytest.mark.filterwarnings("ignore:The minimal resolution for an image")
@pytest.mark.filterwarnings("ignore:Your observation .*has an unconventional shape")
@pytest.mark.filterwarnings("ignore:Your action space.*(multi|shape)")
@every_case
def test_sb3s_checker_passes(name, options, opened):
    env_checker.check_env(opened(gymnasium.make(name, **options)))


@every_case
def test_pettingzoos_tests_pass(name, options, opened):
    def make():
        return opened(parallel_env(name, max_episode_steps=4, **options))

    parallel_api_test(make(), num_cycles=6)
    parallel_seed_test(make, num_cycles=2)


@pytest.mark.parametrize("mode", AutoresetMode, ids=lambda mode: mode.value)
@every_case
def test_steps_equal_those_of_single_environments(name, options, mode, opened):
    options = {**options, "num_envs": 3, "max_episode_steps": 4}
    ours = opened(gymnasium.make_vec(name, autoreset_mode=mode, **options))
    sync = {"vectorization_mode": "sync", "vector_kwargs": {"autoreset_mode": mode}}
    theirs = opened(gymnasium.make_vec(name, **sync, **options))
    assert ours.metadata["autoreset_mode"] is mode
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space

    def reset(mask, seed=None):
        return [env.reset(seed=seed, options={"reset_mask": mask}) for env in (ours, theirs)]

    # Compared only at the end, so that a later step must not touch what an earlier one returned.
    results = [[env.reset(seed=5) for env in (ours, theirs)]]
    endings = 0
    for step, actions in enumerate(random_actions(ours, 11)):
        results.append([env.step(actions) for env in (ours, theirs)])
        observation, _, terminated, truncated, _ = results[-1][0]
        assert observation in ours.observation_space
        ended = terminated | truncated
        endings += ended.sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            results.append(reset(ended))
        if step == 1:  # Puts the worlds out of step with each other.
            results.append(reset(np.array([False, True, False])))
        if step == 7:
            results.append(reset(np.array([True, False, False]), seed=[40, None, None]))
    assert endings >= 5
    for step, pair in enumerate(results):
        assert_same(*pair, f"result {step}")


@pytest.mark.filterwarnings("ignore:Stable-Baselines3's default network")
@every_case
def test_sb3s_steps_equal_those_of_its_own_vector(name, options, opened):
    options = {**options, "max_episode_steps": 3}
    ours = opened(make_vec_env(name, 2, seed=3, **options))
    theirs = opened(DummyVecEnv([lambda: gymnasium.make(name, **options)] * 2))
    theirs.seed(3)
    assert_same(ours.reset(), theirs.reset())
    episodes = []
    for actions in random_actions(ours.unwrapped.batch, 4):
        result = ours.step(actions)
        episodes += [info.pop("episode") for info in result[3] if "episode" in info]
        assert_same(result, theirs.step(actions))
    assert len(episodes) >= 2


def test_sb3s_default_network_trains_on_images_of_the_size_that_the_warning_names(opened):
    name = "hyperray/TargetFrame-v0"
    with pytest.warns(UserWarning, match="these have 8: give a drone task size=36"):
        opened(make_vec_env(name, **tiny(name)))
    env = opened(make_vec_env(name, 2, **tiny(name) | {"size": 36}))
    model = PPO("MultiInputPolicy", env, n_steps=2, batch_size=4, n_epochs=1, device="cpu")
    assert model.learn(4).predict(env.reset())[0].shape == (2, 4)


@pytest.mark.parametrize("name", IDS, ids=case_name)
def test_a_copy_runs_on_as_the_original_does(name, opened):
    env = opened(gymnasium.make_vec(name, 2, max_episode_steps=2, **tiny(name)))
    actions = random_actions(env, 4)
    env.reset(seed=0)
    env.step(actions[0])
    twin = opened(pickle.loads(pickle.dumps(env)))
    for action in actions[1:]:
        assert_same(twin.step(action), env.step(action))


@every_case
def test_a_saved_state_continues_bit_for_bit(name, options, opened, tmp_path):
    first, second = (
        opened(gymnasium.make_vec(name, 2, max_episode_steps=4, **options)) for _ in range(2)
    )
    actions = random_actions(first, 9)
    first.reset(seed=1)
    first.step(actions[0])
    first.reset(options={"reset_mask": np.array([True, False])})
    for action in actions[1:4]:
        observation, *_ = first.step(action)
    # World 1 has just ended, and world 0 is under way.
    np.savez(tmp_path / "state.npz", **first.get_state())
    with np.load(tmp_path / "state.npz", allow_pickle=False) as state:
        second.set_state(state)
    assert_same(second.observe(), observation)
    for action in actions[4:]:
        assert_same(second.step(action), first.step(action))


@pytest.mark.parametrize("name", IDS, ids=case_name)
def test_wrong_actions_name_the_world_and_change_nothing(name, opened):
    env = opened(gymnasium.make_vec(name, 3, **tiny(name)))
    env.reset(seed=0)
    before, good = env.get_state(), env.action_space.sample()
    for value in (np.nan, np.inf) if good.size else ():  # an autopilot's action is empty
        spoilt = good.copy()
        spoilt[2].flat[-1] = value
        with pytest.raises(hr.InputError, match="action of world 2 must be finite"):
            env.step(spoilt)
    with pytest.raises(hr.InputError, match="action of world 1 must have shape"):
        env.step([good[0], good[1][None], good[2]])
    with pytest.raises(hr.InputError, match="action of world 0 must have shape"):
        env.step(good[..., None])
    with pytest.raises(hr.InputError, match="a row for each world from 0 to 2"):
        env.step(good[:2])
    assert_same(env.get_state(), before)


@every_case
def test_the_description_is_json_and_fits_the_spaces(name, options, opened):
    env = opened(gymnasium.make(name, **options))
    description = json.loads(json.dumps(env.unwrapped.describe(), allow_nan=False))
    assert description["dt"] > 0
    space = env.observation_space
    boxes = dict(space) if isinstance(space, gymnasium.spaces.Dict) else {"state": space}
    assert description["observation"].keys() == boxes.keys()
    for key, entry in description["observation"].items():
        assert tuple(entry["shape"]) == boxes[key].shape
        if "layout" in entry:
            assert sum(block["size"] for block in entry["layout"]) == entry["shape"][-1]
    assert tuple(description["action"]["shape"]) == env.action_space.shape


@pytest.mark.parametrize("name", IDS, ids=case_name)
def test_each_world_is_drawn_and_drawing_changes_nothing(name, opened):
    env = opened(gymnasium.make_vec(name, 2, render_mode="rgb_array", **tiny(name)))
    env.reset(seed=0)
    before = copy.deepcopy(env.render())
    for actions in random_actions(env, 3):
        env.step(actions)
    state, frames = env.get_state(), env.render()
    assert_same(env.get_state(), state)
    assert [(frame.dtype, frame.shape[2]) for frame in frames] == [(np.uint8, 3)] * 2
    assert (frames[0] != frames[1]).any()
    assert (frames[0] != before[0]).any()


@pytest.mark.parametrize("vector", [False, True])
def test_gymnasium_records_videos(vector, tmp_path):
    pytest.importorskip("moviepy", reason="MoviePy is not installed")
    options = {"render_mode": "rgb_array", "max_episode_steps": 3}
    if vector:
        env = gymnasium.make_vec("hyperray/Pendulum-v0", 4, **options)
        env = gymnasium.wrappers.vector.RecordVideo(env, str(tmp_path / "videos"))
    else:
        env = gymnasium.make("hyperray/Pendulum-v0", **options)
        env = gymnasium.wrappers.RecordVideo(env, str(tmp_path / "videos"))
    env.reset(seed=0)
    for actions in random_actions(env, 3):
        env.step(actions)
    last = np.array(env.unwrapped.render())
    env.close()
    with av.open(tmp_path / "videos" / "rl-video-episode-0.mp4") as video:
        assert video.streams.video[0].average_rate == 20
        frames = [frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)]
    assert len(frames) == 4
    expected = np.vstack([np.hstack(last[:2]), np.hstack(last[2:])]) if vector else last
    assert abs(frames[-1] - expected.astype(float)).mean() < 3
