import math

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import hyperray as hr
from hyperray.drone.airframes import airframes
from tests.scene.gltf_files import Gltf, world_triangles, z_up

LEVEL = (0, 0, 0, 1, 0, 0, 0)
COUNTER_CLOCKWISE = np.array([1, -1, 1, -1])  # front right and rear left


@pytest.fixture
def renderer():
    with hr.Renderer(hr.Scene([]), backend="cpu") as opened:
        yield opened


@pytest.mark.parametrize("name", airframes())
def test_the_model_fits_each_airframe(name, renderer):
    drone, rotors = hr.drone_asset(name), np.array(airframes()[name].rotor_positions)
    hubs = drone.link_transforms([[0.3] * 4])[0, 1:]
    assert hubs[:, :2, 3] == pytest.approx(rotors[:, :2])
    assert np.arctan2(hubs[:, 1, 0], hubs[:, 0, 0]) == pytest.approx(0.3 * COUNTER_CLOCKWISE)

    blades = world_triangles(*drone.links[1].parts)
    gap = np.linalg.norm(rotors - np.roll(rotors, 1, axis=0), axis=1).min()
    assert 0.7 * gap < 2 * np.linalg.norm(blades, axis=-1).max() < gap
    assert 2000 < sum(part.triangles for link in drone.links for part in link.parts) < 5000

    objects = hr.Objects(renderer.add_asset(drone), LEVEL, [math.pi / 2] * 4)
    depth = renderer.render(hr.Camera(64, 64), LEVEL, objects=objects, outputs="depth")["depth"]
    assert np.isinf(depth[0, 20:]).all()
    assert np.isinf(depth).mean() > 0.85


def test_blades_push_air_down_and_flatten_toward_the_tip():
    for link, turn in zip(hr.drone_asset("x500").links[1:], COUNTER_CLOCKWISE, strict=True):
        points = world_triangles(*link.parts).reshape(-1, 3)
        share = points[:, 0] / points[:, 0].max()
        slopes = [
            turn * np.polyfit(*points[abs(share - middle) < 0.1, 1:].T, 1)[0]
            for middle in (0.35, 0.8)
        ]
        assert slopes[0] > 1.5 * slopes[1] > 0  # the leading edge is the higher one


def test_propellers_turn_against_the_yaw_that_they_cause():
    drones = hr.Multirotor("crazyflie", 4)
    drones.step(drones.airframe.hover_action + 0.2 * np.eye(4))
    spins = [link.axis[2] for link in hr.drone_asset(drones.airframe).links[1:]]
    assert np.sign(drones.state[:, 12]).tolist() == np.negative(spins).tolist()


@pytest.mark.parametrize("name", ["crazyflie", "flightmare", "mrs"])
def test_whole_turns_survive_between_frames(name):
    drones = hr.Multirotor(name, 2)
    frame, before = drones.airframe, hr.drone_objects(0, drones)
    for _ in range(5):
        drones.step(np.full((2, 4), frame.hover_action))
    now = hr.drone_objects(0, drones, before, elapsed=0.05, reset=[False, True])
    turns = frame.full_scale_rpm / 60 * frame.hover_state / frame.command_range[1] * 0.05
    assert turns > 3
    turned = (now._joints - now._previous_joints) / math.tau
    assert turned == pytest.approx(np.outer([turns, 0], np.ones(4)), rel=1e-4)
    assert np.array_equal(now._previous_poses[1], now._poses[1])


def test_flow_leads_to_the_blades_of_the_last_frame(renderer):
    drones, index = hr.Multirotor("x500"), renderer.add_asset(hr.drone_asset("x500"))
    camera, above = hr.Camera(200, 200, 50), hr.look_at((1e-3, 0, 0.9), (0, 0, 0))
    objects, images = None, []
    for _ in range(3):
        for _ in range(3):
            drones.step([[0.5, 0.1, 0.6, 0.2]])
        objects = hr.drone_objects(index, drones, objects, elapsed=0.03)
        outputs = ("depth", "flow", "flow_status")
        images.append(
            renderer.render(camera, above, previous=above, objects=objects, outputs=outputs)
        )
    flow = images[2]["flow"][0]
    rows, columns = np.nonzero((np.hypot(*flow.T).T > 15) & (images[2]["flow_status"][0] == 0))
    u, v = np.rint(flow[rows, columns] + np.stack([columns, rows], axis=1)).astype(int).T
    assert len(rows) > 300
    assert (
        abs(images[1]["depth"][0, v, u] - images[2]["depth"][0, rows, columns]) < 0.02
    ).mean() > 0.85


