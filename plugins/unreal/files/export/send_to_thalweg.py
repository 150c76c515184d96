# SPDX-License-Identifier: MIT-0
"""Writes the open level's rivers and rocks into this folder, for Thalweg to take."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import unreal

FOLDER = Path(__file__).parent
WORLD = unreal.SplineCoordinateSpace.WORLD
STEPS_BETWEEN_POINTS = 8


def metres_of(x: float, y: float, z: float) -> list[float]:
    """Thalweg's files are in metres east, up and south."""
    return [x / 100, z / 100, y / 100]


def tags_of(actor: Any) -> set[str]:
    return {str(tag) for tag in actor.get_editor_property("tags")}


def points_on(spline: Any, steps: int) -> list[list[float]]:
    places = (spline.get_location_at_spline_input_key(step / steps, WORLD)
              for step in range(steps * (spline.get_number_of_spline_points() - 1) + 1))
    return [metres_of(place.x, place.y, place.z) for place in places]


def paths_among(actors: list[Any]) -> Iterator[dict[str, Any]]:
    """An exported river is told by its spline's own points, so that what has not been moved stays exactly."""
    imported = FOLDER / "from_engine/imported.json"
    exported = {"Thalweg {} {} {}".format(river["id"], *river["points"][0][:2]): river["points"]
                for river in (json.loads(imported.read_bytes())["rivers"] if imported.exists() else [])}
    for actor in actors:
        spline = actor.get_component_by_class(unreal.SplineComponent)
        # A copy of an actor has its tags, but only the first stands for the river.
        for tag in tags_of(actor) & exported.keys():
            was, points = [metres_of(*point[:3]) for point in exported.pop(tag)], points_on(spline, 1)
            if len(was) != len(points) or any(abs(old - new) > 0.02 for pair in zip(was, points) for old, new in zip(*pair)):
                yield {"name": actor.get_actor_label(), "was": was, "points": points}
        if spline is not None and "ThalwegPath" in tags_of(actor):
            yield {"name": actor.get_actor_label(), "points": points_on(spline, STEPS_BETWEEN_POINTS)}


def obj_lines_of(component: Any) -> Iterator[str]:
    mesh, place = component.static_mesh, component.get_world_transform()
    for section in range(mesh.get_num_sections(0)):
        vertices, corners, *_ = unreal.ProceduralMeshLibrary.get_section_from_static_mesh(mesh, 0, section)
        for number, corner in enumerate(corners, 1):
            point = place.transform_location(vertices[corner])
            yield "v {:.4f} {:.4f} {:.4f}\n".format(*metres_of(point.x, point.y, point.z))
            if number % 3 == 0:
                yield "f -1 -2 -3\n"


def main() -> None:
    actors = list(unreal.get_editor_subsystem(unreal.EditorActorSubsystem).get_all_level_actors())
    rocks = [component for actor in actors if "ThalwegRock" in tags_of(actor)
             for component in actor.get_components_by_class(unreal.StaticMeshComponent) if component.static_mesh]
    sent = FOLDER / "from_engine"
    sent.mkdir(exist_ok=True)
    meshes = (f"o rock_{number}\n" + "".join(obj_lines_of(rock)) for number, rock in enumerate(rocks))
    (sent / "rocks.obj").write_text("".join(meshes))
    (sent / "level.tmp").write_text(json.dumps({"paths": list(paths_among(actors)), "rocks": "rocks.obj" if rocks else None}))
    (sent / "level.tmp").replace(sent / "level.json")
    unreal.log("Sent. Thalweg takes it while it has the project open. Import the river again after its next export.")


if __name__ == "__main__":
    main()
