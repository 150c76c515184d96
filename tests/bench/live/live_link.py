"""Times a dragged bank of the sample on its way into Godot's editor. Its argument is the build folder."""

import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
GODOT = BUILD.parent / "godot4/godot"

PROJECT = """config_version=5
[editor_plugins]
enabled=PackedStringArray("res://addons/thalweg/plugin.cfg", "res://addons/clock/plugin.cfg")
"""
SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://addons/thalweg/river.gd" id="1"]
[node name="Main" type="Node3D"]
[node name="River" type="Node3D" parent="."]
script = ExtResource("1")
folder = "res://river"
"""


def make_game(game: Path, project: Path) -> None:
    zipfile.ZipFile(BUILD / "addons/thalweg_for_godot.zip").extractall(game)
    (game / "addons/clock").mkdir()
    shutil.copy(Path(__file__).with_name("clock.gd"), game / "addons/clock")
    (game / "addons/clock/plugin.cfg").write_text(
        '[plugin]\nname="Clock"\ndescription=""\nauthor=""\nversion=""\nscript="clock.gd"\n')
    (game / "project.godot").write_text(PROJECT)
    (game / "main.tscn").write_text(SCENE)
    for words in (["sample", "valley", "-o", str(project.parent)],
                  ["import", str(project), "--set", "export.preset=godot", "-o", str(project)],
                  ["bake", str(project), "-o", str(game / "river")]):
        subprocess.run([BUILD / "bin/thalweg", *words], check=True, capture_output=True)
    subprocess.run([GODOT, "--path", game, "--headless", "--import"], check=True, capture_output=True)


def main(scratch: Path) -> None:
    game, project = scratch / "game", scratch / "sample/valley.thalweg"
    make_game(game, project)
    with (scratch / "log").open("w") as log, subprocess.Popen(
            [GODOT, "--path", game, "--headless", "--editor"], stdout=log, stderr=log) as godot:
        try:
            releases = subprocess.check_output([BUILD / "bin/live", project, game / "river"], text=True).split()
        finally:
            godot.terminate()
    loads = [(int(moment), draft) for moment, draft in re.findall(r"LOADED (\d+) (\w+)", (scratch / "log").read_text())]
    for release in map(int, releases):
        draft, whole = (next((f"{moment - release} ms" for moment, kind in loads if moment > release and kind == wanted), "never")
                        for wanted in ("true", "false"))
        print(f"The draft showed in {draft}, where the limit is 2000, and the whole export in {whole}.")


with tempfile.TemporaryDirectory() as folder:
    main(Path(folder))
