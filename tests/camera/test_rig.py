import itertools

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import hyperray as hr

SECOND = 10**9
CAMERA = hr.Camera(9, 7, 90)
FORWARD = (1, 0, 0, 0)


@pytest.fixture(scope="module")
def renderer():
    with hr.Renderer(hr.Scene(hr.Instance(hr.shapes.box((20, 20, 20)))), "cpu") as renderer:
        yield renderer


def test_ten_seconds_give_200_frames_and_2000_imu_rows_in_steps_of_any_length():
    cameras = {f"at{i}": hr.RigCamera(CAMERA, rate=rate) for i, rate in enumerate((20, 30, 29.97))}
    rig = hr.Rig(cameras, {"imu": hr.RigImu(rate=200)})
    whole = rig.stamps(0, 10 * SECOND)
    assert [len(stamps) for stamps in whole.values()] == [200, 300, 300, 2000]
    assert whole["imu"].tolist() == list(range(0, 10 * SECOND, 5_000_000))
    assert whole["at1"][:4].tolist() == [0, 33_333_333, 66_666_667, 100_000_000]
    cuts = np.random.default_rng(0).integers(0, 10 * SECOND, 50)
    edges = sorted([0, 33_333_333, 66_666_667, 66_666_668, *cuts, 10 * SECOND])
    steps = [rig.stamps(*span) for span in itertools.pairwise(edges)]
    for name, stamps in whole.items():
        assert np.concatenate([step[name] for step in steps]).tolist() == stamps.tolist()
    for (start, end), step in zip(itertools.pairwise(edges), steps, strict=True):
        assert all(start <= stamp < end for stamp in step["at1"])
    late = 1_403_715_524 * SECOND
    assert (rig.stamps(late, late + 10 * SECOND)["at1"] - late).tolist() == whole["at1"].tolist()


def test_a_bodys_cameras_share_its_world_and_keep_their_own_outputs(renderer):
    back = hr.RigCamera(hr.Camera(3, 5), (-0.5, 0, 0, 0, 0, 0, 1), outputs=("depth", "flow"))
    rig = hr.Rig({"front": hr.RigCamera(CAMERA, outputs="depth"), "back": back})
    cube = renderer.add_asset(hr.Asset(hr.shapes.box((1, 1, 1))))
    objects = hr.Objects(cube, [(3, 0, 0, *FORWARD), (-4, 0, 0, *FORWARD)])
    bodies = np.array([(0, 0, 0, *FORWARD), (1, 0, 0, *FORWARD)])
    frames = rig.render(renderer, bodies, previous=bodies - np.eye(7)[1], objects=objects)
    assert [list(outputs) for outputs in frames.values()] == [["depth"], ["depth", "flow"]]
    assert frames["front"]["depth"][:, 3, 4] == pytest.approx([2.5, 9])
    assert frames["back"]["depth"][:, 2, 1] == pytest.approx([9.5, 4])
    assert frames["back"]["flow"][0, 2, 1, 0] == pytest.approx(back.camera.K[0, 0] / 9.5, rel=1e-4)
    again = rig.render(renderer, bodies, cameras=["front"], out=frames)
    assert list(again) == ["front"]
    assert again["front"]["depth"] is frames["front"]["depth"]


def test_each_camera_records_at_its_own_rate_and_time_shift(renderer):
    start = 1_403_715_524_907_143_169
    trace = hr.Trace([(0, 0, 0, *FORWARD), (5, 0, 0, *FORWARD)], [start, start + 10 * SECOND])
    rig = hr.Rig({"a": CAMERA, "b": CAMERA}).replace(outputs=["depth", "flow"], rate=20)
    rig = rig.replace("b", rate=7, time_shift=0.1)
    (_, stamps, fast), (name, slow_stamps, slow) = rig.record(renderer, trace)
    assert stamps.tolist() == list(range(start, start + 10 * SECOND, 50_000_000))
    assert (name, len(slow_stamps)) == ("b", 70)
    np.testing.assert_allclose(fast["depth"][:, 3, 4], 10 - np.arange(200) / 40, atol=1e-4)
    np.testing.assert_allclose(slow["depth"][:, 3, 4], 9.95 - np.arange(70) / 14, atol=1e-4)
    assert np.abs(fast["flow"][0]).max() < 1e-4
    assert fast["flow"][1, 3, 5, 0] == pytest.approx(-0.025 / 10, rel=0.01)


def test_upright_undoes_right_angles_and_keeps_a_cameras_tilt():
    tilt = Rotation.from_euler("y", 25, degrees=True)
    for lying in Rotation.create_group("O"):
        pose = [*lying.apply((0.1, 0.2, 0.3)), *(lying * tilt).as_quat(scalar_first=True)]
        rig = hr.Rig({"cam": hr.RigCamera(CAMERA, pose)}, {"imu": hr.RigImu()}).upright()
        np.testing.assert_allclose(rig["cam"].pose[:3], (0.1, 0.2, 0.3))
        assert Rotation.from_quat(rig["cam"].pose[3:], scalar_first=True).approx_equal(tilt)
        imu = Rotation.from_quat(rig.imus["imu"].pose[3:], scalar_first=True)
        assert imu.approx_equal(lying.inv())


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: hr.Rig([CAMERA]), "dictionaries"),
        (lambda: hr.Rig({"../a": CAMERA}), "name"),
        (lambda: hr.Rig({"a": 3}), "a must be a RigCamera"),
        (lambda: hr.Rig({"a": CAMERA})["b"], "no camera 'b'; it has a"),
        (lambda: hr.Rig({"a": CAMERA}).replace(fps=3), "no fps"),
        (lambda: hr.Rig({"a": CAMERA}).stamps(0, 1.5), "nanoseconds"),
        (lambda: hr.RigCamera(CAMERA, (1, 2, 3)), "pose must have shape"),
        (lambda: hr.RigCamera(CAMERA, rate=0), "rate"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(hr.InputError, match=message):
        mistake()
