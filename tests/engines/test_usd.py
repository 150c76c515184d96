"""The usd preset, in OpenUSD's own programs."""

import json

import numpy as np

import scene
import test_own_level

USD = scene.ROOT / "build/openusd/bin"

READER = """
import json, sys
from pxr import Usd, UsdGeom
stage = Usd.Stage.Open(sys.argv[1])
found = {}
for prim in stage.Traverse():
    entry = found[str(prim.GetPath())] = {"type": prim.GetTypeName()}
    for name in ("points", "primvars:velocity", "primvars:riverWidth"):
        if prim.HasAttribute(name) and (value := prim.GetAttribute(name).Get(1)) is not None and "Proto" not in str(prim):
            entry[name] = [list(each) if hasattr(each, "dimension") else each for each in value]
    if prim.IsA(UsdGeom.Boundable):
        box = UsdGeom.BBoxCache(1, ["default", "guide"]).ComputeWorldBound(prim).ComputeAlignedRange()
        entry.update(box=[list(box.GetMin()), list(box.GetMax())], frames=prim.GetAttribute("points").GetNumTimeSamples()
                     if prim.HasAttribute("points") else 0)
print(json.dumps(found))
"""


class Usd(scene.EngineTest):
    def prims_in(self, folder):
        self.assertIn("Success", scene.run(USD / "usdchecker", "--strict", folder / "river.usdc"))
        return json.loads(scene.run(USD / "python", "-c", READER, folder / "river.usdc"))

    def test_the_water_has_its_level_and_its_velocity(self):
        folder, manifest = scene.export("usd", *test_own_level.write_red_pier())
        prims = self.prims_in(folder)
        points, velocities = (np.array(prims["/River/water"][name]) for name in ("points", "primvars:velocity"))
        places = points[:, ::2] * (1, -1) + manifest["origin"][:2]
        for probe in scene.PROBES.values():
            nearest = np.hypot(*(places - probe).T).argmin()
            self.assertAlmostEqual(points[nearest, 1], scene.truth("surface.tif", places[nearest]), delta=0.05)
            np.testing.assert_allclose(velocities[nearest, ::2] * (1, -1), scene.truth("velocity.tif", places[nearest]), atol=0.1)
        np.testing.assert_allclose(prims["/River/Assets/asset_1"]["box"], [[150, 110, -2], [153, 121, -1]], atol=0.15)
        line = prims["/River/CentreLines/reach_1"]
        np.testing.assert_allclose(np.array(line["points"])[[0, -1], ::2], [[0, 0], [400, 0]], atol=0.1)
        np.testing.assert_allclose(line["primvars:riverWidth"], 36, atol=0.1)
        self.assertEqual(prims["/River/terrain"]["type"], "Mesh")

    def test_the_waterfall_has_its_frames_and_the_props_their_instancers(self):
        prims = self.prims_in(scene.export_waterfall("usd")[0])
        self.assertEqual(prims["/River/Falls/fall_1"]["frames"], scene.export_waterfall("gltf")[1]["falls"][0]["frames"])
        self.assertEqual(prims["/River/Props/conifer"]["type"], "PointInstancer")
