"""The installer, as a user who accepts its defaults runs it."""

import shutil
import time
import unittest

from wine import BUILD, DRIVE, programs, wine


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


class Installer(unittest.TestCase):
    def test_it_installs_what_the_zip_holds_and_removes_only_that(self):
        zipped = files_in(programs().parent)
        (installer,) = BUILD.glob("thalweg-*-windows.exe")
        shutil.copy(installer, DRIVE / "setup.exe")
        wine(DRIVE / "setup.exe", "/S")
        folder = DRIVE / "Program Files/Thalweg"
        self.assertEqual(files_in(folder) ^ zipped, {"Uninstall.exe"})
        self.assertTrue(list(DRIVE.glob("**/Start Menu/**/Thalweg.lnk")))
        self.assertIn("thalweg-studio.exe", wine("reg", "query", r"HKCR\Thalweg.Project\shell\open\command"))

        wine(folder / "bin/thalweg.exe", "sample", "rapids", "-o", folder / "mine")
        mine = {"mine/" + name for name in files_in(folder / "mine")}
        wine(folder / "Uninstall.exe", "/S")
        # It goes on in a copy of itself.
        deadline = time.monotonic() + 60
        while (folder / "Uninstall.exe").exists() and time.monotonic() < deadline:
            time.sleep(1)
        time.sleep(2)
        self.assertEqual(files_in(folder), mine)
        wine("reg", "query", r"HKCR\.thalweg", status=1)
