# SPDX-License-Identifier: MIT-0
## The export's manifest and its files.
@tool
extends RefCounted

## This flag of GLTFDocument's keeps the vertices exact.
const NO_COMPRESSION: int = 64

## With this, images, models and sounds are read as they are on the disk. Godot's own imports of them lag behind a new export.
static var skips_imports: bool = false

## For a file's path, its hash and a weak reference to what was read from it.
static var _read: Dictionary = {}

var manifest: Dictionary

var _folder: String = get_script().resource_path.get_base_dir()
var _models: Array[Resource] = []


func _init() -> void:
	manifest = json_of("manifest.json")


func bytes_of(file_name: String) -> PackedByteArray:
	return FileAccess.get_file_as_bytes(_folder.path_join(file_name))


func json_of(file_name: String) -> Dictionary:
	return JSON.parse_string(bytes_of(file_name).get_string_from_utf8())


## It is null if the export has no such file.
func resource(file_name: String) -> Resource:
	var path: String = _folder.path_join(file_name)
	if not manifest["hashes"].has(file_name):
		return null
	# An exported game has only the imports.
	if not skips_imports or not FileAccess.file_exists(path):
		return load(path)
	var known: Array = _read.get(path, ["", weakref(null)])
	var own: Resource = known[1].get_ref() if known[0] == manifest["hashes"][file_name] else null
	if own == null:
		own = _read_anew(path)
		_read[path] = [manifest["hashes"][file_name], weakref(own)]
	if own is PackedScene:
		_models.append(own)
	return own


func _read_anew(path: String) -> Resource:
	match path.get_extension():
		"glb":
			return _model_in(path)
		"wav":
			return AudioStreamWAV.load_from_file(path, {"compress/mode": 0})
		"exr", "png":
			var image: Image = Image.load_from_file(ProjectSettings.globalize_path(path))
			if path.get_extension() == "png" and not path.get_file().begins_with("fall") and path.get_file() != "eddies.png":
				image.generate_mipmaps()
			return ImageTexture.create_from_image(image)
	return ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_REPLACE)


func _model_in(path: String) -> PackedScene:
	var state: GLTFState = GLTFState.new()
	state.set_handle_binary_image(GLTFState.HANDLE_BINARY_EMBED_AS_UNCOMPRESSED)
	GLTFDocument.new().append_from_file(path, state, NO_COMPRESSION)
	var root: Node3D = Node3D.new()
	root.name = path.get_file().get_basename()
	for entry in state.get_nodes():
		var node: MeshInstance3D = MeshInstance3D.new()
		node.name = entry.resource_name
		node.mesh = state.get_meshes()[entry.mesh].mesh.get_mesh()
		root.add_child(node)
		node.owner = root
	var scene: PackedScene = PackedScene.new()
	scene.pack(root)
	root.free()
	return scene
