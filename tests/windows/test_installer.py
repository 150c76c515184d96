"""The installer, as a user who accepts its defaults runs it."""

import shutil
import time
import unittest

from test_editor import editor_on
from wine import BUILD, DRIVE, programs, wine

SETUP = DRIVE / "setup.exe"
FOLDER = DRIVE / "Program Files/Thalweg"
ENVIRONMENT = r"HKLM\SYSTEM\CurrentControlSet\Control\Session Manager\Environment"


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def system_path():
    return wine("reg", "query", ENVIRONMENT, "/v", "Path").partition("REG_EXPAND_SZ")[2].strip()


def set_system_path(folders):
    wine("reg", "add", ENVIRONMENT, "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", folders, "/f")


def uninstall(folder):
    wine(folder / "Uninstall.exe", "/S")
    # It goes on in a copy of itself.
    deadline = time.monotonic() + 60
    while (folder / "Uninstall.exe").exists() and time.monotonic() < deadline:
        time.sleep(1)
    time.sleep(2)


class Installer(unittest.TestCase):
    def setUp(self):
        self.zipped = files_in(programs().parent)
        (installer,) = BUILD.glob("thalweg-*-windows.exe")
        shutil.copy(installer, SETUP)
        self.addCleanup(shutil.rmtree, FOLDER, ignore_errors=True)

    def test_it_installs_what_the_zip_holds_and_removes_only_that(self):
        wine(SETUP, "/S")
        self.assertEqual(files_in(FOLDER) ^ self.zipped, {"Uninstall.exe"})
        self.assertTrue(list(DRIVE.glob("**/Start Menu/**/Thalweg.lnk")))
        self.assertIn("thalweg-studio.exe", wine("reg", "query", r"HKCR\Thalweg.Project\shell\open\command"))

        wine(FOLDER / "bin/thalweg.exe", "sample", "rapids", "-o", FOLDER / "mine")
        mine = {"mine/" + name for name in files_in(FOLDER / "mine")}
        uninstall(FOLDER)
        self.assertEqual(files_in(FOLDER), mine)
        self.assertEqual([path.name for path in FOLDER.iterdir()], ["mine"])
        self.assertFalse(list(DRIVE.glob("**/Start Menu/**/Thalweg.lnk")))
        wine("reg", "query", r"HKCR\.thalweg", status=1)

    def test_a_long_path_stays_whole_through_an_upgrade_and_a_move(self):
        self.addCleanup(set_system_path, system_path())
        before = system_path() + "".join(rf";%ProgramFiles%\tool {number}" for number in range(200))
        set_system_path(before)
        wine(SETUP, "/S", r"/D=C:\Thalweg1")
        self.assertEqual(system_path(), before + r";C:\Thalweg1\bin")

        set_system_path(system_path() + r";C:\later")
        wine(SETUP, "/S")
        self.assertEqual(system_path(), before + r";C:\later;C:\Thalweg1\bin")

        wine(SETUP, "/S", r"/D=C:\Thalweg2")
        self.assertEqual(system_path(), before + r";C:\later;C:\Thalweg2\bin")
        self.assertFalse((DRIVE / "Thalweg1").exists())
        uninstall(DRIVE / "Thalweg2")
        self.assertEqual(system_path(), before + r";C:\later")

    def test_it_changes_nothing_while_the_editor_runs(self):
        wine(SETUP, "/S")
        self.addCleanup(uninstall, FOLDER)
        wine(FOLDER / "bin/thalweg.exe", "sample", "rapids", "-o", DRIVE / "open")
        with editor_on(DRIVE / "open/rapids.thalweg", FOLDER / "bin"):
            wine(SETUP, "/S", status=2)
        self.assertEqual(files_in(FOLDER) ^ self.zipped, {"Uninstall.exe"})
