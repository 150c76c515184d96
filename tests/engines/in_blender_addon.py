"""Installs the add-on from its zip, makes a river of a small scene, and renders it from above. Blender runs this."""

import json
import subprocess
import sys
from pathlib import Path

import bpy

FOLDER = Path(sys.argv[-1])
PLAN = json.loads((FOLDER / "plan.json").read_text())


def collected(name):
    collection = bpy.data.collections.new(name)
    bpy.context.scene.collection.children.link(collection)
    collection.objects.link(bpy.context.object)
    return collection


def make_scene():
    """The river runs north-east, down a valley."""
    settings = bpy.context.scene.thalweg
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=60, y_subdivisions=60, size=200)
    settings.terrain = bpy.context.object
    for vertex in settings.terrain.data.vertices:
        vertex.co.z = 10 - 0.002 * (vertex.co.x + vertex.co.y) + 0.04 * abs(vertex.co.x - vertex.co.y)
    bpy.ops.curve.primitive_nurbs_path_add(radius=55, rotation=(0, 0, 0.785398))
    bpy.context.object.data.bevel_depth = 1
    bpy.context.object.thalweg.width, bpy.context.object.thalweg.discharge = 24, 22
    settings.curves = collected("Rivers")
    bpy.ops.mesh.primitive_ico_sphere_add(radius=2, location=(30, 30, 10))
    settings.rocks = collected("Rocks")
    bpy.ops.object.light_add(type="SUN", rotation=(0.25, 0, 0))
    bpy.ops.object.camera_add(location=(0, 0, 40))
    bpy.context.scene.camera = bpy.context.object
    bpy.context.object.data.type, bpy.context.object.data.ortho_scale = "ORTHO", PLAN["metres"]


def render(name, engine):
    scene = bpy.context.scene
    scene.render.engine = engine
    scene.render.resolution_x = scene.render.resolution_y = PLAN["pixels"]
    scene.cycles.samples, scene.cycles.use_denoising, scene.eevee.taa_render_samples = 4, False, 1
    for frame in range(PLAN["frames"]):
        scene.frame_set(1 + 3 * frame)
        scene.render.filepath = str(FOLDER / f"{name}_{frame}.png")
        bpy.ops.render.render(write_still=True)


def is_water_at(x, y):
    water = bpy.data.objects["Thalweg water"]
    return water.ray_cast((x, y, 100), (0, 0, -1))[0]


bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.preferences.addon_install(filepath=PLAN["zip"])
bpy.ops.preferences.addon_enable(module="thalweg_blender")
bpy.context.preferences.addons["thalweg_blender"].preferences.program = PLAN["program"]
make_scene()
bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "my level, 1.blend"))
bpy.ops.thalweg.make_river()
found = {"first": [is_water_at(*place) for place in ((0, 0), (30, 30), (-30, -30), (-40, -40), (40, -40))]}
render("eevee", "BLENDER_EEVEE")
render("cycles", "CYCLES")

[project] = FOLDER.glob("*/Scene/river.thalweg")
(FOLDER / "edits.json").write_text(json.dumps([{"edit": "add-obstacle", "at": [-40, -40], "radius": 2}]))
subprocess.run([PLAN["program"], "import", project, "--edits", FOLDER / "edits.json", "-o", project], check=True)
bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "second.blend"))
bpy.context.scene.thalweg.rocks.objects[0].location = (-30, -30, 10)
# The only new object is to be that of Thalweg's own rock.
count = len(bpy.data.objects) + 1, len(bpy.data.objects["Thalweg water"].data.materials[0].node_tree.nodes)
bpy.ops.thalweg.make_river()
found["second"] = [is_water_at(*place) for place in ((0, 0), (30, 30), (-30, -30), (-40, -40), (40, -40))]
found["is_reused"] = count == (len(bpy.data.objects), len(bpy.data.objects["Thalweg water"].data.materials[0].node_tree.nodes))

# Its UVs are turned and mirrored.
bpy.ops.mesh.primitive_plane_add(size=16, location=(0, 0, 12), rotation=(0, 0, 0.5))
for corner in bpy.context.object.data.uv_layers[0].data:
    corner.uv = corner.uv.yx
bpy.ops.thalweg.bake_into_uvs()
render("uv", "BLENDER_EEVEE")

terrain, bpy.context.scene.thalweg.terrain = bpy.context.scene.thalweg.terrain, None
bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "flat.blend"))
bpy.ops.thalweg.make_river()
found["is_flat"] = terrain.visible_get() and all(abs(each.co.z) < 1 for each in bpy.data.objects["Thalweg water"].data.vertices)
(FOLDER / "found.json").write_text(json.dumps(found))
