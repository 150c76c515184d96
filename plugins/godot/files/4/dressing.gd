# SPDX-License-Identifier: MIT-0
## Waterfalls, particles, stones, plants and woven banks: whichever the manifest lists.
@tool
extends Node3D

const Look = preload("look.gd")
const Props = preload("props.gd")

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
		add_child(Props.new(_look))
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
