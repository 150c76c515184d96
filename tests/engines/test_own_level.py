"""A user's own meshes, and props that are scattered from densities, in Godot 4 and three.js."""

import shutil

import numpy as np

import godot_4
import scene
import test_godot_4
import test_threejs

STEPS = 24
PIER = scene.CORNER + (150, 0)


def turned(degrees):
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cosine, -sine], [sine, cosine]])


MIRRORED = np.diag([-1, 1])
# Each island has its river, the middle of its water, how it is laid out, and the middle of its UVs.
ISLANDS = [("east", (130, 0), turned(37), (0.25, 0.25)), ("east", (200, 0), MIRRORED, (0.75, 0.25)),
           ("east", (270, 0), turned(115) @ MIRRORED, (0.25, 0.75)), ("north", (600, 150), turned(180), (0.75, 0.75))]


def write_curved_mesh(path):
    """Each island is an arc of a ribbon in plan, and is arched from bank to bank."""
    lines = []
    for number, (river, middle, layout, uv_middle) in enumerate(ISLANDS):
        for along, across in np.ndindex(STEPS + 1, STEPS + 1):
            own = np.array([along, across]) / STEPS - 0.5
            offset = turned(50 + 70 * own[0]) @ (0, -40 - 30 * own[1]) + turned(50) @ (0, 40)
            east, north = middle + turned(90 if river == "north" else 0) @ offset
            lines.append(f"v {east} {-2 * own[1] ** 2} {-north}")
            lines.append("vt {} {}".format(*(uv_middle + 0.33 * layout @ own)))
        for along, across in np.ndindex(STEPS, STEPS):
            first = 1 + number * (STEPS + 1) ** 2 + along * (STEPS + 1) + across
            lines.append("f " + " ".join(f"{first + step}/{first + step}" for step in (0, 1, STEPS + 2, STEPS + 1)))
    path.write_text("\n".join(lines) + "\n")


def write_red_pier():
    """It is 3 m by 1 m, and lies north-east of PIER."""
    corners = [(150 + east, north, up) for up in (110, 121) for east, north in ((0, 1), (3, 1), (3, 2), (0, 2))]
    faces = [(4, 5, 6, 7), *((side, (side + 1) % 4, 4 + (side + 1) % 4, 4 + side) for side in range(4))]
    properties = [f"property float {axis}" for axis in "xyz"] + [f"property uchar {name}" for name in ("red", "green", "blue")]
    (scene.SCRATCH / "pier.ply").write_text("\n".join([
        "ply", "format ascii 1.0", "element vertex 8", *properties, "element face 5", "property list uchar int vertex_indices",
        "end_header", *("{} {} {} 255 0 0".format(*corner) for corner in corners),
        *("4 {} {} {} {}".format(*face) for face in faces), ""]))
    return "--rocks", scene.SCRATCH / "pier.ply", "--mesh-axes", "z-up", "--origin", *scene.CORNER, 0


class OwnLevel(scene.EngineTest):
    def test_water_moves_truly_on_turned_and_mirrored_islands(self):
        write_curved_mesh(scene.SCRATCH / "mine.obj")
        folder, _ = scene.export("uv", "--set", f"export.mesh={scene.SCRATCH / 'mine.obj'}", "--origin", *scene.CORNER, 0)
        shutil.copy(scene.SCRATCH / "mine.obj", folder)
        (folder / "project.godot").write_text("config_version=5\n")
        views = [{"eye": [*middle, 20]} for _, middle, _, _ in ISLANDS]
        fov = np.degrees(2 * np.arctan(scene.VIEW_METRES / 2 / 20))
        for renderer in godot_4.RENDERERS:
            seen = godot_4.pictures(folder, renderer, views, 2 * [scene.VIEW_PIXELS], fov, 8, 8, probe="probe_uv.gd")
            for frames, (river, *_) in zip(np.mean(seen, axis=-1), ISLANDS):
                self.assert_moves_truly(scene.motion(zip(frames, frames[1:]), 1 / 8), river)

    def test_godot_draws_a_mesh_where_its_file_puts_it(self):
        red, green, _ = np.moveaxis(test_godot_4.from_above(
            scene.export("godot", *write_red_pier()), "gl_compatibility", [PIER])[0, 0], -1, 0)
        rows, columns = np.nonzero(red > 2 * green + 20)
        metres = (np.array([columns.mean(), rows.mean()]) / scene.VIEW_PIXELS - 0.5) * scene.VIEW_METRES * (1, -1)
        np.testing.assert_allclose(metres, (1.5, 1.5), atol=0.25)

    def test_threejs_draws_a_mesh_where_its_file_puts_it(self):
        result = test_threejs.probe(*scene.export("threejs", *write_red_pier()), places=[PIER, scene.LAND], steps=[1])
        self.assertEqual(result["errors"], [])
        # The probe gives green and blue, with the south row first.
        picture = np.reshape(result["pictures"][0], (scene.VIEW_PIXELS, scene.VIEW_PIXELS))
        self.assertLess(picture[172:184, 150:210].mean(), 0.6 * picture[72:84, 150:210].mean())

    def test_densities_look_like_instances(self):
        def pictures(*flags):
            flags = ("--extent", *(PIER - 32), *(PIER + 32), *flags)
            godot = test_godot_4.from_above(scene.export("godot", *flags), "gl_compatibility", [PIER + (0, 17)])
            three = test_threejs.probe(*scene.export("threejs", *flags), places=[PIER + (0, 17), scene.LAND], steps=[1])
            self.assertEqual(three["errors"], [])
            three = np.reshape(three["pictures"][0], (scene.VIEW_PIXELS, scene.VIEW_PIXELS))
            return godot[0, 0].mean(axis=-1), three

        dressed = ("--add", "pebbles", "--add", "reeds", "--set")
        for bare, real, scattered in zip(pictures(), pictures(*dressed, "export.props=instances"),
                                         pictures(*dressed, "export.props=densities")):
            covered, wanted = ((abs(picture - bare) > 8).mean() for picture in (scattered, real))
            print(f"\n  {covered:.0%} of the picture is covered, and {wanted:.0%} by instances", end=" ")
            self.assertGreater(wanted, 0.1)
            self.assertAlmostEqual(covered / wanted, 1, delta=0.3)
