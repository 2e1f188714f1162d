"""Labelled datasets: generating, checking and reading them. PyTorch's are in `.pytorch`."""

from hyperray.datasets.checks.shards import check
from hyperray.datasets.previews import preview
from hyperray.datasets.reader import Dataset
from hyperray.datasets.recipe import Recipe
from hyperray.datasets.writing.generation import generate

__all__ = ["Dataset", "Recipe", "check", "generate", "preview"]
