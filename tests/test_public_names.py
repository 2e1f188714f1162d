"""The public names are promised for good, so changing them takes a change here too."""

import ast
import pkgutil
import re

import pytest

from tests.manual import PAGES, ROOT, blocks, spans, text_of

LISTED = {
    "hyperray": """
        Appearance Asset Autopilot BackendError Barometer Camera Contact Controller Dome Gnss
        HyperrayError Imu InputError Instance Light LimitError Link Lissajous Magnetometer Material
        Mesh Multirotor NO_HIT Objects PendingFrames Randomization Rangefinder Renderer Response Rig
        RigCamera RigImu Scene SceneError SceneWarning Shutter Spread Texture Trace Wind drone_asset
        drone_objects effects generate_house list_scenes load_asset load_rig load_scene load_scenes
        load_trace look_at pictures plan_tour remap_classes sample_free_space save_scene shapes
        write_catalog write_video
    """,
    "hyperray.effects": "EventCamera noisy_rgb stereo_depth",
    "hyperray.pictures": "colorize tile",
    "hyperray.shapes": "box cylinder plane sphere",
    "hyperray.datasets": "Dataset Recipe check generate preview",
    "hyperray.datasets.pytorch": "FileDataset RenderedDataset collate",
    "hyperray.envs": "BatchEnv register",
    "hyperray.envs.drones": """
        Bounds Draw Drone DroneEnv Mount Noise Now Outcome Reward Setpoint Task Variation lookup
    """,
    "hyperray.envs.localization": """
        Calibration DeadReckoning Episode Estimator Report evaluate trajectory_errors
    """,
    "hyperray.envs.parallel": "parallel_env",
    "hyperray.envs.sb3": "make_vec_env",
    "hyperray.envs.tensors": "TensorEnv",
    "hyperray.gradients": "Dynamics clearance",
    "hyperray.learn": "evaluate train",
    "hyperray.learn.runs": "find_checkpoints find_runs read_config read_metrics",
    "hyperray.policy": """
        DroneExecutor Executor Policy Status build load_policy read_checkpoint write_checkpoint
    """,
    "hyperray.policy.build": """
        action_rule assemble conv2d dense example_inputs flatten graph gru layer mlp parallel scale
        sequential standardize
    """,
    "hyperray.viewer": "view",
    "hyperray.yaw": """
        Augmentation PanoramaPairs Sampling ScenePairs StoredPairs YawPredictor degrees_of_label
        judge_turns
    """,
}
PUBLIC = {module: names.split() for module, names in LISTED.items()}


def is_public(dotted):
    """A public module, one of its names, or a member of such a name."""
    parts = re.sub(r"^hr\b", "hyperray", dotted).replace(":", ".").split(".")
    depth = max(end for end in range(1, len(parts) + 1) if ".".join(parts[:end]) in PUBLIC)
    return depth == len(parts) or parts[depth] in [*PUBLIC[".".join(parts[:depth])], "__all__"]


def names_in(code):
    yield from re.findall(r"(?<![\w./])(?:hr|hyperray)(?:\.\w+)+(?::\w+)?", code)


def imports_in(code):
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == "hyperray":
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("name", PUBLIC)
def test_a_module_has_just_its_promised_names(name):
    module = pkgutil.resolve_name(name)
    assert sorted(module.__all__) == PUBLIC[name]
    assert all(hasattr(module, each) for each in PUBLIC[name])


@pytest.mark.parametrize(
    "file", [*PAGES, *sorted(ROOT.glob("examples/*.py"))], ids=lambda file: file.name
)
def test_the_manual_and_the_examples_use_no_other(file):
    is_page = file.suffix == ".md"
    code = "".join(blocks(file, "python")) if is_page else text_of(file)
    used = [*imports_in(code), *names_in(code), *names_in(" ".join(spans(file)) * is_page)]
    assert [name for name in used if not is_public(name)] == []
