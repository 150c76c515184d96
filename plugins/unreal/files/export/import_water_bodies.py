# SPDX-License-Identifier: MIT-0
"""Makes a Water Body for each river and lake, in the open level of the Unreal editor."""

import json
from pathlib import Path
from typing import Any

import unreal

FOLDER = Path(__file__).parent
OUTLINER_FOLDER = "Thalweg " + FOLDER.name
ACTORS = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)


def add_body(kind: Any, label: str, points: list[list[float]], tag: str = "") -> None:
    actor = ACTORS.spawn_actor_from_class(kind, unreal.Vector(*points[0][:3]))
    actor.set_actor_label(label)
    actor.set_folder_path(OUTLINER_FOLDER)
    actor.set_editor_property("tags", [tag] if tag else [])
    body = actor.get_water_body_component()
    # The heightmap is carved already.
    body.set_editor_property("affects_landscape", False)
    spline = actor.get_water_spline()
    spline.set_spline_points([unreal.Vector(*point[:3]) for point in points], unreal.SplineCoordinateSpace.WORLD)
    if kind is unreal.WaterBodyRiver:
        for key, (_, _, _, width, depth, velocity) in enumerate(points):
            body.set_river_width_at_spline_input_key(key, width)
            body.set_river_depth_at_spline_input_key(key, depth)
            body.set_water_velocity_at_spline_input_key(key, velocity)
    spline.call_method("K2_SynchronizeAndBroadcastDataChange")


def main() -> None:
    for actor in ACTORS.get_all_level_actors():
        if isinstance(actor, unreal.WaterBody) and str(actor.get_folder_path()) == OUTLINER_FOLDER:
            ACTORS.destroy_actor(actor)
    bodies = json.loads((FOLDER / "water_bodies.json").read_text("utf-8"))
    # send_to_thalweg.py compares each spline with this copy, which later exports leave alone, and finds it there by its tag.
    (FOLDER / "from_engine").mkdir(exist_ok=True)
    (FOLDER / "from_engine/imported.json").write_text(json.dumps(bodies))
    for river in bodies["rivers"]:
        tag = "Thalweg {} {} {}".format(river["id"], *river["points"][0][:2])
        add_body(unreal.WaterBodyRiver, f"{river['name'] or 'Reach'} {river['id']}", river["points"], tag)
    for lake in bodies["lakes"]:
        add_body(unreal.WaterBodyLake, lake["name"] or "Lake", lake["points"])


if __name__ == "__main__":
    main()
