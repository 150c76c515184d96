# SPDX-License-Identifier: MIT-0
## The water and its terrain. Each parameter of the look is a property of this node.
@tool
extends Node3D

const Look = preload("look.gd")
const Tiles = preload("tiles.gd")

@export var shows_terrain: bool = true:
	set(value):
		shows_terrain = value
		if has_node("Model/terrain"):
			$Model/terrain.visible = value

## The water's maps are held only within this distance of the camera. With 0, all are.
@export_range(0, 5000, 1, "or_greater", "suffix:m") var streaming_metres: float = 0

var look: Look = Look.new()
var tiles: Tiles

var _floats: PackedFloat32Array
var _words: PackedInt32Array


func _ready() -> void:
	var currents: PackedByteArray = look.bytes_of("currents.bin")
	_floats = currents.to_float32_array()
	_words = currents.to_int32_array()
	tiles = Tiles.new(look)
	for child in $Model.get_children():
		_dress(child)
	add_child(tiles)
	# The model for Terrain3D lies at other heights than these levels.
	if look.manifest.has("water_lods") and not $Model.scene_file_path.ends_with("terrain3d/river.glb"):
		_add_levels(look.manifest["water_lods"])


func _get_property_list() -> Array[Dictionary]:
	return look.properties()


func _get(property: StringName) -> Variant:
	return look.value(property)


func _set(property: StringName, value: Variant) -> bool:
	if look.exported_value(property) == null:
		return false
	look.edit(property, value)
	return true


func _property_can_revert(property: StringName) -> bool:
	return look.exported_value(property) != null


func _property_get_revert(property: StringName) -> Variant:
	return look.exported_value(property)


func _dress(mesh: MeshInstance3D) -> void:
	if mesh.name == "terrain":
		mesh.material_override = look.new_material("ground")
		mesh.visible = shows_terrain
	elif mesh.name.begins_with("water"):
		tiles.add(mesh)
	else:
		mesh.material_override = look.new_material("stone")


## Each level of a tile comes after the one before it.
func _add_levels(levels: Dictionary) -> void:
	var model: Node3D = look.resource(levels["model"]).instantiate()
	var finest: Dictionary = {}
	for coarse in model.get_children():
		var tile: String = coarse.name.get_slice("_LOD", 0)
		var finer: MeshInstance3D = finest.get(tile, $Model.get_node(tile))
		var metres: float = levels["from_metres"][int(coarse.name.get_slice("_LOD", 1)) - 1]
		finer.visibility_range_end = metres + finer.get_aabb().size.length() / 2
		coarse.visibility_range_begin = finer.visibility_range_end
		coarse.custom_aabb = finer.get_aabb()
		coarse.material_override = finer.material_override
		coarse.cast_shadow = finer.cast_shadow
		finest[tile] = coarse
	add_child(model)


## The `current` in m/s and the water's `height`, over or under a point in the world. Empty on land.
func sample(point: Vector3) -> Dictionary:
	var local: Vector3 = to_local(point)
	var place: Vector2 = Vector2(local.x, -local.z)
	var column: int = floori((place.x - _floats[0]) / _floats[2])
	var row: int = floori((_floats[1] - place.y) / _floats[2])
	if mini(column, row) < 0 or maxi(column, row) >= _words[3]:
		return {}
	var cell: int = 4 + row * _words[3] + column
	for triangle in range(_words[cell], _words[cell + 1], 3):
		var a: Vector2 = _corner(triangle) - place
		var b: Vector2 = _corner(triangle + 1) - place
		var c: Vector2 = _corner(triangle + 2) - place
		var areas: Vector3 = Vector3(b.cross(c), c.cross(a), a.cross(b))
		if areas == areas.abs() and areas != Vector3.ZERO:
			local.y = _mixed(triangle, 2, areas)
			var current: Vector3 = Vector3(_mixed(triangle, 3, areas), 0, -_mixed(triangle, 4, areas))
			return {"current": global_transform.basis * current, "height": to_global(local).y}
	return {}


func _corner(index: int) -> Vector2:
	return Vector2(_floats[_words[index]], _floats[_words[index] + 1])


func _mixed(triangle: int, field: int, areas: Vector3) -> float:
	var total: float = 0.0
	for corner in 3:
		total += areas[corner] * _floats[_words[triangle + corner] + field]
	return total / areas.dot(Vector3.ONE)
