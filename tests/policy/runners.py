"""Running exported files as their users would."""

import ctypes
import json
import subprocess

import numpy as np
import onnxruntime

from tests.programs import program

STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
CORTEX_M4 = ["-mcpu=cortex-m4", "-mthumb", "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16"]


def run(name, *arguments, folder):
    command = [program(name), *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")[:3000]
    return done.stdout


def library(folder, source):
    """`source` includes headers from `folder`. -nostdlib shows that they need no library."""
    (folder / "library.c").write_text(source)
    flags = ["-std=c99", *STRICT, "-shared", "-fPIC", "-nostdlib", "-Wl,--no-undefined"]
    run("cc", *flags, "-fno-stack-protector", "library.c", "-o", "library.so", folder=folder)
    return ctypes.CDLL(str(folder / "library.so"))


def pointer(array):
    return array.ctypes.data_as(ctypes.c_void_p)


def stepper(name, count):
    """C for `name`_run, which steps the policy after a reset if asked."""
    inputs = [f"input_{index}" for index in range(count)]
    return f"""#include "{name}.h"
void {name}_run(int fresh, void* {", void* ".join(inputs)}, float* result) {{
  static {name}_state state;
  if (fresh) {name}_reset(&state);
  {name}_step(&state, {", ".join(inputs)}, result);
}}
"""


def c_outputs(function, inputs, size):
    """`inputs` are (steps, batch, ...)."""
    steps, batch = next(iter(inputs.values())).shape[:2]
    results = np.zeros((steps, batch, size), np.float32)
    for sample, step in np.ndindex(batch, steps):
        arrays = [np.ascontiguousarray(values[step, sample]) for values in inputs.values()]
        function(step == 0, *map(pointer, arrays), pointer(results[step, sample]))
    return results


def onnx_session(model):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


def onnx_outputs(session, inputs):
    steps, batch = next(iter(inputs.values())).shape[:2]
    initial = session.get_modelmeta().custom_metadata_map.get("initial_hidden")
    hidden = [np.tile(np.float32(json.loads(initial)), (batch, 1))] if initial else []
    results = []
    for step in range(steps):
        feed = {name: values[step] for name, values in inputs.items()}
        result, *hidden = session.run(None, feed | ({"hidden": hidden[0]} if hidden else {}))
        results.append(result)
    return np.array(results)
