import json
import os

import numpy as np
from osgeo import gdal
from PIL import Image

import scene

FRAMES = 6


class BlenderAddon(scene.EngineTest):
    def test_a_scene_becomes_a_river_that_flows(self):
        folder = scene.SCRATCH / "blender"
        folder.mkdir()
        (folder / "plan.json").write_text(json.dumps({
            "zip": str(scene.ADDONS / "thalweg_for_blender.zip"), "program": scene.THALWEG, "metres": scene.VIEW_METRES,
            "pixels": scene.VIEW_PIXELS, "frames": FRAMES}))
        scene.run("xvfb-run", "-a", "blender", "--background", "--python-exit-code", 1, "--python",
                  scene.HERE / "in_blender_addon.py", "--", folder,
                  env={**os.environ, "BLENDER_USER_RESOURCES": str(folder / "user"), "PATH": "/usr/bin:/bin"})
        found = json.loads((folder / "found.json").read_text())
        # The places are open water, the rock, where it is moved to, a rock that is added in Thalweg, and land.
        self.assertEqual(found, {"first": [True, False, True, True, False], "second": [True, True, False, False, False],
                                 "is_reused": True, "is_flat": True})
        scene.run(scene.THALWEG, "bake", folder / "second_thalweg/Scene/river.thalweg", "--preset", "gis",
                  "--extent", -2, -2, 2, 2, "-o", folder / "gis")
        true = gdal.Open(str(folder / "gis/velocity.tif")).ReadAsArray().mean(axis=(1, 2))
        for name in ("eevee", "cycles", "uv"):
            frames = [np.array(Image.open(folder / f"{name}_{frame}.png").convert("L")) for frame in range(FRAMES)]
            self.assert_moves_at(scene.motion(zip(frames, frames[1:]), 3 / 24), true, name)
