"""The steps of the check. The quick ones come first, so that running out of time costs least."""

import argparse
import itertools
import os
import shutil
import sys
import time
from collections.abc import Callable
from concurrent import futures
from pathlib import Path

import numpy as np
from PIL import Image

from tools.gpu_checking.pack import HOUSE, PACK, ROOT, SCENES
from tools.gpu_checking.report import Report
from tools.gpu_checking.suites import Suite
from tools.gpu_checking.workshop import OUT_OF_TIME, Step, Workshop

BACKENDS = ("cuda", "optix", "vulkan", "webgpu")
# A GPU may lack these ways of tracing, as an H100 lacks ray queries.
_OPTIONAL = ("vulkan-query", "vulkan-pipeline")
_TENSOR_TESTS = f"{ROOT}/tests/gpu/test_tensor_mode.py"
_CONFORMANCE = (
    *(f"{ROOT}/tests/conformance", f"{ROOT}/tests/gpu"),
    *(f"--ignore={_TENSOR_TESTS}", f"--ignore={ROOT}/tests/gpu/test_stand_in.py"),
)
_PICTURE = ("--count", "4", "--outputs", "rgb,depth,instance", "--quality", "high")
_MAX_LEVELS, _MIN_ALIKE = 3, 0.99  # a ray that grazes an edge may fall either way
# The most that a stage may take of the time that is left.
_OPENING_SHARE, _BENCH_SHARE, _TESTS_SHARE = 0.4, 0.35, 0.9

_OPEN = """
import json, sys, hyperray as hr
try:
    renderer = hr.Renderer([], sys.argv[1])
except hr.HyperrayError as error:
    sys.exit(str(error))
software = sys.argv[1] != "cpu" and renderer._backend.session.is_software
about = {"device": renderer.device, "software": software, "package": hr.__file__}
print(json.dumps(about | {"isa": hr._render.instruction_sets()[0]}))
"""
_HAS_TORCH = "import torch; assert torch.cuda.is_available(), 'PyTorch finds no GPU'"


def _selecting(variant: str) -> tuple[str, dict[str, str]]:
    """Its back end, and the variables for its mode."""
    backend, _, mode = variant.partition("-")
    return backend, {"HYPERRAY_VULKAN_MODE": mode} if mode else {}


def alike(picture: Path, reference: Path) -> float:
    with Image.open(picture) as found, Image.open(reference) as expected:
        difference = abs(np.asarray(found, int) - np.asarray(expected, int))
    return float((difference.max(axis=-1) <= _MAX_LEVELS).mean())


