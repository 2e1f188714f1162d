import dataclasses
import errno
import json
import shutil
import signal
import tarfile
import threading

import pytest

import hyperray as hr
from hyperray.datasets import Dataset, check, generate
from hyperray.datasets.rendering import job
from hyperray.datasets.storage import store
from tests.datasets.helpers import checksums, flat, make, started, until

COMMAND = (
    "dataset generate builtin:20_objects --frames 1000 --shard-size 16 --size 40x30 --no-sky "
    "--lighting 1 --noise --backend cpu --threads 1"
)


def stamps(folder):
    return {path: path.stat().st_mtime_ns for path in folder.glob("*.tar")}


def finished(command):
    with started(command) as process:
        errors = process.communicate()[1]
    assert process.returncode == 0, errors


def test_a_run_that_is_killed_and_interrupted_ends_with_the_same_bytes(tmp_path):
    finished(f"{COMMAND} -o {tmp_path}/whole")
    folder, kept = tmp_path / "broken", {}
    for number, status in ((signal.SIGKILL, -9), (signal.SIGINT, 130)):
        with started(f"{COMMAND} -o {folder}") as process:
            until(lambda: len(stamps(folder)) > len(kept))  # noqa: B023
            process.send_signal(number)
            errors = process.communicate()[1]
        assert process.returncode == status
        assert "Traceback" not in errors
        assert kept.items() < stamps(folder).items()
        kept = stamps(folder)
        assert len(kept) < 62
        for path in folder.rglob("*.tar"):
            with tarfile.open(path) as shard:
                assert len(shard.getnames()) == 4 * 16
    assert check(folder)["problems"] == ["it is unfinished; run its command again"]
    with pytest.raises(hr.InputError, match="unfinished"):
        Dataset(folder)
    finished(f"{COMMAND} -o {folder}")
    assert kept.items() < stamps(folder).items()
    assert checksums(folder) == checksums(tmp_path / "whole")


