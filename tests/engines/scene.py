"""Two rivers on a slope, their exports, and what is true of them."""

import atexit
import functools
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from osgeo import gdal, osr

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
THALWEG = os.environ.get("THALWEG_PROGRAM", str(ROOT / "build/release/bin/thalweg"))
ADDONS = ROOT / "build/release/addons"
SCRATCH = Path(tempfile.mkdtemp(prefix="thalweg-engines-"))
atexit.register(shutil.rmtree, SCRATCH)

CORNER = np.array([500000.0, 5000000.0])
# The middle of a reach that flows east, and of a slower one that flows north.
PROBES = {"east": CORNER + (200, 0), "north": CORNER + (600, 150)}
LAND = CORNER + (300, 200)
ROCK = CORNER + (340, 0)
FOAM = CORNER + (60, 0)
WAKE = ROCK + (20, 0)
WAKE_METRES = 24
SIMULATED = ("--add", "simulation", "--set", "simulation.extent=500325,4999975,500390,5000025",
             "--set", "simulation.steps=500")
FALL = CORNER + (53, 45)
NO_SPRAY = ("--bypass", "particles", "--bypass", "particles2", "--bypass", "foam")
VIEW_METRES = 8
VIEW_PIXELS = 256


def run(*words, timeout=600, **options):
    done = subprocess.run([str(word) for word in words], text=True, timeout=timeout,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


def compile_hlsl(source, stage, entry):
    (SCRATCH / "shader").write_text(source)
    run("glslangValidator", "-D", "-V", "-S", stage, "-e", entry, "shader", cwd=SCRATCH)


def wet_after(level, manifest, places):
    """Takes a level into the rivers' project, and says whether each place then has water."""
    folder = Path(tempfile.mkdtemp(dir=SCRATCH))
    run(THALWEG, "bake", *sources(), "--origin", *manifest["origin"], "--level", level, "--preset", "gis", "-o", folder)
    return [truth("depth.tif", CORNER + place, 2, folder) > 0.01 for place in places]


def ground_at(place):
    x, y = place[0] - CORNER[0], place[1] - CORNER[1]
    return 120 - 0.004 * x - 0.01 * y


@functools.cache
def sources():
    def line(start, end, discharge):
        return {"type": "Feature", "properties": {"discharge": discharge, "width": 36, "depth": 1},
                "geometry": {"type": "LineString", "coordinates": (CORNER + [start, end]).tolist()}}

    (SCRATCH / "rivers.geojson").write_text(json.dumps({
        "type": "FeatureCollection", "crs": {"type": "name", "properties": {"name": "EPSG:32632"}},
        "features": [line((0, 0), (400, 0), 40), line((600, -50), (600, 350), 22)]}))
    west, north = CORNER + (-300, 700)
    dem = gdal.GetDriverByName("GTiff").Create(str(SCRATCH / "dem.tif"), 300, 300, 1, gdal.GDT_Float32)
    dem.SetGeoTransform((west, 4, 0, north, 0, -4))
    crs = osr.SpatialReference()
    crs.ImportFromEPSG(32632)
    dem.SetSpatialRef(crs)
    steps = 2 + 4 * np.arange(300)
    dem.GetRasterBand(1).WriteArray(ground_at(np.meshgrid(west + steps, north - steps)))
    dem.FlushCache()
    (SCRATCH / "edits.json").write_text(json.dumps([
        {"edit": "add-obstacle", "at": ROCK.tolist(), "radius": 2},
        {"edit": "foam", "at": FOAM.tolist(), "radius": 10}]))
    return (SCRATCH / "rivers.geojson", "--dem", SCRATCH / "dem.tif", "--edits", SCRATCH / "edits.json",
            "--set", "channel.naturalness=0", "--set", "look.woods=0")


@functools.cache
def export(preset, *flags):
    folder = Path(tempfile.mkdtemp(prefix=preset, dir=SCRATCH))
    run(THALWEG, "bake", *sources(), "-o", folder, "--preset", preset, "--pixel-size", 0.5, *flags)
    return folder, json.loads((folder / "manifest.json").read_text())


@functools.cache
def waterfall_sample():
    run(THALWEG, "sample", "waterfall", "-o", SCRATCH / "waterfall")
    return SCRATCH / "waterfall/waterfall.thalweg"


@functools.cache
def export_waterfall(preset, *flags):
    folder = Path(tempfile.mkdtemp(prefix=preset, dir=SCRATCH))
    run(THALWEG, "bake", waterfall_sample(), "-o", folder, "--preset", preset, *flags)
    return folder, json.loads((folder / "manifest.json").read_text())


def truth(name, place, metres=1, folder=None):
    """The mean of each band of a GeoTIFF of the gis preset, over a square."""
    raster = gdal.Open(str((folder or export("gis")[0]) / name))
    west, pixel, _, north, _, _ = raster.GetGeoTransform()
    side = round(metres / pixel)
    column, row = round((place[0] - west - metres / 2) / pixel), round((north - place[1] - metres / 2) / pixel)
    return raster.ReadAsArray(column, row, side, side).mean(axis=(-2, -1))


def local(manifest, place):
    """Metres east and north of an export's origin."""
    return (place - manifest["origin"][:2]).tolist()


def motion(pairs, seconds):
    """Metres a second east and north, from pairs of north-up pictures, by phase correlation."""
    # The bed shows through and stands still, so what all the pictures share is taken away.
    pairs = np.array(list(pairs), float)
    pairs -= pairs.mean(axis=(0, 1))
    window = np.outer(np.hanning(VIEW_PIXELS), np.hanning(VIEW_PIXELS))
    frequencies = np.hypot(*np.meshgrid(*2 * [np.fft.fftfreq(VIEW_PIXELS)]))
    # Ripples, and not the slow changes of colour that stand still.
    band = (frequencies > 0.03) & (frequencies < 0.3)
    product = 0
    for pair in pairs:
        first, second = (np.fft.fft2((picture - picture.mean()) * window) for picture in pair)
        product = product + second * first.conj()
    likeness = np.fft.fftshift(np.fft.ifft2(band * product / abs(product)).real)
    row, column = np.unravel_index(likeness.argmax(), likeness.shape)

    def vertex(before, at, after):
        return (before - after) / (2 * (before - 2 * at + after))

    east = column + vertex(*likeness[row, column - 1:column + 2]) - VIEW_PIXELS // 2
    south = row + vertex(*likeness[row - 1:row + 2, column]) - VIEW_PIXELS // 2
    return np.array([east, -south]) * VIEW_METRES / VIEW_PIXELS / seconds


def flipbook_foam(folder, manifest, seconds):
    """What the flipbook adds to the foam round WAKE, on 32 by 32 pixels."""
    loop = manifest["eddies"]["loops"][0]
    row, column = divmod(round(seconds / loop["seconds"] * loop["frames"]) % loop["frames"], loop["columns"])
    west, south, east, north = loop["extent"]
    offsets = (np.arange(32) - 15.5) * WAKE_METRES / 32
    columns = (column + (WAKE[0] + offsets - west) / (east - west)) * loop["frame_size"][0]
    rows = (row + (north - WAKE[1] + offsets) / (north - south)) * loop["frame_size"][1]
    return gdal.Open(str(folder / "eddies.png")).ReadAsArray()[2][np.ix_(rows.astype(int), columns.astype(int))]


class EngineTest(unittest.TestCase):
    def assert_plays_eddies(self, folder, manifest, pictures, times):
        """Where north-up pictures of WAKE brighten and darken, so does the flipbook's foam."""
        seen = np.array(pictures, float).reshape(-1, 32, VIEW_PIXELS // 32, 32, VIEW_PIXELS // 32).mean(axis=(2, 4))
        true = np.array([flipbook_foam(folder, manifest, time) for time in times], float)
        likeness = np.corrcoef((seen - seen.mean(axis=0)).ravel(), (true - true.mean(axis=0)).ravel())[0, 1]
        print(f"\n  correlation with the flipbook: {likeness:.2f}", end=" ")
        self.assertGreater(likeness, 0.6)

    def assert_plays_the_fall(self, pictures, without):
        """From above, with no particles or foam: the node's frames make white water that churns."""
        self.assertGreater(np.mean(pictures), 1.15 * np.mean(without))
        change, usual = (abs(np.diff(np.array(each, float), axis=0)).mean() for each in (pictures, without))
        self.assertGreater(change, 1.5 * usual)

    def assert_moves_truly(self, measured, probe):
        self.assert_moves_at(measured, truth("velocity.tif", PROBES[probe], VIEW_METRES / 2), probe)

    def assert_moves_at(self, measured, true, title):
        ratio = complex(*measured) / complex(*true)
        print(f"\n  {title}: {np.degrees(np.angle(ratio)):+.1f}°, {abs(ratio) - 1:+.1%}", end=" ")
        self.assertLess(abs(np.degrees(np.angle(ratio))), 10)
        self.assertLess(abs(abs(ratio) - 1), 0.15)

    def assert_floats_truly(self, manifest, place, velocity, draught):
        """For a body's centre in metres east, north and up, and how far that should lie under the surface."""
        on_map = np.array(place[:2]) + manifest["origin"][:2]
        self.assertGreater(on_map[0], PROBES["east"][0] + 3)
        self.assertAlmostEqual(place[2] + manifest["origin"][2] + draught, truth("surface.tif", on_map), delta=0.03)
        np.testing.assert_allclose(velocity, truth("velocity.tif", on_map), atol=0.08)

    def assert_has_foam(self, foamy, clear):
        self.assertGreater(np.mean(foamy), 1.3 * np.mean(clear))

    def assert_samples_truly(self, manifest, samples):
        """For the probes, the foam and then the land: None, or height, east and north in metres."""
        self.assertIsNone(samples[-1])
        self.assertEqual(len(samples), len(PROBES) + 2)
        for place, (height, *current) in zip(PROBES.values(), samples):
            self.assertAlmostEqual(height + manifest["origin"][2], truth("surface.tif", place), delta=0.02)
            np.testing.assert_allclose(current, truth("velocity.tif", place), atol=0.08)
