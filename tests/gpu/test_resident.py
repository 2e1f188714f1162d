"""Per-world arguments and queries that stay on the device, against the same calls on the CPU."""

import numpy as np
import pytest

import hyperray as hr
from hyperray import shapes
from hyperray.drone.multirotor import open_engine
from hyperray.scene.splats.scans import with_proxies
from tests import scans
from tests.conformance.conftest import each_layout  # noqa: F401
from tests.conformance.scenes import AHEAD, glowing, placed, random_poses, scene_of, showroom, wall
from tests.conformance.scenes import triangle_soup as soup
from tests.denoiser import needs_denoiser
from tests.gpu.stand_in import traffic
from tests.gpu.variants import on
from tests.render.yard import POSES, yard

pytestmark = on("cuda", "optix")
CAMERA, PINPOINT = hr.Camera(12, 9), hr.Camera(1, 1)
ARM = hr.Asset(
    [
        hr.Link(origin=(0, 0, 0.2), joint="revolute", axis=(1, 2, 0)),
        hr.Link([shapes.box(0.8)], parent=0, joint="prismatic", axis=(0, 1, 0)),
        hr.Link([shapes.box(0.5)], parent=1, origin=placed((0, 0.8, 0), scale=(-1, 1, 2))),
        hr.Link([shapes.box((1, 0.3, 0.6))], parent=2, origin=(0, 0.5, 0), joint="spherical"),
    ]
)


def upload(values):
    return open_engine("cuda").place(np.asarray(values))


@pytest.fixture
def both(open_renderer):
    """The CPU's renderer, and the device's, each with how it takes an array."""
    scenes = [showroom(), soup(0, count=12)]
    with hr.Renderer(scenes, "cpu") as cpu, open_renderer(scenes) as gpu:
        for renderer in (cpu, gpu):
            renderer.add_asset(ARM)
            renderer.add_asset(hr.Asset(shapes.box(0.7)))
        yield (cpu, np.asarray), (gpu, upload)


def objects_for(put, precision=np.float64):
    rng = np.random.default_rng(0)
    poses = random_poses(6, 1, 0, 1.5).reshape(3, 2, 7)
    joints = rng.normal(size=(3, 2, 6)) * (9, 0.3, 1, 1, 1, 1)
    return hr.Objects(
        put([[0, 1], [-1, 0], [1, 1]]),
        put(poses.astype(precision)),
        put(joints.astype(precision)),
        class_id=put(np.array([4, 9], np.int32)),
        scale=put(np.float32([[1], [0.8], [1.2]])),
        color=(1, 0.5, 0.2),
        previous_poses=put(poses + rng.normal(0, 0.1, poses.shape)),
        previous_joints=put(joints + rng.normal(0, 0.2, joints.shape)),
    )


def assert_nearly_all_close(found, expected, share=0.99):
    for name, values in expected.items():
        atol = 2 if name == "rgb" else 1e-3
        close = np.isclose(np.asarray(found[name], float), values, rtol=0, atol=atol)
        assert close.mean() >= share, name


@pytest.mark.parametrize("precision", [np.float32, np.float64])
def test_every_argument_of_a_render(both, precision):
    poses, frames = hr.look_at(random_poses(4, 2, 1, 1.5)[:, :3] + (-2.5, 0, 0.5), (1, 1, 0.7)), []
    both[1][0]._backend.session.max_rays = 200
    for renderer, put in both:
        appearance = hr.Appearance(
            lights=put(np.float32([[0.5], [1], [2]])),
            tint=put([1, 0.8, 0.6]),
            color_jitter=0.3,
            seed=put(np.uint32([1, 2**32 - 1, 3])),
        )
        frames.append(
            renderer.render(
                CAMERA,
                put(poses),
                previous=put(poses + 0.02),
                outputs=("rgb", "depth", "instance", "semantic", "flow", "flow_forward"),
                shutter=hr.Shutter(0.6, 2, readout=0.3),
                fov=put(np.array([40, 50, 60, 70], precision)),
                world=[0, 1, 2, 1],
                scene_index=put([0, 1, 0]),
                objects=objects_for(put, precision),
                appearance=appearance,
            )
        )
    assert np.isin(frames[0]["semantic"], [4, 9]).mean() > 0.05
    assert_nearly_all_close(frames[1], frames[0])


def test_host_arguments_mix_with_those_on_the_device(both):
    poses = hr.look_at([[-2, -2, 1.5]] * 3, (1, 1, 0.7))
    options = {"objects": objects_for(np.asarray), "appearance": hr.Appearance(tint=0.5), "fov": 50}
    frames = [
        each.render(CAMERA, poses, scene_index=put([0, 0, 1]), **options) for each, put in both
    ]
    assert_nearly_all_close(frames[1], frames[0])


@pytest.mark.usefixtures("each_layout")
def test_rays_and_clearance(both):
    rng, results = np.random.default_rng(1), []
    points, ways = rng.uniform(-1, 2.5, (3, 60, 3)), rng.normal(size=(60, 3))
    for renderer, put in both:
        options = {"scene_index": put([0, 1, 1]), "objects": objects_for(put)}
        reach = put(np.tile([0.1, 1, np.inf], 20))
        results.append(
            renderer.raycast(put(points), put(ways), max_distance=reach, **options)
            | {"near": renderer.clearance(put(points), max_distance=reach, **options)}
            | {"world": renderer.clearance(put(points[0]), world=np.arange(60) % 3, **options)}
            | {"plain": renderer.clearance(put(points * 3))}
        )
    assert len(np.unique(results[0]["front"][np.isfinite(results[0]["range"])])) == 2
    assert_nearly_all_close(results[1], results[0], share=1)


