"""The Python package, against exact flows and the command line."""

import json
import os
import signal
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

import numpy as np
from osgeo import gdal

import thalweg

CORNER = np.array([500000.0, 5000000.0])


class Package(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="río, ")))
        self.river = self.folder / "river.geojson"
        self.river.write_text(json.dumps({
            "type": "FeatureCollection", "crs": {"type": "name", "properties": {"name": "EPSG:32632"}},
            "features": [{"type": "Feature", "properties": {"Q": 30, "width": 20, "depth": 1},
                          "geometry": {"type": "LineString", "coordinates": (CORNER + [(0, 0), (0, 400)]).tolist()}}]}))
        self.project = thalweg.open(self.river, discharge_field="Q", origin=(*CORNER, 5))
        self.project.set("channel.naturalness", 0)

    def test_velocity_carries_the_discharge_as_the_maps_do(self):
        self.project.bake(self.folder / "out", "gis", pixel_size=0.25)
        depths = gdal.Open(str(self.folder / "out/depth.tif"))
        west, pixel, _, north, _, _ = depths.GetGeoTransform()
        row = round((north - CORNER[1] - 200) / pixel)
        columns = np.arange(depths.RasterXSize)
        places = np.column_stack([west + pixel * (columns + 0.5), np.full(len(columns), north - pixel * (row + 0.5))])
        velocities = self.project.velocity(places)
        self.assertAlmostEqual(pixel * velocities[:, 1] @ depths.ReadAsArray()[row], 30, delta=0.3)
        np.testing.assert_allclose(velocities[:, 0], 0, atol=0.02)

    def test_velocity_takes_any_array_of_places(self):
        self.assertEqual(self.project.velocity([[0, 0], [np.nan, 1]]).tolist(), [[0, 0], [0, 0]])
        self.assertEqual(self.project.velocity(np.empty((0, 2))).shape, (0, 2))
        self.assertGreater(self.project.velocity((500000, 5000200))[1], 1.5)
        self.assertRaisesRegex(thalweg.UsageError, "N × 2", self.project.velocity, [1, 2, 3])

    def test_a_saved_project_is_the_command_lines(self):
        self.project.edit({"edit": "add-obstacle", "at": CORNER + (0, 200), "radius": np.float32(2)})
        self.project.add("pebbles")
        self.assertEqual(self.project.velocity([CORNER + (0, 200)]).tolist(), [[0, 0]])
        self.project.save(self.folder / "river.thalweg")
        told = subprocess.check_output([os.environ["THALWEG_PROGRAM"], "info", "--json", self.folder / "river.thalweg"])
        self.assertEqual(self.project.info(), json.loads(told))
        self.assertEqual(thalweg.open(self.folder / "river.thalweg").info()["obstacles"], 1)

    def test_a_bake_reports_progress_and_keeps_its_settings_to_itself(self):
        before, fractions = self.project.info(), []
        manifest = self.project.bake(self.folder / "out", preset="godot", progress=fractions.append)
        self.assertEqual((manifest["preset"], manifest["origin"]), ("godot", [*CORNER, 5]))
        self.assertEqual((fractions, fractions[-1]), (sorted(fractions), 1))
        self.assertEqual(self.project.info(), before)
        with self.assertWarnsRegex(thalweg.ThalwegWarning, "nothing to put"):
            self.project.bake(self.folder / "other", outputs=["flow", "obstacles"])

    def test_errors_are_exceptions_that_change_nothing(self):
        before = self.project.info()
        self.assertRaisesRegex(thalweg.Error, "missing.shp", thalweg.open, self.folder / "missing.shp")
        self.assertRaisesRegex(ValueError, "--colour", thalweg.open, self.river, colour="red")
        self.assertRaisesRegex(thalweg.UsageError, "pixel_size", self.project.set, "export.pixel_size", -1)
        self.assertRaisesRegex(thalweg.Error, "No river runs", self.project.edit, {"edit": "split", "at": [0, 0]})
        self.assertRaisesRegex(thalweg.Error, "lacks a field", self.project.edit, {})
        self.assertRaisesRegex(thalweg.UsageError, r"\.thalweg", self.project.save, self.river)
        self.assertEqual(self.project.info(), before)

    def test_ctrl_c_stops_a_bake_and_leaves_the_last_one(self):
        first = self.project.bake(self.folder / "out")
        interrupter = threading.Thread(target=os.kill, args=(os.getpid(), signal.SIGINT))
        with self.assertRaises(KeyboardInterrupt):
            self.project.bake(self.folder / "out", pixel_size=0.02, progress=lambda _: interrupter.ident or interrupter.start())
        self.assertEqual(json.loads((self.folder / "out/manifest.json").read_text()), first)
