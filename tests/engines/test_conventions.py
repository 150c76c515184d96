"""Presets whose engines cannot be installed are decoded by those engines' published formulas."""

import functools
import json
import re
import runpy
import sys
import unittest.mock

import numpy as np
from osgeo import gdal

import scene

PLACES = [*scene.PROBES.values(), scene.FOAM, scene.LAND]

UNITY_PROGRAM = """
class Program {
    static void Main(string[] words) {
        var river = new ThalwegRiver { transform = new UnityEngine.Transform(),
            currents = new UnityEngine.TextAsset { bytes = System.IO.File.ReadAllBytes(words[0]) } };
        UnityEngine.Vector3 current;
        float height;
        var place = new UnityEngine.Vector3(float.Parse(words[1]), 0, float.Parse(words[2]));
        bool isWet = river.TrySample(place, out current, out height);
        System.Console.WriteLine(isWet ? $"[{height}, {current.x}, {current.z}]" : "null");
    }
}"""

UNREAL_PROGRAM = """
#include "ThalwegCurrents.h"
#include <fstream>
#include <iostream>
#include <vector>
int main(int, char** words) {
    std::ifstream file(words[1], std::ios::binary);
    const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
    FThalwegWater water;
    if (FThalwegCurrents(bytes.data()).TrySample(100 * std::stod(words[2]), -100 * std::stod(words[3]), water)) {
        std::cout << '[' << water.Height / 100 << ',' << water.CurrentX / 100 << ',' << -water.CurrentY / 100 << ']';
    } else {
        std::cout << "null";
    }
}"""

# What UnityCG.cginc gives the shader, and its names for textures in today's HLSL.
UNITY_PRELUDE = """
#define sampler2D Texture2D
#define tex2Dlod(map, at) map.SampleLevel(anySampler, (at).xy, (at).w)
SamplerState anySampler;
float4 _Time;
float4 UnityObjectToClipPos(float3 position) { return float4(position, 1); }
float3 ObjSpaceViewDir(float4 position) { return position.xyz; }
"""

UNREAL_NODE = """
%s
float Seconds;
float4 Texture2DSampleLevel(Texture2D map, SamplerState state, float2 uv, float mip) { return map.SampleLevel(state, uv, mip); }
%s
float4 custom(float3 Position, float3 ToEye, float3 Upwards, inout float3 Emitted, inout float3 Normal) { %s }
float4 main(float3 position : TEXCOORD0) : SV_Target {
    float3 emitted = 0, normal = 0;
    return custom(position, position, position, emitted, normal) * normal.z + emitted.x;
}
"""


def unreal_inputs(folder):
    """Runs import_river.py against a mock of Unreal, and declares the inputs that it gives the Custom node."""
    unreal = unittest.mock.MagicMock(Texture2D=unittest.mock.MagicMock)
    unreal.AssetImportTask().get_objects.return_value = [unittest.mock.MagicMock()]
    unreal.MaterialEditingLibrary.create_material_expression = lambda _, kind: unittest.mock.MagicMock(kind=kind)
    with unittest.mock.patch.dict(sys.modules, unreal=unreal):
        inputs = runpy.run_path(str(folder / "import_river.py"))["material_inputs"](None)
    texture = "Texture2D {0}; SamplerState {0}Sampler;"
    forms = {unreal.MaterialExpressionScalarParameter: "float {0};", unreal.MaterialExpressionVectorParameter: "float3 {0};",
             unreal.MaterialExpressionTextureObject: texture, unreal.MaterialExpressionTextureObjectParameter: texture}
    return "\n".join(forms.get(node.kind, "").format(name) for name, node in inputs.items())


def compile_shader(source, *words):
    (scene.SCRATCH / "shader").write_text(source)
    scene.run("glslangValidator", *words, "shader", cwd=scene.SCRATCH)


def texel(folder, entry, place):
    """Each channel from 0 to 1."""
    values = gdal.Open(str(folder / entry["file"])).ReadAsArray()
    west, south, east, north = entry["extent"]
    column, row = (place[0] - west) / (east - west), (north - place[1]) / (north - south)
    return values[..., int(row * values.shape[-2]), int(column * values.shape[-1])] / np.iinfo(values.dtype).max


