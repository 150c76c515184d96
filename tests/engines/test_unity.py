"""Unity cannot be installed, so its shaders are compiled, and its scripts run, against stand-ins for it."""

import json
import re

import scene

PLACES = [*scene.PROBES.values(), scene.FOAM, scene.LAND]

# These are Unity's names for textures in today's HLSL, and what each pipeline's library gives the shaders.
PRELUDE = """
#define sampler2D Texture2D
#define tex2Dlod(map, at) map.SampleLevel(anySampler, (at).xy, (at).w)
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_SETUP_INSTANCE_ID(vertex)
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(pixel)
SamplerState anySampler;
float4 _Time;
"""
LIBRARIES = {
    "UnityCG.cginc": """float4 UnityObjectToClipPos(float3 position) { return float4(position, 1); }
                        float3 ObjSpaceViewDir(float4 position) { return position.xyz; }""",
    "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl": """
        float4 TransformObjectToHClip(float3 position) { return float4(position, 1); }
        float3 TransformWorldToObject(float3 position) { return position; }
        float3 GetCameraPositionWS() { return _Time.xyz; }""",
}


def expanded(text, folder):
    def included(match):
        return LIBRARIES.get(match[1]) or expanded((folder / match[1]).read_text(), (folder / match[1]).parent)

    return re.sub(r'#include "(.*)"', included, re.sub("#pragma.*", "", text))


class Unity(scene.EngineTest):
    def run_scripts(self, *words):
        folder, _ = scene.export("unity")
        if not (scene.SCRATCH / "main.exe").exists():
            scene.run("mcs", "-warnaserror", "-warn:4", "-out:main.exe", *scene.HERE.glob("unity_*.cs"), *folder.rglob("*.cs"),
                      cwd=scene.SCRATCH)
        return scene.run("mono", scene.SCRATCH / "main.exe", folder, *words, env={"LC_ALL": "de_DE.UTF-8"})

    def test_every_pass_compiles_and_has_its_properties(self):
        folder, _ = scene.export_waterfall("unity")
        for name in ("Water", "Fall", "Particles"):
            shader = (folder / f"Thalweg{name}.shader").read_text()
            declared = set(re.findall(r'(\w+) \(".*", (?:2D|Float|Range|Color|Vector)', shader))
            programs = re.findall("(?:CG|HLSL)PROGRAM(.*?)END", shader, re.S)
            self.assertEqual(["THALWEG_URP" in program for program in programs], [True, False])
            for program in (expanded(each, folder) for each in programs):
                self.assertLessEqual(set(re.findall(r"^(?:uniform \w+|sampler2D) (\w+);", program, re.M)), declared)
                scene.compile_hlsl(PRELUDE + program, "vert", "placeVertex")
                scene.compile_hlsl(PRELUDE + program, "frag", "shadePixel")

    def test_the_scripts_give_the_current_and_float_a_body(self):
        manifest = scene.export("unity")[1]
        self.assert_samples_truly(manifest, [json.loads(self.run_scripts("sample", *scene.local(manifest, place)))
                                             for place in PLACES])
        start = scene.PROBES["east"]
        *place, east, north = json.loads(self.run_scripts("float", *scene.local(manifest, start), scene.ground_at(start) + 2))
        self.assert_floats_truly(manifest, place, (east, north), -0.2)

    def test_a_sent_path_and_a_sent_rock_reach_the_project(self):
        folder, manifest = scene.export("unity")
        self.run_scripts("send", *scene.local(manifest, scene.CORNER))
        self.assertEqual(scene.wet_after(folder / "from_engine/level.json", manifest, [(100, 100), (250, 6), (250, -6)]),
                         [True, False, True])
