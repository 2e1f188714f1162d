"""A real Ray cluster, on the loopback address."""

import contextlib
import ipaddress
import itertools
import json
import os
import signal
import socket
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

import hyperray as hr
from hyperray.datasets import Recipe, generate
from hyperray.datasets.rendering.job import Job
from hyperray.datasets.writing.cluster import ShardWorker, _Runs, worker_resources
from hyperray.datasets.writing.ray_connection import connected
from tests.datasets.helpers import checksums, started, until

SCENES = "builtin:20_objects builtin:room"
KEYS = {"frames": 1000, "shard_size": 25, "size": "48x36", "backend": "cpu", "threads": 1}
OPTIONS = " ".join(f"--{key.replace('_', '-')} {value}" for key, value in KEYS.items())
HEAD = """
import ray, sys
from hyperray.datasets.writing.ray_connection import connected
with connected("local"):
    print(ray.get_runtime_context().gcs_address, flush=True)
    sys.stdin.read()
"""


def at_home(folder):
    """Ray keeps a token in the home folder. The second setting keeps a client to loopback."""
    return os.environ | {"HOME": str(folder), "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


def survey(family, question):
    """The answer of each process below `family` that lives long enough to give one."""
    answers = {}
    for process in family.children(recursive=True):
        with contextlib.suppress(psutil.Error):
            answers[process] = question(process)
    return answers


def commands(family):
    return survey(family, lambda process: " ".join(process.cmdline()))


def busy_workers(family):
    return [process for process, text in commands(family).items() if "ShardWorker.write" in text]


def test_two_workers_of_which_one_is_killed_write_the_same_bytes(tmp_path):
    generate(SCENES.split(), tmp_path / "alone", **KEYS)
    command = f"dataset generate {SCENES} {OPTIONS} -o {tmp_path}/ray --ray local --workers 2"
    with started(command, env=os.environ | {"HOME": str(tmp_path)}) as driver:
        family = psutil.Process(driver.pid)
        until(lambda: driver.poll() is not None or list(tmp_path.glob("ray/*.tar")))
        assert driver.poll() is None, driver.communicate()[1]
        # Holding the first worker still gives the second time to start.
        first = until(lambda: busy_workers(family))[0]
        first.suspend()
        until(lambda: [worker for worker in busy_workers(family) if worker != first])
        running = " ".join(commands(family).values())
        sockets = list(itertools.chain(*survey(family, psutil.Process.net_connections).values()))
        assert not json.loads((tmp_path / "ray/manifest.json").read_text())["complete"]
        first.send_signal(signal.SIGKILL)
        errors = driver.communicate()[1]
    assert driver.returncode == 0, errors
    assert checksums(tmp_path / "ray") == checksums(tmp_path / "alone")
    assert "dashboard/dashboard.py" not in running  # which would query cloud metadata
    assert sockets
    for item in sockets:
        assert ipaddress.ip_address(item.laddr.ip.removeprefix("::ffff:")).is_loopback


def test_a_cluster_is_joined_by_address_and_a_worker_s_mistake_is_one_message(tmp_path):
    generate("builtin:room", tmp_path / "alone", **KEYS | {"frames": 30})
    (tmp_path / "bad.glb").write_bytes(b"not a scene")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", HEAD], env=at_home(tmp_path), **pipes) as head:
        address = head.stdout.readline().strip()
        assert address.startswith("127.0.0.1:")
        results = []
        for scene, folder in (("builtin:room", "joined"), ("bad.glb", "bad")):
            command = f"dataset generate {scene} {OPTIONS} --frames 30 -o {folder} --ray {address}"
            with started(f"{command} --workers 1", env=at_home(tmp_path), cwd=tmp_path) as driver:
                results.append((driver.communicate()[1], driver.returncode))
    assert results[0][1] == 0, results[0][0]
    assert checksums(tmp_path / "joined") == checksums(tmp_path / "alone")
    assert results[1][1] == 1
    assert "hyperray: bad.glb" in results[1][0]
    assert "Traceback" not in results[1][0]
    assert not (tmp_path / "bad").exists()


def test_an_address_where_nothing_listens_is_refused_at_once(tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        with started(f"dataset generate builtin:room -o {tmp_path}/a --ray {address}") as driver:
            assert f"hyperray: cannot use Ray at {address}" in driver.communicate()[1]
    assert not list(tmp_path.iterdir())


@pytest.fixture
def mock_ray(monkeypatch):
    """It starts nothing, and notes what each start would have been allowed."""

    def init(address, **_):
        ray.starts.append((address, constants.ENABLE_RAY_CLUSTER, node.Node.start_api_server()))

    constants = SimpleNamespace(ENABLE_RAY_CLUSTER=True)
    node = SimpleNamespace(Node=SimpleNamespace(start_api_server=lambda: "a server"))
    ray = SimpleNamespace(__version__="9.9", is_initialized=bool, init=init, shutdown=bool)
    ray.starts, ray.owners = [], {"ENABLE_RAY_CLUSTER": constants, "start_api_server": node.Node}
    private = {"": SimpleNamespace(), ".ray_constants": constants, ".node": node}
    monkeypatch.setitem(sys.modules, "ray", ray)
    for name, module in private.items():
        monkeypatch.setitem(sys.modules, f"ray._private{name}", module)
    return ray


def test_every_way_to_start_ray_keeps_it_to_this_machine(mock_ray, monkeypatch):
    monkeypatch.setenv("RAY_ADDRESS", "local")
    before = dict(os.environ)
    for address in ("local", " Local", "auto"):
        with connected(address):
            pass
    for address in ("", "local://", "head", "127.0.0.1:99999", True):
        with pytest.raises(hr.InputError, match="local, auto or such as"), connected(address):
            pass
    assert mock_ray.starts == [("local", False, None)] * 3
    assert mock_ray.owners["start_api_server"].start_api_server() == "a server"
    assert dict(os.environ) == before


@pytest.mark.parametrize("name", ["ENABLE_RAY_CLUSTER", "start_api_server"])
def test_a_ray_that_cannot_be_kept_to_this_machine_is_not_started(mock_ray, name):
    delattr(mock_ray.owners[name], name)
    with pytest.raises(hr.BackendError, match=f"Ray 9.9 .* no {name}"), connected("local"):
        pass
    assert not mock_ray.starts


def test_a_worker_with_other_versions_writes_nothing():
    job = Job(Recipe("builtin:room"))
    job.generator["deflate"] = "0.1"
    answer = ShardWorker().start(job, "cpu", 1, ".")
    assert isinstance(answer, hr.BackendError)
    assert "deflate was '0.1'" in str(answer)


def test_one_worker_runs_on_each_gpu_or_else_the_cores_are_filled():
    nodes = [{"CPU": 0}, {"CPU": 32, "GPU": 4}, {"CPU": 16, "GPU": 2}]
    assert worker_resources(nodes, "auto", None, None, 99) == (6, 8, {"num_cpus": 0, "num_gpus": 1})
    assert worker_resources(nodes, "cuda", None, 12, 99) == (
        12,
        4,
        {"num_cpus": 0, "num_gpus": 0.5},
    )
    count, _, needs = worker_resources(nodes, "cuda", None, None, 99, gpu=1)
    assert (count, "num_gpus" in needs) == (len([n for n in nodes if n.get("CPU")]), False)
    assert worker_resources(nodes, "cpu", None, None, 99) == (24, 2, {"num_cpus": 2})
    assert worker_resources(nodes, "cpu", None, None, 2) == (2, 16, {"num_cpus": 16})
    assert worker_resources([{"CPU": 1}], "auto", None, 2, 99) == (2, 1, {"num_cpus": 0})


def test_each_worker_keeps_to_a_run_of_shards_and_none_is_lost():
    runs = _Runs(range(1, 10))
    assert [runs.next(worker) for worker in "ababa"] == [1, 6, 2, 7, 3]
    runs.give_up("b", 7)
    assert [runs.next(worker) for worker in "caaaca"] == [7, 4, 5, 9, 8, None]
