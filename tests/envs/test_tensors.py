"""Tensor mode on the CPU, and the arrays that it computes with on a GPU."""

import gymnasium
import numpy as np
import pytest
import torch
from gymnasium.vector import AutoresetMode

import hyperray as hr
from hyperray.core.arrays import lookup
from hyperray.core.rigid import compose, screw
from hyperray.envs.tensors import TensorEnv, functions  # noqa: F401
from hyperray.envs.tensors.array import UFUNCS, TensorArray
from hyperray.envs.tensors.memory import Memory
from tests.envs.catalog import CASES, case_name
from tests.envs.tensor_checks import run_beside

MEMORY = Memory(torch.device("cpu"), 0)
RNG = np.random.default_rng(0)
SAMPLES = {
    "x": RNG.uniform(0.1, 0.9, (4, 3)).astype(np.float32),
    "y": RNG.normal(size=(4, 3)),
    "poses": hr.look_at(RNG.normal(size=(4, 3)), (5, 1, 0)),
    "i": np.array([2, 0, -1, 1]),
    "u": np.array([1, 2**31, 2**32 - 1, 7], np.uint32),
    "b": np.array([True, False, False, True]),
}
NAMES = {"np": np, "lookup": lookup, "compose": compose, "screw": screw}
EXPRESSIONS = """
    x * 2 + 0.5; x * (1, 2, 3); np.float64(2) * x; i / 2; i // 2 % 3; x ** 2; 1.0 * b; ~b | (i > 0)
    u + 1; u > 5; u.astype(np.float64); u.max(); (x * 255).astype(np.uint8); np.arange(3) < y
    x[1:, ::2]; x[i]; x[i, i]; x[None][0, :, i]; x[..., None, 1]; x[[0, 2]]
    lookup(np.eye(3), i, 1); x.T; x[None].mT; x.reshape(-1, 2); x.ravel(); x.swapaxes(0, 1)
    np.moveaxis(x[None], -1, 0); screw(poses, poses[i], x[:, 0])
    x.repeat(2, axis=1); i.repeat(2); np.tile(x, (2, 1)); np.flip(x, 0); np.roll(x, 1, axis=1)
    np.diff(x, axis=0); np.sort(y); y.round(); np.sinc(y); np.nan_to_num(np.where(y > 0, np.nan, x))
    np.expand_dims(x, 1); x[:1].squeeze(); np.broadcast_to(i, (2, 4)); np.copy(u)
    np.broadcast_arrays(x, np.ones(3))[1]; np.zeros_like(b, dtype=np.uint8, shape=(2, 2))
    np.ones_like(u); np.full_like(x, 3); b.sum(); x.sum(axis=(0, 1), keepdims=True); b.mean()
    i.mean(); x.prod(); x.prod(axis=1); y.min(axis=0); (y > 0).any(axis=1); b.all()
    y.argmax(axis=1); u.astype(np.uint16) * 0.5; u.astype(np.uint16) != 65535; np.clip(u, 2, 9)
    y.argmin(); b.argmax(); b.cumsum(); x.cumsum(axis=1); np.where(b, 1.5, 0); np.where(b, u, 0)
    y.clip(0); np.clip(x, None, 0.5); np.clip(i, 0, 0.5); np.clip(y, -x, x); np.stack([x, y], -1)
    np.concatenate([x, np.ones((1, 3))]); np.hstack([x, y], dtype=np.float32); np.vstack([x, x])
    np.column_stack([x, i]); np.take(x, i, axis=1); x.take(i); np.take_along_axis(x, i[:, None], 1)
    np.cross(x, (0, 0, 1)); np.outer(i, x[0]); np.einsum("...i,...i", x, y); x @ y.T
    np.einsum("ij,ik->jk", x, y); np.linalg.norm(y, axis=1, keepdims=True); np.vecdot(x, y)
    np.matvec(x[:3], y); np.vecmat(y, x[:3]); compose(poses, poses[i])
"""


def placed():
    return {name: TensorArray(MEMORY.upload(a), a.dtype, MEMORY) for name, a in SAMPLES.items()}


def assert_like_numpy(found, expected):
    assert (found.dtype, found.shape) == (expected.dtype, expected.shape)
    if expected.dtype.kind == "f":
        np.testing.assert_allclose(found.download(), expected, rtol=1e-5, atol=1e-7)
    else:
        np.testing.assert_array_equal(found.download(), expected)


@pytest.mark.parametrize("line", EXPRESSIONS.strip().splitlines(), ids=lambda line: line.split()[0])
def test_expressions_give_numpys_values_and_types(line):
    for text in line.split(";"):
        print(text)
        assert_like_numpy(eval(text, NAMES, placed()), eval(text, NAMES, SAMPLES))


