# SPDX-License-Identifier: GPL-3.0-or-later
"""The water's material. It is made of plain nodes, which EEVEE and Cycles both draw."""

from typing import Any, NamedTuple

import bpy

PERIOD_SECONDS = 1.5


class FlowMaps(NamedTuple):
    """`flow` is an image of m/s along U and along V, and of depth. `ranges` has what 0 and 1 stand for in each of those."""

    flow: Any
    foam: Any
    ranges: list[list[float]]
    metres_per_uv: float


class Nodes:
    """Adds nodes to a material, each to the right of the last."""

    def __init__(self, material: Any) -> None:
        material.use_nodes = True
        self.tree = material.node_tree
        self.tree.nodes.clear()

    def add(self, kind: str, inputs: dict[int | str, Any], **properties: Any) -> Any:
        """An input is a value or a socket."""
        node = self.tree.nodes.new("ShaderNode" + kind)
        column, row = divmod(len(self.tree.nodes), 4)
        node.location = (280 * column, -320 * row)
        for name, value in properties.items():
            setattr(node, name, value)
        for key, value in inputs.items():
            if isinstance(value, bpy.types.NodeSocket):
                self.tree.links.new(value, node.inputs[key])
            else:
                node.inputs[key].default_value = value
        return node

    def math(self, operation: str, *operands: Any, **properties: Any) -> Any:
        return self.add("Math", dict(enumerate(operands)), operation=operation, **properties).outputs[0]

    def vector(self, operation: str, *operands: Any) -> Any:
        node = self.add("VectorMath", dict(enumerate(operands)), operation=operation)
        return node.outputs["Value" if operation == "LENGTH" else "Vector"]

    def noise(self, place: Any, scale: float, detail: float) -> Any:
        return self.add("TexNoise", {"Vector": place, "Scale": scale, "Detail": detail}).outputs[0]

    def mix(self, fraction: Any, first: Any, second: Any) -> Any:
        return self.add("Mix", {0: fraction, 6: first, 7: second}, data_type="RGBA").outputs[2]

    def seconds(self, scene: Any) -> Any:
        socket = self.add("Value", {}, label="Seconds").outputs[0]
        driver = socket.driver_add("default_value").driver
        for name in ("fps", "fps_base"):
            variable = driver.variables.new()
            variable.name = name
            variable.targets[0].id_type, variable.targets[0].id, variable.targets[0].data_path = "SCENE", scene, "render." + name
        driver.expression = "frame * fps_base / fps"
        return socket


def carried_noise(nodes: Nodes, metres: Any, velocity: Any, seconds: Any) -> Any:
    """Returns a noise about 0 that drifts with the flow. Two copies take turns, and each starts again while it is hidden."""
    phase = nodes.math("MULTIPLY_ADD", seconds, 1 / PERIOD_SECONDS, nodes.noise(metres, 0.12, 0))
    total = 0
    for delay in (0, 0.5):
        cycles = nodes.math("ADD", phase, delay)
        drift = nodes.math("MULTIPLY_ADD", nodes.math("FRACT", cycles), -PERIOD_SECONDS, PERIOD_SECONDS / 2)
        jump = nodes.add("CombineXYZ", {"Z": nodes.math("MULTIPLY_ADD", nodes.math("FLOOR", cycles), 2, 2 * delay)}).outputs[0]
        place = nodes.vector("MULTIPLY_ADD", velocity, drift, nodes.vector("ADD", metres, jump))
        weight = nodes.math("SINE", nodes.math("MULTIPLY", nodes.math("FRACT", cycles), 3.14159))
        total = nodes.math("MULTIPLY_ADD", nodes.math("SUBTRACT", nodes.noise(place, 1.8, 3), 0.5), weight, total)
    return total


def build_water(material: Any, scene: Any) -> None:
    nodes = Nodes(material)
    uv = nodes.add("UVMap", {}, name="UVs").outputs[0]
    coded, white = (nodes.add("TexImage", {0: uv}, extension="EXTEND", name=name).outputs[0] for name in ("Flow", "Foam"))
    decoded = nodes.add("VectorMath", {0: coded}, operation="MULTIPLY_ADD", name="Ranges").outputs[0]
    metres = nodes.add("VectorMath", {0: uv}, operation="SCALE", name="Metres").outputs[0]
    velocity = nodes.vector("MULTIPLY", decoded, (1, 1, 0))
    ripples = carried_noise(nodes, metres, velocity, nodes.seconds(scene))
    threshold = nodes.math("MULTIPLY_ADD", ripples, 3.5, nodes.math("MULTIPLY_ADD", white, 1.8, -0.45), use_clamp=True)
    cover = nodes.math("MULTIPLY", threshold, nodes.math("MULTIPLY", white, 6, use_clamp=True))
    seen_bed = nodes.math("POWER", 0.12, nodes.add("SeparateXYZ", {0: decoded}).outputs["Z"])
    colour = nodes.mix(cover, nodes.mix(seen_bed, (0.012, 0.042, 0.044, 1), (0.13, 0.11, 0.07, 1)), (0.8, 0.83, 0.85, 1))
    chop = nodes.math("MULTIPLY_ADD", nodes.vector("LENGTH", velocity), 0.3, 0.1, use_clamp=True)
    bump = nodes.add("Bump", {"Height": ripples, "Strength": chop, "Distance": 0.25 / scene.unit_settings.scale_length})
    surface = nodes.add("BsdfPrincipled", {"Base Color": colour, "Normal": bump.outputs[0], "IOR": 1.33,
                                           "Roughness": nodes.math("MULTIPLY_ADD", cover, 0.6, 0.06)})
    nodes.add("OutputMaterial", {"Surface": surface.outputs[0]})


def water_material(material: Any, name: str, scene: Any, uv_name: str, maps: FlowMaps) -> Any:
    """An earlier material, if there is one, keeps the user's changes. Only the nodes that read the maps are set again."""
    if material is None or any(key not in material.node_tree.nodes for key in ("UVs", "Flow", "Foam", "Ranges", "Metres")):
        material = bpy.data.materials.new(name)
        build_water(material, scene)
    nodes = material.node_tree.nodes
    nodes["UVs"].uv_map, nodes["Flow"].image, nodes["Foam"].image = uv_name, maps.flow, maps.foam
    nodes["Ranges"].inputs[1].default_value = [high - low for low, high in maps.ranges]
    nodes["Ranges"].inputs[2].default_value = [low for low, _ in maps.ranges]
    nodes["Metres"].inputs["Scale"].default_value = maps.metres_per_uv
    return material
