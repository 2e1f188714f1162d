"""The drones' dynamics and a scene's clearance as PyTorch functions that have gradients."""

from hyperray.core.extras import require_extra

require_extra("learn", "hyperray.gradients", "torch")

from hyperray.gradients.distances import clearance
from hyperray.gradients.dynamics import Dynamics

__all__ = ["Dynamics", "clearance"]
