"""A program written against the first release. Each part runs in an empty folder.

Its results were recorded with that release. A later one may add parts, but changes none.
"""

import functools
import io
import json
import urllib.request
from pathlib import Path

import gymnasium
import numpy as np
from PIL import Image

import hyperray as hr
import hyperray.envs
from hyperray import datasets
from hyperray.core.web import Site
from hyperray.policy import load_policy
from hyperray.viewer import view
from hyperray.yaw import ScenePairs, YawPredictor
from hyperray.yaw.app import live_app
from tests.browser import serving
from tests.promises.props import CPU, POSES, command, hall, played, rig

_SMALL = """
    Pendulum Acrobot AcrobotSwingUp Car CarTrack Flag Memory Reacher ReacherVisual ReacherMemory
    Bottleneck Ant Hover Track
"""
_VISUAL = {
    "MovingGate": {},
    "TargetFrame": {},
    "PositionHold": {},
    "Navigate": {"goals": 3},
    "Localization": {"waypoints": 2},
}


def outputs():
    names = ("rgb", "depth", "range", "normal", "instance", "semantic", "flow", "flow_status")
    with hr.Renderer(hall(), **CPU) as renderer:
        before = POSES + np.array([0.05, 0.02, 0.01, 0, 0, 0, 0])
        return renderer.render(hr.Camera(20, 15, 80), POSES, previous=before, outputs=names)


def shading():
    pose = hr.look_at((-5.1, 0.23, 1.7), (0, 0.1, 0.5))
    with hr.Renderer(hr.load_scene("builtin:20_objects"), **CPU) as renderer:
        return {
            quality: renderer.render(hr.Camera(32, 24), pose, quality=quality, antialias=2)
            for quality in ("low", "medium", "high")
        }


def lenses():
    cameras = {
        "distorted": hr.Camera.pinhole(16, 12, (12, 13, 7.2, 5.9), (-0.2, 0.05, 0.001, 0.002)),
        "fisheye": hr.Camera.fisheye(16, 16, fov=190),
        "panorama": hr.Camera.equirectangular(24, 12),
        "lidar": hr.Camera.lidar(np.linspace(-3, 3, 25), np.linspace(-0.4, 0.4, 8)),
    }
    with hr.Renderer(hall(), **CPU) as renderer:
        return {
            name: renderer.render(camera, POSES[0], outputs=("rgb", "range"))
            for name, camera in cameras.items()
        }


def effects():
    camera = hr.Camera(24, 16)
    with hr.Renderer(hall(), **CPU) as renderer:
        crate = renderer.add_asset(hr.Asset(hr.shapes.box(0.4)))
        frames = renderer.render(
            camera,
            POSES[0],
            previous=POSES[0] + np.array([0, 0.1, 0, 0, 0, 0, 0]),
            outputs=("rgb", "depth", "semantic"),
            objects=hr.Objects(crate, (-1, -0.4, 0, 1, 0, 0, 0), class_id=5),
            shutter=hr.Shutter(0.5, readout=0.3),
            appearance=hr.Appearance(light_jitter=0.5, color_jitter=0.5, seed=3),
        )
    ramp = np.arange(256, dtype=np.uint8).reshape(1, 16, 16, 1).repeat(3, axis=-1)
    slope = np.linspace(1, 4, 24 * 16, dtype=np.float32).reshape(1, 16, 24)
    noisy = {
        "rgb": hr.effects.noisy_rgb(ramp, seed=7, frame=0),
        "depth": hr.effects.stereo_depth(slope, camera, dropout=0.1, seed=7, frame=0),
    }
    return {"moving": frames, "noisy": noisy}


def probes():
    with hr.Renderer(hall(), **CPU) as renderer:
        points = hr.sample_free_space(hall(), 6, clearance=0.4, seed=0)
        hits = renderer.raycast(points, (0.6, 0.48, -0.64))
        return {"points": points, "hits": hits, "clearance": renderer.clearance(points)}


def house():
    scene, document = hr.load_scene("house-v1:7"), hr.generate_house(7, version=1)
    corners = [[(p["x"], p["z"]) for p in room["floorPolygon"]] for room in document["rooms"]]
    middle = np.array([*np.mean(corners[0], axis=0), 1.43])
    with hr.Renderer(scene, **CPU) as renderer:
        pose = hr.look_at(middle, middle + np.array([1, 0.37, -0.3]))
        frames = renderer.render(hr.Camera(40, 30), pose, outputs=("rgb", "depth", "semantic"))
    return {
        "rooms": [np.array(room) for room in corners],
        "names": " ".join(scene.instance_names),
        "classes": scene.classes,
        "places": np.array([instance.transform[:3, 3] for instance in scene.instances]),
        "triangles": scene.triangles,
        "picture": frames,
    }


def drones():
    fleet = hr.Multirotor("x500", count=2, seed=5, imu=hr.Imu(), randomization=hr.Randomization())
    controller = hr.Controller(fleet)
    for _ in range(40):
        fleet.step(controller.actions([(0.2, 0, 0.3), (0, -0.2, 0)], yaw=0.5))
    return {"state": fleet.state, "imu": fleet.imu}


def episode(name, **options):
    env = gymnasium.make_vec(f"hyperray/{name}-v0", 2, **options)
    try:
        return {"first": env.reset(seed=11)[0], **played(env)}
    finally:
        env.close()


