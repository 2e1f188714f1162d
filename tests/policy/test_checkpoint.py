import io
import subprocess
import sys
import tarfile

import h5py
import numpy as np
import pytest

import hyperray as hr
from hyperray.policy import load_policy, tree
from hyperray.policy.checkpoint import Checkpoint, read_checkpoint, write_checkpoint
from tests.programs import program

SUFFIXES = ["h5", "tar"]
SAMPLE = Checkpoint(
    {"": {"note": ""}, "actor": {"type": "x", "name": " a: [b] ☃\u2028 "}, "actor/é": {"k": "1"}},
    {f"actor/{dtype}": np.arange(6).reshape(3, 2).T.astype(dtype) for dtype in tree.DTYPES}
    | {"scalar": np.array(1.5, ">f4"), "empty": np.zeros((0, 2), np.float32)},
)


def write_tar(path, files, **options):
    with tarfile.open(path, "w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            for field, value in options.items():
                setattr(member, field, value)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return path


@pytest.mark.parametrize("suffix", [*SUFFIXES, "H5"])
def test_what_is_written_is_read(suffix, tmp_path):
    write_checkpoint(tmp_path / f"a.{suffix}", SAMPLE)
    read = read_checkpoint((tmp_path / f"a.{suffix}").rename(tmp_path / "any name"))
    assert read.attributes == SAMPLE.attributes
    assert read.arrays.keys() == SAMPLE.arrays.keys()
    for name, array in SAMPLE.arrays.items():
        np.testing.assert_array_equal(read.arrays[name], array)
        assert (read.arrays[name].dtype.name, read.arrays[name].shape) == (
            array.dtype.name,
            array.shape,
        )
    write_checkpoint(tmp_path / f"b.{suffix}", read)
    assert (tmp_path / f"b.{suffix}").read_bytes() == (tmp_path / "any name").read_bytes()


def test_h5py_sees_the_documented_layout(tmp_path):
    write_checkpoint(tmp_path / "a.h5", SAMPLE)
    with h5py.File(tmp_path / "a.h5") as file:
        assert (file.attrs["format_version"], file["actor"].attrs["type"]) == ("1", "x")
        stated = {"type": "tensor", "num_dims": "2", "dim_0": "2", "dim_1": "3"}
        assert dict(file["actor/int32"].attrs) == stated


def test_the_tar_program_sees_the_documented_layout(tmp_path):
    write_checkpoint(tmp_path / "a.tar", SAMPLE)
    command = [program("tar"), "xmf", "a.tar"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    assert not done.stderr
    assert (tmp_path / "actor/uint8/data").read_bytes() == bytes([0, 2, 4, 1, 3, 5])
    assert (tmp_path / "scalar/data").read_bytes() == b"\0\0\xc0\x3f"
    stated = "type: tensor\nnum_dims: 2\ndim_0: 2\ndim_1: 3\ndtype: uint8\n"
    assert (tmp_path / "actor/uint8/meta").read_text() == stated
    with tarfile.open(tmp_path / "a.tar") as archive:
        assert {(member.mtime, member.isfile()) for member in archive} == {(0, True)}


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: text.replace(b"\n", b" \r"),
        lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"),
        lambda text: b"\n" + text.replace(b": ", b":").replace(b"\n", b"\n \n").rstrip(),
    ],
)
def test_the_older_spelling_runs(saved, tmp_path):
    files = {"actor/meta": b"type: mlp\nnum_layers: 3\n"}
    arrays = {}
    for index, name in enumerate(("input_layer", "hidden_layer_0", "output_layer")):
        files[f"actor/{name}/meta"] = b"type: dense\nactivation_function: RELU\n"
        arrays[f"actor/{name}/weights/parameters"] = [[2, 0], [0, 1]]
        arrays[f"actor/{name}/biases/parameters"] = [[0, index / 8]]
    for name, rows in arrays.items():
        files[f"{name}/meta"] = b"type: matrix\nrows: %d\ncols: 2\n" % len(rows)
        files[f"{name}/data"] = np.array(rows, "<f4").tobytes()
    # (1/16, 1/4) gives (1/2, 5/8), in bfloat16.
    for name, data in (("input", b"\x80\x3d\x80\x3e"), ("output", b"\x00\x3f\x20\x3f")):
        files[f"example/{name}/meta"] = b"dtype: bf16\nnum_dims: 3\ndim_0: 1\ndim_1: 1\ndim_2: 2\n"
        files[f"example/{name}/data"] = data
    files = {f"./{name}": saved(data) if "meta" in name else data for name, data in files.items()}
    policy = load_policy(write_tar(tmp_path / "old.tar", files))
    assert policy.self_test() == 0
    assert policy([1, 0]).tolist() == [1, 0.375]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_damage_never_goes_unseen(suffix, tmp_path):
    path = tmp_path / f"hurt.{suffix}"
    write_checkpoint(path, SAMPLE)
    good = path.read_bytes()
    places = [*range(0, len(good), 97), *range(len(good) - 90, len(good), 3)]
    damaged = [good[:at] + bytes([good[at] ^ 1 << at % 8]) + good[at + 1 :] for at in places]
    damaged += [good[:at] for at in [*range(0, len(good), 512), *places[::9]]]
    for content in [*damaged, good[:-200] + bytes(200), good + b"\n"]:
        path.write_bytes(content)
        with pytest.raises(hr.InputError, match=r"hurt\."):
            read_checkpoint(path)


def test_an_edited_file_is_read_once_its_checksum_attribute_is_deleted(tmp_path):
    write_checkpoint(tmp_path / "a.h5", SAMPLE)
    with h5py.File(tmp_path / "a.h5", "r+") as file:
        file["scalar"][()] = 2
    with pytest.raises(hr.InputError, match="checksum"):
        read_checkpoint(tmp_path / "a.h5")
    with h5py.File(tmp_path / "a.h5", "r+") as file:
        del file.attrs["checksum"]
    assert read_checkpoint(tmp_path / "a.h5").arrays["scalar"] == 2