def test_queries_on_the_device_meet_the_proxy_of_a_scan_that_comes_later(open_renderer):
    with open_renderer(scene_of(wall(2))) as renderer:
        origins = upload(np.zeros((2, 3)))
        assert renderer.clearance(origins).tolist() == [2, 2]
        renderer.add_scene(with_proxies(hr.Scene([scans.scan(scans.wall(3, 0.5, half=1))])))
        ranges = renderer.raycast(origins, (1, 0, 0), scene_index=upload([0, 1]))["range"]
        np.testing.assert_allclose(ranges.tolist(), [2, 3], atol=0.03)


def test_nonsense_on_the_device_is_masked(open_renderer):
    with open_renderer([scene_of(wall(2, glowing())), scene_of(wall(3))]) as renderer:
        renderer.remove_scene(1)
        renderer.add_asset(hr.Asset([hr.Link(wall(1), joint="prismatic", axis=(1, 0, 0))]))
        poses, origins = AHEAD.repeat(5, axis=0), upload(np.zeros((5, 3)))
        scenes = upload([0, 1, 2, -1, 2**32])
        depth = renderer.render(PINPOINT, poses, scene_index=scenes, outputs="depth")["depth"]
        assert depth.ravel().tolist() == [2] + [np.inf] * 4
        assert renderer.clearance(origins, scene_index=scenes).tolist() == [2] + [np.inf] * 4

        broken = poses * np.array([[1], [1], [np.nan], [0], [1]])
        joints = upload([[0.5], [0], [0], [0], [np.inf]])
        objects = hr.Objects(upload([0, 7, 0, 0, 0]), upload(broken), joints)
        frames = renderer.render(
            PINPOINT,
            poses,
            outputs=("rgb", "depth"),
            objects=objects,
            fov=upload([np.nan, -5, 1e9, 0, 60]),
            appearance=hr.Appearance(tint=upload([[1], [np.nan], [-1], [np.inf], [1]])),
        )
        np.testing.assert_allclose(frames["depth"].ravel(), [1.5, 2, 2, 2, 2], 1e-5)
        assert frames["rgb"][1:, 0, 0, 0].tolist() == [0, 0, 255, 255]
        np.testing.assert_allclose(renderer.clearance(origins, objects=objects), [1.5, 2, 2, 2, 2])

        odd = upload([[np.nan, 0, 0], [np.inf, 0, 0], [0, 0, 0]])
        assert renderer.clearance(odd).tolist() == [0, 0, 2]
        assert renderer.clearance((0, 0, 0), max_distance=upload(np.nan)).tolist() == 0
        assert np.isinf(renderer.raycast((0, 0, 0), odd)["range"]).all()
        assert renderer.raycast(odd, (1, 0, 0))["range"].tolist() == [np.inf, np.inf, 2]


def test_repeated_calls_neither_copy_nor_wait(both):
    renderer, poses = both[1][0], upload(AHEAD.repeat(3, axis=0))
    options = {"scene_index": upload([0, 1, 0]), "objects": objects_for(upload)}
    points, kept = upload(np.ones((3, 3))), []

    reused = renderer.render(PINPOINT, poses, **options)

    def work():
        kept.append(renderer.submit(PINPOINT, poses, fov=70, **options))
        kept.append(renderer.raycast(points, (0, 0, -1), **options))
        kept.append(renderer.clearance(points, max_distance=0.5, **options))
        renderer.render(PINPOINT, poses, out=reused, **options)

    work()
    before = traffic()
    work()
    assert traffic() == before
    np.testing.assert_array_equal(kept[0].wait()["rgb"], kept[3].wait()["rgb"])


def test_wrong_shapes_and_types_are_refused(both):
    (cpu, _), (renderer, _) = both
    poses, index = upload(AHEAD.repeat(3, axis=0)), upload([0, 0, 0])
    for message, options in {
        r"scene_index must have shape \(3,\)": {"scene_index": upload([0, 0])},
        "must be int32 or uint32 or int64": {"scene_index": upload([0.0] * 3)},
        "fov must be one value": {"fov": upload([60.0] * 2)},
        "objects has 2 worlds": {"objects": hr.Objects(1, upload(random_poses(2, 0)))},
        "needs 6 joints": {"objects": hr.Objects(0, poses, [0, 0])},
        "no asset 5": {"objects": hr.Objects(5, poses)},
        r"\(W, K, 7\)": {"objects": hr.Objects(0, upload(np.ones((3, 6))))},
        "world must be in host memory": {"scene_index": index, "world": index},
        "out must be there": {"scene_index": index, "out": {"depth": np.empty((3, 1, 1), "f4")}},
    }.items():
        with pytest.raises(hr.InputError, match=message):
            renderer.render(PINPOINT, poses, **options)
    with pytest.raises(hr.InputError, match="GPU memory"):
        cpu.render(PINPOINT, AHEAD.repeat(3, axis=0), scene_index=index)
    with pytest.raises(hr.InputError, match="GPU memory"):
        cpu.clearance(upload([0.0] * 3))


@needs_denoiser
def test_denoising_takes_its_arguments_from_the_device_and_leaves_its_frames_there(open_renderer):
    options = {"quality": "photo", "samples": 1, "denoise": True, "world": [2, 1, 0]}
    with open_renderer([soup(0, count=12), yard()]) as renderer:
        expected = renderer.render(CAMERA, POSES, scene_index=[1, 0, 1], **options)["rgb"]
        scenes = upload(np.array([1, -1, 1], np.int32))
        found = renderer.render(CAMERA, upload(POSES), scene_index=scenes, **options)["rgb"]
    assert type(found) is type(expected)
    np.testing.assert_allclose(found[::2], expected[::2], atol=2)
    assert not found[1].any()
