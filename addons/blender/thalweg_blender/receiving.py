# SPDX-License-Identifier: GPL-3.0-or-later
"""Brings Thalweg's exports into the scene."""

import json
from pathlib import Path
from typing import Any

import bpy
import numpy

from .material import FlowMaps, water_material
from .sending import to_metres


def image_at(path: Path, is_tiled: bool) -> Any:
    image = bpy.data.images.load(str(path), check_existing=True)
    image.source = "TILED" if is_tiled else "FILE"
    image.colorspace_settings.name = "Non-Color"
    image.filepath = bpy.path.relpath(image.filepath)
    image.reload()
    return image


def maps_in(folder: Path) -> FlowMaps:
    manifest = json.loads((folder / "manifest.json").read_bytes())
    first = manifest["tiles"][0]
    flow, foam = (image_at(folder / first[name], first[name].count(".") > 1) for name in ("flow", "foam"))
    side = manifest.get("metres_per_uv") or first["extent"][2] - first["extent"][0]
    return FlowMaps(flow, foam, manifest["maps"]["flow"]["ranges"], side)


def mesh_in(context: Any, path: Path) -> Any:
    """Returns the meshes of a glTF file as one, and leaves the selection as it was."""
    # Blender 3.4's importer uses a name that newer NumPy has dropped.
    vars(numpy).setdefault("bool", bool)
    selected, active = context.selected_objects, context.view_layer.objects.active
    before = set(bpy.data.objects)
    bpy.ops.import_scene.gltf(filepath=str(path))
    imported, *others = set(bpy.data.objects) - before
    if others:
        context.view_layer.objects.active = imported
        bpy.ops.object.join()
    mesh = imported.data
    mesh.transform(to_metres(context.scene).inverted() @ imported.matrix_world)
    bpy.data.objects.remove(imported)
    for each in selected:
        each.select_set(True)
    context.view_layer.objects.active = active
    return mesh


def part_named(context: Any, name: str) -> Any:
    return next((each for each in context.scene.objects if each.get("thalweg_part") == name), None)


def place(context: Any, name: str, mesh: Any) -> Any:
    """The object of an earlier bake keeps its materials and modifiers, and gets the new mesh."""
    holder = part_named(context, name)
    if holder is None:
        holder = bpy.data.objects.new(name, mesh)
        holder["thalweg_part"] = name
        context.scene.collection.objects.link(holder)
        return holder
    old, holder.data = holder.data, mesh
    mesh.materials.clear()
    for material in old.materials:
        mesh.materials.append(material)
    if old.users == 0:
        bpy.data.meshes.remove(old)
    return holder


def show_ground(context: Any, carved: bool) -> None:
    """Hides the user's terrain while a carved one stands in for it."""
    for each in context.view_layer.objects:
        is_replaced = carved and each == context.scene.thalweg.terrain
        if is_replaced or each.get("thalweg_replaced"):
            each["thalweg_replaced"] = each.hide_render = is_replaced
            each.hide_set(is_replaced)


def take_river(context: Any, folder: Path) -> None:
    settings, older = context.scene.thalweg, set(bpy.data.materials)
    water = mesh_in(context, folder / "water.glb")
    settings.material = water_material(settings.material, "Thalweg water", context.scene, water.uv_layers[0].name,
                                       maps_in(folder))
    water.materials[0] = settings.material
    place(context, "Thalweg water", water)
    for part in ("obstacles", "terrain"):
        if (folder / f"{part}.glb").exists():
            place(context, "Thalweg " + part, mesh_in(context, folder / f"{part}.glb"))
        elif stale := part_named(context, "Thalweg " + part):
            stale.data.clear_geometry()
    show_ground(context, (folder / "terrain.glb").exists())
    bpy.data.batch_remove([each for each in set(bpy.data.materials) - older if each.users == 0])


def take_uv_maps(context: Any, target: Any, folder: Path) -> None:
    """The material is given to a mesh that has none, and is otherwise left for the user to choose."""
    name = f"Thalweg flow of {target.name}"
    material = water_material(bpy.data.materials.get(name), name, context.scene, target.data.uv_layers.active.name,
                              maps_in(folder))
    material.use_fake_user = True
    if not target.data.materials:
        target.data.materials.append(material)
