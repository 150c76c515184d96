# SPDX-License-Identifier: MIT-0
## Waterfalls, particles, stones, plants and woven banks: whichever the manifest lists.
@tool
extends Node3D

const Look = preload("look.gd")

## From these metres on, each level of detail is drawn, and then none.
const LEVEL_METRES: Dictionary = {
	"pebble": [0, 20, 40, 160], "reeds": [0, 35, 70, 300], "grass": [0, 25, 50, 200],
	"boulder": [0, 40, 120, 600], "block": [0, 40, 120, 600], "slab": [0, 40, 120, 600],
	"shrub": [0, 130, 260, 700], "broadleaf": [0, 130, 260, 700], "conifer": [0, 130, 260, 700],
}
const STONES: Array = ["pebble", "boulder", "block", "slab"]
const EVERYWHERE: AABB = AABB(Vector3(-1e5, -1e5, -1e5), Vector3(2e5, 2e5, 2e5))

var _look: Look


func _ready() -> void:
	_look = get_parent().look
	var manifest: Dictionary = _look.manifest
	for fall in manifest.get("falls", []):
		_add_fall(fall)
	if manifest.has("particles"):
		_add_particles(manifest["particles"])
	if manifest.has("props"):
		_add_props(manifest["props"])
	if manifest.has("wattle"):
		add_child(_look.resource(manifest["wattle"]["model"]).instantiate())


## Quads that a shader moves into place. Each vertex has the number of its quad, and of its corner.
func _add_quads(count: int, shader: String, priority: int) -> ShaderMaterial:
	var numbers: PackedVector3Array = PackedVector3Array()
	var indices: PackedInt32Array = PackedInt32Array()
	for quad in count:
		for corner in 4:
			numbers.append(Vector3(quad, corner, 0))
		for corner in [0, 2, 1, 0, 3, 2]:
			indices.append(4 * quad + corner)
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = numbers
	arrays[Mesh.ARRAY_INDEX] = indices
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	mesh.custom_aabb = EVERYWHERE
	var material: ShaderMaterial = _look.new_material(shader)
	material.render_priority = priority
	var node: MeshInstance3D = MeshInstance3D.new()
	node.mesh = mesh
	node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	node.material_override = material
	add_child(node)
	return material


func _add_fall(fall: Dictionary) -> void:
	var material: ShaderMaterial = _add_quads(int(fall["quads"]), "fall", 1)
	for texture in fall["textures"]:
		material.set_shader_parameter(texture, _look.resource(fall["textures"][texture]))
	material.set_shader_parameter("box_plan", Vector2(fall["size"][0], fall["size"][1]))
	material.set_shader_parameter("box_corner", Vector3(fall["corner"][0], fall["corner"][1], fall["corner"][2]))
	material.set_shader_parameter("box_axis", Vector2.RIGHT.rotated(fall["turn"]))
	material.set_shader_parameter("lip", fall["lip"])
	material.set_shader_parameter("film", Vector3(fall["frames"], fall["frame_rate"], fall["quads"]))


func _add_particles(particles: Dictionary) -> void:
	var size: Array = particles["texture_size"]
	var image: Image = Image.create_from_data(int(size[0]), int(size[1]), false, Image.FORMAT_RGBAF,
			_look.bytes_of(particles["tracks"]))
	var material: ShaderMaterial = _add_quads(int(particles["count"]), "particles", 2)
	material.set_shader_parameter("tracks", ImageTexture.create_from_image(image))


func _add_props(props: Dictionary) -> void:
	var scene: Node = _look.resource(props["models"]).instantiate()
	var rows: PackedFloat32Array = _look.bytes_of(props["instances"]).to_float32_array()
	var over_water: PackedFloat32Array = _look.bytes_of(props["over_water"]).to_float32_array()
	var foliage: ShaderMaterial = _look.new_material("foliage")
	var stone: ShaderMaterial = _look.new_material("stone")
	stone.set_shader_parameter("is_instanced", true)
	for group in props["groups"]:
		var metres: Array = LEVEL_METRES[group["kind"]]
		var buffer: PackedFloat32Array = _buffer_of(rows, over_water, group["first"], group["count"])
		for level in metres.size() - 1:
			var node: MultiMeshInstance3D = MultiMeshInstance3D.new()
			node.multimesh = _instances_of(scene.get_node("%s_%d" % [group["kind"], level]).mesh, buffer)
			node.material_override = stone if group["kind"] in STONES else foliage
			node.visibility_range_begin = metres[level]
			node.visibility_range_end = metres[level + 1]
			add_child(node)
	scene.free()


## Each instance has the three rows of its transform, its colour, and its custom data.
func _buffer_of(rows: PackedFloat32Array, over_water: PackedFloat32Array, first: int, count: int) -> PackedFloat32Array:
	var buffer: PackedFloat32Array = PackedFloat32Array()
	for instance in range(first, first + count):
		var row: PackedFloat32Array = rows.slice(10 * instance, 10 * instance + 10)
		var turn: Vector2 = Vector2.from_angle(row[3])
		buffer.append_array([
			turn.x * row[4], 0, turn.y * row[6], row[0],
			0, row[5], 0, row[1],
			-turn.y * row[4], 0, turn.x * row[6], row[2],
			row[7], row[8], row[9], 1,
			over_water[instance], 0, 0, 0,
		])
	return buffer


func _instances_of(model: Mesh, buffer: PackedFloat32Array) -> MultiMesh:
	var instances: MultiMesh = MultiMesh.new()
	instances.transform_format = MultiMesh.TRANSFORM_3D
	instances.use_colors = true
	instances.use_custom_data = true
	instances.mesh = model
	instances.instance_count = floori(buffer.size() / 20.0)
	instances.buffer = buffer
	return instances
