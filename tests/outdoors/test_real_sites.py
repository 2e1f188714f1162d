"""GeoTIFFs, and meshes in a map's coordinates."""

import numpy as np
import pytest
import rasterio
from numpy.testing import assert_allclose
from rasterio.transform import Affine

import hyperray as hr
from hyperray.scene.georeference import georeference_of
from tests.outdoors.sites import NORTH, UTM, WEST, heights_under, metres_per_degree, raster
from tests.scene.test_hints import ground, save
from tests.shared_data import SHARED_DATA, needs_shared_data

pytestmark = pytest.mark.usefixtures("in_empty_folder")

ROWS, COLUMNS = np.indices((30, 40))
# It rises by 0.5 with each column, which is eastward, and by 0.25 with each row, southward.
SLOPE = np.float32(400 + 0.5 * COLUMNS + 0.25 * ROWS)
PLACES = np.array([(0, 0), (20.3, -11), (-31, 17.5)])
FOOT = 0.3048


def slope_at(places, step=2.0):
    columns, rows = (places / step * (1, -1) + (19.5, 14.5)).T
    return 400 + 0.5 * columns + 0.25 * rows


def real_heights(scene, places=PLACES):
    return heights_under(scene, places) + scene.origin[2]


def test_heights_lie_at_the_centres_of_their_pixels():
    scene = hr.load_scene(raster("a.tif", SLOPE))
    assert scene.crs == UTM
    assert scene.origin.dtype == np.float64
    assert_allclose(scene.origin, (WEST + 40, NORTH - 30, 400), rtol=0)
    assert_allclose(scene.bounds[:, :2], [(-39, -29), (39, 29)])
    assert_allclose(real_heights(scene), slope_at(PLACES), atol=1e-3)


def test_rows_may_run_northward():
    north_up = Affine(2, 0, WEST, 0, 2, NORTH - 60)
    scene = hr.load_scene(raster("a.TIFF", SLOPE[::-1], transform=north_up))
    assert_allclose(real_heights(scene), slope_at(PLACES), atol=1e-3)
    mesh = scene.instances[0].meshes[0]
    a, b, c = mesh.vertices[mesh.faces].swapaxes(0, 1)
    assert (np.cross(b - a, c - a)[:, 2] > 0).all()


@pytest.mark.parametrize(
    ("mark", "declared"), [(0, True), (-9999, True), (-9999, False), (np.nan, False), (3e38, False)]
)
def test_holes_stay_holes(mark, declared):
    heights = SLOPE.copy()
    heights[13:17, 18:22] = mark
    scene = hr.load_scene(raster("a.tif", heights, nodata=mark if declared else None))
    assert scene.skipped == {"pixels without a height": 16}
    assert_allclose(real_heights(scene), [np.nan, *slope_at(PLACES[1:])], atol=1e-3)
    assert np.ptp(scene.bounds[:, 2]) == np.ptp(SLOPE)


@pytest.mark.parametrize(
    ("crs", "unit", "level", "upward"),
    [
        (UTM, "ft", 1, FOOT),
        (UTM, "Feet", 1, FOOT),
        (UTM, "cm", 1, 0.01),
        ("EPSG:32632+8228", None, 1, FOOT),
        ("EPSG:2222", None, FOOT, FOOT),
        ("EPSG:2222", "metre", FOOT, 1),
    ],
)
def test_feet_become_metres(crs, unit, level, upward):
    corner = (WEST, NORTH) if level == 1 else (700_000, 900_000)
    scene = hr.load_scene(raster("a.tif", SLOPE, crs=crs, corner=corner, unit=unit))
    assert_allclose(real_heights(scene, PLACES * level), slope_at(PLACES) * upward, atol=2e-3)


@pytest.mark.parametrize("latitude", [0, 47, -70])
def test_degrees_become_metres(latitude):
    path = raster("a.tif", SLOPE, 1e-4, "EPSG:4326", (8 - 20e-4, latitude + 15e-4))
    scene, steps = hr.load_scene(path), 1e-4 * metres_per_degree(latitude)[::-1]
    assert_allclose(scene.bounds[1, :2], steps * (19.5, 14.5), atol=0.02)
    assert_allclose(real_heights(scene, PLACES), slope_at(PLACES, steps), atol=0.01)
    assert_allclose(georeference_of(scene).to_geodetic(np.zeros(3)), (latitude, 8, 400), atol=1e-8)


