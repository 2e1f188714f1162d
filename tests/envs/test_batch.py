"""The base class's bookkeeping, on worlds that only count."""

import copy
from unittest import mock

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from pettingzoo.test import api_test
from pettingzoo.utils import parallel_to_aec
from stable_baselines3 import PPO
from stable_baselines3.common.evaluation import evaluate_policy

import hyperray as hr
from hyperray.envs import BatchEnv
from hyperray.envs.parallel import parallel_env
from hyperray.envs.sb3 import BatchVecEnv, make_vec_env
from tests.envs.catalog import assert_same

PENDULUM, BOTTLENECK = "hyperray/Pendulum-v0", "hyperray/Bottleneck-v0"
REACHER = "hyperray/Reacher-v0"


class Counting(BatchEnv):
    """Sums its actions, and terminates at 2."""

    reset_options = ("start",)

    def __init__(self, mode="NextStep"):
        seen, action = spaces.Box(-9, 9, (1,)), spaces.Box(-1, 1, (1,))
        super().__init__(3, seen, action, dt=1, episode_steps=3, autoreset_mode=mode)
        self.total = np.zeros((3, 1), np.float32)
        self.observed = []

    def _reset_worlds(self, mask, options):
        self.total[mask] = float(options.get("start", 0))

    def _advance(self, actions):
        self.total += actions
        return self.total[:, 0], self.total[:, 0] >= 2

    def _observe(self, worlds):
        self.observed.append(np.arange(3)[worlds].tolist())
        return self.total[worlds].copy()

    def _episode_info(self):
        return {"is_success": self.total[:, 0] >= 2}

    def _saved(self):
        return {"total": self.total}


def ended_in_world_0(mode):
    """The environment, and the result of the step that ended world 0."""
    env = Counting(mode)
    env.reset(seed=0)
    env.step([[1], [0.5], [0]])
    env.observed.clear()
    return env, env.step([[7], [0.5], [0]])


def test_next_step_restarts_a_step_later_and_ignores_that_action():
    env, (observation, reward, terminated, _, info) = ended_in_world_0("next_step")
    assert observation[:, 0].tolist() == reward.tolist() == [2, 1, 0]
    assert terminated.tolist() == info["_is_success"].tolist() == [True, False, False]
    observation, reward, terminated, truncated, info = env.step([[np.nan], [1], [1]])
    assert observation[:, 0].tolist() == reward.tolist() == [0, 2, 1]
    assert terminated.tolist() == info["is_success"].tolist() == [False, True, False]
    assert truncated.tolist() == info["_is_success"].tolist() == [False, True, True]
    assert env.observed == [[0, 1, 2]] * 2


def test_same_step_observes_only_the_ended_worlds_twice():
    env, (observation, *_, info) = ended_in_world_0(AutoresetMode.SAME_STEP)
    assert env.observed == [[0], [0, 1, 2]]
    assert observation[:, 0].tolist() == [0, 1, 0]
    assert info.keys() == {"final_obs", "_final_obs", "final_info", "_final_info"}
    assert info["final_info"]["is_success"].tolist() == [True, False, False]
    env.step(np.ones((3, 1)))
    assert info["final_obs"].tolist() == [2, None, None]


def test_without_autoreset_an_ended_world_must_be_reset_and_only_it_is_observed():
    env, (observation, _, terminated, *_) = ended_in_world_0("Disabled")
    with pytest.raises(hr.InputError, match="world 0 has ended"):
        env.step(np.zeros((3, 1)))
    observation[:] = 5
    options = {"reset_mask": terminated, "start": -1}
    assert env.reset(options=options)[0][:, 0].tolist() == [-1, 1, 0]
    assert env.observed == [[0, 1, 2], [0]]
    assert options.keys() == {"reset_mask", "start"}


def test_a_state_with_an_ended_world_suits_same_step_too():
    other = Counting("SameStep")
    other.set_state(ended_in_world_0("NextStep")[0].get_state())
    assert other.observe()[:, 0].tolist() == [0, 1, 0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda env: env.reset(seed=-1), "seed must be at least 0"),
        (lambda env: env.reset(seed=1.5), "seed must be a whole number"),
        (lambda env: env.reset(seed=np.array(0.5)), "seed must be a whole number"),
        (lambda env: env.reset(seed=[1, 2]), "2 seeds were given for 3 worlds"),
        (lambda env: env.reset(options={"strat": 1}), "Did you mean 'start'"),
        (lambda env: env.reset(options={"reset_mask": [0, 1, 1]}), "must be 3 booleans"),
        (lambda env: env.reset(options={"reset_mask": [False] * 3}), "at least one world"),
        (lambda env: env.step([["a"], ["b"], ["c"]]), "world 0 must hold numbers"),
        (lambda env: env.step(None), "actions must hold numbers"),
        (lambda env: env.set_state({}), "lacks 'counters'"),
        (lambda env: env.set_state(env.get_state() | {"version": 2}), "has version 2"),
        (lambda env: env.set_state(env.get_state() | {"total": np.ones(3)}), "'total' is float64"),
    ],
)
def test_mistakes_change_nothing(call, message):
    env, _ = ended_in_world_0("NextStep")
    before = env.get_state()
    with pytest.raises(hr.InputError, match=message):
        call(env)
    assert_same(env.get_state(), before)


