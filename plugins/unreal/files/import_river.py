# SPDX-License-Identifier: MIT-0
"""Imports this folder's water into the open level of the Unreal editor."""

import functools
import json
import re
from pathlib import Path
from typing import Any

import unreal

FOLDER = Path(__file__).parent
NAME = re.sub(r"\W", "_", FOLDER.name)
CONTENT = "/Game/Thalweg/" + NAME
MANIFEST = json.loads((FOLDER / "manifest.json").read_text("utf-8"))
TOOLS = unreal.AssetToolsHelpers.get_asset_tools()
MATERIALS = unreal.MaterialEditingLibrary
LINEAR = unreal.MaterialSamplerType.SAMPLERTYPE_LINEAR_COLOR


def configured(target: Any, **properties: Any) -> Any:
    for name, value in properties.items():
        target.set_editor_property(name, value)
    return target


@functools.cache
def all_imported(file: str, kind: Any) -> list[Any]:
    # Each file has a folder of its own, as a mesh, its material and a texture may share a name.
    task = configured(unreal.AssetImportTask(), filename=str(FOLDER / file), automated=True, replace_existing=True,
                      destination_path=CONTENT + "/" + re.sub(r"\W", "_", file))
    TOOLS.import_asset_tasks([task])
    return [asset for asset in task.get_objects() if isinstance(asset, kind)]


def imported(file: str, kind: Any) -> Any:
    return all_imported(file, kind)[0]


def data_texture(file: str, tiles: bool) -> Any:
    compression, mipmaps = unreal.TextureCompressionSettings, unreal.TextureMipGenSettings
    return configured(imported(file, unreal.Texture2D), srgb=False, virtual_texture_streaming=False,
                      compression_settings=compression.TC_VECTOR_DISPLACEMENTMAP if tiles else compression.TC_HDR,
                      mip_gen_settings=mipmaps.TMGS_SIMPLE_AVERAGE if tiles else mipmaps.TMGS_NO_MIPMAPS)


def node_in(material: Any, kind: Any, **properties: Any) -> Any:
    return configured(MATERIALS.create_material_expression(material, kind), **properties)


def look_inputs(material: Any) -> dict[str, Any]:
    """The look, as parameters that an instance of the material can change."""
    def parameter(kind: Any, name: str, group: str, **properties: Any) -> Any:
        return node_in(material, kind, parameter_name=name.title().replace("_", ""), group=group, **properties)

    inputs = {}
    for entry in MANIFEST["look"]["parameters"]:
        if "number" in entry:
            kind, value = unreal.MaterialExpressionScalarParameter, entry["number"]
        else:
            kind = unreal.MaterialExpressionVectorParameter
            value = unreal.LinearColor(*entry.get("colour", entry.get("vector")), 1)
        inputs[entry["name"]] = parameter(kind, entry["name"], entry["group"], default_value=value)
    for name, file in MANIFEST["look"]["textures"].items():
        if name.startswith(("patterns", "waves", "bed")):
            inputs[name] = parameter(unreal.MaterialExpressionTextureObjectParameter, name, "Textures",
                                     texture=data_texture(file, tiles=True), sampler_type=LINEAR)
    return inputs


def material_inputs(material: Any) -> dict[str, Any]:
    node = functools.partial(node_in, material)

    def data_map(file: str) -> Any:
        # A map that the export lacks is not used, but its input must be wired.
        texture = data_texture(file if file in MANIFEST["files"] else "water.exr", tiles=False)
        return node(unreal.MaterialExpressionTextureObject, texture=texture, sampler_type=LINEAR)

    position = node(unreal.MaterialExpressionSubtract)
    MATERIALS.connect_material_expressions(node(unreal.MaterialExpressionWorldPosition), "", position, "A")
    MATERIALS.connect_material_expressions(node(unreal.MaterialExpressionActorPositionWS), "", position, "B")
    return {
        "water_map": data_map("water.exr"),
        "whitewater_map": data_map("whitewater.exr"),
        "looks_map": data_map("looks.exr"),
        "eddy_map": data_map("eddies.png"),
        "Position": position,
        "ToEye": node(unreal.MaterialExpressionCameraVectorWS),
        "Upwards": node(unreal.MaterialExpressionVertexNormalWS),
        "Seconds": node(unreal.MaterialExpressionTime),
        **look_inputs(material),
    }


