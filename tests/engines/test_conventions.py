"""Presets whose engines cannot be installed are decoded by those engines' published formulas."""

import functools
import json
import re

import numpy as np
from osgeo import gdal

import scene

PLACES = [*scene.PROBES.values(), scene.FOAM, scene.LAND]


def texel(folder, entry, place):
    """Each channel from 0 to 1."""
    values = gdal.Open(str(folder / entry["file"])).ReadAsArray()
    west, south, east, north = entry["extent"]
    column, row = (place[0] - west) / (east - west), (north - place[1]) / (north - south)
    return values[..., int(row * values.shape[-2]), int(column * values.shape[-1])] / np.iinfo(values.dtype).max


class Conventions(scene.EngineTest):
    def assert_is_the_ground(self, height_at, base):
        self.assertAlmostEqual(base + height_at(scene.LAND), scene.ground_at(scene.LAND), delta=0.03)
        for place in scene.PROBES.values():
            self.assertAlmostEqual(base + height_at(place), scene.truth("terrain.tif", place), delta=0.05)

    def test_unity_terrain(self):
        folder, manifest = scene.export("unity")
        entry = manifest["heightmap"]
        side, (low, high) = entry["samples"], entry["range"]
        self.assertIn(side, (513, 1025, 2049, 4097))
        raw = np.fromfile(folder / entry["file"], "<u2").reshape(side, side)

        def height_at(place):
            metres = np.array(scene.local(manifest, place)) - entry["position"][::2]
            x, z = np.rint(metres / entry["spacing"]).astype(int)
            return raw[z, x] / 65536 * (high - low)

        self.assert_is_the_ground(height_at, entry["position"][1] + manifest["origin"][2])
        self.assertEqual([texel(folder, manifest["bed"], place) for place in PLACES], [1, 1, 1, 0])

    def test_unity_splat_maps(self):
        folder, manifest = scene.export("unity")
        names = [layer["name"] for layer in manifest["look"]["ground"]]
        for place, name in ((scene.PROBES["east"], "gravel"), (scene.LAND, "vegetation")):
            entry = manifest["heightmap"]
            weights = np.concatenate([texel(folder, {**entry, "file": file}, place) for file in entry["splats"]])
            self.assertAlmostEqual(weights.sum(), 1, delta=0.02)
            self.assertEqual(names[weights.argmax()], name)

    def test_crest_and_hdrp_maps(self):
        folder, manifest = scene.export("unity")
        for place in scene.PROBES.values():
            true = scene.truth("velocity.tif", place)
            crest = (texel(folder, manifest["crest"], place)[:2] - 0.5) * manifest["crest"]["strength"]
            np.testing.assert_allclose(crest, true, atol=0.02)
            red, green, influence = texel(folder, manifest["hdrp"], place)
            self.assertAlmostEqual(np.arctan2(2 * green - 1, 2 * red - 1) * influence, np.arctan2(*true[::-1]), delta=0.02)
        np.testing.assert_allclose(texel(folder, manifest["crest"], scene.LAND)[:2], 0.5, atol=1e-4)
        np.testing.assert_allclose(texel(folder, manifest["hdrp"], scene.LAND), (1, 0.5, 1), atol=1e-4)

    def test_unity_mesh_lies_on_the_water_once_x_is_mirrored(self):
        folder, manifest = scene.export("unity")
        text = (folder / "water.obj").read_text()
        vertices = np.array(re.findall(r"^v (\S+) (\S+) (\S+)", text, re.M), float)
        faces = np.array(re.findall(r"^f (\d+)\S* (\d+)\S* (\d+)", text, re.M), int) - 1
        corners = vertices[faces]
        areas = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])[:, 1] / 2
        self.assertAlmostEqual(areas.sum(), 2 * 400 * 36, delta=30)
        for x, y, z in corners.mean(axis=1)[::97]:
            place = np.array([-x, z]) + manifest["origin"][:2]
            self.assertGreater(scene.truth("distance.tif", place), -0.5)
            self.assertAlmostEqual(y + manifest["origin"][2], scene.ground_at(place), delta=0.5)

    def test_unity_props_and_particles_have_z_north(self):
        unity, unreal = (scene.export_waterfall(preset)[0] for preset in ("unity", "unreal"))
        own, usual = (np.loadtxt(folder / "props.csv", delimiter=",", skiprows=1, usecols=range(1, 5))
                      for folder in (unity, unreal))
        np.testing.assert_allclose(own, usual * (1, 1, -1, -1), atol=2e-3)
        own, usual = (json.loads((folder / "emitters.json").read_text())["emitters"][0]["sources"] for folder in (unity, unreal))
        np.testing.assert_allclose(own, np.multiply(usual, (1, 1, -1, 1, 1, -1)), atol=2e-3)
        own, usual = (np.fromfile(folder / "particles.bin", np.float32).reshape(-1, 25, 4)[:, 1] for folder in (unity, unreal))
        np.testing.assert_allclose(own, usual * (1, 1, -1, 1), atol=2e-3)

    def test_unreal_landscape_and_splines(self):
        folder, manifest = scene.export("unreal")
        entry = manifest["heightmap"]
        values = gdal.Open(str(folder / entry["file"])).ReadAsArray()
        self.assertIn(values.shape, [(side, side) for side in (505, 1009, 2017, 4033, 8129)])

        def height_at(place):
            centimetres = 100 * np.array(scene.local(manifest, place)) * (1, -1)
            x, y = np.rint((centimetres - entry["location"][:2]) / entry["scale"][:2]).astype(int)
            return (entry["location"][2] + (int(values[y, x]) - 32768) / 128 * entry["scale"][2]) / 100

        self.assert_is_the_ground(height_at, manifest["origin"][2])
        east, north = (np.array(river["points"]) for river in json.loads((folder / "water_bodies.json").read_text())["rivers"])
        np.testing.assert_allclose(east[-1, :2] - east[0, :2], (40000, 0), atol=2)
        np.testing.assert_allclose(north[-1, :2] - north[0, :2], (0, -40000), atol=2)
        np.testing.assert_allclose(east[1, 3:], (3600, 100, 100 * 40 / 36), atol=1)

    def test_terrain3d_heights_and_control_map(self):
        folder, manifest = scene.export("godot")
        entry = manifest["terrain3d"]
        reader = ("import {EXRLoader} from 'three/addons/loaders/EXRLoader.js'; import {FloatType} from 'three';"
                  "import fs from 'fs'; const file = new Uint8Array(fs.readFileSync(process.argv[1])).buffer;"
                  "fs.writeFileSync(process.argv[2], new EXRLoader().setDataType(FloatType).parse(file).data);")

        def read(file, kind):
            scene.run("node", "--input-type=module", "-e", reader, folder / file, scene.SCRATCH / "floats", cwd=scene.HERE)
            # three.js turns an EXR upside down.
            return np.fromfile(scene.SCRATCH / "floats", kind).reshape(entry["samples"], entry["samples"], -1)[::-1, :, 0]

        def sample_of(values, place):
            metres = np.array(scene.local(manifest, place)) * (1, -1) - entry["corner"]
            x, z = np.rint(metres / entry["vertex_spacing"]).astype(int)
            return values[z, x]

        self.assert_is_the_ground(functools.partial(sample_of, read(entry["file"], np.float32)), manifest["origin"][2])
        control = read(entry["control"], np.uint32)
        layers = [manifest["look"]["ground"][sample_of(control, place) >> 27]["name"]
                  for place in (scene.PROBES["east"], scene.LAND)]
        self.assertEqual(layers, ["gravel", "vegetation"])
