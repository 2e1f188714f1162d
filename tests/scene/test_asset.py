import numpy as np
import pytest

import hyperray as hr

BOX = hr.shapes.box(0.1)
HALF = 0.5**0.5


def arm():
    return hr.Asset(
        [
            hr.Link(BOX, joint="revolute", axis=(0, 0, 2)),
            hr.Link(BOX, parent=0, origin=(1, 0, 0), joint="prismatic", axis=(1, 0, 0)),
            hr.Link(parent=1, joint="spherical"),
            hr.Link(BOX, parent=2, origin=(0, 0, 3)),
        ]
    )


def test_a_link_is_parent_then_origin_then_joint():
    # A quarter turn left, 2 m out, then a quarter turn about x, which tips the last link's z over.
    transforms = arm().link_transforms([arm().rest, (np.pi / 2, 1, 5, 5, 0, 0)])
    np.testing.assert_allclose(transforms[:, 3, :3, 3], [(1, 0, 3), (3, 2, 0)], atol=1e-12)


def test_angles_keep_their_full_turns_and_quaternions_take_the_short_way():
    end = np.array([6 * np.pi, 2, -HALF, -HALF, 0, 0])
    halfway = arm().between(arm().rest, end, np.array(0.5))
    np.testing.assert_allclose(halfway, (3 * np.pi, 1, np.cos(np.pi / 8), np.sin(np.pi / 8), 0, 0))


def test_meshes_alone_make_a_rigid_asset():
    asset = hr.Asset([BOX, hr.Instance(BOX, (1, 0, 0))])
    assert (len(asset.links), len(asset.links[0].parts), len(asset.rest)) == (1, 2, 0)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: hr.Link(joint="revolute", axis=(0, 0, 0)), "axis with a length"),
        (lambda: hr.Link(origin=(0, np.nan, 0)), "must be finite"),
        (lambda: hr.Link(joint="hinge"), "unknown joint"),
        (lambda: hr.Asset([hr.Link(parent=1), hr.Link()]), "list parents first"),
        (lambda: arm().link_transforms(np.zeros((1, 6))), "2 to 5 are a zero quaternion"),
    ],
)
def test_a_bad_asset(make, message):
    with pytest.raises(hr.InputError, match=message):
        make()