def test_web_mercator_is_not_stretched():
    northing = 6378137 * np.log(np.tan(np.radians(45 + 60 / 2)))  # of 60° north
    scene = hr.load_scene(raster("a.tif", SLOPE, crs="EPSG:3857", corner=(0, northing)))
    assert_allclose(scene.bounds[1, :2], (39 / 2, 29 / 2), rtol=0.005)


def quarters():
    """Red in the north-west, green in the north-east, and blue in the south."""
    rows, columns = np.indices((200, 200)) < 100
    return np.uint8([rows & columns, rows & ~columns, ~rows]) * 255


@pytest.mark.parametrize("kind", ["plain", "16 bits", "degrees"])
def test_an_orthophoto_lies_where_its_map_says(kind):
    heights = raster("a.tif", SLOPE)
    if kind == "degrees":
        latitude, longitude, _ = georeference_of(hr.load_scene(heights)).to_geodetic(np.zeros(3))
        raster("b.tif", quarters(), 1e-5, "EPSG:4326", (longitude - 1e-3, latitude + 1e-3))
    else:
        bands = quarters() * np.uint16(16) if kind == "16 bits" else quarters()
        raster("b.tif", bands, 0.5, corner=(WEST - 10, NORTH + 20))
    eyes = np.array([(-2, 2, 60), (2, 2, 60), (2, -2, 60)])
    with hr.Renderer(hr.load_scene(heights, orthophoto="b.tif"), "cpu") as renderer:
        poses = hr.look_at(eyes, eyes - (0, 0, 1))
        seen = renderer.render(hr.Camera(1, 1, fov=0.1), poses, quality="medium")["rgb"]
    np.testing.assert_array_equal(seen[:, 0, 0] > 60, np.eye(3))


def test_a_photo_that_does_not_cover_the_terrain_is_refused():
    raster("b.tif", quarters(), 0.5, corner=(WEST + 40, NORTH))
    with pytest.raises(hr.SceneError, match=r"b\.tif.*covers 50% of the terrain"):
        hr.load_scene(raster("a.tif", SLOPE), orthophoto="b.tif")


@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
@pytest.mark.parametrize(
    ("bands", "options", "message"),
    [
        (quarters(), {}, "it is a picture"),
        (SLOPE * np.nan, {}, "holds no height"),
        (SLOPE[:1], {}, "no three neighbouring"),
        (SLOPE, {"unit": "kelvin"}, "no unit of length"),
        (SLOPE, {"transform": Affine.identity(), "crs": None}, "where it lies"),
        (SLOPE, {"step": 9000}, "past the limit of 200,000 m"),
    ],
)
def test_what_is_no_terrain_is_refused(bands, options, message):
    with pytest.raises(hr.HyperrayError, match=message):
        hr.load_scene(raster("a.tif", bands, **options))


def test_a_huge_raster_is_refused_unread():
    profile = {"dtype": "uint8", "transform": Affine.scale(2, -2), "tiled": True, "sparse_ok": True}
    rasterio.open("a.tif", "w", "GTiff", 40_000, 40_000, 1, **profile).close()
    with pytest.raises(hr.LimitError, match="40,000×40,000"):
        hr.load_scene("a.tif")


def test_a_damaged_raster_is_named(tmp_path):
    whole = raster(tmp_path / "a.tif", SLOPE).read_bytes()
    for data in (whole[:100], whole[:3000], b"<VRTDataset/>"):
        (tmp_path / "a.tif").write_bytes(data)
        with pytest.raises(hr.SceneError, match=r"a\.tif"):
            hr.load_scene("a.tif")


