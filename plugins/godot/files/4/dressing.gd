# SPDX-License-Identifier: MIT-0
## Waterfalls, particles, pebbles and plants: whichever the manifest lists.
@tool
extends Node3D

## From these metres on, each level of detail is drawn, and then none.
const LEVEL_METRES: Dictionary = {
	"pebble": [0, 20, 40, 160], "reeds": [0, 35, 70, 300], "grass": [0, 25, 50, 200],
	"boulder": [0, 40, 120, 600], "block": [0, 40, 120, 600], "slab": [0, 40, 120, 600],
}
const EVERYWHERE: AABB = AABB(Vector3(-1e5, -1e5, -1e5), Vector3(2e5, 2e5, 2e5))

var _folder: String


func _ready() -> void:
	_folder = get_script().resource_path.get_base_dir()
	var manifest: Dictionary = JSON.parse_string(_bytes_of("manifest.json").get_string_from_utf8())
	for fall in manifest.get("falls", []):
		_add_fall(fall)
	if manifest.has("particles"):
		_add_particles(manifest["particles"])
	if manifest.has("props"):
		_add_props(manifest["props"])


func _bytes_of(file_name: String) -> PackedByteArray:
	return FileAccess.get_file_as_bytes(_folder.path_join(file_name))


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
	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = load(_folder.path_join(shader))
	material.render_priority = priority
	var node: MeshInstance3D = MeshInstance3D.new()
	node.mesh = mesh
	node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	node.material_override = material
	add_child(node)
	return material


func _add_fall(fall: Dictionary) -> void:
	var material: ShaderMaterial = _add_quads(int(fall["quads"]), "fall.gdshader", 1)
	for texture in fall["textures"]:
		material.set_shader_parameter(texture, load(_folder.path_join(fall["textures"][texture])))
	material.set_shader_parameter("waves", load(_folder.path_join("waves.png")))
	material.set_shader_parameter("corner", Vector3(fall["corner"][0], fall["corner"][1], fall["corner"][2]))
	material.set_shader_parameter("axis", Vector2.RIGHT.rotated(fall["turn"]))
	material.set_shader_parameter("lip", fall["lip"])
	material.set_shader_parameter("film", Vector3(fall["frames"], fall["frame_rate"], fall["quads"]))


func _add_particles(particles: Dictionary) -> void:
	var size: Array = particles["texture_size"]
	var image: Image = Image.create_from_data(int(size[0]), int(size[1]), false, Image.FORMAT_RGBAF,
			_bytes_of(particles["tracks"]))
	var material: ShaderMaterial = _add_quads(int(particles["count"]), "particles.gdshader", 2)
	material.set_shader_parameter("tracks", ImageTexture.create_from_image(image))


func _add_props(props: Dictionary) -> void:
	var scene: Node = load(_folder.path_join(props["models"])).instantiate()
	var rows: PackedFloat32Array = _bytes_of(props["instances"]).to_float32_array()
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.vertex_color_use_as_albedo = true
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	material.metallic_specular = 0.0
	for group in props["groups"]:
		var metres: Array = LEVEL_METRES[group["kind"]]
		var some: PackedFloat32Array = rows.slice(10 * int(group["first"]), 10 * int(group["first"] + group["count"]))
		for level in metres.size() - 1:
			var node: MultiMeshInstance3D = MultiMeshInstance3D.new()
			node.multimesh = _instances_of(scene.get_node("%s_%d" % [group["kind"], level]).mesh, some)
			node.material_override = material
			node.visibility_range_begin = metres[level]
			node.visibility_range_end = metres[level + 1]
			add_child(node)
	scene.free()


func _instances_of(model: Mesh, rows: PackedFloat32Array) -> MultiMesh:
	var instances: MultiMesh = MultiMesh.new()
	instances.transform_format = MultiMesh.TRANSFORM_3D
	instances.use_colors = true
	instances.mesh = model
	instances.instance_count = floori(rows.size() / 10.0)
	for instance in instances.instance_count:
		var row: PackedFloat32Array = rows.slice(10 * instance, 10 * instance + 10)
		var shape: Basis = Basis(Vector3.UP, row[3]) * Basis.from_scale(Vector3(row[4], row[5], row[6]))
		instances.set_instance_transform(instance, Transform3D(shape, Vector3(row[0], row[1], row[2])))
		instances.set_instance_color(instance, Color(row[7], row[8], row[9]))
	return instances