class Check:
    def __init__(self, options: argparse.Namespace, shop: Workshop, report: Report) -> None:
        self._options, self._shop, self._report = options, shop, report
        self._end = time.monotonic() + options.seconds

    def _after(self, share: float) -> float:
        return self._end - (1 - share) * (self._end - time.monotonic())

    def run(self) -> None:
        shop, report = self._shop, self._report
        if smi := shutil.which("nvidia-smi"):
            query = "--query-gpu=name,driver_version", "--format=csv,noheader"
            report.note(gpu=shop.run(smi, *query, deadline=self._after(0.05))["output"].strip())
        built = shop.build(self._options.optix_include, self._end)
        if not report.add("build", built, f"{built.get('seconds', 0):.0f} s"):
            print(built["output"][-2000:], built["errors"])
            return
        variants = self.open_and_picture()
        self.bench(variants)
        nvidia = [name for name in variants if name in ("cuda", "optix")]
        if nvidia and not (torch := shop.python("-c", _HAS_TORCH, deadline=self._after(0.2)))["ok"]:
            report.add("tensor mode", {"ok": True}, f"not tried: {torch['fault']}")
            nvidia = []
        self.test(variants, nvidia)
        script = ROOT / "tools/time_tensor_mode.py"
        for name in nvidia[:1]:
            timed = shop.json_lines(script, "--backend", name, deadline=self._end)
            # These figures are the least needed, and get only what time is left.
            report.add("bench tensor mode", timed | {"ok": timed["fault"] in ("", OUT_OF_TIME)})
        self.bench_lighting(variants)

    def open_and_picture(self) -> list[str]:
        """The variants that open. A wrong one is among them, being the one most worth testing."""
        modes = {"vulkan": ("vulkan-compute", *_OPTIONAL)}
        asked = [each for name in self._options.backends for each in modes.get(name, [name])]
        variants, deadline = ["cpu", *dict.fromkeys(asked)], self._after(_OPENING_SHARE)
        for stale in ("cpu", *BACKENDS, *modes["vulkan"]):
            self._picture_of(stale).unlink(missing_ok=True)
        with futures.ThreadPoolExecutor(len(variants)) as pool:
            drawn = list(pool.map(lambda name: self._open_and_draw(name, deadline), variants))
        opened = {name: step for name, step in zip(variants, drawn, strict=True) if step}
        for name, step in opened.items():
            summary = ""
            if name != "cpu" and step["ok"] and opened.get("cpu", {}).get("ok"):
                step["alike"] = share = alike(self._picture_of(name), self._picture_of("cpu"))
                step["ok"], summary = share >= _MIN_ALIKE, f"{share:.2%} of pixels as the CPU's"
            self._report.add(f"picture {name}", step, summary)
        return list(opened)

    def _picture_of(self, variant: str) -> Path:
        report: Path = self._options.output
        return report.with_name(f"{report.stem}_{variant}.png")

    def _open_and_draw(self, variant: str, deadline: float) -> Step | None:
        backend, variables = _selecting(variant)
        step = self._shop.json_lines("-c", _OPEN, backend, deadline=deadline, **variables)
        if variant in _OPTIONAL and "runs only" in step["fault"]:
            self._report.add(f"open {variant}", step | {"ok": True})
            return None
        about = step["results"][0] if step["ok"] else {}
        if about.get("software") and not self._options.allow_software:
            step |= {"ok": False, "fault": "a software driver, without --allow-software"}
        if not self._report.add(f"open {variant}", step, about.get("device", "")):
            return None
        command = "-m", "hyperray", "render", self._options.scene, "--backend", backend, *_PICTURE
        picture = self._picture_of(variant)
        return self._shop.python(*command, "-o", picture, deadline=deadline, **variables)

    def bench(self, variants: list[str]) -> None:
        """One at a time, with nothing else running."""
        end, options = self._after(_BENCH_SHARE), self._options
        command = "-m", "hyperray", "bench", options.scene, "--json", "--seconds", "1"
        case = "--cameras", str(options.cameras), "--size", "64x64", "--quality", "medium"
        for done, variant in enumerate(variants):
            backend, variables = _selecting(variant)
            # Twice an even share, since most need far less.
            deadline = end - (end - time.monotonic()) * max(0, 1 - 2 / (len(variants) - done + 1))
            step = self._shop.json_lines(
                *command, *case, "--backend", backend, deadline=deadline, **variables
            )
            rates = [f"{it['outputs'][0]} {it['frames_per_s']:,.0f}" for it in step["results"]]
            summary = f"{', '.join(rates)} frames/s" if rates else ""
            self._report.add(f"bench {variant}", step, summary)

    def bench_lighting(self, variants: list[str]) -> None:
        """With what time is left. `photo` takes 64 samples, and so gets a 64th of the cameras."""
        command = "-m", "hyperray", "bench", self._options.scene, "--json", "--outputs", "rgb"
        counts = {"baked": self._options.cameras, "photo": max(self._options.cameras // 64, 1)}
        for (quality, count), variant in itertools.product(counts.items(), variants):
            backend, variables = _selecting(variant)
            case = "--quality", quality, "--cameras", str(count), "--backend", backend
            step = self._shop.json_lines(*command, *case, deadline=self._end, **variables)
            summary = "".join(f"{it['frames_per_s']:,.0f} frames/s" for it in step["results"])
            step["ok"] = step["fault"] in ("", OUT_OF_TIME)
            self._report.add(f"bench {quality} {variant}", step, summary)

    def test(self, variants: list[str], with_tensors: list[str]) -> None:
        if not variants:
            return
        shop, report, deadline = self._shop, self._report, self._after(_TESTS_SHARE)
        shares = max(1, min(3, ((os.cpu_count() or 1) - len(with_tensors)) // len(variants)))
        suites = {}
        for name in variants:
            isa = report.steps[f"open {name}"]["results"][0]["isa"]
            variant = f"cpu-{isa}" if name == "cpu" else name
            suites[f"tests {name}"] = Suite(shop, "tests", variant, shares, *_CONFORMANCE)
        for name in with_tensors:
            suites[f"tensor mode {name}"] = Suite(shop, "tensors", name, 1, _TENSOR_TESTS)

        def consult_doctor() -> None:
            doctor = shop.json_lines("-m", "hyperray", "doctor", "--json", deadline=deadline)
            report.note(doctor=doctor)

        limit = self._options.seconds / 4
        with futures.ThreadPoolExecutor(1 + sum(each.shares for each in suites.values())) as pool:
            jobs = [pool.submit(consult_doctor)]
            for suite in suites.values():
                jobs += [pool.submit(suite.run, n, limit, deadline) for n in range(suite.shares)]
            while futures.wait(jobs, timeout=3).not_done:
                report.steps |= {name: suite.results() for name, suite in suites.items()}
                report.note()
        for name, suite in suites.items():
            step = suite.results()
            report.add(name, step, "{passed} passed, {skipped} skipped".format(**step))
        for job in jobs:
            job.result()


def _default_scene() -> str:
    return str(next((PACK / SCENES).glob("*"), HOUSE if HOUSE.exists() else "house:0"))


def main(arguments: list[str], description: str) -> None:
    parser = argparse.ArgumentParser("gpu_check", description=description)
    add: Callable[..., object] = parser.add_argument
    add("-o", "--output", type=Path, default="gpu_report.json", help="the pictures go beside it")
    add("--backends", nargs="+", choices=BACKENDS, default=BACKENDS, help="each must work")
    add("--allow-software", action="store_true", help="accept a driver such as lavapipe")
    add("--scene", default=_default_scene(), help="to picture and time (%(default)s)")
    add("--cameras", type=int, default=4096, help="to time, of 64×64 (%(default)s)")
    add("--optix-include", type=Path, help="the folder that holds optix.h, if none was packed")
    add("--seconds", type=float, default=560, help="the time allowed in all (%(default)s)")
    options = parser.parse_args(arguments)
    if options.output.is_dir():
        options.output /= "gpu_report.json"
    options.output = options.output.resolve()
    options.output.parent.mkdir(parents=True, exist_ok=True)
    options.optix_include = options.optix_include and options.optix_include.resolve()
    if Path(options.scene).exists():
        options.scene = str(Path(options.scene).resolve())
    report = Report(options.output)
    Check(options, Workshop(ROOT / "build/gpu_check"), report).run()
    sys.exit(not report.finish())
