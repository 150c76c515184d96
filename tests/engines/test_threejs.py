import io
import json

import numpy as np
from PIL import Image

import browser
import scene

STEP_SECONDS = 0.15


def probe(folder, manifest, **changes):
    plan = {"places": [*scene.PROBES.values(), scene.FOAM, scene.LAND], "steps": [0.4, STEP_SECONDS] * 4,
            "metres": scene.VIEW_METRES, "pixels": scene.VIEW_PIXELS, **changes}
    plan["places"] = [scene.local(manifest, place) for place in plan["places"]]
    return browser.posted_by("probe.js", folder, plan)


class ThreeJs(scene.EngineTest):
    def check(self, *flags, water2=False):
        folder, manifest = scene.export("threejs", *flags)
        result = probe(folder, manifest, water2=water2)
        self.assertEqual(result["errors"], [])
        self.assert_samples_truly(manifest, result["samples"])
        for name, frames in zip(scene.PROBES, result["pictures"]):
            pairs = np.array(frames, float).reshape(-1, 2, scene.VIEW_PIXELS, scene.VIEW_PIXELS)[:, :, ::-1]
            self.assert_moves_truly(scene.motion(pairs, STEP_SECONDS), name)
        if not water2:
            self.assert_has_foam(result["pictures"][-1], result["pictures"][0])

    def test_our_material(self):
        self.check()

    def test_adaptive_material_on_a_single_texture(self):
        self.check("--layout", "single", "--set", "export.advection=adaptive")

    def test_eddies_are_played(self):
        folder, manifest = scene.export("threejs", *scene.SIMULATED)
        result = probe(folder, manifest, places=[scene.WAKE, scene.LAND], metres=scene.WAKE_METRES, steps=[3] * 8)
        self.assertEqual(result["errors"], [])
        pictures = np.reshape(result["pictures"][0], (-1, scene.VIEW_PIXELS, scene.VIEW_PIXELS))[:, ::-1]
        self.assert_plays_eddies(folder, manifest, pictures, 3 * np.arange(1, 9))

    def test_the_waterfall_is_played(self):
        def pictures(*flags):
            result = probe(*scene.export_waterfall("threejs", *flags), places=[scene.FALL, scene.LAND], steps=[0.4] * 4)
            self.assertEqual(result["errors"], [])
            return result["pictures"][0]

        bare = pictures(*scene.NO_SPRAY)
        self.assert_plays_the_fall(bare, pictures(*scene.NO_SPRAY, "--bypass", "waterfall"))
        self.assertGreater(np.mean(pictures("--bypass", "foam")), np.mean(bare))

    def test_a_box_floats_down_the_river(self):
        folder, manifest = scene.export("threejs")
        start = [*scene.local(manifest, scene.PROBES["east"]), scene.ground_at(scene.PROBES["east"]) + 2]
        result = browser.posted_by("floater.js", folder, start)
        self.assert_floats_truly(manifest, result["place"], result["velocity"], -0.2)
        self.assertGreater(result["upright"], 0.999)

    def test_the_current_is_right_beside_a_bank(self):
        folder, manifest = scene.export("threejs")
        places = [scene.CORNER + (along + 0.25, side * (18 - metres)) for along in range(100, 300, 7) for side in (-1, 1)
                  for metres in (0.75, 1.25, 1.75, 3.25)]
        reader = ("import fs from 'fs'; const {sampleCurrents} = await import(process.argv[1] + '/currents.js');"
                  "const file = new Uint8Array(fs.readFileSync(process.argv[1] + '/currents.bin')).buffer;"
                  "console.log(JSON.stringify(JSON.parse(process.argv[2]).map((at) => sampleCurrents(file, ...at).east)));")
        found = json.loads(scene.run("node", "--no-warnings", "--input-type=module", "-e", reader, folder,
                                     json.dumps([scene.local(manifest, place) for place in places])))
        errors = np.array(found) / [scene.truth("velocity.tif", place, 0.5)[0] for place in places] - 1
        print(f"\n  mean {errors.mean():+.1%}, worst {abs(errors).max():.1%}", end=" ")
        self.assertLess(abs(errors.mean()), 0.05)
        self.assertLess(abs(errors).max(), 0.15)

    def test_stock_water2(self):
        self.check(water2=True)

    def test_the_page_shows_water_and_ground(self):
        folder, _ = scene.export("threejs")
        with browser.served(folder) as (address, _):
            scene.run(*browser.chromium("--window-size=640,480", "--virtual-time-budget=8000",
                                        f"--screenshot={folder}/page.png", address + "index.html"))
        picture = Image.open(io.BytesIO((folder / "page.png").read_bytes())).convert("RGB")
        red, green, blue = np.moveaxis(np.array(picture, int), 2, 0)
        self.assertGreater(((green > blue + 20) & (green > red)).mean(), 0.2)
        self.assertGreater(((blue > red + 30) & (red < 120)).mean(), 0.01)
