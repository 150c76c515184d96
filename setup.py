"""Builds the Python package with CMake, against the system's libraries."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCE = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):
    def build_extension(self, extension: Extension) -> None:
        build = SOURCE / "build/wheel"
        package = Path(self.get_ext_fullpath(extension.name)).parent
        with tempfile.TemporaryDirectory() as prefix:
            for words in (["-S", str(SOURCE), "-B", str(build), "-DTHALWEG_PROGRAMS=OFF", "-DTHALWEG_TESTS=OFF",
                           f"-DPython3_EXECUTABLE={sys.executable}"],
                          ["--build", str(build), "--parallel", str(os.cpu_count())],
                          ["--install", str(build), "--prefix", prefix, "--strip"]):
                subprocess.run(["cmake", *words], check=True)
            shutil.rmtree(package, ignore_errors=True)
            shutil.copytree(Path(prefix) / "lib/python3/dist-packages/thalweg", package)


setup(version=re.findall(r"Thalweg VERSION (\S+)", (SOURCE / "CMakeLists.txt").read_text())[0],
      packages=[], ext_modules=[Extension("thalweg._core", [])], cmdclass={"build_ext": BuildWithCMake})