def test_ufuncs_give_numpys_values_and_types():
    ours = placed()
    for ufunc in (each for each in UFUNCS if each.signature is None):
        names = ("i", "b") if "bitwise" in ufunc.__name__ or ufunc is np.invert else ("x", "y")
        print(ufunc)
        found, expected = (ufunc(*map(a.get, names[: ufunc.nin])) for a in (ours, SAMPLES))
        assert_like_numpy(found, expected)


def write_in_place(arrays):
    x, y, b, i = (arrays[name] for name in "xybi")
    x[1:] = x[:-1]
    x[:, 0] -= y[:, 1]
    x += x[0]
    y[b] = 7
    y[:, 0] = y[i, 2]
    y[i[:2], 1] = 3
    np.copyto(arrays["u"], 2**32 - 2, where=b)
    i += b


def test_writes_are_numpys():
    ours, theirs = placed(), {name: array.copy() for name, array in SAMPLES.items()}
    write_in_place(ours)
    write_in_place(theirs)
    for name, array in theirs.items():
        assert_like_numpy(ours[name], array)


@pytest.mark.parametrize(
    "text",
    ["bool(b.any())", "float(x[0, 0])", "x[b]", "np.asarray(x)", "np.eye(3)[i]", "np.unique(i)"],
)
def test_what_would_stall_a_gpu_is_refused(text):
    with pytest.raises(hr.InputError, match="tensor mode on a GPU cannot"):
        eval(text, {"np": np}, placed())


def test_a_large_constant_that_is_made_anew_is_uploaded_once(monkeypatch):
    indices, table = placed()["i"], np.arange(2**14)
    lookup(table, indices + 0 * (indices[:, None] + np.arange(2**14))[:, 0])
    monkeypatch.setattr(MEMORY, "upload", None)
    assert_like_numpy(indices[:, None] + np.arange(2**14), SAMPLES["i"][:, None] + table)
    assert_like_numpy(lookup(table, indices), table[SAMPLES["i"]])


def make(name, mode, options):
    return gymnasium.make_vec(name, 3, autoreset_mode=mode, max_episode_steps=3, **options)


@pytest.mark.parametrize(("name", "options"), CASES, ids=case_name)
def test_results_equal_numpy_modes(name, options):
    # Scenes take long to prepare, and the modes do not depend on them.
    for mode in [AutoresetMode.SAME_STEP] if "scenes" in options else AutoresetMode:
        tensors, twin = TensorEnv(make(name, mode, options)), make(name, mode, options)
        assert run_beside(tensors, twin, 7) >= 3
        tensors.close()
        twin.close()


def test_tensors_share_memory_and_results_are_never_overwritten(monkeypatch):
    env = make("hyperray/Hover-v0", "same_step", {})
    tensors, made, observe = TensorEnv(env), [], env._observe
    monkeypatch.setattr(env, "_observe", lambda rows: made.append(observe(rows)) or made[-1])
    tensors.reset(seed=0)
    first = tensors.step(tensors.expert_actions().requires_grad_())[0]
    assert first.data_ptr() == made[-1].ctypes.data
    kept, state = first.clone(), tensors.get_state()
    second = tensors.step(torch.zeros(3, 4, dtype=torch.bfloat16))[0]
    assert torch.equal(first, kept)
    tensors.set_state(state)
    assert torch.equal(tensors.step(np.zeros((3, 4)))[0], second)


def test_mistakes_are_named():
    tensors = TensorEnv(make("hyperray/Pendulum-v0", "disabled", {}))
    with pytest.raises(hr.InputError, match="call reset"):
        tensors.step(torch.zeros(3, 1))
    tensors.reset(seed=0)
    with pytest.raises(hr.InputError, match="world 1 must be finite"):
        tensors.step(torch.tensor([[0], [torch.nan], [0]]))
    assert not hasattr(tensors, "rotate_scenes")
    with pytest.raises(hr.InputError, match="with no wrapper"):
        TensorEnv(gymnasium.make("hyperray/Pendulum-v0"))


def test_a_final_observation_never_shares_memory_with_the_next():
    mode = AutoresetMode.SAME_STEP
    env = TensorEnv(gymnasium.make_vec("hyperray/Pendulum-v0", 2, autoreset_mode=mode))
    env.reset(seed=0)
    observation, *_, info = env.step(torch.zeros(2, 1))
    assert torch.equal(observation, info["final_obs"])
    assert observation.data_ptr() != info["final_obs"].data_ptr()


@pytest.mark.parametrize(("seed", "options"), [(-1, {}), (None, {"spam": 1})])
def test_a_reset_of_no_world_still_checks_its_arguments(seed, options):
    env = TensorEnv(gymnasium.make_vec("hyperray/Pendulum-v0", 2))
    env.reset(seed=0)
    with pytest.raises(hr.InputError, match=r"seed|spam"):
        env.reset(seed=seed, options={"reset_mask": np.zeros(2, bool), **options})
