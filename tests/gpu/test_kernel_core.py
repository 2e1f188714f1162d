"""Random numbers and forces ship only as C++ and PTX, but must stay fit for every shader target."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

from tests.conformance.backends import Variant
from tests.shared_data import ABSENT

SHADERS = Path(__file__).parents[2] / "shaders"

# Every parameter of this drone is 2. It is level, flies along x at 1 m/s, and its motors are at 1.
KERNEL = """
#define HYPERRAY_INLINE
#include "dialect.slang"
#include "../native/shared/dynamics/records.h"
struct Rows<let kSize : int> { float at[kSize]; }
typealias State = Rows<kStateSize>;
typealias Rotors = Rows<kRotors>;
typealias Four = Rows<4>;
struct Drones {
  float parameter(int column) { return 2; }
  Rows<kSize> read_part<let kSize : int>(uint64_t array, int width, int first, int count) {
    return {};
  }
  void write_part<let kSize : int>(uint64_t array, int width, int at, int count, Rows<kSize> row) {}
}
#include "../native/shared/dynamics/forces.h"

[vk::binding(0)] RWStructuredBuffer<uint> words;

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
  WordPair drawn = threefry({words[0], words[1]}, {words[2], words[3]});
  State state = {};
  state.at[kQuaternion] = state.at[kVelocity] = 1;
  for (int i = 0; i < kRotors; ++i) state.at[kMotors + i] = 1;
  Wrench wrench = total_wrench({}, state, {});
  words[0] = drawn.a;
  words[1] = drawn.b;
  words[2] = asuint(wrench.body_force.x);
  words[3] = asuint(wrench.body_torque.z);
}
"""


def compiled(folder, target):
    if "HYPERRAY_GPU_TOOLS" not in os.environ:
        pytest.skip(f"{ABSENT}slangc, which .ci/gpu-setup installs, is not there")
    (folder / "core.slang").write_text(KERNEL)
    slangc = Path(os.environ["HYPERRAY_GPU_TOOLS"], "slangtorch/bin/slangc")
    flags = f"-target {target} -O0 -o out"
    subprocess.run([slangc, "core.slang", f"-I{SHADERS}", *flags.split()], cwd=folder, check=True)
    return (folder / "out").read_bytes()


def test_they_compile_to_spirv(tmp_path):
    assert compiled(tmp_path, "spirv")[:4] == (0x07230203).to_bytes(4, "little")


def test_they_run_as_wgsl(tmp_path):
    Variant("webgpu").skip_if_absent()
    from wgpu.utils.compute import compute_with_buffers

    key_and_counter = np.uint32([0x13198A2E, 0x03707344, 0x243F6A88, 0x85A308D3])
    code = compiled(tmp_path, "wgsl").decode()
    words = np.asarray(compute_with_buffers({0: key_and_counter}, {0: (4, "I")}, code, n=1)[0])
    assert words[:2].tolist() == [0xC4923A9C, 0x483DF7A0]  # Random123's known answer
    # Four thrusts of 2 + 2 + 2 newtons, times 2 along each axis, and a drag of 2.
    assert words[2:].view(np.float32).tolist() == [46, 48]
