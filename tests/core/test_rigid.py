import numpy as np
import pytest
from scipy.linalg import expm, logm

from hyperray.core.poses import checked_poses
from hyperray.core.rigid import compose, invert, pose_matrices, screw, screw_matrices, slerp

A, B = checked_poses(np.random.default_rng(0).normal(size=(16, 7))).reshape(2, 8, 7)


def test_poses_compose_and_invert_as_matrices_do():
    expected = pose_matrices(A) @ np.linalg.inv(pose_matrices(B))
    np.testing.assert_allclose(pose_matrices(compose(A, invert(B))), expected, atol=1e-12)


@pytest.mark.parametrize("share", [0, 0.3, 1, -0.7])
def test_a_screw_is_the_matrix_exponential(share):
    ends = B.copy()
    ends[0, 3:] = -A[0, 3:]  # a pure translation, with the quaternion's other sign
    between = screw(A, ends, share)
    for start, end, found in zip(*map(pose_matrices, (A, ends, between)), strict=True):
        expected = start @ expm(share * logm(np.linalg.solve(start, end)).real)
        np.testing.assert_allclose(found, expected, atol=1e-9)
    np.testing.assert_allclose(slerp(A[:, 3:], ends[:, 3:], share), between[:, 3:], atol=1e-12)
    matrices = screw_matrices(A, ends, np.array([[0.5, share]]))
    np.testing.assert_allclose(matrices[0, 1], pose_matrices(between)[:, :3], atol=1e-12)
