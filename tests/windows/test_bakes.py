"""The zip's command line, beside Linux's."""

import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rounding import differences
from wine import DRIVE, LINUX, REFERENCE, ROOT, programs, run, thalweg

SAMPLES = ("valley", "mountain", "lowland", "rapids", "badlands", "eddies", "waterfall")
PRESETS = sorted(path.name for path in (ROOT / "plugins").iterdir() if path.is_dir())


def setUpModule():
    programs()


class Bakes(unittest.TestCase):
    def check_agree(self, folder, *words):
        with ThreadPoolExecutor() as pool:
            linux = pool.submit(run, LINUX, *words, "-o", folder / "linux")
            thalweg(*words, "-o", folder / "windows")
            linux.result()
        self.assertEqual(differences(folder / "linux", folder / "windows"), [])

    def test_every_sample_in_every_preset_is_as_on_linux(self):
        for sample in SAMPLES:
            project = DRIVE / f"samples/{sample}/{sample}.thalweg"
            thalweg("sample", sample, "-o", project.parent)
            for preset in PRESETS:
                with self.subTest(sample=sample, preset=preset):
                    self.check_agree(project.parent / preset, "bake", project, "--preset", preset, "--pixel-size", 2)

    def test_paths_may_have_spaces_and_any_letters(self):
        folder = DRIVE / "Ποτάμι 河川 été 🌊"
        self.assertIn(folder.name, thalweg("sample", "rapids", "-o", folder))
        for file in list(folder.glob("rapids_*")):
            file.rename(file.with_name(file.name.replace("rapids_", "река 川 ")))
        project = folder / "проект 1.thalweg"
        thalweg("import", folder / "река 川 rivers.shp", "--dem", folder / "река 川 dem.tif", "-o", project)
        moved = Path(shutil.move(folder, DRIVE / "نهر جديد"))
        for preset in ("gis", "godot"):
            self.check_agree(moved / f"出力 {preset}", "bake", moved / project.name, "--preset", preset, "--pixel-size", 2)
        self.assertIn("нет.shp", thalweg("info", moved / "нет.shp", status=1))

    @unittest.skipUnless((REFERENCE / "data/bulkley").is_dir(), "THALWEG_REFERENCE_DATA has no Bulkley")
    def test_bulkley_passes_its_check(self):
        folder = shutil.copytree(REFERENCE / "data/bulkley", DRIVE / "bulkley")
        thalweg("bake", folder / "streams.gpkg", "--dem", folder / "dem.tif", "--preset", "gis", "--pixel-size", 1,
                "-o", folder / "out")
        print(run(REFERENCE / "tools/check-bake", folder / "out"))