def test_a_large_raster_is_averaged_down(monkeypatch):
    monkeypatch.setattr("hyperray.scene.geotiff.MOST_HEIGHTS", 300)
    scene = hr.load_scene(raster("a.tif", SLOPE, nodata=-9999))
    assert scene.triangles == 2 * 14 * 19
    assert_allclose(real_heights(scene), slope_at(PLACES), atol=1e-3)


def test_a_converted_site_keeps_its_place():
    from typer.testing import CliRunner

    from hyperray.cli.main import app

    site = hr.load_scene(raster("a.tif", SLOPE))
    assert CliRunner().invoke(app, "convert a.tif -o a.glb").exit_code == 0
    again = hr.load_scene("a.glb")
    assert (again.crs, again.haze, *again.origin) == (UTM, site.haze, *site.origin)


CORNERS = np.array([(0.001, 0.002, 0.003), (10.004, 0.005, 0.006), (0.007, 10.008, 1.009)])
CORNERS += WEST, NORTH, 400


@pytest.mark.parametrize("suffix", ["obj", "ply"])
def test_a_mesh_in_utm_keeps_its_millimetres(tmp_path, suffix):
    lines = ["{:.3f} {:.3f} {:.3f}\n".format(*corner) for corner in CORNERS]
    head = "ply\nformat ascii 1.0\nelement vertex 3\n"
    head += "".join(f"property double {axis}\n" for axis in "xyz")
    head += "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
    texts = {
        "obj": "v ".join(["", *lines]) + "f 1 2 3\n",
        "ply": f"{head}{''.join(lines)}3 0 1 2\n",
    }
    (tmp_path / f"a.{suffix}").write_text(texts[suffix])
    (tmp_path / "a.prj").write_text(rasterio.CRS.from_string(UTM).to_wkt())
    scene = hr.load_scene(f"a.{suffix}", up="z")
    (item,) = scene.instances
    points = item.meshes[0].vertices @ item.transform[:3, :3].T + item.transform[:3, 3]
    assert_allclose(points + scene.origin, CORNERS, rtol=0, atol=1e-4)
    assert rasterio.CRS.from_user_input(scene.crs).to_string() == UTM


@pytest.mark.parametrize("latitude", [0, 45])
def test_an_earth_centred_tile_is_set_level(tmp_path, latitude):
    # At 0° east, the Earth's Y points east.
    cos, sin = np.cos(np.radians(latitude)), np.sin(np.radians(latitude))
    site = ground(40, 20)
    x, y, z = np.moveaxis(site @ [(0, 1, 0), (-sin, 0, cos), (cos, 0, sin)], -1, 0)
    at_sea_level = (4517590.879, 0, 4487348.409) if latitude else (6378137, 0, 0)
    centre = {"CESIUM_RTC": {"center": np.add(at_sea_level, (250 * cos, 0, 250 * sin)).tolist()}}
    in_gltf = np.stack([x, z, -y], axis=-1)
    path = save(tmp_path / "a.glb", in_gltf, extensions=centre, extensionsUsed=["CESIUM_RTC"])
    # On the equator, the centre could as well be an easting and a northing.
    scene = hr.load_scene(path, crs=None if latitude else "EPSG:4978")
    assert_allclose(scene.bounds, [site.min(axis=(0, 1)), site.max(axis=(0, 1))], atol=1e-4)
    assert_allclose(georeference_of(scene).to_geodetic(np.zeros(3)), (latitude, 0, 250), atol=1e-3)


@needs_shared_data
def test_hinwil_has_the_heights_that_its_file_has():
    folder = SHARED_DATA / "outdoors"
    scene = hr.load_scene(folder / "hinwil.tif", orthophoto=folder / "hinwil_color.tif")
    with rasterio.open(folder / "hinwil.tif") as file:
        rows, columns = np.random.default_rng(0).integers(1, min(file.shape) - 1, (2, 200))
        places, heights = np.transpose(file.xy(rows, columns)), file.read(1, masked=True)
    found = real_heights(scene, places - scene.origin[:2])
    assert np.isfinite(found).mean() > 0.5
    assert np.nanmax(abs(found - heights.filled(np.nan)[rows, columns])) < 0.01
