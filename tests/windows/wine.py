"""A new Windows, as far as Wine is one, with the zip unpacked in it."""

import atexit
import functools
import os
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build/windows"
LINUX = ROOT / "build/release/bin/thalweg"
REFERENCE = Path(os.environ.get("THALWEG_REFERENCE_DATA", ""))
SCRATCH = Path(tempfile.mkdtemp(prefix="thalweg-windows-"))
DRIVE = SCRATCH / "wine/drive_c"
ENVIRONMENT = {name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY", "HOME", "PATH") if name in os.environ} | {
    "LANG": "C.UTF-8", "WINEPREFIX": str(DRIVE.parent), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}


def run(*words, status=0, **options):
    """Returns what the program prints. That goes through a file, as Wine's services would hold a pipe open."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        done = subprocess.run([str(word) for word in words], stdout=output, stderr=output, timeout=1800, **options)
        output.seek(0)
        printed = output.read()
    assert done.returncode == status, f"{words} ended with {done.returncode}:\n{printed}"
    return printed


def on_windows(word):
    return "C:\\" + "\\".join(word.relative_to(DRIVE).parts) if isinstance(word, Path) else str(word)


def wine(*words, **options):
    return run("wine", *map(on_windows, words), env=ENVIRONMENT, cwd=DRIVE, **options)


def start(*words, log):
    return subprocess.Popen(["wine", *map(on_windows, words)], cwd=DRIVE, stderr=log,
                            env=ENVIRONMENT | {"WINEQT_FORCE_STDERR_LOGGING": "1"})


@atexit.register
def shut_down():
    for action in ("--kill", "--wait"):
        subprocess.run(["wineserver", action], env=ENVIRONMENT, check=False)
    shutil.rmtree(SCRATCH)


@functools.cache
def programs():
    """Returns the zip's folder of programs. Of Linux's files, Windows sees only the fonts."""
    run("wineboot", "--init", env=ENVIRONMENT)
    (SCRATCH / "linux/usr/share").mkdir(parents=True)
    for fonts in ("usr/share/fonts", "usr/share/wine"):
        (SCRATCH / "linux" / fonts).symlink_to("/" + fonts)
    (DRIVE.parent / "dosdevices/z:").unlink()
    (DRIVE.parent / "dosdevices/z:").symlink_to(SCRATCH / "linux")
    (archive,) = BUILD.glob("thalweg-*-windows.zip")
    folder = DRIVE / "Мои программы"
    with zipfile.ZipFile(archive) as files:
        files.extractall(folder)
    return folder / archive.stem / "bin"


def thalweg(*words, **options):
    return wine(programs() / "thalweg.exe", *words, **options)