def test_a_refused_reset_keeps_the_seeds():
    env, _ = ended_in_world_0("NextStep")
    before = env.get_state()
    with pytest.raises(ValueError, match="far"):
        env.reset(seed=9, options={"start": "far"})
    assert_same(env.get_state(), before)


def test_it_must_be_reset_first_and_not_closed():
    env = Counting()
    with pytest.raises(hr.InputError, match=r"call reset\(\) before step"):
        env.step(np.zeros((3, 1)))
    env.close()
    with pytest.raises(hr.InputError, match="closed"):
        env.reset()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"nosie": 1}, "no option 'nosie'"),
        ({"autoreset_mode": "SameStop"}, "Did you mean 'SameStep'"),
        ({"render_mode": "ansi"}, "rgb_array"),
        ({"num_envs": 0}, "num_envs must be"),
        ({"max_episode_steps": 0}, "max_episode_steps must be"),
        ({"dt": 0.1}, "no option 'dt'"),
        ({"privileged": "no"}, "True or False"),
    ],
)
def test_wrong_options_are_named(options, message):
    with pytest.raises(hr.InputError, match=message):
        gymnasium.make_vec(PENDULUM, **options)


@pytest.mark.parametrize("seed", [0, 2**32 - 2, 2**70])
def test_world_i_has_seed_plus_i_and_episodes_differ(seed):
    env, alone = gymnasium.make_vec(PENDULUM, 4), gymnasium.make(PENDULUM)
    starts = [env.reset(seed=seed)[0], env.reset()[0]]
    for world in range(4):
        assert_same(alone.reset(seed=seed + world)[0], starts[0][world])
        assert_same(alone.reset()[0], starts[1][world])
    assert len(np.unique(np.array(starts)[..., 2])) == 8


def test_a_deep_copy_runs_on_by_itself():
    env = gymnasium.make_vec(PENDULUM, 2, noise=0.1, max_episode_steps=2)
    env.reset(seed=0)
    twin = copy.deepcopy(env)
    for _ in range(4):
        assert_same(twin.step(np.ones((2, 1))), env.step(np.ones((2, 1))))


def test_unseeded_environments_differ():
    starts = [gymnasium.make_vec(PENDULUM, 2).reset()[0] for _ in range(2)]
    assert len(np.unique(starts, axis=0)) == 2


def episode_length(env):
    env.reset(seed=0)
    return next(n for n in range(1, 999) if np.any(env.step(0 * env.action_space.low)[3]))


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_time_limits_can_be_lengthened(make):
    assert episode_length(make("hyperray/Memory-v0")) == 20
    assert episode_length(make("hyperray/Memory-v0", max_episode_steps=25)) == 25
    assert episode_length(make("hyperray/ReacherMemory-v0", targets=2)) == 80
    assert episode_length(make("hyperray/ReacherMemory-v0", max_episode_steps=45)) == 45


@pytest.mark.parametrize("limit", [2, 9])
def test_make_sets_a_drone_tasks_own_limit_so_that_its_results_come_with_the_end(limit):
    made = gymnasium.make("hyperray/Hover-v0", limit, seconds=0.05, start="hover")
    for env in (made, gymnasium.make(made.spec)):
        env.reset(seed=0)
        results = [env.step(env.unwrapped.expert_actions()) for _ in range(limit)]
        assert [result[3] for result in results] == [False] * (limit - 1) + [True]
        assert results[-1][4].keys() == {"is_success", "crashed", "distance"}
    assert gymnasium.make("hyperray/Hover-v0", -1).unwrapped.batch.max_episode_steps is None


def test_the_limit_of_an_environment_that_holds_one_is_not_its_own():
    def outer():
        return gymnasium.Wrapper(gymnasium.make("hyperray/Hover-v0").unwrapped)

    env = gymnasium.make(gymnasium.envs.registration.EnvSpec("Outer", outer), 3, True)
    assert env.unwrapped.batch.max_episode_steps == 500


