# SPDX-License-Identifier: GPL-3.0-or-later
"""The add-on's commands. Each sends files, runs Thalweg's command line on them, and takes the result."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy

from . import receiving, sending

MAPS = ["--channels", "east,north,depth", "--bits", "16"]
# These warnings are of what the add-on's own use makes usual.
NEEDLESS = ("obstacles.glb", "Discharge is estimated")
Words = list[str | Path]


class Refusal(Exception):
    pass


def program(context: Any) -> str:
    return str(bpy.path.abspath(context.preferences.addons[__package__].preferences.program))


def project_of(context: Any) -> Path:
    blend = Path(bpy.data.filepath)
    return blend.parent / (blend.stem + "_thalweg") / str(bpy.path.clean_name(context.scene.name)) / "river.thalweg"


def bring_project_along(settings: Any, project: Path) -> None:
    """The project's place follows the names of the file and the scene, so it is copied when either changes."""
    last = Path(settings.last_project)
    if last.is_file() and not project.exists():
        shutil.copytree(last.parent, project.parent, dirs_exist_ok=True)
    project.parent.mkdir(parents=True, exist_ok=True)
    settings.last_project = str(project)


def send_scene(context: Any) -> Words:
    """Returns the command that reads the scene into the project. Edits that were made in Thalweg's editor are kept."""
    settings, project = context.scene.thalweg, project_of(context)
    curves = [each for each in settings.curves.all_objects if each.type == "CURVE"] if settings.curves else []
    if not bpy.data.filepath:
        raise Refusal("Save the .blend file first. The river's files are kept beside it.")
    if not curves:
        raise Refusal("Under Rivers, choose a collection that has some curves.")
    bring_project_along(settings, project)
    lines, terrain, rocks = (project.with_name(name) for name in ("rivers.geojson", "terrain.obj", "rocks.obj"))
    sending.write_curves(lines, context.scene, curves)
    words: Words = ["reimport", project] if project.exists() else ["import", "--origin", "0", "0", "0"]
    words += [lines, "--override-crs", "none", "--direction", "as-drawn", "-o", project]
    if settings.terrain:
        sending.write_mesh(terrain, context, settings.terrain)
        words += ["--dem", terrain]
    elif terrain.exists():
        sending.write_flat_ground(terrain, context.scene, curves)
    stones = set(settings.rocks.all_objects) - {settings.terrain} if settings.rocks else set()
    # The rocks go as an engine's level, which also takes them out of the project once there are none.
    has_rocks = sending.write_visible(rocks, context, [each for each in stones if "thalweg_part" not in each]) > 0
    project.with_name("level.json").write_text(json.dumps({"paths": [], "rocks": rocks.name if has_rocks else None}))
    return words + ["--level", project.with_name("level.json")]


