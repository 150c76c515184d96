# SPDX-License-Identifier: MIT-0
## The water's tiles. Each has its maps only while the camera is near, and is calm water otherwise.
@tool
extends Node3D

const Look = preload("look.gd")

const CALM: Dictionary = {"water": Color(0, 0, 1, 0), "whitewater": Color(0, 0, 0, 0), "looks": Color(0, 0, 0, 0)}
## A camera that has gone this far in one frame has jumped, and all that it sees is loaded at once.
const JUMP_METRES: float = 100

var _look: Look
var _tiles: Dictionary = {}
var _calm: Dictionary = {}
var _last_eye: Vector3 = Vector3.INF


func _init(look: Look) -> void:
	_look = look
	name = "Tiles"
	for kind in CALM:
		var image: Image = Image.create_empty(1, 1, false, Image.FORMAT_RGBAH)
		image.fill(CALM[kind])
		_calm[kind] = ImageTexture.create_from_image(image)


func _ready() -> void:
	_process(0)


func _process(_delta: float) -> void:
	var reach: float = get_parent().streaming_metres
	var eye: Vector3 = Look.eye_on(self)
	var has_jumped: bool = not eye.distance_to(_last_eye) < JUMP_METRES
	_last_eye = eye
	for tile in _tiles.values():
		var apart: float = eye.distance_to(eye.clamp(tile["bounds"].position, tile["bounds"].end))
		if tile["is_loaded"] != (reach == 0 or apart < (1.2 if tile["is_loaded"] else 1.0) * reach):
			_set_maps(tile, not tile["is_loaded"])
			if not has_jumped:
				return


## A mesh that was cut at the edge of a terrain tile has that tile's name after its own.
func add(mesh: MeshInstance3D) -> void:
	var stem: String = mesh.name.get_slice("__", 0)
	if not _tiles.has(stem):
		_tiles[stem] = {"stem": stem, "bounds": mesh.get_aabb(), "material": _look.new_material("water")}
		_tiles[stem]["material"].set_shader_parameter("eddy_map", _look.resource("eddies.png"))
		_set_maps(_tiles[stem], false)
	_tiles[stem]["bounds"] = _tiles[stem]["bounds"].merge(mesh.get_aabb())
	mesh.material_override = _tiles[stem]["material"]
	mesh.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF


func loaded_count() -> int:
	return _tiles.values().filter(func(tile): return tile["is_loaded"]).size()


func _set_maps(tile: Dictionary, is_loaded: bool) -> void:
	tile["is_loaded"] = is_loaded
	for kind in CALM:
		var file: String = tile["stem"].replace("water", kind) + ".exr"
		tile["material"].set_shader_parameter(kind + "_map", _look.resource(file) if is_loaded else _calm[kind])
