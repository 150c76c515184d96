import json
import os

import numpy as np
from PIL import Image

import scene


class Qgis(scene.EngineTest):
    def test_the_plugin_bakes_loads_and_opens(self):
        folder = scene.SCRATCH / "qgis"
        folder.mkdir()
        (folder / "thalweg").symlink_to(scene.THALWEG)
        (folder / "thalweg-studio").write_text(f'#!/bin/sh\necho "$1" > "{folder}/opened.txt"\n')
        (folder / "thalweg-studio").chmod(0o755)
        # QGIS would otherwise ask its makers' server for news and plugins.
        (folder / "settings.ini").write_text("[core]\nNewsFeed\\httpsfeedqgisorg\\disabled=true\n[qgis]\ncheckVersion=false\n"
                                             "[app]\nplugin_installer\\checkOnStart=false\n")
        rivers, _, dem, *_ = scene.sources()
        (folder / "plan.json").write_text(json.dumps({
            "zip": str(scene.ADDONS / "thalweg_for_qgis.zip"), "program": str(folder / "thalweg"), "rivers": str(rivers),
            "dem": str(dem), "view": [*(scene.PROBES["east"] - (60, 40)), *(scene.PROBES["east"] + (60, 40))]}))
        scene.run("xvfb-run", "-a", "qgis", "--nologo", "--noversioncheck", "--profiles-path", folder / "profiles",
                  "--globalsettingsfile", folder / "settings.ini", "--code", scene.HERE / "in_qgis.py", timeout=200,
                  env={**os.environ, "THALWEG_TEST_FOLDER": str(folder), "PATH": "/usr/bin:/bin"})
        found = json.loads((folder / "found.json").read_text())
        self.assertNotIn("fault", found, found.get("fault"))
        self.assertEqual(found["layers"][0], "Flow")
        self.assertCountEqual(found["layers"], ["Flow", "Reaches", "Depth", "Velocity"])
        self.assertIn("&Thalweg", found["menu"])
        arrows = np.array(found["arrows"])
        for name, heading, fraction in (("east", 90, 0.5), ("north", 0, 1)):
            *place, own, speed = arrows[np.hypot(*(arrows[:, :2] - scene.PROBES[name]).T).argmin()]
            self.assertAlmostEqual((own - heading + 180) % 360, 180, delta=2)
            self.assertAlmostEqual(speed, fraction * np.hypot(*scene.truth("velocity.tif", place)), delta=0.05)
        red, green, blue = np.moveaxis(np.array(Image.open(folder / "map.png").convert("RGB"), int), 2, 0)
        self.assertAlmostEqual((blue > red + 40).mean(), 36 / 80, delta=0.1)
        self.assertGreater((red > blue + 60).mean(), 0.005)
        self.assertEqual((folder / "opened.txt").read_text().strip(), str(folder / "opened.thalweg"))
        self.assertIn("nothing", found["error"])
