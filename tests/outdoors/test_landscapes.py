"""Generated forests and towns."""

import functools
import subprocess
import sys

import gymnasium
import numpy as np
import pytest

import hyperray as hr
import hyperray.envs
from hyperray.drone.flight import fly_tour
from hyperray.planning.free_space import FreeSpace
from tests.outdoors.sites import heights_under
from tests.scene.houses.test_generator import content_digest

loaded = functools.lru_cache(2)(hr.load_scene)
NEEDED = {
    "forest:0": {"Ground", "Trail", "Bush", "Fern", "Grass", "Rock", "FallenTrunk", "Stump"},
    "town:0": {"Road", "Pavement", "House", "Block", "Car", "Hedge", "Pole", "PowerLine"},
}


@pytest.fixture(scope="module", params=NEEDED)
def name(request):
    return request.param


def test_version_1_never_changes(name):
    """Datasets cite `forest:SEED`. If this fails, put the change behind a new version."""
    assert (
        content_digest(loaded(name))
        == {"forest:0": "6aefa0dfe8dbe976", "town:0": "b2042be028a41a76"}[name]
    )


def test_a_scene_does_not_depend_on_its_spelling_or_on_what_was_built_before():
    code = (
        "import hyperray as hr; hr.load_scene('town:2'); print(hr.load_scene('TOWN-v1: 0').digest)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", code], text=True).strip()
        == loaded("town:0").digest
    )


def test_everything_is_labelled(name):
    scene = loaded(name)
    classes = {scene.classes[item.class_id] for item in scene.instances}
    assert classes >= NEEDED[name]
    assert "unknown" not in classes
    assert len(classes & {"Beech", "Oak", "Birch", "Pine", "Spruce"}) >= 3
    assert len(set(scene.instance_names)) == len(scene.instances)


def test_it_is_300_m_across_with_land_to_the_horizon(name):
    scene = loaded(name)
    assert scene.triangles > 5e6
    assert (np.ptp(hr.sample_free_space(scene, 500)[:, :2], axis=0) > 300).all()
    assert np.isfinite(heights_under(scene, np.array([(5000, 0), (-5000, -5000)]))).all()


def test_a_tour_keeps_clear_of_everything(name):
    space = FreeSpace(loaded(name))
    places = fly_tour(space, 300, 10).poses[:, :3]
    assert space.probe.clearance(places, 9).min() > 0.5
    assert np.linalg.norm(np.diff(places, axis=0), axis=1).sum() > 80
    assert 1 < np.median(places[:, 2] - space.ground(places)) < 8


def test_every_quality_shows_it(name):
    eyes = hr.sample_free_space(loaded(name), 3, altitude=60)
    poses = hr.look_at(eyes, (0, 0, 0))
    with hr.Renderer(loaded(name), "cpu") as renderer:
        for quality in ("medium", "high", "very_high", "photo"):
            rgb = renderer.render(hr.Camera(48, 32), poses, quality=quality, samples=4)["rgb"]
            assert 50 < rgb.mean() < 190
            assert rgb.std() > 15


def test_an_environment_flies_in_it(name):
    options = {"num_envs": 8, "scenes": loaded(name), "altitude": (2, 4), "backend": "cpu"}
    env = gymnasium.make_vec("hyperray/Navigate-v0", **options)
    env.reset(seed=0)
    places = env.unwrapped.state_records()["state"].reshape(8, -1)[:, :3]
    env.close()
    heights = places[:, 2] - FreeSpace(loaded(name)).ground(places)
    assert 1.9 < heights.min() < heights.max() < 4.1


@pytest.mark.parametrize(
    ("source", "message"),
    [("forest:", "whole number"), ("town:-1", "whole number"), ("forest-v2:0", "version must be")],
)
def test_a_wrong_name_is_refused(source, message):
    with pytest.raises(hr.SceneError, match=message):
        hr.load_scene(source)
