# SPDX-License-Identifier: GPL-3.0-or-later
"""Writes a scene's objects as files that Thalweg reads. Blender's X is east and its Y north."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import bpy
from mathutils import Matrix, Vector
from mathutils.geometry import interpolate_bezier


def to_metres(scene: Any) -> Any:
    return Matrix.Scale(scene.unit_settings.scale_length, 4)


def lines_of(curve: Any) -> Iterator[list[Any]]:
    """Yields each spline's own line, without any bevel."""
    for number, spline in enumerate(curve.splines):
        if spline.type == "BEZIER":
            knots = spline.bezier_points
            yield [point for first, second in zip(knots, knots[1:]) for point in interpolate_bezier(
                first.co, first.handle_right, second.handle_left, second.co, spline.resolution_u + 1)[:-1]] + [knots[-1].co]
            continue
        bare = curve.copy()
        bare.bevel_object, bare.bevel_depth, bare.extrude, bare.offset = None, 0, 0, 0
        for other in [each for index, each in enumerate(bare.splines) if index != number]:
            bare.splines.remove(other)
        holder = bpy.data.objects.new("line", bare)
        yield [vertex.co.copy() for vertex in holder.to_mesh().vertices]
        bpy.data.objects.remove(holder)
        bpy.data.curves.remove(bare)


def write_curves(path: Path, scene: Any, curves: Iterable[Any]) -> None:
    features = []
    for curve in curves:
        properties = {"name": curve.name, "width": curve.thalweg.width or None, "discharge": curve.thalweg.discharge or None}
        place = to_metres(scene) @ curve.matrix_world
        features += [{"type": "Feature", "properties": properties,
                      "geometry": {"type": "LineString", "coordinates": [(place @ point)[:2] for point in line]}}
                     for line in lines_of(curve.data) if len(line) > 1]
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))


def obj_of(mesh: Any, place: Any, has_uvs: bool) -> Iterator[str]:
    """Its faces count their vertices back from the last, so it can follow any other in a file."""
    mesh.calc_loop_triangles()
    for vertex in mesh.vertices:
        east, north, up = place @ vertex.co
        yield f"v {east:.4f} {up:.4f} {-north:.4f}\n"
    for corner in mesh.uv_layers.active.data if has_uvs else []:
        yield "vt {:.6f} {:.6f}\n".format(*corner.uv)
    for triangle in mesh.loop_triangles:
        corners = (str(vertex - len(mesh.vertices)) + (f"/{loop - len(mesh.loops)}" if has_uvs else "")
                   for vertex, loop in zip(triangle.vertices, triangle.loops))
        yield "f " + " ".join(corners) + "\n"


def write_mesh(path: Path, context: Any, source: Any, has_uvs: bool = False) -> None:
    """Writes one object with its modifiers, even if it is hidden."""
    evaluated = source.evaluated_get(context.evaluated_depsgraph_get())
    path.write_text("".join(obj_of(evaluated.to_mesh(), to_metres(context.scene) @ evaluated.matrix_world, has_uvs)))
    evaluated.to_mesh_clear()


def write_flat_ground(path: Path, scene: Any, curves: Iterable[Any]) -> None:
    """It lies at the height 0, under all the curves."""
    corners = [to_metres(scene) @ curve.matrix_world @ Vector(corner) for curve in curves for corner in curve.bound_box]
    reach = 100 + max(corner.length for corner in corners)
    path.write_text("".join(f"v {x * reach} 0 {z * reach}\n" for x, z in ((-1, -1), (-1, 1), (1, 1), (1, -1))) + "f 1 2 3 4\n")


def write_visible(path: Path, context: Any, objects: Iterable[Any]) -> int:
    """Writes the objects that are shown, and all that they instance. Returns how many meshes that was."""
    wanted = set(objects)
    count = 0
    with path.open("w") as file:
        for instance in context.evaluated_depsgraph_get().object_instances:
            source = instance.parent if instance.is_instance else instance.object
            if source.original in wanted and instance.object.type == "MESH" and instance.object.data.polygons:
                count += 1
                file.write(f"o mesh_{count}\n")
                file.writelines(obj_of(instance.object.data, to_metres(context.scene) @ instance.matrix_world, False))
    return count