def test_drones_can_share_a_world(renderer):
    drones, index = hr.Multirotor("x500", 4), renderer.add_asset(hr.drone_asset("x500"))
    drones.state[:, :3] = [(0, 0, 0), (1, 0, 0), (0, 0, 0), (-1, 0, 0)]
    objects = hr.drone_objects(index, drones, hr.drone_objects(index, drones), per_world=2)
    frames = renderer.render(
        hr.Camera(64, 64),
        drones.state[:, :7],
        world=[0, 0, 1, 1],
        objects=objects,
        outputs="instance",
    )
    seen = [set(image[26:].ravel().tolist()) - {hr.NO_HIT} for image in frames["instance"]]
    assert seen == [{1}, set(), set(), {0}]


def own_drone(path, hubs=((-1, 1), (1, -1), (1, 1), (-1, -1)), body="Body"):
    """In centimetres. Each blade is off its node's origin, and under an empty root, tilted."""
    gltf = Gltf()
    blade = gltf.mesh(np.array([[1, 0, 0], [5, 0, 0], [1, 0, 1]]))
    gltf.node(name=body, mesh=gltf.mesh())
    gltf.node(name="antenna", mesh=gltf.mesh(), translation=[0, 3, 0])
    for number, (x, y) in enumerate(hubs):
        gltf.node(
            name=f"prop_{number}",
            children=[gltf.node(mesh=blade)],
            translation=[17 * x, 2, -17 * y],
            rotation=Rotation.from_euler("x", 0.2).as_quat().tolist(),
        )
    return gltf.save(path)


def test_a_users_propellers_pair_with_their_rotors(tmp_path):
    path = own_drone(tmp_path / "mine.glb")
    drone = hr.drone_asset("x500", path, scale=0.01)
    assert [link.name for link in drone.links] == ["body", "prop_1", "prop_3", "prop_0", "prop_2"]
    assert len(drone.links[0].parts) == 2

    def triangles(angle):
        matrices = drone.link_transforms([[angle] * 4])[0]
        pairs = zip(drone.links, matrices, strict=True)
        return [world_triangles(*link.parts) @ m[:3, :3].T + m[:3, 3] for link, m in pairs]

    whole = world_triangles(*hr.load_scene(path, scale=0.01).instances)
    assert np.concatenate(triangles(0)) == pytest.approx(whole[[0, 1, 3, 5, 2, 4]])
    axis = z_up(Rotation.from_euler("x", 0.2).apply((0, 1, 0)))
    for rest, turned, turn in zip(
        triangles(0)[1:], triangles(1)[1:], COUNTER_CLOCKWISE, strict=True
    ):
        centre = rest[0, 1:].mean(axis=0)
        wanted = Rotation.from_rotvec(turn * axis).apply(rest[0] - centre) + centre
        assert turned[0] == pytest.approx(wanted, abs=1e-7)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"body": "hull"}, "root nodes are 'hull', 'antenna'"),
        ({"hubs": [(1, 1)]}, r"4 named prop_\*"),
        ({"hubs": [(1, 1), (2, 2), (-1, 1), (-1, -1)]}, "prop_0 and prop_1 are both nearest"),
    ],
)
def test_a_file_that_is_no_drone_is_refused(changes, message, tmp_path):
    with pytest.raises(hr.SceneError, match=rf"mine\.glb: .*{message}"):
        hr.drone_asset("x500", own_drone(tmp_path / "mine.glb", **changes), scale=0.01)


def test_mistakes_in_posing_are_named():
    drones = hr.Multirotor(count=3)
    with pytest.raises(hr.InputError, match="worlds of 2"):
        hr.drone_objects(0, drones, per_world=2)
    with pytest.raises(hr.InputError, match="same 3 drones"):
        hr.drone_objects(0, drones, hr.drone_objects(0, hr.Multirotor()))
    with pytest.raises(hr.InputError, match="3 booleans"):
        hr.drone_objects(0, drones, hr.drone_objects(0, drones), reset=[0, 2])
