"""A small checkpoint, or a small file of a run, cannot ask for much memory."""

import gzip
import hashlib
import io
import json
import os
import struct
import tarfile
import tracemalloc
import zipfile

import h5py
import numpy as np
import pytest

import hyperray as hr
from hyperray.learn.broadcast import read_clip
from hyperray.learn.runs import read_config, read_metrics
from hyperray.learn.runs.state import read_state
from hyperray.policy import read_checkpoint
from hyperray.viewer.run_worlds import read_trajectories
from hyperray.yaw.recordings import Recording


def refused(read, path, cause, most_bytes=2**24):
    tracemalloc.start()
    try:
        with pytest.raises(hr.HyperrayError, match=f"{path.name}.*{cause}"):
            read(path)
        assert tracemalloc.get_traced_memory()[1] < most_bytes
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "layout",
    [
        {"shape": (2**28,)},
        {"shape": (2**28,), "chunks": True, "fillvalue": 1},
        {"shape": (2**21,), "chunks": (1,)},
        {"shape": (1,), "maxshape": (None,), "chunks": (2**29,), "compression": "gzip"},
    ],
)
def test_an_array_that_hdf5_does_not_store(tmp_path, layout):
    with h5py.File(tmp_path / "a.h5", "w") as file:
        file.create_dataset("x", dtype="f4", **layout)
    refused(read_checkpoint, tmp_path / "a.h5", "the limit for its size")


def test_compressed_weights_are_still_read(tmp_path):
    weights = np.random.default_rng(0).normal(size=(300, 300)).astype("f4")
    with h5py.File(tmp_path / "a.h5", "w") as file:
        file.create_dataset("x", data=weights, compression="gzip")
        file.create_dataset("moments", data=np.zeros(2**22, "f4"), compression="gzip")
    np.testing.assert_array_equal(read_checkpoint(tmp_path / "a.h5").arrays["x"], weights)


@pytest.mark.parametrize("size", [2**31 - 1, 2**60, -1024])
@pytest.mark.parametrize("kind", [b"x", b"g", b"L", b"K", b"0"])  # PAX's, GNU's and a plain file
def test_a_tar_header_that_claims_a_huge_size(tmp_path, kind, size):
    header = tarfile.TarInfo("meta")
    header.type, header.size = kind, size
    (tmp_path / "a.tar").write_bytes(header.tobuf(tarfile.GNU_FORMAT) + b"1" * 2**16)
    refused(read_checkpoint, tmp_path / "a.tar", "")


@pytest.mark.parametrize("shape", [["a", 2**31], [[0], 2**28], [-1], [9**99] * 9999])
def test_a_state_whose_array_has_a_wild_shape(tmp_path, shape):
    outline = json.dumps(["array", ["<f4", shape]]).encode()
    data = struct.pack("<16sQQ", b"hyperray state\n", 1, len(outline)) + outline
    (tmp_path / "resume.state").write_bytes(data + hashlib.sha256(data).digest())
    refused(read_state, tmp_path / "resume.state", "shape")


@pytest.mark.parametrize(
    ("name", "read"),
    [("resume.state", read_state), ("metrics.jsonl", lambda path: read_metrics(path.parent))],
)
def test_a_pipe_in_a_run_folder(tmp_path, name, read):
    os.mkfifo(tmp_path / name)
    refused(read, tmp_path / name, "not a regular file")


@pytest.mark.parametrize(
    ("name", "read"),
    [("config.json", read_config), ("frames.jsonl", Recording.read)],
)
def test_json_of_empty_lists(tmp_path, name, read):
    (tmp_path / name).write_text("[" + "[]," * 2**21 + "[]]")
    refused(lambda path: read(path.parent), tmp_path / name, "past the limit", 2**25)


def test_trajectories_that_unpack_or_pad_to_too_much(tmp_path):
    path = tmp_path / "trajectories.json.gz"
    path.write_bytes(gzip.compress(b"[" + b"[]," * 2**22 + b"[]]"))
    refused(read_trajectories, path, "4,194,304 values", 2**30)  # reading reserves its limit
    step = {"terminated": False, "reward": 0, "state": {}}
    episodes = [{"trajectory": [step] * count} for count in [5000, *[1] * 255]]
    path.write_bytes(gzip.compress(json.dumps(episodes).encode()))
    refused(read_trajectories, path, "differ too much in length", 2**30)


def test_a_clip_whose_array_claims_a_huge_shape(tmp_path):
    header = io.BytesIO()
    described = {"descr": "<f8", "fortran_order": False, "shape": (2**50,)}
    np.lib.format.write_array_header_1_0(header, described)
    with zipfile.ZipFile(tmp_path / "clip.npz", "w") as file:
        file.writestr("steps.npy", header.getvalue())
    with pytest.raises(hr.InputError, match=r"cannot read .*clip\.npz"):
        read_clip(tmp_path / "clip.npz")
