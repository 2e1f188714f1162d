"""The quick tier, as a pytest plugin: `python -m pytest -p tests.quick`, or `make quick`.

It takes the cheaper files of each package, and renders on one instruction set of the CPU.
"""

from pathlib import Path

from hyperray import _render

TESTS = Path(__file__).parent
# A new file is left out until it is named here, or matches a `*`.
FILES = {
    ".": "everyday_functions imports portability public_names",
    "camera": "*",
    "cli": "render",
    "conformance": "batches flow geometry lenses probes shading shutter splats worlds",
    "conformance/light": "cameras lights materials",
    "core": "*",
    "datasets": "check codecs formats recipe",
    "drone": "airframe_files controller episodes latency model multirotor saving sensors spread",
    "envs": "batch small",
    "envs/drones": "episodes flying",
    "learn": "runs",
    "outdoors": "missions",
    "planning": "free_space",
    "policy": "checkpoint executor network",
    "render": "arguments packing photo_options pictures",
    "scene": "animation asset gltf_errors gltf_geometry gltf_materials habitat meshfiles semantics",
    "scene/houses": "builder",
    "yaw": "labels predictor",
}
PATTERNS = [f"{folder}/test_{name}.py" for folder in FILES for name in FILES[folder].split()]
KEPT = {path for pattern in PATTERNS for path in TESTS.glob(pattern)}


def pytest_ignore_collect(collection_path):
    return (collection_path.match("test_*.py") and collection_path not in KEPT) or None


def pytest_collection_modifyitems(config, items):
    def is_kept(item):
        case = item.callspec.params if hasattr(item, "callspec") else {}
        variant = case.get("open_renderer") or case.get("each_instruction_set")
        return variant is None or str(variant) == f"cpu-{_render.instruction_sets()[0]}"

    config.hook.pytest_deselected(items=[item for item in items if not is_kept(item)])
    items[:] = filter(is_kept, items)