class Job:
    """An operator whose `steps` yields commands. Blender stays alive while they run, and Esc stops them."""

    report: Any

    def steps(self, context: Any) -> Iterator[Words]:
        raise NotImplementedError

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(context.mode == "OBJECT")

    def execute(self, context: Any) -> set[str]:
        self._start(context)
        while (status := self._advance(context)) == {"RUNNING_MODAL"} and self._process is not None:
            self._process.wait()
        return status

    def invoke(self, context: Any, _event: Any) -> set[str]:
        self._start(context)
        self._timer = context.window_manager.event_timer_add(0.1, window=context.window)
        context.window_manager.modal_handler_add(self)
        context.workspace.status_text_set("Thalweg is working. Esc stops it.")
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> set[str]:
        if event.type not in ("ESC", "TIMER"):
            return {"PASS_THROUGH"}
        status = self._advance(context) if event.type == "TIMER" else {"CANCELLED"}
        if status != {"RUNNING_MODAL"}:
            self.cancel(context)
        return status

    def cancel(self, context: Any) -> None:
        if self._process is not None:
            self._process.terminate()
        context.window_manager.event_timer_remove(self._timer)
        context.workspace.status_text_set(None)

    def _start(self, _context: Any) -> None:
        # The steps outlive this call, and its context with them.
        self._steps = self.steps(bpy.context)
        self._process: subprocess.Popen[bytes] | None = None
        self._said = tempfile.TemporaryFile()

    def _advance(self, context: Any) -> set[str]:
        if self._process is not None and self._process.poll() is None:
            return {"RUNNING_MODAL"}
        self._said.seek(0)
        lines = self._said.read().decode().splitlines()
        try:
            if self._process is not None and self._process.returncode != 0:
                raise Refusal(lines[-1].removeprefix("thalweg: ") if lines else "Thalweg ended with no message.")
            if words := next(self._steps, None):
                self._process = self._launch(context, words)
                return {"RUNNING_MODAL"}
        except (Refusal, OSError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        for warning in dict.fromkeys(line.removeprefix("warning: ") for line in lines
                                     if line.startswith("warning: ") and not any(words in line for words in NEEDLESS)):
            self.report({"WARNING"}, warning)
        return {"FINISHED"}

    def _launch(self, context: Any, words: Words) -> "subprocess.Popen[bytes]":
        try:
            return subprocess.Popen([program(context), *words], cwd=project_of(context).parent, stdout=subprocess.DEVNULL,
                                    stderr=self._said)
        except OSError as error:
            raise Refusal(f"{program(context)} did not run: {error.strerror}. Set it in the add-on's preferences.") from error


class MakeRiver(Job, bpy.types.Operator):
    bl_idname = "thalweg.make_river"
    bl_label = "Make River"
    bl_description = "Make the water and its carved terrain from the curves, the terrain and the rocks"
    bl_options = {"UNDO"}

    def steps(self, context: Any) -> Iterator[Words]:
        project = project_of(context)
        outputs = "flow,foam,water_mesh,obstacles" + (",terrain_mesh" if context.scene.thalweg.terrain else "")
        yield send_scene(context)
        yield ["bake", project, "--node", "export", "--preset", "flowmap", "--layout", "single", "--outputs", outputs, *MAPS,
               "-o", project.with_name("river")]
        receiving.take_river(context, project.with_name("river"))


class BakeIntoUvs(Job, bpy.types.Operator):
    bl_idname = "thalweg.bake_into_uvs"
    bl_label = "Bake into UVs"
    bl_description = "Bake the flow and the foam into the active UV map of the selected mesh"
    bl_options = {"UNDO"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return super().poll(context) and context.object is not None and context.object.type == "MESH"

    def steps(self, context: Any) -> Iterator[Words]:
        project, target = project_of(context), context.object
        if not target.data.uv_layers:
            raise Refusal(f"{target.name} has no UV map. Unwrap it first.")
        yield send_scene(context)
        mesh, folder = project.with_name("target.obj"), project.with_name("uv_" + bpy.path.clean_name(target.name))
        sending.write_mesh(mesh, context, target, has_uvs=True)
        yield ["bake", project, "--node", "export", "--preset", "uv", "--set", "export.mesh=target.obj",
               "--outputs", "flow,foam", *MAPS, "-o", folder]
        receiving.take_uv_maps(context, target, folder)


class OpenEditor(bpy.types.Operator):
    bl_idname = "thalweg.open_editor"
    bl_label = "Open in Thalweg"
    bl_description = "Edit the river in Thalweg. Save it there, and then choose Make River"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(bpy.data.filepath) and Path(context.scene.thalweg.last_project).is_file()

    def execute(self, context: Any) -> set[str]:
        bring_project_along(context.scene.thalweg, project_of(context))
        editor = Path(program(context))
        try:
            subprocess.Popen([editor.with_stem("thalweg-studio"), project_of(context)])
        except OSError as error:
            self.report({"ERROR"}, f"Thalweg's editor did not run: {error.strerror}.")
            return {"CANCELLED"}
        return {"FINISHED"}
