import json
import os
import shutil
import signal
import subprocess
import time

import numpy as np
from PIL import Image

import scene

FRAMES_A_SECOND = 8
FRAMES = 8


def godot(folder, *words):
    return ["xvfb-run", "-a", "godot3", "--audio-driver", "Dummy", "--path", str(folder), *map(str, words)]


def import_in_editor(folder, manifest):
    """Godot 3 has no command that imports and then ends."""
    wanted = [name for name in manifest["files"] if name.endswith((".exr", ".png", ".glb"))]
    with subprocess.Popen(godot(folder, "--editor"), start_new_session=True,
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as editor:
        deadline = time.monotonic() + 240
        while len(list(folder.glob(".import/*.md5"))) < len(wanted) and time.monotonic() < deadline:
            time.sleep(0.5)
        os.killpg(editor.pid, signal.SIGTERM)


def probe(folder, manifest, places, metres, frames_a_second):
    """Returns what Godot printed."""
    plan = {"places": [scene.local(manifest, place) for place in places], "frames": FRAMES, "metres": metres}
    (folder / "plan.json").write_text(json.dumps(plan))
    shutil.copy(scene.HERE / "probe_3.gd", folder)
    return scene.run(*godot(folder, "--resolution", f"{scene.VIEW_PIXELS}x{scene.VIEW_PIXELS}",
                            "--fixed-fps", frames_a_second, "--script", "probe_3.gd"), timeout=240)


def seen(folder, place):
    return [np.array(Image.open(folder / f"seen_{place}_{frame}.png").convert("L"), float)[::-1] for frame in range(FRAMES)]


class Godot3(scene.EngineTest):
    def check(self, *flags):
        folder, manifest = scene.export("godot", "--godot-version", "3", *flags)
        import_in_editor(folder, manifest)
        # Exporting again must not undo the import.
        scene.run(scene.THALWEG, "bake", *scene.sources(), "-o", folder, "--preset", "godot", "--pixel-size", 0.5,
                  "--godot-version", "3", *flags)
        output = probe(folder, manifest, [*scene.PROBES.values(), scene.FOAM, scene.LAND], scene.VIEW_METRES, FRAMES_A_SECOND)
        self.assertNotRegex(output, "SHADER ERROR|SCRIPT ERROR|Failed loading")
        self.assert_samples_truly(manifest, json.loads((folder / "samples.json").read_text()))
        for index, name in enumerate(scene.PROBES):
            frames = seen(folder, index)
            self.assert_moves_truly(scene.motion(zip(frames, frames[1:]), 1 / FRAMES_A_SECOND), name)
        self.assert_has_foam(*(np.array(Image.open(folder / f"seen_{index}_0.png").convert("L")) for index in (2, 0)))

    def test_eddies_are_played(self):
        folder, manifest = scene.export("godot", "--godot-version", "3", *scene.SIMULATED)
        import_in_editor(folder, manifest)
        probe(folder, manifest, [scene.WAKE], scene.WAKE_METRES, 1)
        self.assert_plays_eddies(folder, manifest, seen(folder, 0), 2 + np.arange(FRAMES))

    def test_the_waterfall_is_played(self):
        def pictures(*flags):
            folder, manifest = scene.export_waterfall("godot", "--godot-version", "3", *flags)
            import_in_editor(folder, manifest)
            output = probe(folder, manifest, [scene.FALL], scene.VIEW_METRES, 3)
            self.assertNotRegex(output, "SHADER ERROR|SCRIPT ERROR|Failed loading")
            return seen(folder, 0)

        self.assert_plays_the_fall(pictures(*scene.NO_SPRAY), pictures(*scene.NO_SPRAY, "--bypass", "waterfall"))

    def test_tiles(self):
        self.check()

    def test_adaptive_material_on_a_single_texture(self):
        self.check("--layout", "single", "--set", "export.advection=adaptive")