def test_make_refuses_options_that_it_could_not_honour():
    with pytest.raises(hr.InputError, match="takes no num_envs"):
        gymnasium.make(PENDULUM, num_envs=3)
    with pytest.raises(hr.InputError, match="Pendulum has no expert"):
        gymnasium.make(PENDULUM).unwrapped.expert_actions()
    with pytest.raises(hr.InputError, match="vector_kwargs"):
        gymnasium.make_vec(PENDULUM, 2, "sync", autoreset_mode="SameStep")


def test_sb3_tells_time_limits_from_terminations():
    env = BatchVecEnv(Counting("SameStep"))
    env.set_options({"start": 0.5})
    env.reset()
    for _ in range(3):
        observation, _, done, infos = env.step(np.array([[0.5], [0], [0]]))
    assert done.all()
    assert not observation.any()
    assert [info["TimeLimit.truncated"] for info in infos] == [False, True, True]
    assert [info["is_success"] for info in infos] == [True, False, False]
    assert [info["terminal_observation"][0] for info in infos] == [2, 0.5, 0.5]


def test_sb3s_attributes_and_methods_reach_the_batch():
    env = make_vec_env(PENDULUM, 2, render_mode="rgb_array")
    env.reset()
    assert env.render().shape == (640, 320, 3)
    assert env.get_attr("action_space", 1) == [env.action_space]
    assert env.env_method("describe")[1]["name"] == "Pendulum"
    env.set_attr("max_episode_steps", 1)
    assert env.step(np.zeros((2, 1)))[2].all()
    with pytest.raises(hr.InputError, match="worlds 0 alone"):
        env.set_attr("max_episode_steps", 2, indices=0)
    with pytest.raises(hr.InputError, match="Did you mean 'hyperray/Pendulum-v0'"):
        make_vec_env("Pendulum-v0")


def test_pettingzoos_agents_get_their_own_rows():
    env = parallel_env(BOTTLENECK, privileged=True)
    batch = gymnasium.make_vec(BOTTLENECK, privileged=True)
    env.reset(seed=4)
    batch.reset(seed=4)
    with pytest.raises(hr.InputError, match="action of agent_1"):
        env.step({"agent_0": [1, 0], "agent_1": [np.nan, 0]})
    with pytest.raises(hr.InputError, match="agent_1"):
        env.step({"agent_0": [1, 0]})
    seen, *_ = env.step({"agent_1": [0, 1], "agent_0": [1, 0]})
    whole, *_ = batch.step([[[1, 0], [0, 1]]])
    assert_same(seen, {f"agent_{i}": {"state": whole["state"][0, i]} for i in range(2)})
    assert_same(env.state(), whole["privileged"][0])
    assert env.state() in env.state_space


def test_pettingzoo_can_turn_it_into_turns():
    api_test(parallel_to_aec(parallel_env(BOTTLENECK, max_episode_steps=5)), num_cycles=10)


def test_sb3s_ppo_learns_through_the_adapter():
    def mean_return(model):
        return evaluate_policy(model, make_vec_env(REACHER, 50, seed=1000), 50)[0]

    tuning = {"n_steps": 16, "batch_size": 256, "n_epochs": 4, "learning_rate": 3e-3, "gamma": 0.9}
    model = PPO("MlpPolicy", make_vec_env(REACHER, 64), seed=0, device="cpu", **tuning)
    # Standing still earns about -42, and flying straight at the target about -3.
    assert mean_return(model) < -30
    assert mean_return(model.learn(16_000)) > -8


def test_an_observer_hears_of_each_change_and_not_of_a_copys():
    env, observer = Counting("SameStep"), mock.Mock()
    env.add_observer(observer)
    env.reset(seed=0)
    env.step([[1], [0.5], [0]])
    copy.deepcopy(env).step([[1], [0.5], [0]])
    with pytest.raises(hr.InputError):
        env.step([[np.nan]] * 3)
    env.step([[1], [0.5], [0]])
    env.remove_observer(observer)
    env.reset()
    heard = [(name, *(a.tolist() for a in arrays)) for name, arrays, _ in observer.mock_calls]
    assert heard[::3] == [("before_change",)] * 3
    assert heard[2::3] == [("after_change",)] * 3
    assert heard[1::3] == [
        ("after_reset", [True] * 3),
        ("after_step", [1, 0.5, 0], [False] * 3),
        ("after_step", [2, 1, 0], [True, False, False]),
    ]
