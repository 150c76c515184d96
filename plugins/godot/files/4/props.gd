# SPDX-License-Identifier: MIT-0
## Stones and plants. Each square of them is placed, or scattered from its densities, when the camera comes near.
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
const CELL_BYTES: int = 18
const MICROSECONDS_A_FRAME: int = 4000
## A camera that has gone this far in one frame has jumped, and all that it sees is scattered at once.
const JUMP_METRES: float = 20

var _look: Look
var _models: Dictionary = {}
var _materials: Dictionary = {}
var _rows: PackedFloat32Array
var _over_water: PackedFloat32Array
var _cells: PackedByteArray
var _squares: Array[Dictionary] = []
var _last_eye: Vector3 = Vector3.INF
var _is_behind: bool = false


func _init(look: Look) -> void:
	_look = look
	name = "Props"


func _ready() -> void:
	var props: Dictionary = _look.manifest["props"]
	var scene: Node = _look.resource(props["models"]).instantiate()
	for model in scene.get_children():
		_models[String(model.name)] = model.mesh
	scene.free()
	_materials = {true: _look.new_material("stone"), false: _look.new_material("foliage")}
	_materials[true].set_shader_parameter("is_instanced", true)
	_list_instances(props)
	if _look.manifest.has("scatter"):
		_list_squares(_look.manifest["scatter"])


func _process(_delta: float) -> void:
	var eye: Vector3 = Look.eye_on(self)
	if not eye.is_finite():
		return
	var travelled: float = eye.distance_to(_last_eye)
	if travelled > 2 or _is_behind:
		_last_eye = eye
		_follow(eye, INF if travelled > JUMP_METRES else float(Time.get_ticks_usec() + MICROSECONDS_A_FRAME))


func _follow(eye: Vector3, deadline: float) -> void:
	_is_behind = false
	for square in _squares:
		var apart: float = eye.distance_to(square["centre"]) / LEVEL_METRES[square["name"]].back()
		if square.has("node") and apart > 1.3:
			square["node"].queue_free()
			square.erase("node")
		elif not square.has("node") and apart < 1.05:
			_is_behind = Time.get_ticks_usec() > deadline
			if _is_behind:
				return
			square["node"] = _add_group(square["name"], _scattered(square) if square.has("kind") else _placed(square))


func _list_instances(props: Dictionary) -> void:
	_rows = _look.bytes_of(props["instances"]).to_float32_array()
	_over_water = _look.bytes_of(props["over_water"]).to_float32_array()
	for group in props["groups"]:
		_squares.append({"name": group["kind"], "centre": Vector3(group["centre"][0], group["centre"][1], group["centre"][2]),
				"first": int(group["first"]), "count": int(group["count"])})


func _placed(square: Dictionary) -> PackedFloat32Array:
	var buffer: PackedFloat32Array = PackedFloat32Array()
	for instance in range(square["first"], square["first"] + square["count"]):
		var row: PackedFloat32Array = _rows.slice(10 * instance, 10 * instance + 10)
		_append(buffer, Vector3(row[0], row[1], row[2]), row[3], Vector3(row[4], row[5], row[6]),
				Color(row[7], row[8], row[9]), _over_water[instance])
	return buffer


func _list_squares(scatter: Dictionary) -> void:
	_cells = _look.bytes_of(scatter["cells"])
	var kinds: Dictionary = _look.json_of(scatter["kinds"])
	for kind in kinds:
		for group in kinds[kind]["groups"]:
			_squares.append({"name": kind, "kind": kinds[kind], "centre": Vector3(group[0], group[1], group[2]),
					"first": int(group[3]), "count": int(group[4])})


## Each takes its own square of a lattice within its cell, so that few overlap.
func _scattered(square: Dictionary) -> PackedFloat32Array:
	var buffer: PackedFloat32Array = PackedFloat32Array()
	var variants: Array = square["kind"]["variants"]
	var side: float = square["kind"]["cell"]
	var chance: RandomNumberGenerator = RandomNumberGenerator.new()
	chance.seed = square["first"]
	for number in range(square["first"], square["first"] + square["count"]):
		var cell: Array = range(9).map(func(column): return _cells.decode_s16(CELL_BYTES * number + 2 * column) / 1000.0)
		var middle: Vector3 = square["centre"] + Vector3(cell[0], cell[1], cell[2])
		var count: int = int(10 * cell[5] + chance.randf())
		var across: int = ceili(sqrt(count))
		var start: float = chance.randf()
		for prop in count:
			var slot: int = int((prop + start) * across * across / count)
			var east: float = side * ((slot % across + chance.randf_range(0.2, 0.8)) / across - 0.5)
			var south: float = side * ((floorf(float(slot) / across) + chance.randf_range(0.2, 0.8)) / across - 0.5)
			var variant: Array = variants[chance.randi() % variants.size()]
			var rise: float = cell[3] * east + cell[4] * south + variant[0] * cell[6]
			_append(buffer, middle + Vector3(east, rise, south), cell[7] + variant[1],
					Vector3(variant[2], variant[3], variant[4]) * cell[6], Color(variant[5], variant[6], variant[7]), cell[8] + rise)
	return buffer


## Each instance has the three rows of its transform, its colour, and its custom data.
func _append(buffer: PackedFloat32Array, place: Vector3, angle: float, size: Vector3, colour: Color, over_water: float) -> void:
	var turn: Vector2 = Vector2.from_angle(angle)
	buffer.append_array([
		turn.x * size.x, 0, turn.y * size.z, place.x,
		0, size.y, 0, place.y,
		-turn.y * size.x, 0, turn.x * size.z, place.z,
		colour.r, colour.g, colour.b, 1,
		over_water, 0, 0, 0,
	])


func _add_group(kind: String, buffer: PackedFloat32Array) -> Node3D:
	var group: Node3D = Node3D.new()
	var metres: Array = LEVEL_METRES[kind]
	for level in 0 if buffer.is_empty() else metres.size() - 1:
		var node: MultiMeshInstance3D = MultiMeshInstance3D.new()
		node.multimesh = Look.instances_of(_models["%s_%d" % [kind, level]], buffer)
		node.material_override = _materials[kind in STONES]
		node.visibility_range_begin = metres[level]
		node.visibility_range_end = metres[level + 1]
		group.add_child(node)
	add_child(group)
	return group
