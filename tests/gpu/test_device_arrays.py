"""DLPack on cuda and optix. These run on a GPU, and on the stand-in driver."""

import gc
import pickle
from unittest import mock

import numpy as np
import pytest

import hyperray as hr
from hyperray import _gpu
from tests.conformance.scenes import scene_of, wall
from tests.gpu.variants import on

pytestmark = on("cuda", "optix")
CAMERA = hr.Camera(5, 3)
POSES = np.array([[0, 0, 0, 1, 0, 0, 0], [0.5, 0, 0, 2, 0, 0, 0]])


class Library:
    """Plays another array library, with a stream that the default one does not wait for."""

    def __init__(self, device):
        from cuda.bindings import driver

        from hyperray.render.backends.cuda.device import call

        self.run = lambda name, *arguments: call(getattr(driver, name), *arguments)
        self.device, self.stream = device, self.run("cuStreamCreate", 1)

    def upload(self, array):
        return Foreign(self, array)

    def download(self, frame):
        tensor = _gpu.ImportedTensor(frame.__dlpack__(stream=int(self.stream)))
        return self.read(tensor.address, np.empty(frame.shape, frame.dtype))

    def read(self, address, array):
        self.run("cuMemcpyDtoHAsync", array.ctypes.data, address, array.nbytes, self.stream)
        self.run("cuStreamSynchronize", self.stream)
        return array


class Foreign:
    """Its upload is still queued when it is handed over."""

    def __init__(self, library, array):
        self.library, self.array = library, array
        self.address = int(library.run("cuMemAlloc", array.nbytes))
        source = array.ctypes.data
        library.run("cuMemcpyHtoDAsync", self.address, source, array.nbytes, library.stream)

    def __dlpack_device__(self):
        return 2, self.library.device.ordinal

    def __dlpack__(self, *, stream):
        event = self.library.run("cuEventCreate", 0)
        self.library.run("cuEventRecord", event, self.library.stream)
        self.library.run("cuStreamWaitEvent", stream, event, 0)
        element = "iuf".index(self.array.dtype.kind), 8 * self.array.itemsize
        place = self.__dlpack_device__()
        return _gpu.export_tensor(self, self.address, self.array.shape, *element, place, 0, 0)


@pytest.fixture
def renderer(open_renderer):
    with open_renderer(scene_of(wall(2))) as opened:
        yield opened


@pytest.fixture
def library(renderer):
    device = renderer._backend.session._device
    with device.current():
        yield Library(device)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_streams_are_ordered_both_ways_with_no_wait_on_the_host(renderer, library, dtype):
    pending = renderer.submit(CAMERA, library.upload(POSES.astype(dtype)), outputs="depth")
    np.testing.assert_allclose(library.download(pending.frames["depth"])[:, 1, 2], [2, 1.5], 1e-5)


def test_a_bad_pose_on_the_device_sees_nothing(renderer, library):
    poses = np.array([POSES[0], [np.nan, 0, 0, 1, 0, 0, 0], [0] * 7, [1e300, 0, 0, 1, 0, 0, 0]])
    frames = renderer.render(CAMERA, library.upload(poses), outputs=("depth", "rgb"))
    np.testing.assert_allclose(frames["depth"][:, 1, 2], [2, np.inf, np.inf, np.inf], 1e-5)


@pytest.mark.parametrize(("now", "before"), [("f4", "f8"), ("f8", "f4")])
def test_previous_poses_on_the_device(renderer, library, now, before):
    previous = np.array([[0.125, 0.25, 0, 8, 1, 0, 0.5], [0.5, 0, -0.25, -3, 0, 0, 0]])
    outputs = "flow", "flow_status", "flow_forward", "depth"
    options = {"shutter": hr.Shutter(readout=0.5), "outputs": outputs}
    with hr.Renderer(renderer.scenes[0], "cpu") as cpu:
        expected = cpu.render(CAMERA, POSES, previous=previous, **options)
    assert abs(expected["flow"]).max(axis=(1, 2, 3)).min() > 0.1
    renderer._backend.session.max_rays = 10
    poses, previous = library.upload(POSES.astype(now)), library.upload(previous.astype(before))
    frames = renderer.render(CAMERA, poses, previous=previous, **options)
    for name in outputs:
        np.testing.assert_allclose(library.download(frames[name]), expected[name], atol=1e-4)


def test_a_bad_previous_pose_on_the_device_sees_nothing(renderer, library):
    previous = library.upload(np.array([POSES[0], [np.nan] * 7]))
    frames = renderer.render(
        CAMERA, library.upload(POSES), previous=previous, outputs="flow_status"
    )
    assert frames["flow_status"][:, 1, 2].tolist() == [0, 1]


def test_out_is_filled_in_place_and_nothing_is_allocated(renderer, library, monkeypatch):
    from cuda.bindings import driver

    out = {"depth": library.upload(np.zeros((2, 3, 5), np.float32))}
    camera = hr.Camera.fisheye(5, 3, fov=90)
    objects = hr.Objects(renderer.add_asset(hr.Asset(wall(5))), POSES)
    options = {"previous": POSES, "objects": objects}
    out |= renderer.render(camera, POSES, outputs=("rgb", "flow_status"), **options)
    for name in ("cuMemAlloc", "cuMemHostAlloc", "cuMemcpyDtoH", "cuMemcpyDtoHAsync"):
        monkeypatch.setattr(driver, name, None)
    frames = renderer.render(camera, POSES, out=out, **options)
    monkeypatch.undo()
    assert all(frames[name] is out[name] for name in out)
    depth = np.empty((2, 3, 5), np.float32)
    library.run("cuMemcpyDtoH", depth.ctypes.data, out["depth"].address, depth.nbytes)
    np.testing.assert_allclose(depth[:, 1, 2], [2, 1.5], 1e-5)


