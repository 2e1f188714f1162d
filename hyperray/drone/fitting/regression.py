"""Least squares that shrugs off outliers, and says how far its results can be trusted."""

from typing import NamedTuple

import numpy as np

from hyperray.core.poses import Floats

_HUBER = 2.0  # deviations, beyond which a residual counts less


class Estimate(NamedTuple):
    values: Floats
    errors: Floats  # their deviations
    residuals: Floats
    weights: Floats  # of the rows, so that weighted residuals count as independent ones of 1


def regress(terms: Floats, measured: Floats, priors: Floats | None = None) -> Estimate:
    """`terms` is (N, K). `priors` are the deviations from 0 that the values may have."""
    penalty = np.diag(np.zeros(terms.shape[1]) if priors is None else priors**-2.0)
    weights = np.full(len(measured), 1 / (measured.std() + 1e-9))
    for _ in range(5):
        scaled = terms * weights[:, None]
        information = scaled.T @ scaled + penalty
        sizes = np.sqrt(information.diagonal()) + 1e-12
        unit = information / np.outer(sizes, sizes) + 1e-12 * np.eye(len(sizes))
        covariance = np.linalg.inv(unit) / np.outer(sizes, sizes)
        values = covariance @ (scaled.T @ (measured * weights))
        residuals = measured - terms @ values
        weights = weights_of(residuals)
    return Estimate(values, np.sqrt(covariance.diagonal()), residuals, weights)


def weights_of(residuals: Floats) -> Floats:
    """Neighbouring residuals are alike, so together they are worth fewer."""
    deviation = 1.4826 * np.median(abs(residuals)) + 1e-4
    robust = np.sqrt(np.minimum(_HUBER * deviation / (abs(residuals) + 1e-12), 1))
    tame, size = (residuals * robust**2), max(int(np.sqrt(len(residuals))), 1)
    means = tame[: len(tame) // size * size].reshape(-1, size).mean(axis=1)
    # Vibration cancels over a while, which makes a log worth more than its noise suggests.
    slow = np.sqrt(size * np.mean(means**2))
    return np.asarray(robust / max(slow, deviation / 3))
