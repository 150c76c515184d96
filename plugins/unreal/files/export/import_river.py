# SPDX-License-Identifier: MIT-0
"""Imports this folder's water, waterfalls and particles into the open level of the Unreal editor."""

import functools
import json
import math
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
FLOAT3, FLOAT4 = unreal.CustomMaterialOutputType.CMOT_FLOAT3, unreal.CustomMaterialOutputType.CMOT_FLOAT4
PINS = unreal.MaterialProperty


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
    # The particles' places need more digits than half floats have.
    plain = compression.TC_HDR_F32 if file == "particles.exr" else compression.TC_HDR
    return configured(imported(file, unreal.Texture2D), srgb=False, virtual_texture_streaming=False,
                      compression_settings=compression.TC_VECTOR_DISPLACEMENTMAP if tiles else plain,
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


def map_in(material: Any, file: str) -> Any:
    """A map that the export lacks is not used, but its input must be wired."""
    texture = data_texture(file if file in MANIFEST["files"] else "water.exr", tiles=False)
    return node_in(material, unreal.MaterialExpressionTextureObject, texture=texture, sampler_type=LINEAR)


def from_actor(material: Any, kind: Any) -> Any:
    difference = node_in(material, unreal.MaterialExpressionSubtract)
    MATERIALS.connect_material_expressions(node_in(material, kind), "", difference, "A")
    MATERIALS.connect_material_expressions(node_in(material, unreal.MaterialExpressionActorPositionWS), "", difference, "B")
    return difference


def material_inputs(material: Any) -> dict[str, Any]:
    return {
        "water_map": map_in(material, "water.exr"),
        "whitewater_map": map_in(material, "whitewater.exr"),
        "looks_map": map_in(material, "looks.exr"),
        "eddy_map": map_in(material, "eddies.png"),
        "Position": from_actor(material, unreal.MaterialExpressionWorldPosition),
        "ToEye": node_in(material, unreal.MaterialExpressionCameraVectorWS),
        "Upwards": node_in(material, unreal.MaterialExpressionVertexNormalWS),
        "Seconds": node_in(material, unreal.MaterialExpressionTime),
        **look_inputs(material),
    }


def empty_material(name: str) -> Any:
    material = (unreal.load_asset(f"{CONTENT}/{name}")
                or TOOLS.create_asset(name, CONTENT, unreal.Material, unreal.MaterialFactoryNew()))
    MATERIALS.delete_all_material_expressions(material)
    return configured(material, blend_mode=unreal.BlendMode.BLEND_TRANSLUCENT, tangent_space_normal=False,
                      translucency_lighting_mode=unreal.TranslucencyLightingMode.TLM_SURFACE_PER_PIXEL_LIGHTING)


def custom_node(material: Any, file: str, inputs: dict[str, Any], returns: Any, outputs: dict[str, Any]) -> Any:
    custom = node_in(material, unreal.MaterialExpressionCustom, code=(FOLDER / file).read_text("utf-8"), output_type=returns,
                     inputs=[configured(unreal.CustomInput(), input_name=name) for name in inputs],
                     additional_outputs=[configured(unreal.CustomOutput(), output_name=name, output_type=kind)
                                         for name, kind in outputs.items()])
    for name, source in inputs.items():
        MATERIALS.connect_material_expressions(source, "", custom, name)
    return custom


def finish_material(material: Any, custom: Any, colour_pin: Any) -> Any:
    opacity = node_in(material, unreal.MaterialExpressionComponentMask, r=False, g=False, b=False, a=True)
    MATERIALS.connect_material_expressions(custom, "", opacity, "")
    MATERIALS.connect_material_property(custom, "", colour_pin)
    MATERIALS.connect_material_property(opacity, "", PINS.MP_OPACITY)
    MATERIALS.recompile_material(material)
    return material


def shade_as_water(material: Any, file: str, inputs: dict[str, Any]) -> Any:
    custom = custom_node(material, file, inputs, FLOAT4, {"Emitted": FLOAT3, "Normal": FLOAT3})
    MATERIALS.connect_material_property(custom, "Emitted", PINS.MP_EMISSIVE_COLOR)
    MATERIALS.connect_material_property(custom, "Normal", PINS.MP_NORMAL)
    # The node has its own reflections.
    MATERIALS.connect_material_property(node_in(material, unreal.MaterialExpressionConstant, r=0), "", PINS.MP_SPECULAR)
    return finish_material(material, custom, PINS.MP_BASE_COLOR)


def water_material() -> Any:
    material = empty_material("M_ThalwegWater")
    return shade_as_water(material, "ThalwegWater.hlsl", material_inputs(material))


def move_quads(material: Any, file: str, inputs: dict[str, Any], outputs: list[str]) -> dict[str, Any]:
    """Wires the node that moves the vertices, and returns what it hands on to the pixels."""
    usual = {"Numbers": node_in(material, unreal.MaterialExpressionTextureCoordinate),
             "Position": from_actor(material, unreal.MaterialExpressionWorldPosition),
             "Seconds": node_in(material, unreal.MaterialExpressionTime)}
    custom = custom_node(material, file, usual | inputs, FLOAT3, dict.fromkeys(outputs, FLOAT4))
    MATERIALS.connect_material_property(custom, "", PINS.MP_WORLD_POSITION_OFFSET)
    handed = {name: node_in(material, unreal.MaterialExpressionVertexInterpolator) for name in outputs}
    for name, interpolator in handed.items():
        MATERIALS.connect_material_expressions(custom, name, interpolator, "")
    return handed


def fall_material(fall: dict[str, Any], name: str) -> Any:
    material = empty_material("M_" + name)
    east, up, south = fall["corner"]
    vectors = {"box_corner": (east, -south, up), "box_axis": (math.cos(fall["turn"]), math.sin(fall["turn"]), 0),
               "box_size": (*fall["size"][:2], fall["lip"]), "film": (fall["frames"], fall["frame_rate"], fall["quads"])}
    own = {key: node_in(material, unreal.MaterialExpressionConstant3Vector, constant=unreal.LinearColor(*vector, 1))
           for key, vector in vectors.items()}
    own |= {"fall_" + key.removeprefix("fall_"): map_in(material, file) for key, file in fall["textures"].items()}
    handed = move_quads(material, "ThalwegFallVertex.hlsl", own, ["InBox", "BoxNormal", "BoxVelocity"])
    return shade_as_water(material, "ThalwegFall.hlsl", material_inputs(material) | own | handed)


def particle_material() -> Any:
    material = configured(empty_material("M_ThalwegParticles"), two_sided=True,
                          shading_model=unreal.MaterialShadingModel.MSM_UNLIT)
    own = {"tracks": map_in(material, MANIFEST["particles"]["texture"]),
           "Eye": from_actor(material, unreal.MaterialExpressionCameraPositionWS)}
    handed = move_quads(material, "ThalwegParticleVertex.hlsl", own, ["Tint", "Shape"])
    return finish_material(material, custom_node(material, "ThalwegParticle.hlsl", handed, FLOAT4, {}), PINS.MP_EMISSIVE_COLOR)


def instance_of(material: Any, name: str) -> Any:
    """It is made once, so what the user changes in it outlasts the next import."""
    instance = (unreal.load_asset(f"{CONTENT}/MI_{name}")
                or TOOLS.create_asset("MI_" + name, CONTENT, unreal.MaterialInstanceConstant,
                                      unreal.MaterialInstanceConstantFactoryNew()))
    MATERIALS.set_material_instance_parent(instance, material)
    return instance


def place(mesh: Any, label: str, collides: bool) -> None:
    actors = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)
    if all(actor.get_actor_label() != label for actor in actors.get_all_level_actors()):
        placed = actors.spawn_actor_from_object(mesh, unreal.Vector(0, 0, 0))
        placed.set_actor_label(label)
        placed.static_mesh_component.set_collision_profile_name("BlockAll" if collides else "NoCollision")


