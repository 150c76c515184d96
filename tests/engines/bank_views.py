"""Draws the same views from a river's bank in the editor and in each engine."""

import base64
import functools
import io
import json
import tempfile
from pathlib import Path

import numpy as np
from osgeo import gdal
from PIL import Image

import browser
import godot_4
import scene

SIZE = (480, 270)
# These are the walk camera's: the tangent of half its height, and the metres to its eye.
HALF_VIEW = 0.34
EYE_METRES = 1.7
FOV = float(np.degrees(2 * np.arctan(HALF_VIEW)))


@functools.cache
def bake(project, preset, *flags):
    folder = Path(tempfile.mkdtemp(prefix=preset, dir=scene.SCRATCH))
    scene.run(scene.THALWEG, "bake", project, "-o", folder, "--preset", preset, *flags)
    return folder, json.loads((folder / "manifest.json").read_text())


def read(project, name, points):
    """Reads a map of the gis preset at the nearest pixels. It is not a number where it has no value."""
    raster = gdal.Open(str(bake(project, "gis")[0] / f"{name}.tif"))
    west, pixel, _, north, _, _ = raster.GetGeoTransform()
    band = raster.GetRasterBand(1)
    values = band.ReadAsArray().astype(float)
    values[values == band.GetNoDataValue()] = np.nan
    rows = np.clip((north - points[..., 1]) / pixel, 0, values.shape[0] - 1).astype(int)
    return values[rows, np.clip((points[..., 0] - west) / pixel, 0, values.shape[1] - 1).astype(int)]


def top_at(project, points):
    return np.fmax(read(project, "terrain", points), read(project, "surface", points))


def views_of(project, stands):
    """A stand is x, y, heading and pitch. The times are those at which Godot's probe comes to each."""
    return [{"eye": np.array([x, y, top_at(project, np.array([x, y])) + EYE_METRES]),
             "heading": heading, "pitch": pitch, "seconds": 2 + 2 * index}
            for index, (x, y, heading, pitch) in enumerate(stands)]


def placed(views, manifest):
    return [{**view, "eye": (view["eye"] - manifest["origin"]).tolist()} for view in views]


def in_editor(project, flags, views):
    def picture(view):
        file = scene.SCRATCH / "editor.png"
        scene.run("xvfb-run", "-a", scene.THALWEG + "-studio", project, *flags, "--render", file,
                  "--size", "{}x{}".format(*SIZE), "--material", "engine", "--view", "walk", "--at", *view["eye"][:2],
                  "--heading", view["heading"], "--pitch", view["pitch"], "--time", view["seconds"])
        return np.array(Image.open(file).convert("RGB"))

    return [picture(view) for view in views]


def in_threejs(project, flags, views):
    folder, manifest = bake(project, "threejs", *flags)
    result = browser.posted_by("views.js", folder, {"views": placed(views, manifest), "size": SIZE, "fov": FOV})
    assert not result["errors"], result["errors"]
    return [np.array(Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGB")) for url in result["pictures"]]


def in_godot(renderer, project, flags, views):
    folder, manifest = bake(project, "godot", *flags)
    return [frames[0] for frames in godot_4.pictures(folder, renderer, placed(views, manifest), SIZE, FOV)]


DRAWERS = {"editor": in_editor, "three.js": in_threejs,
           **{renderer: functools.partial(in_godot, renderer) for renderer in godot_4.RENDERERS}}


def points_seen(project, view, farthest=60):
    """Returns where each pixel's ray first meets the water or the ground, or not a number."""
    heading, pitch = np.radians([view["heading"], view["pitch"]])
    ahead = np.array([np.sin(heading) * np.cos(pitch), np.cos(heading) * np.cos(pitch), -np.sin(pitch)])
    right = np.array([np.cos(heading), -np.sin(heading), 0])
    across, down = np.meshgrid(*((np.arange(side) + 0.5 - side / 2) * 2 * HALF_VIEW / SIZE[1] for side in SIZE))
    rays = ahead + across[..., None] * right + down[..., None] * np.cross(ahead, right)
    steps = np.geomspace(1, farthest, 300, dtype=np.float32)
    offsets = rays[..., None, :].astype(np.float32) * steps[:, None]
    places = view["eye"][:2] + offsets[..., :2]
    is_under = view["eye"][2] + offsets[..., 2] < top_at(project, places)
    return view["eye"] + rays * np.where(is_under.any(axis=-1), steps[is_under.argmax(axis=-1)], np.nan)[..., None]
