# SPDX-License-Identifier: MIT-0
## Your own meshes, where Thalweg has them. A plain copy stands in for each until you give it a scene.
@tool
extends Node3D

const Look = preload("look.gd")

## For the name of an asset, the scene to place.
@export var scenes: Dictionary = {}:
	set(value):
		scenes = value
		_build()

## Turn this off if your level already has the meshes of the scene that Thalweg was given.
@export var shows_scene: bool = true:
	set(value):
		shows_scene = value
		_build()


func _ready() -> void:
	_build()


func _build() -> void:
	if not is_inside_tree():
		return
	for child in get_children():
		child.free()
	var look: Look = get_parent().look
	if not look.manifest.has("assets"):
		return
	var copies: Node = look.resource(look.manifest["assets"]["models"]).instantiate()
	var stone: ShaderMaterial = look.new_material("stone")
	stone.set_shader_parameter("is_instanced", true)
	for asset in look.json_of(look.manifest["assets"]["instances"])["assets"]:
		if asset["role"] == "scene" and not shows_scene:
			continue
		if scenes.get(asset["name"]) is PackedScene:
			_place_scenes(scenes[asset["name"]], asset)
		else:
			_place_copies(copies.get_node(asset["model"]).mesh, stone, asset)
	copies.free()


func _transform_of(asset: Dictionary, instance: int) -> Transform3D:
	var numbers: Array = asset["transforms"].slice(12 * instance, 12 * instance + 12)
	var columns: Array = range(4).map(func(at): return Vector3(numbers[3 * at], numbers[3 * at + 1], numbers[3 * at + 2]))
	return Transform3D(columns[0], columns[1], columns[2], columns[3])


func _place_scenes(scene: PackedScene, asset: Dictionary) -> void:
	for instance in asset["waterlines"].size():
		var node: Node3D = scene.instantiate()
		node.transform = _transform_of(asset, instance) * node.transform
		add_child(node)


func _place_copies(model: Mesh, material: Material, asset: Dictionary) -> void:
	var buffer: PackedFloat32Array = PackedFloat32Array()
	for instance in asset["waterlines"].size():
		var place: Transform3D = _transform_of(asset, instance)
		for axis in 3:
			buffer.append_array([place.basis.x[axis], place.basis.y[axis], place.basis.z[axis], place.origin[axis]])
		buffer.append_array([1, 1, 1, 1, place.origin.y - asset["waterlines"][instance], 0, 0, 0])
	var node: MultiMeshInstance3D = MultiMeshInstance3D.new()
	node.multimesh = Look.instances_of(model, buffer)
	node.material_override = material
	add_child(node)