def test_out_is_complete_on_the_callers_stream_with_worlds_on_the_device(renderer, library):
    index, mine = library.upload(np.zeros(2, np.int32)), library.upload(np.zeros((2, 3, 5), "f4"))
    ours = renderer.render(CAMERA, POSES[::-1], outputs="depth")["depth"]
    taken = _gpu.ImportedTensor(ours.__dlpack__(stream=int(library.stream)))
    for out, address in (mine, mine.address), (ours, taken.address):
        renderer.render(CAMERA, POSES, scene_index=index, out={"depth": out})
        depth = library.read(address, np.empty((2, 3, 5), np.float32))
        np.testing.assert_allclose(depth[:, 1, 2], [2, 1.5], 1e-5)


def test_new_frames_reuse_the_memory_of_dropped_ones(renderer, library, monkeypatch):
    from cuda.bindings import driver

    def work():
        frames = renderer.render(CAMERA, POSES, outputs=("rgb", "depth", "range"))
        return library.download(frames["depth"])[:, 1, 2]

    work()
    for name in ("cuMemAlloc", "cuMemFree", "cuMemHostAlloc"):
        monkeypatch.setattr(driver, name, None)
    depths = [work() for _ in range(3)]
    monkeypatch.undo()
    np.testing.assert_allclose(depths, [[2, 1.5]] * 3, 1e-5)


@pytest.mark.parametrize("old_driver", [False, True])
def test_a_dropped_frame_is_not_overwritten_while_a_stream_reads_it(
    renderer, library, monkeypatch, old_driver
):
    if old_driver:
        monkeypatch.setattr(library.device, "records_all_streams", False)
    frame = renderer.render(CAMERA, POSES, outputs="depth")["depth"]
    # Taken on the default stream, so that nothing says which other one reads it.
    address, copy = (
        _gpu.ImportedTensor(frame.__dlpack__()).address,
        library.upload(np.ones(30, "f4")),
    )
    library.run("cuMemcpyDtoDAsync", copy.address, address, frame.nbytes, library.stream)
    del frame
    later = renderer.render(CAMERA, POSES[::-1], outputs="depth")["depth"]
    assert _gpu.ImportedTensor(later.__dlpack__()).address == address
    depth = library.read(copy.address, np.empty((2, 3, 5), np.float32))
    np.testing.assert_allclose(depth[:, 1, 2], [2, 1.5], 1e-5)


def test_idle_frames_are_bounded_and_give_way_to_other_needs(open_renderer, library, monkeypatch):
    from cuda.bindings import driver

    def frames(*sizes):
        return [opened._arrays.empty((size,), np.dtype(np.uint8)) for size in sizes]

    monkeypatch.setattr(library.device, "memory_bytes", 10_000)
    with open_renderer([]) as opened:
        freeing = mock.Mock(wraps=driver.cuMemFree)
        monkeypatch.setattr(driver, "cuMemFree", freeing)
        frames(300, 310, 320, 330)
        assert freeing.call_count == 1  # a tenth of the memory holds three
        with pytest.raises(hr.LimitError):
            frames(2**46)
        assert freeing.call_count == 4
        survivor = frames(100, 200)[0]
    assert freeing.call_count == 5
    del survivor
    assert freeing.call_count == 6


def test_wrong_device_arrays_are_refused(renderer, library):
    depth = renderer.render(CAMERA, POSES, outputs="depth")["depth"]
    with pytest.raises(hr.InputError, match=r"shape \(N, 7\)"):
        renderer.render(CAMERA, depth)
    with pytest.raises(hr.InputError, match="must be uint32"):
        renderer.render(CAMERA, POSES, out={"instance": depth})
    with pytest.raises(hr.InputError, match="shares memory"):
        renderer.render(CAMERA, POSES, out={"depth": depth, "range": depth})
    with hr.Renderer(renderer.scenes[0], "cpu") as cpu, pytest.raises(hr.InputError, match="GPU"):
        cpu.render(CAMERA, library.upload(POSES))
    for options in ({"stream": 0}, {"dl_device": (1, 0), "copy": False}, {"dl_device": (10, 0)}):
        with pytest.raises(BufferError):
            depth.__dlpack__(**options)


def test_memory_lives_until_its_last_consumer_lets_go(renderer, library):
    depth = renderer.render(CAMERA, POSES, outputs="depth")["depth"]
    tensor = _gpu.ImportedTensor(depth.__dlpack__(max_version=(1, 0)))
    copied = _gpu.ImportedTensor(depth.__dlpack__(max_version=(1, 0), copy=True))
    assert (tensor.shape, tensor.strides) == ([2, 3, 5], [15, 5, 1])
    assert copied.address != tensor.address
    del depth
    renderer.close()
    gc.collect()
    for each in (tensor, copied):
        value = np.empty(1, np.float32)
        library.run("cuMemcpyDtoH", value.ctypes.data, each.address, 4)
        assert value[0] == pytest.approx(2)


def test_a_frame_serves_a_program_written_for_numpy(renderer):
    depth = renderer.render(CAMERA, POSES, outputs="depth")["depth"]
    array = np.asarray(depth)
    assert (depth * 2).mean() == 2 * depth.mean() == pytest.approx(3.5)
    np.testing.assert_array_equal(depth[-1], array[1])
    np.testing.assert_array_equal(np.from_dlpack(depth, device="cpu"), array)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(depth)), array)
    with pytest.raises(TypeError, match="cannot write"):
        depth *= 2
