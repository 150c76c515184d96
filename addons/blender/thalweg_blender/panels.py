# SPDX-License-Identifier: GPL-3.0-or-later
"""The add-on's settings, and the sidebar that shows them."""

from typing import Any

import bpy
from bpy.props import FloatProperty, PointerProperty, StringProperty


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__
    # Blender finds a class's properties among its annotations.
    __annotations__ = {"program": StringProperty(name="Program", description="Thalweg's command line", subtype="FILE_PATH",
                                                 default="thalweg")}

    def draw(self, _context: Any) -> None:
        self.layout.prop(self, "program")


class SceneSettings(bpy.types.PropertyGroup):
    __annotations__ = {
        "curves": PointerProperty(name="Rivers", type=bpy.types.Collection, description="Curves, each drawn downstream"),
        "terrain": PointerProperty(name="Terrain", type=bpy.types.Object, poll=lambda _, item: item.type == "MESH",
                                   description="The mesh that the rivers are carved into. It is left as it is"),
        "rocks": PointerProperty(name="Rocks", type=bpy.types.Collection, description="Meshes that the water flows round"),
        "last_project": StringProperty(options={"HIDDEN"}),
        "material": PointerProperty(type=bpy.types.Material, options={"HIDDEN"}),
    }


class CurveSettings(bpy.types.PropertyGroup):
    __annotations__ = {
        "width": FloatProperty(name="Width (m)", min=0, description="From bank to bank. With 0, it follows the discharge"),
        "discharge": FloatProperty(name="Discharge (m³/s)", min=0,
                                   description="At the curve's lower end. With 0, Thalweg works it out"),
    }


class Sidebar(bpy.types.Panel):
    bl_idname = "THALWEG_PT_sidebar"
    bl_label = "Thalweg"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Thalweg"

    def draw(self, context: Any) -> None:
        for name in ("curves", "terrain", "rocks"):
            self.layout.prop(context.scene.thalweg, name)
        if context.object is not None and context.object.type == "CURVE":
            box = self.layout.box()
            box.label(text=context.object.name, icon="CURVE_DATA")
            box.prop(context.object.thalweg, "width")
            box.prop(context.object.thalweg, "discharge")
        for operator in ("make_river", "bake_into_uvs", "open_editor"):
            self.layout.operator("thalweg." + operator)
