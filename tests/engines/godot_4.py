"""Runs exports in Godot 4, which fetch_godot.sh has unpacked."""

import functools
import json
import re
import shutil

import numpy as np
from PIL import Image

import scene

GODOT = scene.ROOT / "build/godot4/godot"
RENDERERS = ("forward_plus", "gl_compatibility")


def run(folder, *words):
    output = scene.run("xvfb-run", "-a", "-s", "-screen 0 1920x1200x24", GODOT, "--path", folder, *words)
    assert not re.search("SHADER ERROR|SCRIPT ERROR|GDScript backtrace|Failed (loading|to load)|compilation failed",
                         output), output
    return output


@functools.cache
def import_once(folder):
    run(folder, "--headless", "--import")


def pictures(folder, renderer, views, size, fov, frames=1, frames_a_second=1, probe="probe_4.gd", **more):
    """Returns the frames of each view, as RGB. One frame passes unseen before each view."""
    import_once(folder)
    (folder / "plan.json").write_text(json.dumps({"views": views, "fov": fov, "frames": frames, "properties": {}, **more}))
    shutil.copy(scene.HERE / probe, folder)
    run(folder, "--rendering-method", renderer, "--resolution", "{}x{}".format(*size), "--fixed-fps", frames_a_second,
        "--script", probe)
    return [[np.array(Image.open(folder / f"seen_{view}_{frame}.png").convert("RGB")) for frame in range(frames)]
            for view in range(len(views))]
