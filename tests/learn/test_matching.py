"""The encoder that matches the cells of two images."""

import numpy as np
import pytest
import torch

from hyperray.core.errors import InputError
from hyperray.learn.algorithms import encoders
from hyperray.learn.algorithms.networks import Network
from hyperray.learn.environments.layout import Entry
from hyperray.learn.settings import Settings
from hyperray.policy import build, load_policy
from hyperray.policy.checkpoint import write_checkpoint

pytestmark = pytest.mark.usefixtures("one_thread")


def image(*shape):
    return Entry(shape, "uint8", shape[-3:], 0, 255)


def network(entries, channels=(16, 32)):
    torch.manual_seed(0)
    return Network(entries, (8,), 3, Settings(matching=True, channels=channels))


def test_a_moved_image_is_found_where_it_went(monkeypatch):
    monkeypatch.setattr(encoders, "_SHARPNESS", 1e5)  # untrained cells differ little
    (encoder,) = network({"first": image(32, 32, 3), "second": image(32, 32, 3)}).encoders
    second, read = torch.randint(256, (1, 32, 32, 3), dtype=torch.uint8), []
    encoder.dense.register_forward_pre_hook(lambda _, inputs: read.append(inputs[0]))
    with torch.no_grad():
        encoder({"first": second.roll((-4, 8), (1, 2)), "second": second})
    shifts = torch.linalg.solve(encoder.waves, read[0].view(64, 2)).view(8, 8, 2)
    # A cell is 4 pixels wide. These ones see no border in either image.
    np.testing.assert_allclose(shifts[3:7, 2:5] - torch.tensor([2, -1]), 0, atol=1e-3)


@pytest.mark.parametrize(
    ("shape", "channels"), [((9, 8, 1), (4,)), ((2, 21, 45, 3), (4, 4, 6)), ((64, 48, 3), (4, 8))]
)
def test_any_size_and_depth_is_exported(tmp_path, shape, channels):
    matching = network({"first": image(*shape), "second": image(*shape)}, channels)
    inputs = build.example_inputs(dict.fromkeys(matching.inputs, (shape, np.uint8)))
    with torch.no_grad():
        output = matching({name: torch.tensor(values) for name, values in inputs.items()})
    checkpoint = build.assemble({"actor": matching.checkpoint_layers()}, inputs, output)
    write_checkpoint(tmp_path / "policy.tar", checkpoint)
    assert load_policy(tmp_path / "policy.tar").self_test() < 1e-5


@pytest.mark.parametrize("others", [[], [(2, 32, 32, 3)], [(32, 32, 3), (32, 32, 3)]])
def test_only_a_pair_of_one_shape_is_matched(others):
    entries = {f"image{i}": image(*shape) for i, shape in enumerate([(32, 32, 3), *others])}
    with pytest.raises(InputError, match=r"two images of one shape, not image0 \(32, 32, 3\)"):
        network(entries)
