"""The zip's editor, worked with the mouse and the keys. Its pictures are left in build/windows/pictures."""

import contextlib
import json
import shutil
import subprocess
import time
import unittest

import numpy as np
from PIL import ImageGrab

from wine import BUILD, DRIVE, REFERENCE, programs, run, start, thalweg

# The part of the screen that only the viewport covers.
LEFT, TOP, RIGHT, BOTTOM = 400, 120, 1100, 680


def until(condition):
    deadline = time.monotonic() + 180
    while not (outcome := condition()):
        assert time.monotonic() < deadline, f"It never happened. See {photograph('failed')}."
        time.sleep(1)
    return outcome


def photograph(name):
    path = BUILD / f"pictures/{name}.png"
    path.parent.mkdir(exist_ok=True)
    ImageGrab.grab().save(path)
    return path


def window_named(title):
    return subprocess.run(["xdotool", "search", "--onlyvisible", "--name", title], capture_output=True, text=True).stdout.strip()


def pixels_of_water():
    """Returns nothing until the ground is drawn too."""
    red, green, blue = np.asarray(ImageGrab.grab((LEFT, TOP, RIGHT, BOTTOM)).convert("RGB"), int).transpose(2, 0, 1)
    is_green = (green > blue + 15) & (green > red)
    return (np.argwhere(blue > red + 30)[:, ::-1] + (LEFT, TOP)).tolist() if is_green.mean() > 0.1 else []


@contextlib.contextmanager
def editor_on(project, folder=None):
    with open(DRIVE / "editor.log", "w") as log:
        editor = start((folder or programs()) / "thalweg-studio.exe", project, log=log)
    try:
        run("xdotool", "windowfocus", until(lambda: window_named(project.stem + ".*Thalweg")))
        until(pixels_of_water)
        yield
        run("xdotool", "key", "ctrl+q")
        assert editor.wait(60) == 0
        # Qt only warns of a signal that it cannot connect.
        assert "QObject::" not in (warnings := (DRIVE / "editor.log").read_text()), warnings
    finally:
        editor.kill()


def count_of_rocks(project):
    (node,) = (node for node in json.loads(project.read_bytes())["nodes"] if node["type"] == "obstacles")
    return len(node["data"]["obstacles"])


class Editor(unittest.TestCase):
    def test_it_draws_edits_saves_and_exports(self):
        project = DRIVE / "Мои реки/rapids.thalweg"
        thalweg("sample", "rapids", "-o", project.parent)
        before = count_of_rocks(project)
        with editor_on(project):
            # The pool at the sample's east end is clear of rocks.
            pool = until(lambda: [pixel for pixel in pixels_of_water() if pixel[0] > RIGHT - 30])
            time.sleep(5)
            photograph("opened")
            x, y = np.median(pool, axis=0).astype(int)
            run("xdotool", "mousemove", x, y, "key", "o", "sleep", 2, "click", 1, "sleep", 2, "key", "ctrl+s")
            until(lambda: count_of_rocks(project) == before + 1)
            run("xdotool", "key", "ctrl+e", "sleep", 10)
            photograph("export")
            run("xdotool", "windowfocus", until(lambda: window_named("^Export")), "key", "Return")
            (manifest,) = until(lambda: list(project.parent.glob("rapids-*/manifest.json")))
            time.sleep(3)
            run("xdotool", "key", "Escape", "sleep", 3)
            run("xdotool", "windowfocus", window_named("rapids.*Thalweg"), "key", "ctrl+s", "key", "2", "sleep", 15)
            photograph("edited")
        thalweg("bake", project, "-o", project.parent / "again")
        again = project.parent / "again/manifest.json"
        self.assertEqual(json.loads(manifest.read_bytes())["hashes"], json.loads(again.read_bytes())["hashes"])

    @unittest.skipUnless((REFERENCE / "data/bulkley").is_dir(), "THALWEG_REFERENCE_DATA has no Bulkley")
    def test_it_opens_bulkley(self):
        programs()
        folder = shutil.copytree(REFERENCE / "data/bulkley", DRIVE / "real data")
        thalweg("import", folder / "streams.gpkg", "--dem", folder / "dem.tif", "-o", folder / "bulkley.thalweg")
        with editor_on(folder / "bulkley.thalweg"):
            time.sleep(10)
            photograph("bulkley")
            self.assertGreater(len(pixels_of_water()), 300)
