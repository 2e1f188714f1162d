"""The EXIF tags from which photogrammetry takes a photo's place and lens."""

import datetime

from PIL import ExifTags, Image
from PIL.TiffImagePlugin import IFDRational

from hyperray.datasets.storage.manifest import Json

_SENSOR_WIDTH = 36  # millimetres, so that the focal length is also its 35 mm equivalent
_EPOCH = datetime.datetime(2025, 6, 1, 12)
_CENTIMETRES = 3


def with_exif(jpeg: bytes, view: Json, stamp: int) -> bytes:
    """`view` is a label with `geodetic`. There is no FocalLengthIn35mmFilm, which is rounded to
    whole millimetres, and which readers would prefer.
    """
    exif, base, gps = Image.Exif(), ExifTags.Base, ExifTags.GPS
    latitude, longitude, height = view["geodetic"]
    exif[base.Make], exif[base.Model] = "hyperray", str(view["camera"])
    density = _ratio(10 * view["width"] / _SENSOR_WIDTH)
    taken = _EPOCH + datetime.timedelta(microseconds=stamp // 1000)
    tags: dict[int, object] = {
        base.DateTimeOriginal: taken.strftime("%Y:%m:%d %H:%M:%S"),
        base.SubsecTimeOriginal: f"{taken.microsecond // 1000:03d}",
        base.ExifImageWidth: view["width"],
        base.ExifImageHeight: view["height"],
        base.FocalPlaneXResolution: density,
        base.FocalPlaneYResolution: density,
        base.FocalPlaneResolutionUnit: _CENTIMETRES,
    }
    if view["K"]:
        tags[base.FocalLength] = _ratio(view["K"][0][0] * _SENSOR_WIDTH / view["width"])
    exif[ExifTags.IFD.Exif] = tags
    exif[ExifTags.IFD.GPSInfo] = {
        gps.GPSVersionID: bytes([2, 3, 0, 0]),
        gps.GPSLatitudeRef: "NS"[latitude < 0],
        gps.GPSLatitude: _sexagesimal(latitude),
        gps.GPSLongitudeRef: "EW"[longitude < 0],
        gps.GPSLongitude: _sexagesimal(longitude),
        gps.GPSAltitudeRef: bytes([height < 0]),
        gps.GPSAltitude: _ratio(abs(height)),
        gps.GPSMapDatum: "WGS-84",
    }
    block = exif.tobytes()
    return jpeg[:2] + b"\xff\xe1" + (len(block) + 2).to_bytes(2) + block + jpeg[2:]


def _ratio(value: float) -> IFDRational:
    return IFDRational(round(value * 10**4), 10**4)


def _sexagesimal(degrees: float) -> tuple[IFDRational, ...]:
    minutes, seconds = divmod(round(abs(degrees) * 3600e6), 60 * 10**6)
    return IFDRational(minutes // 60), IFDRational(minutes % 60), IFDRational(seconds, 10**6)