@pytest.mark.parametrize("format", ["webdataset", "coco"])
def test_a_full_disk_at_any_write_loses_no_finished_shard(tmp_path, monkeypatch, format):
    keys = {"format": format, "frames": 3, "shard_size": 1, "size": 8, "outputs": "instance"}
    crate = hr.Scene(flat().instances[-1:], classes={7: "crate"})
    write, calls, limit = store.Draft.write, 0, None

    def filling(draft, *pieces):
        nonlocal calls
        calls += 1
        if limit is not None and calls > limit:
            raise OSError(errno.ENOSPC, "No space left on device")
        write(draft, *pieces)

    monkeypatch.setattr(store.Draft, "write", filling)
    whole, kept = checksums(make(tmp_path / "whole", crate, **keys)), set()
    for allowed in range(0, calls, 1 + calls // 14):
        folder, calls, limit = tmp_path / str(allowed), 0, allowed
        with pytest.raises(hr.InputError, match="No space left"):
            make(folder, crate, **keys)
        left = {k: v for k, v in checksums(folder).items() if "manifest" not in k and k[0] != "."}
        assert left.items() <= whole.items()
        assert kept <= left.keys()
        kept, limit = set(left), None
        assert checksums(make(folder, crate, **keys)) == whole
    assert len(kept) >= 3


@pytest.mark.parametrize("format", ["webdataset", "coco", "euroc", "kitti", "nerfstudio"])
def test_running_again_mends_what_is_missing_or_damaged(tmp_path, format):
    keys = {"format": format, "shard_size": 2, "size": 8}
    whole = checksums(make(tmp_path, **keys))
    names = sorted(set(whole) - {"manifest.json", "README.md"})
    (tmp_path / names[0]).unlink()
    (tmp_path / names[-1]).write_bytes((tmp_path / names[-1]).read_bytes()[::-1])
    assert checksums(make(tmp_path, **keys)) == whole
    times = {name: (tmp_path / name).stat().st_mtime_ns for name in whole}
    make(tmp_path, **keys)
    assert times == {name: (tmp_path / name).stat().st_mtime_ns for name in whole}


def test_another_recipe_scene_generator_or_back_end_is_refused(tmp_path, monkeypatch):
    whole = checksums(make(tmp_path))
    for keys, message in [
        ({"seed": 1}, "recipe.seed was 0 and is now 1"),
        ({"frames": 7}, "recipe.frames was 6 and is now 7"),
        ({"size": 8}, "cameras.cam0.width was 48 and is now 8"),
        ({"scenes": dataclasses.replace(flat(1), name="flat0")}, "flat0 has changed"),
    ]:
        with pytest.raises(hr.HyperrayError, match=message):
            make(tmp_path, **keys)
    with monkeypatch.context() as patch:
        patch.setattr(job, "GENERATOR_REVISION", 0)
        with pytest.raises(hr.InputError, match=r"generator\.revision"):
            make(tmp_path)
    assert checksums(tmp_path) == whole
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    (tmp_path / "manifest.json").write_text(json.dumps(manifest | {"backend": "cuda"}))
    with pytest.raises(hr.InputError, match="backend was 'cuda' and is now 'cpu'"):
        make(tmp_path)


def test_a_dataset_goes_on_from_another_folder_and_after_a_move(tmp_path, monkeypatch):
    def write_scenes(folder, height):
        folder.mkdir(parents=True)
        for name, top in (("a", height), ("b", 2), ("c", 3)):
            (folder / f"{name}.obj").write_text(f"v 0 0 0\nv 1 0 0\nv 0 1 {top}\nf 1 2 3\n")

    def run(folder, project, names="ab"):
        scenes = [f"{project}/my scenes/{name}.obj" for name in names]
        return make(folder, scenes, size=8, shard_size=3, load={"remap": f"{project}/remap.json"})

    write_scenes(tmp_path / "project/my scenes", 1)
    write_scenes(tmp_path / "other/my scenes", 4)
    for project in ("project", "other"):
        (tmp_path / project / "remap.json").write_text('{"unknown": "unknown"}')
    monkeypatch.chdir(tmp_path / "project")
    whole = checksums(run(tmp_path / "project/data", "."))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "project").rename("moved")
    folder = tmp_path / "moved/data"
    (folder / "train-000001.tar").unlink()
    with pytest.raises(hr.SceneError, match=r"a\.obj has changed"):
        run(folder, "other")
    with pytest.raises(hr.InputError, match=r"recipe\.scenes was"):
        run(folder, "moved", "ac")
    assert checksums(run(folder, "moved")) == whole


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    for folder, message in ((tmp_path, "is not a dataset"), (tmp_path / "README.md", "is a file")):
        with pytest.raises(hr.InputError, match=message):
            make(folder)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    (tmp_path / "manifest.json").write_text('{"version": 1, "name": "my app"}')
    with pytest.raises(hr.InputError, match="not the manifest of a hyperray dataset"):
        make(tmp_path)


def test_a_second_run_in_one_folder_waits_for_the_first(tmp_path):
    whole = checksums(make(tmp_path / "data"))
    shutil.rmtree(tmp_path / "data")
    steps = []
    second = threading.Thread(
        target=make, args=[tmp_path / "data"], kwargs={"progress": lambda *n: steps.append(n)}
    )

    def hold(step, done, total):
        if step == "Rendering" and not steps:
            second.start()
            until(lambda: steps)

    make(tmp_path / "data", progress=hold)
    second.join()
    assert steps[0][0].startswith("Waiting for another run")
    assert [done for step, done, _ in steps if step == "Rendering"] == [6]
    assert checksums(tmp_path / "data") == whole


def test_too_little_space_is_foretold(tmp_path, monkeypatch):
    usage = shutil.disk_usage(tmp_path)._replace(free=10**9)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(UserWarning, match=r"needs about 59\.0 GB, but 1\.0 GB are free"):
        generate(flat(), tmp_path / "data", frames=100_000, backend="cpu")


def test_a_dataset_goes_on_after_an_upgrade(tmp_path):
    whole = checksums(make(tmp_path))
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    manifest["generator"] |= {"hyperray": "0.0.1", "deflate": "0.1"}
    (tmp_path / "manifest.json").write_text(json.dumps(manifest))
    (tmp_path / "train-000001.tar").unlink()
    assert checksums(make(tmp_path))["train-000001.tar"] == whole["train-000001.tar"]
