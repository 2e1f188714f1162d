import io
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from pycocotools import mask as coco

import hyperray as hr
from hyperray.datasets.objects import ObjectLabels, coco_masks, measure
from hyperray.datasets.storage import codecs
from tests.datasets.helpers import CRATE_POSE, CRATE_SIZE


def read_by_opencv(data):
    return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)


def test_a_png_is_small_and_its_bytes_are_the_same_in_every_thread():
    stream = np.random.default_rng(0)
    images = [stream.integers(0, 3, (2, 600), np.uint8).repeat(2, axis=1) for _ in range(600)]
    alone = list(map(codecs.encode_png, images))
    for _ in range(3):
        with ThreadPoolExecutor(4) as threads:
            assert list(threads.map(codecs.encode_png, images)) == alone
    assert max(map(len, alone)) < images[0].size / 2


@pytest.mark.parametrize("shape", [(1, 1), (1, 1, 3), (33, 47), (47, 33, 3)])
@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_opencv_reads_the_pngs(shape, dtype):
    pixels = np.random.default_rng(1).integers(0, np.iinfo(dtype).max, shape, dtype, endpoint=True)
    found = read_by_opencv(codecs.encode_png(pixels))
    np.testing.assert_array_equal(
        found[..., ::-1] if found.ndim == 3 else found, pixels, strict=True
    )


def test_depth_that_16_bits_cannot_hold_is_unknown():
    depth = np.float32([[1, 2.501, 65.5, 66, 255.99, 256, -3, np.inf]])
    kitti, millimetres = (c.encode(depth) for c in (codecs.KITTI_DEPTH, codecs.MILLIMETRE_DEPTH))
    assert read_by_opencv(kitti).tolist() == [[256, 640, 16768, 16896, 65533, 0, 0, 0]]
    assert read_by_opencv(millimetres).tolist() == [[1000, 2501, 65500, 0, 0, 0, 0, 0]]


def test_flow_that_is_unknown_or_too_long_is_invalid(tmp_path):
    flow = np.float32([[(1.5, -2), (0, 0), (600, 0), (0, -600), (np.nan, np.nan)]])
    data = codecs.KITTI_FLOW.encode(flow)
    valid, v, u = read_by_opencv(data)[0].T
    assert (valid.tolist(), u[0], v[0]) == ([1, 1, 0, 0, 0], 32768 + 96, 32768 - 128)
    np.testing.assert_array_equal(codecs.KITTI_FLOW.decode(data)[0, :, 0], [1.5, 0, *[np.nan] * 3])
    (tmp_path / "a.flo").write_bytes(codecs.FLO.encode(flow))
    found = cv2.readOpticalFlow(str(tmp_path / "a.flo"))
    np.testing.assert_array_equal(found, np.nan_to_num(flow, nan=1e10))


def test_a_pickle_is_never_loaded():
    file = io.BytesIO()
    np.save(file, np.array([{}], object))
    with pytest.raises(ValueError, match="not a whole NumPy array"):
        codecs.decode_npy(file.getvalue())


def test_masks_areas_and_boxes_are_those_of_pycocotools():
    stream = np.random.default_rng(2)
    ids = np.uint32([0, 1, 5, 70_000, 2**31 + 1, hr.NO_HIT])
    images = [np.full((3, 4), value, np.uint32) for value in ids]
    for _ in range(60):
        coarse = stream.choice(ids, stream.integers(1, 7, 2))
        images.append(np.kron(coarse, np.ones(stream.integers(1, 90, 2), np.uint32)))
    for image in images:
        found = measure(image)
        assert [item["instance"] for item in found] == sorted(set(np.unique(image)) - {hr.NO_HIT})
        for item, counts in zip(found, coco_masks(image), strict=True):
            truth = coco.encode(np.asfortranarray(image == item["instance"], np.uint8))
            assert counts == truth["counts"].decode()
            assert (item["area"], item["box"]) == (coco.area(truth), coco.toBbox(truth).tolist())


def box_of(mesh, transform):
    scene = hr.Scene([hr.Instance(mesh, transform)])
    return ObjectLabels(scene).objects(np.zeros((1, 1), np.uint32))[0]["box3d"]


def test_a_3d_box_turns_and_scales_with_its_object():
    box = box_of(hr.shapes.box(CRATE_SIZE), CRATE_POSE)
    np.testing.assert_allclose([*box["pose"], *box["size"]], CRATE_POSE + CRATE_SIZE, atol=1e-6)
    # A mirrored and stretched model whose own y is up, with a vertex that no face uses.
    cube = hr.shapes.box(1)
    mesh = hr.Mesh(np.vstack([cube.vertices + np.array([0, 0.5, 0]), (9, 9, 9)]), cube.faces)
    box = box_of(mesh, [[-2, 0, 0, 1], [0, 0, -3, 2], [0, 5, 0, 0], [0, 0, 0, 1]])
    np.testing.assert_allclose([*box["pose"], *box["size"]], [1, 2, 2.5, 1, 0, 0, 0, 2, 3, 5])