def visual_episode(name):
    return episode(name, scenes=hall(), size=8, **CPU, **_VISUAL[name])


def bundled_models():
    policy = load_policy("moving-gate")
    with ScenePairs([hall()], seed=2, **CPU) as pairs:
        labels = pairs.batch(0, 2).labels
    waves = (127 + 100 * np.sin(np.arange(64 * 70).reshape(1, 64, 70, 1) ** 0.8)).repeat(3, axis=-1)
    a, b = waves[:, :, :64].astype(np.uint8), waves[:, :, 6:].astype(np.uint8)
    return {"policy": type(policy).__name__, "labels": labels, "yaw": YawPredictor()(a, b, 60)}


def generated_dataset():
    keys = {"frames": 3, "size": "12x8", "mode": "pairs", "lighting": 0.5, "materials": 0.3}
    datasets.generate(hall(), "data", seed=4, outputs="rgb,depth,flow", **keys, **CPU)
    return [without_objects(sample) for sample in datasets.Dataset("data")]


def without_objects(sample):
    """One pixel can change their areas, and their number."""
    views = {name: without_objects(own) for name, own in sample.get("views", {}).items()}
    return {key: value for key, value in sample.items() if key != "objects"} | {"views": views}


def dataset_paths():
    found = {}
    for format in ("webdataset", "coco", "euroc", "kitti", "nerfstudio"):
        datasets.generate(hall(), format, format=format, frames=2, rig=rig(), **CPU)
        files = (path for path in Path(format).rglob("*") if path.is_file())
        found |= {path.as_posix().replace("/", " "): True for path in files}
    return found


def commands():
    Path("rules.json").write_text(json.dumps({"box*": "box"}))
    np.save("poses.npy", POSES)
    scene, cpu = "builtin:20_objects", "--backend cpu --threads 1"
    command(f"convert {scene} --scale 0.5 --classes rules.json -o half.glb")
    command(f"render half.glb --poses poses.npy --size 16x12 --outputs rgb,depth -o a.npz {cpu}")
    command(f"fly half.glb --seconds 0.3 --fps 10 --size 16 --save-trace a.txt -o a.mp4 {cpu}")
    made = command(f"dataset generate {scene} --frames 2 --size 8 -o data --json {cpu}")
    with np.load("a.npz") as frames:
        return {
            "render": dict(frames),
            "fly": {"poses": len(hr.load_trace("a.txt")), "video": Path("a.mp4").exists()},
            "info": keys_of(command("info half.glb --json")),
            "catalog": command("catalog house:0-2"),
            "generate": made,
            "check": command("dataset check data --json"),
        }


def keys_of(report):
    return dict.fromkeys(report, True)


def ask(url, body=None):
    """JSON, or a picture's pixels and facts."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(url, body) as answer:
        data, facts = answer.read(), answer.headers["X-Facts"]
        if facts:
            return {"pixels": np.array(Image.open(io.BytesIO(data))), "facts": json.loads(facts)}
        return json.loads(data) if "json" in answer.headers["Content-Type"] else bool(data)


def viewer_routes():
    shot = f"width=16&height=12&pose={','.join(map(str, POSES[0]))}"
    flight = json.dumps([[time, *pose] for time, pose in enumerate(POSES.tolist())]).encode()
    with view(hall(), **CPU) as viewer:
        found = {
            "page": ask(viewer.url),
            "about": keys_of(ask(f"{viewer.url}api/about")),
            "frame": ask(f"{viewer.url}api/frame?{shot}&output=rgb&fine=1"),
            "pick": ask(f"{viewer.url}api/pick?{shot}&x=8&y=6"),
            "trace": keys_of(ask(f"{viewer.url}api/trace", flight)),
        }
    env = gymnasium.make_vec("hyperray/Pendulum-v0", 2)
    env.reset(seed=0)
    with view(env) as viewer:
        for name in ("about", "progress", "live"):
            found[f"environment {name}"] = bool(ask(f"{viewer.url}api/{name}"))
    return found


def yaw_routes():
    photograph, pair = io.BytesIO(), bytes(range(256)) * 96
    Image.new("RGB", (8, 8)).save(photograph, "JPEG")
    with serving(live_app(YawPredictor(), Site(), Path(), 60), Site()) as port:
        api = f"http://127.0.0.1:{port}/api"
        key = ask(f"{api}/recordings?fov=60", b"")["id"]
        moment = f"{api}/recordings/{key}?time=0&pose=0,90,0,0,0"
        return {
            "page": ask(api.removesuffix("api")),
            "settings": ask(f"{api}/settings"),
            "predict": keys_of(ask(f"{api}/predict?fov=60", pair)["predicted"]),
            "wanted": ask(moment),
            "kept": keys_of(ask(moment, photograph.getvalue())),
        }


_PLAIN = (outputs, shading, lenses, effects, probes, house, drones, bundled_models, commands)
PARTS = {
    **{part.__name__: part for part in (*_PLAIN, generated_dataset, dataset_paths)},
    **{part.__name__: part for part in (viewer_routes, yaw_routes)},
    **{name: functools.partial(episode, name) for name in _SMALL.split()},
    **{name: functools.partial(visual_episode, name) for name in _VISUAL},
}
