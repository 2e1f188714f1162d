"""tools/gpu_check's verdicts, on the installed build and on test files made here."""

import importlib.metadata
import json
import subprocess
import sys
import time

import psutil
import pytest
from packaging.utils import canonicalize_name
from PIL import Image

from tests.gpu.processes import python
from tests.programs import program
from tools.gpu_checking import check, pack
from tools.gpu_checking.suites import Suite
from tools.gpu_checking.workshop import OUT_OF_TIME, Workshop

TESTS = """
import os, time, pytest
pytestmark = pytest.mark.parametrize("open_renderer", ["mine", "other"])
def test_right(open_renderer): pass
def test_wrong(open_renderer): assert open_renderer == "what it should be"
def test_crashing(open_renderer): os._exit(3)
def test_hanging(open_renderer): time.sleep(600)
def test_after_those(open_renderer): pass
"""


@pytest.fixture
def shop(tmp_path):
    return Workshop(tmp_path / "work")


def results_of(shop, text, test_seconds=1):
    (shop.folder / "test_it.py").write_text(text)
    suite = Suite(shop, "tests", "mine", 1, "test_it.py")
    suite.run(0, test_seconds, time.monotonic() + 200)
    return suite.results()


def test_a_crash_or_a_hang_fails_its_own_test_and_the_rest_run(shop):
    results = results_of(shop, TESTS)
    wrong, crashing, hanging = results["failures"].values()
    assert (results["ok"], results["passed"]) == (False, 2)
    assert "what it should be" in wrong
    assert "status 3" in crashing
    assert "test_hanging" in hanging


def test_running_out_of_time_keeps_the_results_so_far(shop, monkeypatch):
    def until_it_hangs(process, seconds=None):
        monkeypatch.undo()
        while "test_hanging" not in "".join(p.read_text() for p in shop.folder.glob("*.jsonl")):
            assert process.poll() is None
            time.sleep(0.05)
        raise subprocess.TimeoutExpired(process.args, seconds)

    monkeypatch.setattr(subprocess.Popen, "wait", until_it_hangs)
    results = results_of(shop, TESTS.replace("os._exit(3)", "pass"), test_seconds=100)
    assert (results["passed"], results["failed"], len(results["running"])) == (2, 1, 1)
    assert results["fault"].endswith("2 of 5 not finished")


@pytest.mark.parametrize("text", ["", "import a_package_that_is_not_there"])
def test_running_no_test_is_a_failure(shop, text):
    assert not results_of(shop, text)["ok"]


COLLECT_WITHOUT = """
import sys, pytest
class Hiding:
    def find_spec(name, *_):
        if name in sys.argv[1].split():
            raise ModuleNotFoundError(f"gpu_check's machine has no {name}", name=name)
sys.meta_path.insert(0, Hiding)
sys.exit(pytest.main(["--collect-only", "-qq", *sys.argv[2:]]))
"""
# What the machine has or the pack brings, and what those import.
AT_HAND = """
    hyperray av deflate vulkan wgpu gymnasium trimesh cuda-bindings opencv-python-headless pytest
    annotated-doc cffi click cloudpickle cuda-pathfinder farama-notifications iniconfig
    markdown-it-py mdurl packaging pluggy pycparser pygments rendercanvas setuptools shellingham
    typing-extensions annotated-types pydantic pydantic-core typing-inspection
"""


def test_the_suites_need_no_package_beyond_the_usual_and_the_packed():
    at_hand = pack.USUAL.union(AT_HAND.split())
    missing = [
        module
        for module, owners in importlib.metadata.packages_distributions().items()
        if at_hand.isdisjoint(map(canonicalize_name, owners))
        and module not in {"tests", "tools", *sys.stdlib_module_names}
    ]
    arguments = "-c", COLLECT_WITHOUT, " ".join(missing), *check._CONFORMANCE
    done = python(*arguments, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_late_step_is_ended_with_its_children(shop):
    late = shop.run("sh", "-c", "sleep 600 & echo $!; wait", deadline=time.monotonic() + 1)
    assert late["fault"] == OUT_OF_TIME
    child = int(late["output"])
    for _ in range(100):
        if not psutil.pid_exists(child) or psutil.Process(child).status() == "zombie":
            return
        time.sleep(0.05)
    pytest.fail("the child still runs")


@pytest.mark.skipif(sys.platform != "linux", reason="absent: hiding drivers needs Linux")
def test_a_missing_back_end_fails_the_check(shop, tmp_path, monkeypatch):
    shop.environment["CUDA_VISIBLE_DEVICES"] = "-1"
    monkeypatch.setattr(check, "Workshop", lambda folder: shop)
    monkeypatch.setattr(shop, "build", lambda *_: {"ok": True})
    monkeypatch.setattr(check.Check, "test", lambda *_: None)
    output = tmp_path / "out/report.json"
    brief = ["--scene", "builtin:20_objects", "--cameras", "2"]
    with pytest.raises(SystemExit, match="True"):
        check.main(["--backends", "cuda", "-o", str(output), *brief], "")
    report = json.loads(output.read_text())
    assert (report["ok"], report["finished"], report["failed"]) == (False, True, ["open cuda"])
    assert [each["cameras"] for each in report["steps"]["bench cpu"]["results"]] == [2, 2]
    for quality, cameras in ("baked", 2), ("photo", 1):
        (result,) = report["steps"][f"bench {quality} cpu"]["results"]
        assert (result["quality"], result["cameras"]) == (quality, cameras)
    assert sorted(path.name for path in output.parent.iterdir()) == [
        "report.json",
        "report_cpu.png",
    ]


def test_pictures_are_alike_within_three_levels(tmp_path):
    picture = Image.new("RGB", (4, 1), (9, 9, 9))
    picture.save(tmp_path / "a.png")
    picture.putdata([(9, 9, 9), (12, 6, 9), (9, 9, 13), (5, 9, 9)])
    picture.save(tmp_path / "b.png")
    assert check.alike(tmp_path / "a.png", tmp_path / "b.png") == 0.5


def test_the_packed_headers_are_those_of_nvidias_tag(tmp_path):
    def git(command):
        identity = "-c", "user.name=test", "-c", "user.email=test@localhost"
        subprocess.run([program("git"), *identity, *command.split()], cwd=clone, check=True)

    clone = tmp_path / "clone"
    (clone / "include").mkdir(parents=True)
    git("init -q")
    for version in "9.0.0", "9.1.0":
        (clone / "include/optix.h").write_text(version)
        for command in "add .", f"commit -qm {version}", f"tag v{version}":
            git(command)
    pack.pack_optix(tmp_path / "tagged", str(clone), tmp_path)
    pack.pack_optix(tmp_path / "given", str(clone / "include"), tmp_path)
    found = [(tmp_path / name / "optix.h").read_text() for name in ("tagged", "given")]
    assert found == ["9.0.0", "9.1.0"]