class Conventions(scene.EngineTest):
    def assert_is_the_ground(self, height_at, base):
        self.assertAlmostEqual(base + height_at(scene.LAND), scene.ground_at(scene.LAND), delta=0.03)
        for place in scene.PROBES.values():
            self.assertAlmostEqual(base + height_at(place), scene.truth("terrain.tif", place), delta=0.05)

    def test_unity_terrain(self):
        folder, manifest = scene.export("unity")
        entry = manifest["heightmap"]
        side, (low, high) = entry["samples"], entry["range"]
        self.assertIn(side, (513, 1025, 2049, 4097))
        raw = np.fromfile(folder / entry["file"], "<u2").reshape(side, side)

        def height_at(place):
            metres = np.array(scene.local(manifest, place)) - entry["position"][::2]
            x, z = np.rint(metres / entry["spacing"]).astype(int)
            return raw[z, x] / 65536 * (high - low)

        self.assert_is_the_ground(height_at, entry["position"][1] + manifest["origin"][2])
        self.assertEqual([texel(folder, manifest["bed"], place) for place in PLACES], [1, 1, 1, 0])

    def test_unity_splat_maps(self):
        folder, manifest = scene.export("unity")
        names = [layer["name"] for layer in manifest["look"]["ground"]]
        for place, name in ((scene.PROBES["east"], "gravel"), (scene.LAND, "vegetation")):
            entry = manifest["heightmap"]
            weights = np.concatenate([texel(folder, {**entry, "file": file}, place) for file in entry["splats"]])
            self.assertAlmostEqual(weights.sum(), 1, delta=0.02)
            self.assertEqual(names[weights.argmax()], name)

    def test_crest_and_hdrp_maps(self):
        folder, manifest = scene.export("unity")
        for place in scene.PROBES.values():
            true = scene.truth("velocity.tif", place)
            crest = (texel(folder, manifest["crest"], place)[:2] - 0.5) * manifest["crest"]["strength"]
            np.testing.assert_allclose(crest, true, atol=0.02)
            red, green, influence = texel(folder, manifest["hdrp"], place)
            self.assertAlmostEqual(np.arctan2(2 * green - 1, 2 * red - 1) * influence, np.arctan2(*true[::-1]), delta=0.02)
        np.testing.assert_allclose(texel(folder, manifest["crest"], scene.LAND)[:2], 0.5, atol=1e-4)
        np.testing.assert_allclose(texel(folder, manifest["hdrp"], scene.LAND), (1, 0.5, 1), atol=1e-4)

    def test_unity_mesh_lies_on_the_water_once_x_is_mirrored(self):
        folder, manifest = scene.export("unity")
        text = (folder / "water.obj").read_text()
        vertices = np.array(re.findall(r"^v (\S+) (\S+) (\S+)", text, re.M), float)
        faces = np.array(re.findall(r"^f (\d+)\S* (\d+)\S* (\d+)", text, re.M), int) - 1
        corners = vertices[faces]
        areas = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])[:, 1] / 2
        self.assertAlmostEqual(areas.sum(), 2 * 400 * 36, delta=30)
        for x, y, z in corners.mean(axis=1)[::97]:
            place = np.array([-x, z]) + manifest["origin"][:2]
            self.assertGreater(scene.truth("distance.tif", place), -0.5)
            self.assertAlmostEqual(y + manifest["origin"][2], scene.ground_at(place), delta=0.5)

    def test_unity_shader_and_scripts_compile_and_give_the_current(self):
        folder, manifest = scene.export("unity")
        program = re.search("CGPROGRAM(.*)ENDCG", (folder / "ThalwegWater.shader").read_text(), re.S)[1]
        program = UNITY_PRELUDE + re.sub("#(pragma|include).*", "", program)
        declared = re.findall(r'(\w+) \(".*", (?:2D|Float|Range|Color|Vector)', (folder / "ThalwegWater.shader").read_text())
        self.assertLessEqual(set(re.findall(r"uniform \w+ (\w+);", program)), set(declared))
        compile_shader(program, "-D", "-V", "-S", "vert", "-e", "placeVertex")
        compile_shader(program, "-D", "-V", "-S", "frag", "-e", "shadePixel")
        (scene.SCRATCH / "main.cs").write_text(UNITY_PROGRAM)
        scene.run("mcs", "-warnaserror", "-warn:4", "main.cs", scene.HERE / "unity_api.cs", *folder.rglob("*.cs"),
                  cwd=scene.SCRATCH)
        self.assert_samples_truly(manifest, [
            json.loads(scene.run("mono", scene.SCRATCH / "main.exe", folder / "currents.bytes",
                                 *scene.local(manifest, place), env={"LC_ALL": "C"})) for place in PLACES])

    def test_unreal_landscape_and_splines(self):
        folder, manifest = scene.export("unreal")
        entry = manifest["heightmap"]
        values = gdal.Open(str(folder / entry["file"])).ReadAsArray()
        self.assertIn(values.shape, [(side, side) for side in (505, 1009, 2017, 4033, 8129)])

        def height_at(place):
            centimetres = 100 * np.array(scene.local(manifest, place)) * (1, -1)
            x, y = np.rint((centimetres - entry["location"][:2]) / entry["scale"][:2]).astype(int)
            return (entry["location"][2] + (int(values[y, x]) - 32768) / 128 * entry["scale"][2]) / 100

        self.assert_is_the_ground(height_at, manifest["origin"][2])
        east, north = (np.array(river["points"]) for river in json.loads((folder / "water_bodies.json").read_text())["rivers"])
        np.testing.assert_allclose(east[-1, :2] - east[0, :2], (40000, 0), atol=2)
        np.testing.assert_allclose(north[-1, :2] - north[0, :2], (0, -40000), atol=2)
        np.testing.assert_allclose(east[1, 3:], (3600, 100, 100 * 40 / 36), atol=1)

    def test_unreal_shader_and_header_compile_and_give_the_current(self):
        folder, manifest = scene.export("unreal")
        # glslang, unlike Unreal's compilers, takes member functions only outside a function.
        functions, body = (folder / "ThalwegWater.hlsl").read_text().rsplit("\n};\n", 1)
        compile_shader(UNREAL_NODE % (unreal_inputs(folder), functions + "\n};", body), "-D", "-V", "-S", "frag", "-e", "main")
        scene.run("g++", "-Wall", "-Werror", "-I", folder, "-x", "c++", "-", "-o", scene.SCRATCH / "main", input=UNREAL_PROGRAM)
        self.assert_samples_truly(manifest, [
            json.loads(scene.run(scene.SCRATCH / "main", folder / "currents.bin", *scene.local(manifest, place)))
            for place in PLACES])

    def test_terrain3d_heights_and_control_map(self):
        folder, manifest = scene.export("godot")
        entry = manifest["terrain3d"]
        reader = ("import {EXRLoader} from 'three/addons/loaders/EXRLoader.js'; import {FloatType} from 'three';"
                  "import fs from 'fs'; const file = new Uint8Array(fs.readFileSync(process.argv[1])).buffer;"
                  "fs.writeFileSync(process.argv[2], new EXRLoader().setDataType(FloatType).parse(file).data);")

        def read(file, kind):
            scene.run("node", "--input-type=module", "-e", reader, folder / file, scene.SCRATCH / "floats", cwd=scene.HERE)
            # three.js turns an EXR upside down.
            return np.fromfile(scene.SCRATCH / "floats", kind).reshape(entry["samples"], entry["samples"], -1)[::-1, :, 0]

        def sample_of(values, place):
            metres = np.array(scene.local(manifest, place)) * (1, -1) - entry["corner"]
            x, z = np.rint(metres / entry["vertex_spacing"]).astype(int)
            return values[z, x]

        self.assert_is_the_ground(functools.partial(sample_of, read(entry["file"], np.float32)), manifest["origin"][2])
        control = read(entry["control"], np.uint32)
        layers = [manifest["look"]["ground"][sample_of(control, place) >> 27]["name"]
                  for place in (scene.PROBES["east"], scene.LAND)]
        self.assertEqual(layers, ["gravel", "vegetation"])
