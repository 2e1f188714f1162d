"""A build of the checkout, and processes that use it and end on time."""

import contextlib
import ctypes
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from typing import Any

import psutil

from tools.gpu_checking.pack import LIBRARIES, OPTIX, PACK, ROOT, WHEELS

Step = dict[str, Any]

OUT_OF_TIME = "out of time"
_KEPT_CHARACTERS = 4000
# Containers mount NVIDIA's driver here, where the loaders do not look.
_MOUNTED_DRIVER = Path("/usr/local/nvidia")
_MANIFESTS = {
    "VK_DRIVER_FILES": "nvidia_icd.json",
    "__EGL_VENDOR_LIBRARY_FILENAMES": "10_nvidia.json",
}


def _kill_with_children(process: "subprocess.Popen[bytes]") -> None:
    with contextlib.suppress(psutil.Error):
        for child in psutil.Process(process.pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                child.kill()
    process.kill()


def _loads(library: str) -> bool:
    try:
        return bool(ctypes.CDLL(library))
    except OSError:
        return False


class Workshop:
    def __init__(self, folder: Path) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        self.folder, self.environment = folder, dict(os.environ)
        self.environment.pop("CI", None)
        self.environment |= {"PYTHONUNBUFFERED": "1", "HYPERRAY_CACHE_DIR": str(folder / "cache")}
        # The build comes before the checkout, which is there for `tests` and `tools`.
        self._prepend("PYTHONPATH", folder / "site", folder / WHEELS, ROOT)

    def _prepend(self, variable: str, *folders: Path) -> None:
        paths = [*map(str, folders), self.environment.get(variable, "")]
        self.environment[variable] = os.pathsep.join(filter(None, paths))

    def run(self, *command: str | Path, deadline: float, **variables: str) -> Step:
        """Its standard output is whole, and the rest cut short."""
        started, fault = time.monotonic(), ""
        if started >= deadline:
            return {"ok": False, "fault": OUT_OF_TIME, "output": "", "errors": ""}
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            streams: Any = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": errors}
            environment = self.environment | variables
            process = subprocess.Popen(command, cwd=self.folder, env=environment, **streams)
            try:
                process.wait(deadline - started)
            except subprocess.TimeoutExpired:
                fault = OUT_OF_TIME
                _kill_with_children(process)
                with contextlib.suppress(subprocess.TimeoutExpired):  # stuck in a driver
                    process.wait(2)
            output.seek(0)
            errors.seek(0)
            printed, complaint = (file.read().decode(errors="replace") for file in (output, errors))
        if process.returncode and not fault:
            last = complaint.strip().rpartition("\n")[2] if process.returncode > 0 else ""
            fault = last or f"status {process.returncode}"
        return {
            "ok": not fault,
            "fault": fault,
            "seconds": round(time.monotonic() - started, 1),
            "output": printed,
            "errors": complaint[-_KEPT_CHARACTERS:],
        }

    def python(self, *arguments: str | Path, deadline: float, **variables: str) -> Step:
        return self.run(sys.executable, *arguments, deadline=deadline, **variables)

    def json_lines(self, *arguments: str | Path, deadline: float, **variables: str) -> Step:
        step = self.python(*arguments, deadline=deadline, **variables)
        lines = step.pop("output").splitlines()
        whole = [line for line in lines if line.startswith("{") and line.endswith("}")]
        return step | {"results": list(map(json.loads, whole))}

    def build(self, optix_include: Path | None, deadline: float) -> Step:
        install = "-m", "pip", "install", "--no-index", "--no-deps", "--no-cache-dir", "--target"
        if wheels := sorted((PACK / WHEELS).glob("*.whl")):
            step = self.python(*install, WHEELS, *wheels, deadline=deadline)
            if not step["ok"]:
                version = "{}.{}".format(*sys.version_info)
                return step | {"fault": f"the packed wheels do not install in Python {version}"}
        self._find_drivers()
        if optix_include or (PACK / OPTIX).is_dir():
            self.environment["HYPERRAY_OPTIX_INCLUDE"] = str(optix_include or PACK / OPTIX)
        return self.python(*install, "site", "--no-build-isolation", ROOT, deadline=deadline)

    def _find_drivers(self) -> None:
        if (PACK / LIBRARIES).is_file():
            with zipfile.ZipFile(PACK / LIBRARIES) as packed:
                missing = [name for name in packed.namelist() if not _loads(name)]
                packed.extractall(self.folder / "lib", missing)
            self._prepend("LD_LIBRARY_PATH", self.folder / "lib")
        for variable, name in _MANIFESTS.items():
            for manifest in _MOUNTED_DRIVER.rglob(name):
                self.environment.setdefault(variable, str(manifest))
