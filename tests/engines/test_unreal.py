"""Unreal cannot be installed, so its shaders and headers are compiled, and its scripts run, against stand-ins for it."""

import json
import re
import runpy
import sys
from types import SimpleNamespace
from unittest import mock

import scene

PLACES = [*scene.PROBES.values(), scene.FOAM, scene.LAND]

CUSTOM_NODE = """
float4 Texture2DSampleLevel(Texture2D map, SamplerState state, float2 uv, float mip) { return map.SampleLevel(state, uv, mip); }
%(inputs)s
%(functions)s
%(returns)s main() : SV_Target { %(outputs)s %(body)s }
"""
INPUT_TYPES = {"ScalarParameter": "float", "Time": "float", "TextureCoordinate": "float2", "VertexInterpolator": "float4"}


class Recorded(mock.MagicMock):
    def set_editor_property(self, name, value):
        setattr(self, name, value)


def run_script(path, unreal):
    with mock.patch.dict(sys.modules, unreal=unreal):
        runpy.run_path(str(path), run_name="__main__")


def custom_nodes_of(folder):
    """Runs import_river.py, and returns each Custom node that it makes, with the kind of node on each input."""
    unreal = mock.MagicMock(Texture2D=Recorded, StaticMesh=Recorded, CustomInput=Recorded, CustomOutput=Recorded)
    unreal.CustomMaterialOutputType = SimpleNamespace(CMOT_FLOAT3="float3", CMOT_FLOAT4="float4")
    unreal.AssetImportTask().get_objects.return_value = [Recorded()]
    nodes = []

    def create(_, kind):
        nodes.append(Recorded(kind=re.findall(r"MaterialExpression(\w+)", repr(kind))[0], wired={}))
        return nodes[-1]

    unreal.MaterialEditingLibrary.create_material_expression = create
    unreal.MaterialEditingLibrary.connect_material_expressions = lambda source, _, to, pin: to.wired.update({pin: source.kind})
    run_script(folder / "import_river.py", unreal)
    return [node for node in nodes if node.kind == "Custom"]


def declaration_of(name, kind):
    return f"Texture2D {name}; SamplerState {name}Sampler;" if "Object" in kind else f"{INPUT_TYPES.get(kind, 'float3')} {name};"


def actor_with(tag, **parts):
    return mock.MagicMock(get_editor_property=lambda _: [tag], get_actor_label=lambda: "Mine", **parts)


def spline_through(points):
    def location(key, _):
        first, second = points[int(key)], points[min(int(key) + 1, len(points) - 1)]
        return SimpleNamespace(**{axis: first[at] + key % 1 * (second[at] - first[at]) for at, axis in enumerate("xyz")})

    return lambda _: SimpleNamespace(get_number_of_spline_points=lambda: len(points), get_location_at_spline_input_key=location)


class Unreal(scene.EngineTest):
    def test_every_custom_node_compiles_with_the_inputs_that_it_is_given(self):
        nodes = custom_nodes_of(scene.export_waterfall("unreal")[0])
        self.assertEqual(len(nodes), 5)
        for node in nodes:
            self.assertEqual([each.input_name for each in node.inputs], list(node.wired))
            # glslang, unlike Unreal's compilers, takes member functions only outside a function.
            functions, end, body = node.code.rpartition("\n};\n")
            scene.compile_hlsl(CUSTOM_NODE % {
                "inputs": "\n".join(declaration_of(*wire) for wire in node.wired.items()), "functions": functions + end,
                "outputs": " ".join(f"{each.output_type} {each.output_name};" for each in node.additional_outputs),
                "returns": node.output_type, "body": body}, "frag", "main")

    def test_the_headers_give_the_current_and_float_a_body(self):
        folder, manifest = scene.export("unreal")
        for name in re.findall(r'#include "(.*)"', (folder / "ThalwegBuoyancy.h").read_text()):
            (scene.SCRATCH / "empty" / name).parent.mkdir(parents=True, exist_ok=True)
            (scene.SCRATCH / "empty" / name).touch()
        scene.run("g++", "-Wall", "-Werror", "-I", folder, "-I", "empty", "-x", "c++", scene.HERE / "unreal_api.txt",
                  "-o", "main", cwd=scene.SCRATCH)

        def told(place, *more):
            return json.loads(scene.run(scene.SCRATCH / "main", folder, *scene.local(manifest, place), *more))

        self.assert_samples_truly(manifest, [told(place) for place in PLACES])
        *place, east, north = told(scene.PROBES["east"], scene.ground_at(scene.PROBES["east"]) + 2)
        self.assert_floats_truly(manifest, place, (east, north), -0.2)

    def test_sent_splines_and_a_sent_rock_reach_the_project(self):
        folder, manifest = scene.export("unreal")
        west, north = scene.local(manifest, scene.CORNER)

        def units(east, northward, up=0):
            return [100 * (west + east), -100 * (north + northward), 100 * up]

        river = json.loads((folder / "water_bodies.json").read_text())["rivers"][1]
        rock = mock.MagicMock(get_world_transform=lambda: SimpleNamespace(
            transform_location=lambda point: SimpleNamespace(**dict(zip("xyz", point)))))
        rock.static_mesh.get_num_sections.return_value = 1
        unreal = mock.MagicMock()
        run_script(folder / "import_water_bodies.py", unreal)
        unreal.ProceduralMeshLibrary.get_section_from_static_mesh.return_value = (
            [units(242, 1, 110), units(258, 1, 110), units(250, 15, 110), units(250, 6, 140)],
            [0, 3, 1, 1, 3, 2, 2, 3, 0], [], [], [])
        unreal.get_editor_subsystem().get_all_level_actors.return_value = [
            actor_with("Thalweg {} {} {}".format(river["id"], *river["points"][0][:2]),
                       get_component_by_class=spline_through([*river["points"][:-1], units(680, 350)])),
            actor_with("ThalwegPath", get_component_by_class=spline_through([units(100, 150), units(100, 5)])),
            actor_with("ThalwegRock", get_components_by_class=lambda _: [rock])]
        run_script(folder / "send_to_thalweg.py", unreal)
        places = [(675, 345), (600, 345), (100, 100), (250, 6), (250, -6)]
        self.assertEqual(scene.wet_after(folder / "from_engine/level.json", manifest, places), [True, False, True, False, True])
