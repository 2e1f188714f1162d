#!/usr/bin/env bash
# Runs mutate_scenes.py, with the same arguments, on a renderer built with AddressSanitizer.
# Linux and GCC; needs cmake and pybind11 beside `python`. The installed module is left alone.
set -euo pipefail
cd "$(dirname "$0")/.."
build=${SANITIZE_BUILD:-build/sanitize}

cmake -S . -B "$build" -DHYPERRAY_SANITIZE=ON -DCMAKE_BUILD_TYPE=Sanitize \
    -DHYPERRAY_ONLY_ISA="$(python -c 'from hyperray import _render; print(_render.instruction_sets()[0])')" \
    -DCMAKE_CXX_FLAGS="-O1 -w" -DPython_EXECUTABLE="$(command -v python)" \
    -Dpybind11_DIR="$(python -m pybind11 --cmakedir)" >/dev/null
cmake --build "$build" --target _render --parallel 2 >/dev/null

# Python itself is not sanitized, so the runtime must load first, and C++ exceptions need libstdc++.
LD_PRELOAD="$(c++ -print-file-name=libasan.so) $(c++ -print-file-name=libstdc++.so)" \
    ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 \
    exec python - "$build"/_render.*.so "$@" <<'PYTHON'
import importlib.util, runpy, sys

spec = importlib.util.spec_from_file_location("hyperray._render", sys.argv.pop(1))
sys.modules[spec.name] = sanitized = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sanitized)
runpy.run_path("tools/mutate_scenes.py", run_name="__main__")
PYTHON
