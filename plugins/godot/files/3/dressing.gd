# SPDX-License-Identifier: MIT-0
# Waterfalls, particles, pebbles and plants: whichever the manifest lists.
tool
extends Spatial

# Up to these metres, each level of detail is drawn.
const LEVEL_METRES: Dictionary = {
	"pebble": [20, 40, 160], "reeds": [35, 70, 300], "grass": [25, 50, 200],
	"boulder": [40, 120, 600], "block": [40, 120, 600], "slab": [40, 120, 600],
	"shrub": [130, 260, 700], "broadleaf": [130, 260, 700], "conifer": [130, 260, 700],
}
const EVERYWHERE: AABB = AABB(Vector3(-1e5, -1e5, -1e5), Vector3(2e5, 2e5, 2e5))

var _folder: String
var _groups: Array = []


func _ready() -> void:
	_folder = get_script().resource_path.get_base_dir()
	var manifest: Dictionary = parse_json(_bytes_of("manifest.json").get_string_from_utf8())
	for fall in manifest.get("falls", []):
		_add_fall(fall)
	if manifest.has("particles"):
		_add_particles(manifest.particles)
	if manifest.has("props"):
		_add_props(manifest.props)
	if manifest.has("wattle"):
		add_child(load(_folder.plus_file(manifest.wattle.model)).instance())


func _process(_delta: float) -> void:
	var camera: Camera = get_viewport().get_camera()
	if camera == null:
		return
	for group in _groups:
		var apart: float = camera.global_transform.origin.distance_to(to_global(group.centre))
		var level: int = LEVEL_METRES[group.kind].bsearch(int(apart))
		group.node.visible = level < group.models.size()
		if group.node.visible and group.node.multimesh.mesh != group.models[level]:
			group.node.multimesh.mesh = group.models[level]


func _bytes_of(file_name: String) -> PoolByteArray:
	var file: File = File.new()
	if file.open(_folder.plus_file(file_name), File.READ) != OK:
		push_error("The river lacks its file " + file_name)
	return file.get_buffer(file.get_len())


# Quads that a shader moves into place. Each vertex has the number of its quad, and of its corner.
func _add_quads(count: int, shader: String, priority: int) -> ShaderMaterial:
	var numbers: PoolVector3Array = PoolVector3Array()
	var indices: PoolIntArray = PoolIntArray()
	for quad in count:
		for corner in 4:
			numbers.append(Vector3(quad, corner, 0))
		for corner in [0, 2, 1, 0, 3, 2]:
			indices.append(4 * quad + corner)
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = numbers
	arrays[Mesh.ARRAY_INDEX] = indices
	var node: MeshInstance = MeshInstance.new()
	node.mesh = ArrayMesh.new()
	node.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [], 0)
	node.mesh.custom_aabb = EVERYWHERE
	node.cast_shadow = GeometryInstance.SHADOW_CASTING_SETTING_OFF
	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = load(_folder.plus_file(shader))
	material.render_priority = priority
	node.material_override = material
	add_child(node)
	return material


func _add_fall(fall: Dictionary) -> void:
	var material: ShaderMaterial = _add_quads(int(fall.quads), "fall.shader", 1)
	for texture in fall.textures:
		material.set_shader_param(texture, load(_folder.plus_file(fall.textures[texture])))
	material.set_shader_param("waves", load(_folder.plus_file("waves.png")))
	material.set_shader_param("corner", Vector3(fall.corner[0], fall.corner[1], fall.corner[2]))
	material.set_shader_param("axis", Vector2.RIGHT.rotated(fall.turn))
	material.set_shader_param("lip", fall.lip)
	material.set_shader_param("film", Vector3(fall.frames, fall.frame_rate, fall.quads))


func _add_particles(particles: Dictionary) -> void:
	var image: Image = Image.new()
	image.create_from_data(particles.texture_size[0], particles.texture_size[1], false, Image.FORMAT_RGBAF,
			_bytes_of(particles.tracks))
	var tracks: ImageTexture = ImageTexture.new()
	tracks.create_from_image(image, 0)
	_add_quads(int(particles.count), "particles.shader", 2).set_shader_param("tracks", tracks)


func _add_props(props: Dictionary) -> void:
	var scene: Node = load(_folder.plus_file(props.models)).instance()
	var rows: StreamPeerBuffer = StreamPeerBuffer.new()
	rows.data_array = _bytes_of(props.instances)
	var material: SpatialMaterial = SpatialMaterial.new()
	material.vertex_color_use_as_albedo = true
	material.params_cull_mode = SpatialMaterial.CULL_DISABLED
	material.metallic_specular = 0.0
	for group in props.groups:
		var models: Array = []
		for level in LEVEL_METRES[group.kind].size():
			models.append(scene.get_node("%s_%d" % [group.kind, level]).mesh)
		var node: MultiMeshInstance = MultiMeshInstance.new()
		node.multimesh = _instances_of(models[1], rows, int(group.count))
		node.material_override = material
		add_child(node)
		var centre: Vector3 = Vector3(group.centre[0], group.centre[1], group.centre[2])
		_groups.append({"node": node, "kind": group.kind, "centre": centre, "models": models})
	scene.free()


func _instances_of(model: Mesh, rows: StreamPeerBuffer, count: int) -> MultiMesh:
	var instances: MultiMesh = MultiMesh.new()
	instances.transform_format = MultiMesh.TRANSFORM_3D
	instances.color_format = MultiMesh.COLOR_FLOAT
	instances.mesh = model
	instances.instance_count = count
	for instance in count:
		var place: Vector3 = Vector3(rows.get_float(), rows.get_float(), rows.get_float())
		var turned: Basis = Basis(Vector3.UP, rows.get_float())
		var scaled: Basis = Basis().scaled(Vector3(rows.get_float(), rows.get_float(), rows.get_float()))
		instances.set_instance_transform(instance, Transform(turned * scaled, place))
		instances.set_instance_color(instance, Color(rows.get_float(), rows.get_float(), rows.get_float()))
	return instances
