"""The layouts that other tools read."""

from hyperray.datasets.formats.base import Format
from hyperray.datasets.formats.bop import Bop
from hyperray.datasets.formats.coco import Coco
from hyperray.datasets.formats.colmap import Colmap
from hyperray.datasets.formats.euroc import Euroc
from hyperray.datasets.formats.kitti import Kitti
from hyperray.datasets.formats.mcap import Mcap
from hyperray.datasets.formats.nerfstudio import Nerfstudio
from hyperray.datasets.formats.survey import Survey
from hyperray.datasets.formats.yolo import Yolo
from hyperray.datasets.storage.manifest import Json

FORMATS: dict[str, type[Format]] = {
    "webdataset": Format,
    "coco": Coco,
    "euroc": Euroc,
    "kitti": Kitti,
    "nerfstudio": Nerfstudio,
    "survey": Survey,
    "yolo": Yolo,
    "bop": Bop,
    "colmap": Colmap,
    "mcap": Mcap,
}


def format_of(manifest: Json) -> Format:
    """From a manifest, or the part of one that `Job.description` gives."""
    return FORMATS[manifest["recipe"]["format"]](manifest)
