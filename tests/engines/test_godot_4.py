import json

import numpy as np

import godot_4
import scene

FRAMES_A_SECOND = 8
FRAMES = 8
ABOVE_METRES = 20


def from_above(export, renderer, places, metres=scene.VIEW_METRES, frames_a_second=FRAMES_A_SECOND,
               level_at=scene.ground_at, **more):
    """Returns the north-up frames of each place."""
    folder, manifest = export
    views = [{"eye": [*scene.local(manifest, place), level_at(place) + ABOVE_METRES - manifest["origin"][2]],
              "heading": 0, "pitch": 90} for place in places]
    fov = np.degrees(2 * np.arctan(metres / 2 / ABOVE_METRES))
    size = 2 * [scene.VIEW_PIXELS]
    return np.array(godot_4.pictures(folder, renderer, views, size, fov, FRAMES, frames_a_second, **more), float)


class Godot4(scene.EngineTest):
    def check(self, renderer, *flags):
        export = scene.export("godot", *flags)
        seen = from_above(export, renderer, [*scene.PROBES.values(), scene.FOAM, scene.LAND]).mean(axis=-1)
        self.assert_samples_truly(export[1], json.loads((export[0] / "samples.json").read_text()))
        for frames, name in zip(seen, scene.PROBES):
            self.assert_moves_truly(scene.motion(zip(frames, frames[1:]), 1 / FRAMES_A_SECOND), name)
        self.assert_has_foam(seen[2], seen[0])

    def test_forward_plus(self):
        self.check("forward_plus")

    def test_compatibility(self):
        self.check("gl_compatibility")

    def test_adaptive_material_on_a_single_texture(self):
        self.check("gl_compatibility", "--layout", "single", "--set", "export.advection=adaptive")

    def test_the_look_is_edited_as_properties(self):
        seen = from_above(scene.export("godot"), "gl_compatibility", [scene.PROBES["east"]],
                          properties={"water_colour": "Color(0.6, 0.1, 0.1, 1)", "clarity": "0.1", "adaptive": "true"})
        red, green, blue = seen.mean(axis=(0, 1, 2, 3))
        self.assertGreater(red, 2 * max(green, blue))

    def test_eddies_are_played(self):
        export = scene.export("godot", *scene.SIMULATED)
        for renderer in godot_4.RENDERERS:
            seen = from_above(export, renderer, [scene.WAKE], scene.WAKE_METRES, 1)
            self.assert_plays_eddies(*export, seen[0].mean(axis=-1), 2 + np.arange(FRAMES))

    def test_the_waterfall_and_its_spray_are_played(self):
        def pictures(renderer, *flags):
            export = scene.export_waterfall("godot", *flags)
            lip = scene.export_waterfall("godot", *scene.NO_SPRAY)[1]["falls"][0]["corner"][1] + export[1]["origin"][2]
            seen = from_above(export, renderer, [scene.FALL], frames_a_second=3, level_at=lambda _: lip)
            return seen[0].mean(axis=-1)

        for renderer in godot_4.RENDERERS:
            bare = pictures(renderer, *scene.NO_SPRAY)
            self.assert_plays_the_fall(bare, pictures(renderer, *scene.NO_SPRAY, "--bypass", "waterfall"))
            self.assertGreater(np.mean(pictures(renderer, "--bypass", "foam")), np.mean(bare))

    def test_particles_wattle_and_a_second_water_load(self):
        dab = {"edit": "wattle", "at": (scene.CORNER + (200, 18)).tolist(), "radius": 8}
        (scene.SCRATCH / "wattle.json").write_text(json.dumps([dab]))
        export = scene.export("godot", "--edits", scene.SCRATCH / "wattle.json", "--add", "particles", "--add", "look",
                              "--set", "look2.preset=flood", "--set", "look2.reaches=2")
        self.assertLessEqual({"wattle", "particles"}, export[1].keys())
        clear, muddy = from_above(export, "gl_compatibility", scene.PROBES.values()).mean(axis=(1, 2, 3))
        self.assertGreater(clear[2], clear[0])
        self.assertGreater(muddy[0], muddy[2] + 20)