def build_material() -> Any:
    material = (unreal.load_asset(CONTENT + "/M_ThalwegWater")
                or TOOLS.create_asset("M_ThalwegWater", CONTENT, unreal.Material, unreal.MaterialFactoryNew()))
    MATERIALS.delete_all_material_expressions(material)
    configured(material, blend_mode=unreal.BlendMode.BLEND_TRANSLUCENT, tangent_space_normal=False,
               translucency_lighting_mode=unreal.TranslucencyLightingMode.TLM_SURFACE_PER_PIXEL_LIGHTING)
    node = functools.partial(node_in, material)
    inputs = material_inputs(material)
    types = unreal.CustomMaterialOutputType
    custom = node(unreal.MaterialExpressionCustom, code=(FOLDER / "ThalwegWater.hlsl").read_text("utf-8"),
                  output_type=types.CMOT_FLOAT4,
                  inputs=[configured(unreal.CustomInput(), input_name=name) for name in inputs],
                  additional_outputs=[configured(unreal.CustomOutput(), output_name=name, output_type=types.CMOT_FLOAT3)
                                      for name in ("Emitted", "Normal")])
    for name, source in inputs.items():
        MATERIALS.connect_material_expressions(source, "", custom, name)
    opacity = node(unreal.MaterialExpressionComponentMask, r=False, g=False, b=False, a=True)
    MATERIALS.connect_material_expressions(custom, "", opacity, "")
    pins = unreal.MaterialProperty
    MATERIALS.connect_material_property(custom, "", pins.MP_BASE_COLOR)
    MATERIALS.connect_material_property(custom, "Emitted", pins.MP_EMISSIVE_COLOR)
    MATERIALS.connect_material_property(custom, "Normal", pins.MP_NORMAL)
    MATERIALS.connect_material_property(opacity, "", pins.MP_OPACITY)
    # The node has its own reflections.
    MATERIALS.connect_material_property(node(unreal.MaterialExpressionConstant, r=0), "", pins.MP_SPECULAR)
    MATERIALS.recompile_material(material)
    return material


def instance_of(material: Any) -> Any:
    """It is made once, so what the user changes in it outlasts the next import."""
    instance = (unreal.load_asset(CONTENT + "/MI_ThalwegWater")
                or TOOLS.create_asset("MI_ThalwegWater", CONTENT, unreal.MaterialInstanceConstant,
                                      unreal.MaterialInstanceConstantFactoryNew()))
    MATERIALS.set_material_instance_parent(instance, material)
    return instance


def place(mesh: Any, label: str, collides: bool) -> None:
    actors = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)
    if all(actor.get_actor_label() != label for actor in actors.get_all_level_actors()):
        placed = actors.spawn_actor_from_object(mesh, unreal.Vector(0, 0, 0))
        placed.set_actor_label(label)
        placed.static_mesh_component.set_collision_profile_name("BlockAll" if collides else "NoCollision")


def place_water() -> None:
    material = instance_of(build_material())
    levels = all_imported(MANIFEST["water_lods"]["model"], unreal.StaticMesh) if "water_lods" in MANIFEST else []
    pieces = all_imported("water_mesh.glb", unreal.StaticMesh)
    editor = unreal.get_editor_subsystem(unreal.StaticMeshEditorSubsystem)
    for mesh in pieces:
        # Nanite draws nothing that is translucent.
        configured(mesh, nanite_settings=configured(unreal.MeshNaniteSettings(), enabled=False))
        own = [level for level in levels if len(pieces) == 1 or level.get_name().startswith(mesh.get_name() + "_LOD")]
        for number, level in enumerate(sorted(own, key=lambda each: str(each.get_name())), 1):
            editor.set_lod_from_static_mesh(mesh, number, level, 0, True)
        for slot in range(len(mesh.static_materials)):
            mesh.set_material(slot, material)
        place(mesh, NAME if len(pieces) == 1 else f"{NAME}_{mesh.get_name()}", collides=False)


def transform_of(numbers: list[float]) -> Any:
    """Unreal swaps Y and Z when it imports a mesh, and counts in centimetres."""
    x, y, z, origin = (numbers[first:first + 3] for first in range(0, 12, 3))
    planes = [unreal.Plane(scale * east, scale * south, scale * up, last)
              for (east, up, south), scale, last in ((x, 1, 0), (z, 1, 0), (y, 1, 0), (origin, 100, 1))]
    return unreal.Matrix(*planes).transform()


def place_assets() -> None:
    """Places the project's own meshes by their names. A scene that Thalweg was given is in the level already."""
    actors = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)
    folder = NAME + "_assets"
    actors.destroy_actors([actor for actor in actors.get_all_level_actors() if str(actor.get_folder_path()) == folder])
    found = unreal.AssetRegistryHelpers.get_asset_registry().get_assets_by_class(
        unreal.TopLevelAssetPath("/Script/Engine", "StaticMesh"))
    meshes = {str(each.asset_name): each for each in found}
    for asset in json.loads((FOLDER / MANIFEST["assets"]["instances"]).read_text("utf-8"))["assets"]:
        if asset["role"] == "scene":
            continue
        if asset["name"] not in meshes:
            unreal.log_warning(f"The project has no static mesh named {asset['name']}, so it is left out of the river.")
            continue
        for first in range(0, len(asset["transforms"]), 12):
            placed = actors.spawn_actor_from_object(meshes[asset["name"]].get_asset(), unreal.Vector(0, 0, 0))
            placed.set_actor_transform(transform_of(asset["transforms"][first:first + 12]), False, False)
            placed.set_folder_path(folder)


def main() -> None:
    place_water()
    if "obstacles" in MANIFEST:
        place(imported(MANIFEST["obstacles"], unreal.StaticMesh), NAME + "_obstacles", collides=True)
    if "wattle" in MANIFEST:
        place(imported(MANIFEST["wattle"]["model"], unreal.StaticMesh), NAME + "_wattle", collides=False)
    if "assets" in MANIFEST:
        place_assets()
    unreal.EditorAssetLibrary.save_directory(CONTENT)


if __name__ == "__main__":
    main()
