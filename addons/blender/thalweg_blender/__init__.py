# SPDX-License-Identifier: GPL-3.0-or-later
"""Sends curves, terrain and rocks to Thalweg, and brings the river back."""

import bpy

from . import operators, panels

bl_info = {
    "name": "Thalweg",
    "description": "Rivers that flow round your own rocks and terrain",
    "author": "The Thalweg project",
    "version": (0, 1, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > Thalweg",
    "category": "Object",
}

CLASSES = (panels.Preferences, panels.SceneSettings, panels.CurveSettings, panels.Sidebar,
           operators.MakeRiver, operators.BakeIntoUvs, operators.OpenEditor)


def register() -> None:
    for kind in CLASSES:
        bpy.utils.register_class(kind)
    bpy.types.Scene.thalweg = bpy.props.PointerProperty(type=panels.SceneSettings)
    bpy.types.Object.thalweg = bpy.props.PointerProperty(type=panels.CurveSettings)


def unregister() -> None:
    del bpy.types.Scene.thalweg, bpy.types.Object.thalweg
    for kind in reversed(CLASSES):
        bpy.utils.unregister_class(kind)