def virtual(file, other):
    layout = h5py.VirtualLayout((2,), "f4")
    layout[:] = h5py.VirtualSource(other, "x", (2,))
    file.create_virtual_dataset("x", layout)


@pytest.mark.parametrize(
    ("fill", "message"),
    [
        (lambda file, other: file.update(x=h5py.ExternalLink(other, "x")), "x is a link"),
        (lambda file, _: file.update(x=h5py.SoftLink("/")), "x is a link"),
        (lambda file, other: file.create_dataset("x", 2, "f4", external=other), "x is a link"),
        (virtual, "x is a link"),
        (lambda file, _: file.update(x=file), "nested more than 64"),
        (lambda file, _: file.update(x="text"), "array of numbers"),
        (lambda file, _: file.update(x=h5py.Empty("f4")), "array of numbers"),
        (lambda file, _: file.create_dataset("x", 2**40, "f4", chunks=True), "more than 2 GiB"),
        (lambda file, _: file.attrs.update(format_version="2"), "version '2'"),
        (
            lambda file, _: file.create_dataset("x", 2, "f4").attrs.update(rows="1", cols="3"),
            r"claims \(1, 3\)",
        ),
    ],
)
def test_bad_hdf5_is_refused(fill, message, tmp_path):
    with h5py.File(tmp_path / "other.h5", "w") as file:
        file["x"] = np.ones(2, "f4")
    with h5py.File(tmp_path / "bad.h5", "w") as file:
        fill(file, str(tmp_path / "other.h5"))
    with pytest.raises(hr.HyperrayError, match=rf"bad\.h5: .*{message}"):
        read_checkpoint(tmp_path / "bad.h5")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"x/meta": b"rows: 1\ncols: 2", "x/data": bytes(4)}, r"4 bytes, which is not \(1, 2\)"),
        ({"x/meta": b"num_dims: 1\ndim_0: -1", "x/data": b""}, "dim_0 of x"),
        ({"x/meta": b"num_dims: 999999999", "x/data": b""}, "lacks the attribute dim_0"),
        ({"x/meta": b"dtype: object", "x/data": b""}, "dtype of x 'object'"),
        ({"x/meta": b"rows: 1\ncols: 1\ntype: matrix"}, "x/data is missing"),
        ({"x/data": b""}, "no meta"),
        ({"x/meta": b"a title"}, "key: value"),
        ({"x/meta": b"a: 1\na: 2"}, "key: value"),
        ({"x/meta": "a: 1".encode("utf-16")}, "x/meta is not UTF-8"),
        ({"x/meta": b"", "./x/meta": b""}, "twice"),
        ({"x/" * 70 + "meta": b""}, "nested"),
    ],
)
def test_a_bad_tar_is_refused(files, message, tmp_path):
    with pytest.raises(hr.HyperrayError, match=rf"bad\.tar: .*{message}"):
        read_checkpoint(write_tar(tmp_path / "bad.tar", files))


def test_a_link_in_a_tar_is_refused(tmp_path):
    path = write_tar(tmp_path / "a.tar", {"x/meta": b""})
    with tarfile.open(path, "a") as archive:
        link = tarfile.TarInfo("x/data")
        link.type, link.linkname = tarfile.SYMTYPE, "meta"
        archive.addfile(link)
    with pytest.raises(hr.InputError, match="x/data is a link"):
        read_checkpoint(path)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_too_many_entries_are_refused(suffix, tmp_path, monkeypatch):
    write_checkpoint(tmp_path / f"a.{suffix}", SAMPLE)
    monkeypatch.setattr(tree, "MAX_ENTRIES", 4)
    with pytest.raises(hr.LimitError, match="more than 4 groups"):
        read_checkpoint(tmp_path / f"a.{suffix}")
    with pytest.raises(hr.LimitError, match="more than 4 groups"):
        write_checkpoint(tmp_path / f"a.{suffix}", SAMPLE)


@pytest.mark.parametrize(
    ("name", "checkpoint", "message"),
    [
        ("a.zip", SAMPLE, "unknown suffix"),
        ("a.tar", Checkpoint({"a": {"k": "1\ntype: dense"}}, {}), "one 'key: value' line"),
        ("a.tar", Checkpoint({"a" * 95: {"k": "v"}}, {}), "99 bytes"),
        ("a.tar", Checkpoint({"../a": {"k": "v"}}, {}), "cannot name"),
        ("a.h5", Checkpoint({"a": {"k": 1}}, {}), "must be text"),
        ("a.h5", Checkpoint({"a/b": {}}, {"a": np.ones(1)}), "both a group and an array"),
        ("a.h5", Checkpoint({}, {"a": np.array([None])}), "dtype of a"),
    ],
)
def test_a_refused_write_leaves_the_old_file(name, checkpoint, message, tmp_path):
    (tmp_path / name).write_text("old")
    with pytest.raises(hr.InputError, match=message):
        write_checkpoint(tmp_path / name, checkpoint)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_only_hdf5_needs_h5py(tmp_path, monkeypatch):
    write_checkpoint(tmp_path / "a.h5", SAMPLE)
    monkeypatch.setitem(sys.modules, "h5py", None)
    write_checkpoint(tmp_path / "a.tar", SAMPLE)
    assert read_checkpoint(tmp_path / "a.tar").attributes == SAMPLE.attributes
    with pytest.raises(hr.InputError, match=r"pip install -e '\.\[learn\]'"):
        read_checkpoint(tmp_path / "a.h5")
