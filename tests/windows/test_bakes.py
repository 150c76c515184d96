"""The zip's command line, beside Linux's."""

import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rounding import differences
from wine import DRIVE, LINUX, REFERENCE, ROOT, programs, run, thalweg, wine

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

    def test_a_share_on_a_network_takes_an_export(self):
        share = DRIVE.parent / "dosdevices/unc/server/share"
        share.mkdir(parents=True)
        thalweg("sample", "rapids", "-o", r"\\server\share\rapids")
        thalweg("bake", r"\\server\share\rapids\rapids.thalweg", "--pixel-size", 2, "-o", r"\\server\share\windows")
        run(LINUX, "bake", share / "rapids/rapids.thalweg", "--pixel-size", 2, "-o", share / "linux")
        self.assertEqual(differences(share / "linux", share / "windows"), [])

    def test_a_path_in_another_case_leaves_a_project_portable(self):
        thalweg("sample", "rapids", "-o", DRIVE / "Реки/Level")
        thalweg("import", r"C:\Реки\Level\rapids_rivers.shp", "--dem", r"C:\Реки\Level\rapids_dem.tif",
                "-o", r"c:\рЕКИ\level\a.thalweg")
        moved = Path(shutil.move(DRIVE / "Реки/Level", DRIVE / "moved"))
        self.assertNotRegex((moved / "a.thalweg").read_text(), "(?i)level/")
        run(LINUX, "bake", moved / "a.thalweg", "--pixel-size", 2, "-o", moved / "out")

    def test_a_read_only_export_is_left_whole(self):
        folder = DRIVE / "checked in"
        thalweg("sample", "rapids", "-o", folder)
        thalweg("bake", folder / "rapids.thalweg", "--pixel-size", 2, "-o", folder / "out")
        before = shutil.copytree(folder / "out", folder / "before")
        (tile,) = folder.glob("out/flow_*.png")
        wine("attrib", "+r", tile)
        said = thalweg("bake", folder / "rapids.thalweg", "--pixel-size", 3, "-o", folder / "out", status=1)
        self.assertIn(tile.name + ": it is read-only", said)
        self.assertEqual(differences(before, folder / "out"), [])

    def test_a_mistaken_output_folder_is_explained(self):
        self.assertIn("no such drive", thalweg("sample", "rapids", "-o", r"Q:\rivers", status=1))
        (DRIVE / "notes.txt").touch()
        self.assertIn("a file is in the way", thalweg("sample", "rapids", "-o", DRIVE / "notes.txt", status=1))
        # This is what Windows makes of -o "C:\my rivers\".
        self.assertIn("backslash", thalweg("sample", "rapids", "-o", r'C:\my rivers"', status=2))

    @unittest.skipUnless((REFERENCE / "data/bulkley").is_dir(), "THALWEG_REFERENCE_DATA has no Bulkley")
    def test_bulkley_passes_its_check(self):
        folder = shutil.copytree(REFERENCE / "data/bulkley", DRIVE / "bulkley")
        thalweg("bake", folder / "streams.gpkg", "--dem", folder / "dem.tif", "--preset", "gis", "--pixel-size", 1,
                "-o", folder / "out")
        print(run(REFERENCE / "tools/check-bake", folder / "out"))
