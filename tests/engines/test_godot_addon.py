"""The add-on, in Godot 4's editor and in a game that has been exported from it."""

import json
import os
import shutil
import zipfile
from unittest import mock

import numpy as np
from PIL import Image

import godot_4
import scene

MAIN_SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://addons/thalweg/river.gd" id="1"]
[ext_resource type="Script" path="res://probe_addon.gd" id="2"]
[node name="Main" type="Node3D"]
script = ExtResource("2")
[node name="River" type="Node3D" parent="."]
script = ExtResource("1")
folder = "res://my river"
streaming_metres = 100.0
look/water_colour = Color(0.8, 0.1, 0.1, 1)
[node name="Sun" type="DirectionalLight3D" parent="."]
rotation = Vector3(-1, 0, 0)
[node name="Camera" type="Camera3D" parent="."]
rotation = Vector3(-1.5708, 0, 0)
fov = 22.6
"""
PRESETS = """[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
"""


def make_game(name, *plugins):
    """Returns a Godot project with the add-on from its zip, and a river that Thalweg has exported into it."""
    game = scene.SCRATCH / name
    zipfile.ZipFile(scene.ADDONS / "thalweg_for_godot.zip").extractall(game)
    enabled = ", ".join(f'"res://addons/{plugin}/plugin.cfg"' for plugin in ("thalweg", *plugins))
    (game / "project.godot").write_text('config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n'
                                        f"[editor_plugins]\nenabled=PackedStringArray({enabled})\n")
    (game / "main.tscn").write_text(MAIN_SCENE)
    shutil.copy(scene.HERE / "probe_addon.gd", game)
    project = scene.SCRATCH / f"{name} $HOME.thalweg"
    scene.run(scene.THALWEG, "import", *scene.sources(), "--origin", *scene.CORNER, 0, "--set", "export.tile_size=128",
              "--set", "export.preset=godot", "-o", project)
    scene.run(scene.THALWEG, "bake", project, "-o", game / "my river")
    return game, project


def found_by(game, plan, folder, *words):
    (scene.SCRATCH / "plan.json").write_text(json.dumps({"folder": str(game), **plan}))
    with mock.patch.dict(os.environ, THALWEG_PLAN=str(scene.SCRATCH / "plan.json"), XDG_CONFIG_HOME=str(scene.SCRATCH)):
        godot_4.run(folder, *words, "--quit-after", 3000)
    return json.loads((game / "found.json").read_text())


def add_editor_script(game, script):
    (game / "addons/probe").mkdir()
    shutil.copy(script, game / "addons/probe/probe.gd")
    (game / "addons/probe/plugin.cfg").write_text(
        '[plugin]\nname="Probe"\ndescription=""\nauthor=""\nversion="1"\nscript="probe.gd"\n')


class GodotAddon(scene.EngineTest):
    def test_an_exported_game_floats_sounds_streams_and_draws(self):
        game, _ = make_game("game")
        (game / "export_presets.cfg").write_text(PRESETS)
        godot_4.import_once(game)
        shipped = scene.SCRATCH / "shipped"
        shipped.mkdir()
        godot_4.run(game, "--headless", "--export-pack", "Linux", shipped / "game.pck")
        manifest = json.loads((game / "my river/manifest.json").read_text())
        start = [*scene.local(manifest, scene.PROBES["east"]), scene.ground_at(scene.PROBES["east"]) + 2]
        for renderer in godot_4.RENDERERS:
            found = found_by(game, {"start": start}, shipped, "--main-pack", "game.pck", "--rendering-method", renderer,
                             "--resolution", "256x256", "--fixed-fps", 20)
            self.assert_floats_truly(manifest, found["place"], found["velocity"], -0.2)
            self.assertTrue(found["is_wet_at_once"] and found["upright"] > 0.999)
            self.assertAlmostEqual(found["ground"], scene.ground_at(scene.LAND), delta=0.3)
            self.assertEqual((found["voices"][0] > 3, found["voices"][1]), (True, 0))
            self.assertEqual((0 < found["tiles"][0] < len(manifest["tiles"]), found["tiles"][1]), (True, 0))
            red, green, blue = np.array(Image.open(game / "seen.png").convert("RGB")).mean(axis=(0, 1))
            self.assertGreater(red, 1.2 * max(green, blue))

    def test_the_editor_sends_paths_and_rocks_and_reloads(self):
        game, project = make_game("edited", "probe")
        add_editor_script(game, scene.HERE / "probe_editor.gd")
        # These are the moved end, the old end, the new brook, the new rock, and a rock that was added in Thalweg.
        places = [(677, 345), (600, 345), (100, 100), (250, 4), (340, 0)]
        found = found_by(game, {"program": scene.THALWEG, "project": str(project), "places": places},
                         game, "--headless", "--editor")
        self.assertEqual(found["before"], {"wet": [False, True, False, True, False], "paths": ["Reach 1", "Reach 2"],
                                           "unsent": 0, "clarity": 3})
        self.assertEqual(found["after"], {"wet": [True, False, True, False, False], "paths": mock.ANY,
                                          "unsent": 0, "clarity": 0.25})
        self.assertEqual((len(found["after"]["paths"]), {"Brook", "Mine"} - set(found["after"]["paths"])), (4, set()))
        saved = (game / "main.tscn").read_text()
        self.assertEqual((saved.count("look/"), saved.count('type="Path3D"')), (2, 4))

    def test_louder_water_has_louder_emitters(self):
        folder, manifest = scene.export_waterfall("godot", *scene.NO_SPRAY)
        emitters = np.array(json.loads((folder / "sounds.json").read_text())["emitters"])
        x, _, z, decibels, rush = emitters[emitters[:, 3].argmax()]
        self.assertLess(np.hypot(*np.subtract((x, -z), scene.local(manifest, scene.FALL))), 12)
        self.assertGreater(decibels, np.median(emitters[:, 3]) + 15)
        self.assertGreater(rush, 0.9)
