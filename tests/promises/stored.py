"""One of each thing that users store: `write` makes them all, and each reader opens some.

Both work in the current folder. A release wrote the files and recorded what it read from them.
"""

import contextlib
import functools
import io
import json
from pathlib import Path

import gymnasium
import numpy as np
from PIL import Image

import hyperray as hr
import hyperray.envs
from hyperray import datasets, learn
from hyperray.learn import runs
from hyperray.policy import build, load_policy, read_checkpoint, write_checkpoint
from hyperray.scene.gltf.writer import write_glb
from hyperray.viewer import view
from hyperray.yaw import StoredPairs
from hyperray.yaw.recordings import Recorder, Recording
from tests.promises.program import ask, keys_of, without_objects
from tests.promises.props import CPU, POSES, RULES, command, hall, played, rig

RECIPE = """\
version = 1
scenes = "hall.glb"
frames = 2
shard_size = 1
size = "12x8"
outputs = ["rgb", "depth", "semantic", "flow"]
lighting = 0.5

[load]
classes = "rules.json"
"""
_WAYPOINTS = hr.Trace(
    hr.look_at([(-2, -1, 0), (-1, 0.5, 0.25), (1, 1, 0.5)], (2.5, 0.1, -0.6)),
    [0, 1_500_000_000, 4_500_000_000],
)
_DATASETS = {
    "webdataset": {"size": "12x8", "mode": "pairs", "outputs": "rgb,depth,instance,flow"},
    "coco": {"size": "12x8"},
    "euroc": {"rig": rig(), "frames": 11, "shard_size": 6, "noise": True},
    "kitti": {"rig": rig()},
    "nerfstudio": {"size": "16x8", "lens": "equirectangular"},
    "trace": {"format": "webdataset", "trace": _WAYPOINTS, "rig": rig(), "frames": 4},
}
_TRACES = ("walk.txt", "walk.csv", "walk.kitti", "walk.json", "walk.npy")
_LEARNERS = {
    "ppo": {"rollout": 4, "minibatch": 8, "epochs": 1},
    "sac": {"warmup": 4, "batch": 4, "capacity": 32},
    "td3": {"warmup": 4, "batch": 4, "capacity": 32},
}
_TRAINING = {"num_envs": 2, "hidden": [4], "critic_hidden": [4], "threads": 1, "device": "cpu"}
_TRAINING |= {"video": False, "analytics_interval": 0, "evaluation_interval": 0}
_TRAINING |= {"checkpoint_interval": 0, "trajectory_episodes": 1, "trajectories_interval": 0}
_YAW = "--backend cpu --threads 1 --json"


def write():
    _write_scenes()
    _write_datasets()
    for name in _TRACES:
        hr.Trace(POSES, [10**9, 3 * 10**9 + 7]).save(name)
    _write_states()
    _write_policies()
    _write_yaw()


def _write_scenes():
    with Path("hall.glb").open("wb") as file:
        write_glb(hall(), file)
    Path("wedge.obj").write_text(
        "o wedge\nv 0 0 0\nv 1 0 0\nv 0 0.5 0\nv 0 0 2\nf 1 2 3\nf 1 4 2\n"
    )
    Path("rules.json").write_text(json.dumps(RULES))
    Path("short-rules.json").write_text(json.dumps({"cr*": "box", "*": "building"}))
    hr.write_catalog(["hall.glb", "wedge.obj"], "files.catalog.json")
    hr.write_catalog(["house-v1:7"], "houses.catalog.json")


def _generate(format, folder):
    keys = {"format": format, "frames": 2, "shard_size": 1} | _DATASETS[format]
    return datasets.generate("hall.glb", folder, **keys, **CPU)


def _write_datasets():
    Path("recipe.toml").write_text(RECIPE)
    for format in _DATASETS:
        _generate(format, format)

    def stop(step, done, total):
        if step == "Indexing":
            raise KeyboardInterrupt

    with contextlib.suppress(KeyboardInterrupt):
        datasets.generate(
            datasets.Recipe.from_file("recipe.toml"), "unfinished", progress=stop, **CPU
        )
    # As if it had been stopped before its second shard.
    Path("unfinished/train-000001.tar").unlink()
    for receipt in Path("unfinished/.unfinished").glob("*.receipt"):
        if "train-000001" in receipt.read_text():
            receipt.unlink()


def _environments():
    visual = {"scenes": "hall.glb", "size": 8, **CPU}
    for name, options in (("Pendulum", {}), ("Hover", {}), ("TargetFrame", visual)):
        with contextlib.closing(gymnasium.make_vec(f"hyperray/{name}-v0", 2, **options)) as env:
            yield name, env


def fleet():
    return hr.Multirotor("crazyflie", count=2, seed=1, imu=hr.Imu())


def _write_states():
    for name, env in _environments():
        env.reset(seed=5)
        if name != "Pendulum":
            Path(f"{name}.spawns.json").write_text(json.dumps(env.spawn_records()))
        played(env)
        np.savez(f"{name}.npz", **env.get_state())
    drones = fleet()
    drones.step(np.full((2, 4), 0.7))
    np.savez("drones.npz", **drones.get_state())


def _write_policies():
    for algo, settings in _LEARNERS.items():
        settings = _TRAINING | settings | {"trajectories_interval": 100 * (algo == "ppo")}
        keys = {"options": {"max_episode_steps": 6}, "settings": settings, "quiet": True}
        learn.train("hyperray/Pendulum-v0", algo, steps=16, run=algo, **keys)
    command("export ppo --format tar -o ppo.tar")
    weights = np.array([[1.0, 0.0, -1.0], [0.5, 0.5, 0.0]])
    actor = build.sequential(build.scale(0.1), build.dense(weights, activation="TANH"))
    example = build.example_inputs({"state": ((3,), "float32")})
    output = np.tanh(0.1 * example["state"] @ weights.T)
    write_checkpoint("own.h5", build.assemble({"actor": actor}, example, output, meta={"a": 1}))