def make_translucent(mesh: Any, material: Any) -> None:
    # Nanite draws nothing that is translucent.
    configured(mesh, nanite_settings=configured(unreal.MeshNaniteSettings(), enabled=False))
    for slot in range(len(mesh.static_materials)):
        mesh.set_material(slot, material)


def place_effects() -> None:
    effects = [(fall["mesh"], instance_of(fall_material(fall, f"ThalwegFall{number}"), f"ThalwegFall{number}"))
               for number, fall in enumerate(MANIFEST.get("falls", []), 1)]
    if "particles" in MANIFEST:
        effects.append((MANIFEST["particles"]["mesh"], particle_material()))
    for file, material in effects:
        mesh = imported(file, unreal.StaticMesh)
        make_translucent(mesh, material)
        place(mesh, f"{NAME}_{Path(file).stem}", collides=False)


def place_water() -> None:
    material = instance_of(water_material(), "ThalwegWater")
    levels = all_imported(MANIFEST["water_lods"]["model"], unreal.StaticMesh) if "water_lods" in MANIFEST else []
    pieces = all_imported("water_mesh.glb", unreal.StaticMesh)
    editor = unreal.get_editor_subsystem(unreal.StaticMeshEditorSubsystem)
    for mesh in pieces:
        own = [level for level in levels if len(pieces) == 1 or level.get_name().startswith(mesh.get_name() + "_LOD")]
        for number, level in enumerate(sorted(own, key=lambda each: str(each.get_name())), 1):
            editor.set_lod_from_static_mesh(mesh, number, level, 0, True)
        make_translucent(mesh, material)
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
    place_effects()
    if "obstacles" in MANIFEST:
        place(imported(MANIFEST["obstacles"], unreal.StaticMesh), NAME + "_obstacles", collides=True)
    if "wattle" in MANIFEST:
        place(imported(MANIFEST["wattle"]["model"], unreal.StaticMesh), NAME + "_wattle", collides=False)
    if "assets" in MANIFEST:
        place_assets()
    unreal.EditorAssetLibrary.save_directory(CONTENT)


if __name__ == "__main__":
    main()
