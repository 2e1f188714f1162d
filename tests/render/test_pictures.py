import numpy as np
import pytest

import hyperray as hr
from hyperray.render.outputs import OUTPUTS


@pytest.mark.parametrize("name", OUTPUTS)
def test_every_output_has_colours_even_where_nothing_was_hit(name):
    pose = (0, 0, 0, 1, 0, 0, 0)
    with hr.Renderer(hr.Scene([]), "cpu") as renderer:
        frame = renderer.render(hr.Camera(4, 3), pose, previous=pose, outputs=name)[name]
    colors = hr.pictures.colorize(name, frame)
    assert (colors.shape, colors.dtype) == ((1, 3, 4, 3), np.uint8)
    assert (colors == (255 if name in ("flow", "flow_forward") else 0)).all()


def test_nearer_is_brighter_and_neighbouring_ids_differ():
    shades = hr.pictures.colorize("depth", np.array([1, -2, 4, -8], "f")).sum(axis=1, dtype=int)
    assert (np.diff(shades) < 0).all()
    labels = hr.pictures.colorize("instance", np.arange(300, dtype=np.uint32)).astype(int)
    assert abs(np.diff(labels, axis=0)).max(axis=1).min() > 50


def test_flow_is_a_hue_by_direction():
    flow = np.array([(4, 0), (-2, 12**0.5), (2, 0)], "f")
    colors = hr.pictures.colorize("flow", flow, limits=(0, 4))
    np.testing.assert_allclose(colors, [(255, 0, 0), (0, 255, 0), (255, 128, 128)], atol=1)


def test_pictures_fill_a_grid_row_by_row():
    pictures = np.arange(1, 4, dtype=np.uint8).repeat(3).reshape(3, 1, 1, 3)
    assert hr.pictures.tile(pictures, 2, gutter=0)[..., 0].tolist() == [[1, 2], [3, 32]]