def _write_yaw():
    command(f"yaw generate builtin:room --pairs 2 --size 16 -o pairs {_YAW}")
    recorder = Recorder(".", 60, 64)
    for number in range(2):
        photograph, (c, s) = io.BytesIO(), (np.cos(number / 10), np.sin(number / 10))
        Image.new("RGB", (8, 8), (40, 90 * number, 200)).save(photograph, "JPEG")
        turn = np.array([[c, 0, s, 0], [0, 1, 0, 0], [-s, 0, c, 0], [0, 0, 0, 1]])
        recorder.add(photograph.getvalue(), number, turn)
    recorder.folder.rename("recording")


def scenes():
    def facts(scene):
        ids = [instance.class_id for instance in scene.instances]
        return {"digest": scene.digest, "classes": scene.classes, "ids": ids}

    return {
        "catalog": [facts(scene) for scene in hr.load_scenes("files.catalog.json")],
        "rules": facts(hr.load_scene("hall.glb", classes="rules.json")),
        "remap": facts(hr.load_scene("hall.glb", remap="short-rules.json")),
    }


def traces():
    found = {name: hr.load_trace(name) for name in _TRACES}
    return {name: {"poses": trace.poses, "stamps": trace.stamps} for name, trace in found.items()}


def dataset(folder):
    samples = datasets.Dataset(folder)
    ends = [samples[0], samples[-1]]
    return {"check": datasets.check(folder), "classes": samples.classes, "samples": ends}


def repaired_dataset(format):
    """The command that made it writes its last shard again, and in the same layout."""
    paths = sorted(Path(format).rglob("*"))
    Path(format, datasets.Dataset(format).manifest["shards"][-1]["path"]).unlink()
    _generate(format, format)
    return {
        "check": datasets.check(format),
        "kept": all(path.exists() for path in paths),
        "last": without_objects(datasets.Dataset(format)[-1]),
    }


def unfinished_dataset():
    before = datasets.check("unfinished")["frames"]
    first = Path("unfinished/train-000000.tar").read_bytes()
    report = command("dataset generate recipe.toml -o unfinished --backend cpu --threads 1 --json")
    return {
        "before": before,
        "report": report,
        "kept": Path("unfinished/train-000000.tar").read_bytes() == first,
        "check": datasets.check("unfinished"),
        "samples": [without_objects(sample) for sample in datasets.Dataset("unfinished")],
    }


def states():
    found, drones = {}, fleet()
    for name, env in _environments():
        with np.load(f"{name}.npz") as state:
            env.set_state(dict(state))
        found[name] = played(env)
        if name != "Pendulum":
            spawns = json.loads(Path(f"{name}.spawns.json").read_text())
            found[name]["spawned"] = {"first": env.reset(options={"spawns": spawns})[0]}
    with np.load("drones.npz") as state:
        drones.set_state(dict(state))
    drones.step(np.full((2, 4), 0.6))
    return found | {"drones": {"state": drones.state, "imu": drones.imu}}


def checkpoints():
    return {
        name: {
            "action": load_policy(name)([0.6, -0.8, 0.3]),
            "arrays": dict(read_checkpoint(name).arrays),
        }
        for name in ("ppo/latest/checkpoint.h5", "ppo.tar", "own.h5")
    }


def run(algo):
    found = {
        "config": runs.read_config(algo),
        "metrics": runs.read_metrics(algo),
        "checkpoints": [path.as_posix() for path in runs.find_checkpoints(algo)],
        "evaluation": learn.evaluate(algo, episodes=2)["returns"],
        "before": load_policy(algo)([0.6, -0.8, 0.3]),
    }
    # PyTorch's draws differ between processors, so what it learns next is not compared.
    learn.train(run=algo, resume=True, steps=24, quiet=True)
    moved = abs(load_policy(algo)([0.6, -0.8, 0.3]) - found["before"]).max()
    return found | {
        "goes on": bool(0 < moved < 0.1),
        "steps": runs.find_checkpoints(algo)[-1].parent.name,
    }


def yaw():
    recording = Recording.read("recording")
    with StoredPairs("pairs") as pairs:
        (batch,) = pairs.batches(2)
    return {
        "pairs": batch._asdict(),
        "check": datasets.check("pairs"),
        "recording": {"transforms": recording.transforms, "fov": recording.fov},
        "scored": keys_of(command(f"yaw eval recording -o report {_YAW}")),
    }


def viewer_routes():
    with view("coco") as viewer:
        found = {
            "about": ask(f"{viewer.url}api/about"),
            "sample": keys_of(ask(f"{viewer.url}api/sample?index=1")),
            "picture": ask(f"{viewer.url}api/picture?index=1&output=rgb"),
        }
    with view("ppo") as viewer:
        progress = ask(f"{viewer.url}api/progress")
        return found | {
            "run": ask(f"{viewer.url}api/about"),
            "progress": {key: progress[key] for key in ("status", "facts", "saved")},
            "live": keys_of(ask(f"{viewer.url}api/live")),
            "replay": ask(f"{viewer.url}api/replay?saved=16&frame=2")["facts"],
        }


_PLAIN = (scenes, traces, unfinished_dataset, states, checkpoints, yaw, viewer_routes)
READERS = {
    **{reader.__name__: reader for reader in _PLAIN},
    **{f"{name}_dataset": functools.partial(dataset, name) for name in _DATASETS},
    **{f"repaired_{name}": functools.partial(repaired_dataset, name) for name in _DATASETS},
    **{f"{algo}_run": functools.partial(run, algo) for algo in _LEARNERS},
}
