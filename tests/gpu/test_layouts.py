"""The host's records and constants, against the shader compiler's view of them."""

import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from hyperray import _gpu, _render
from hyperray.render.backends.gpu.session import GROUP_SIDE, KERNELS, LIGHTING_KERNELS, SCAN_KERNELS
from tests.shared_data import ABSENT

SHADERS = Path(__file__).parents[2] / "shaders"
HEADERS = sorted((SHADERS.parent / "native/shared").glob("*records.h"))
RECORDS = re.findall(r"struct (\w+)", "".join(header.read_text() for header in HEADERS))
RECORDS.remove("CornerRow")  # read by the word


def reflect(folder, *defines):
    if "HYPERRAY_GPU_TOOLS" not in os.environ:
        pytest.skip(f"{ABSENT}slangc, which .ci/gpu-setup installs, is not there")
    buffers = "".join(f"StructuredBuffer<{name}> of{name};\n" for name in RECORDS)
    (folder / "all.slang").write_text(
        f'#include "compute.slang"\nimport fields;\nimport records;\n{buffers}'
    )
    # Scalar layout is the tight packing in which `load` reads a record.
    flags = "-target spirv -fvk-use-scalar-layout -no-codegen -reflection-json all.json"
    slangc = Path(os.environ["HYPERRAY_GPU_TOOLS"], "slangtorch/bin/slangc")
    command = [slangc, "all.slang", f"-I{SHADERS}", *flags.split(), *defines]
    subprocess.run(command, cwd=folder, check=True)
    return json.loads((folder / "all.json").read_text())


@pytest.fixture(scope="module")
def reflection(tmp_path_factory):
    return reflect(tmp_path_factory.mktemp("reflection"))


@pytest.mark.parametrize("name", RECORDS)
def test_records(reflection, name):
    constant = re.sub(r"\B([A-Z])", r"_\1", name).upper()
    dtype = (vars(_render) | vars(_gpu))[constant]
    buffer = next(each for each in reflection["parameters"] if each["name"] == f"of{name}")
    fields = buffer["type"]["resultType"]["fields"]
    compiled = {f["name"]: (f["binding"]["offset"], f["binding"]["size"]) for f in fields}
    assert compiled == {key: (at, kind.itemsize) for key, (kind, at) in dtype.fields.items()}
    assert dtype.itemsize * (2 if name == "Chart" else 1) % 16 == 0  # charts are read in pairs


def test_the_ptx_is_old_enough_for_driver_525():
    """That driver came with CUDA 12.0, and refuses any PTX newer than 8.0."""
    texts = [path.read_text() for path in SHADERS.glob("generated/*.ptx")]
    assert max(float(re.search(r"(?m)^\.version (.*)", text)[1]) for text in texts) <= 8.0


def test_launch_parameters(reflection, tmp_path):
    entries = reflection["entryPoints"] + reflect(tmp_path, "-DLIGHTING")["entryPoints"]
    entries += reflect(tmp_path, "-DSCANS")["entryPoints"]
    assert tuple(entry["name"] for entry in entries) == KERNELS + LIGHTING_KERNELS + SCAN_KERNELS
    for entry in entries:
        assert entry["threadGroupSize"] == [GROUP_SIDE, GROUP_SIDE, 1]
        root = entry["parameters"][-1]["binding"]
        assert (root["offset"], root["size"]) == (0, 8)


@pytest.mark.parametrize("growth", [1.02, 1.3, 3.0])
def test_a_lopsided_tree_fits_the_shaders_stack(growth):
    levels = re.search(r"kStackSize = 2 \* (\d+)", (SHADERS / "bvh_tracer.slang").read_text())
    assert int(levels[1]) == _gpu.MAX_WIDE_DEPTH
    sides = np.repeat(np.exp(np.arange(-40, 20, np.log(growth))), 9)
    boxes = np.float32(sides[:, None, None] * [[1, 1, 1], [1.01, 1.01, 1.01]])
    nodes, order = _gpu.box_tree(boxes, 1)
    assert sorted(order) == list(range(len(boxes)))
    depths = np.ones(len(nodes), int)
    for index, node in enumerate(nodes):
        first, children = node["first_child"], int(node["filled"] >> 24).bit_count()
        depths[first : first + children] = depths[index] + 1
    assert depths.max() <= _gpu.MAX_WIDE_DEPTH
