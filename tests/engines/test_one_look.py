"""The editor's engine mode and the engines must show the same river from its bank."""

import functools
import itertools
import unittest

import numpy as np
from osgeo import ogr

import bank_views
import scene

GREATEST_DELTA_E = 6
LEAST_PIXELS = 300
# Each stand is metres east and north of the samples' corner, a heading and a pitch.
STANDS = {
    "rapids": [(216, 55, 325, 14), (116, 54, 290, 10)],
    "mountain": [(191.2, 213.4, -154, 12), (462, 266, 230, 18)],
    "lowland": [(298, 442, -15, 14), (796, 409, 245, 12)],
}


@functools.cache
def sample(name):
    scene.run(scene.THALWEG, "sample", name, "-o", scene.SCRATCH / name)
    return scene.SCRATCH / name / f"{name}.thalweg"


def lab_of(srgb):
    """CIE L*a*b* under D65, from 8-bit sRGB."""
    share = srgb / 255
    linear = np.where(share > 0.04045, ((share + 0.055) / 1.055) ** 2.4, share / 12.92)
    xyz = linear @ np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]).T / (0.9505, 1, 1.089)
    x, y, z = np.moveaxis(np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116), -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def parts_of(project, points):
    """Sorts pixels by the baked maps, and so by nothing that a renderer has drawn."""
    is_seen = np.isfinite(points[..., 0])
    depth, foam, offshore = (bank_views.read(project, name, np.nan_to_num(points)) for name in ("depth", "foam", "distance"))
    is_clear = is_seen & (offshore > 0) & (foam < 0.1)
    return {"deep water": is_clear & (depth > 0.6), "shallows": is_clear & (depth < 0.3), "foam": is_seen & (foam > 0.35),
            "bank": is_seen & (offshore < 0) & (offshore > -3)}


def views_of(name):
    return bank_views.views_of(sample(name), [(*(scene.CORNER + stand[:2]), *stand[2:]) for stand in STANDS[name]])


@functools.cache
def drawn(name, drawer, *flags):
    return np.array(bank_views.DRAWERS[drawer](sample(name), flags, views_of(name)), float)


class OneLook(unittest.TestCase):
    def test_the_colours_agree(self):
        compared = set()
        for name in STANDS:
            points = np.array([bank_views.points_seen(sample(name), view) for view in views_of(name)])
            for part, pixels in parts_of(sample(name), points).items():
                if pixels.sum() < LEAST_PIXELS:
                    continue
                colours = [lab_of(drawn(name, drawer)[pixels].mean(axis=0)) for drawer in bank_views.DRAWERS]
                widest = max(np.linalg.norm(first - second) for first, second in itertools.combinations(colours, 2))
                print(f"\n  {name}, {part}: {widest:.1f} over {pixels.sum()} pixels", end=" ")
                compared.add((name, part))
                with self.subTest(name=name, part=part):
                    self.assertLess(widest, GREATEST_DELTA_E)
        self.assertEqual(len(compared), 4 * len(STANDS))

    def test_bow_waves_show(self):
        """With no foam in either picture, the waves change the water along their crests and not far from them."""
        project = sample("rapids")
        file = ogr.Open(str(bank_views.bake(project, "gis")[0] / "network.gpkg"))
        crests = np.concatenate([np.array(crest.GetGeometryRef().GetPoints())[:, :2] for crest in file.GetLayerByName("crests")])
        points = np.array([bank_views.points_seen(project, view, 25) for view in views_of("rapids")])
        is_water = bank_views.read(project, "distance", np.nan_to_num(points)) > 0.3
        apart = np.array([np.hypot(*(crests - point[:2]).T).min() for point in points[is_water]])
        for drawer in bank_views.DRAWERS:
            waves, calm = (drawn("rapids", drawer, "--set", "look.foam=0", "--set", f"waves.amplitude={amplitude}")
                           for amplitude in (1, 0))
            change = np.linalg.norm(lab_of(waves) - lab_of(calm), axis=-1)[is_water]
            near, far = change[apart < 0.3].mean(), change[apart > 2].mean()
            print(f"\n  {drawer}: {near:.1f} on crests, {far:.1f} elsewhere", end=" ")
            with self.subTest(drawer):
                self.assertGreater(near, max(3, 3 * far))
