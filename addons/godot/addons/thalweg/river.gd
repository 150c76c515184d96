# SPDX-License-Identifier: MIT-0
@tool
@icon("icon.svg")
class_name ThalwegRiver
extends Node3D
## A river that Thalweg has exported with its preset for Godot.
##
## It reloads when Thalweg exports again, and keeps what you have changed under [b]Look[/b].

## The export has been read, at first or again.
signal loaded

const Paths = preload("paths.gd")
const Sender = preload("sender.gd")
const Sounds = preload("sounds.gd")

const GROUP: StringName = &"thalweg_rivers"
const LOOK_PREFIX: String = "look/"
const POLL_SECONDS: float = 0.1

## The export's folder, within this project.
@export_dir var folder: String = "":
	set(value):
		folder = value
		_stamp = ""
@export var shows_terrain: bool = true:
	set(value):
		shows_terrain = value
		_hand_on_settings()
## Whether bodies collide with the terrain and the obstacles in a running game.
@export var collides: bool = true
## The water's maps are held only within this distance of the camera. With 0, all are.
@export_range(0, 5000, 1, "or_greater", "suffix:m") var streaming_metres: float = 1000:
	set(value):
		streaming_metres = value
		_hand_on_settings()
## For the name of each of your assets that Thalweg places, the scene to put there.
@export var asset_scenes: Dictionary = {}:
	set(value):
		asset_scenes = value
		_hand_on_settings()

@export_group("Sound")
@export var has_sound: bool = true
@export_range(-40, 20, 0.1, "suffix:dB") var volume_db: float = 0
@export var bus: StringName = &"Master"
## These take the place of the export's own loops, for gentle water and for white water.
@export var babble: AudioStream
@export var rush: AudioStream

@export_group("Sending back")
## Every mesh in this node or under it becomes an obstacle.
@export var rocks: Node3D
## The .thalweg file to change and export again. Leave it empty while the project is open in Thalweg, which then takes what is sent.
@export_global_file("*.thalweg") var project: String = ""
@export_tool_button("Send to Thalweg") var send_button: Callable = send

## The export's own River node, or null if none has been read.
var export: Node3D

var _overrides: Dictionary = {}
var _stamp: String = ""
var _sender: Sender = Sender.new(self)


func _init() -> void:
	add_to_group(GROUP)


func _ready() -> void:
	_poll()
	if OS.has_feature("editor"):
		var timer: Timer = Timer.new()
		timer.timeout.connect(_poll)
		add_child(timer, false, INTERNAL_MODE_BACK)
		timer.start(POLL_SECONDS)


## Returns the [code]current[/code] in m/s and the water's [code]height[/code], over or under a point in the world. It is empty on land.
func sample(point: Vector3) -> Dictionary:
	return export.sample(point) if export != null else {}


## Sends the paths that have been made or moved, and the [member rocks], to Thalweg.
func send() -> void:
	if export == null:
		push_error("Choose the folder of an export first.")
	else:
		_sender.send()


## Returns the node whose children are the centre lines.
func paths() -> Node3D:
	if not has_node("Paths"):
		var holder: Node3D = Node3D.new()
		holder.name = "Paths"
		add_child(holder)
		holder.owner = owner if owner != null else self
	return $Paths


func _get_configuration_warnings() -> PackedStringArray:
	return [] if export != null else ["Choose a folder of this project that Thalweg has exported to, with its preset for Godot 4."]


func _poll() -> void:
	_sender.take_answer()
	# Thalweg puts the manifest in place after all the other files.
	var manifest: String = folder.path_join("manifest.json")
	var stamp: String = FileAccess.get_md5(manifest) if FileAccess.file_exists(manifest) else ""
	if stamp != _stamp and stamp != "" and ResourceLoader.exists(folder.path_join("tiles.gd")):
		_stamp = stamp
		_reload()


## The old river stays until the new one is made, so that they share the files that have not changed.
func _reload() -> void:
	load(folder.path_join("files.gd")).skips_imports = true
	var old: Node3D = export
	export = _part("river", "Export")
	var model: Node3D = export.look.resource("river.glb").instantiate()
	model.name = "Model"
	for part in [model, _part("dressing", "Dressing"), _part("assets", "Assets")]:
		export.add_child(part)
	export.get_node("Assets").shows_scene = false
	_hand_on_settings()
	add_child(export, false, INTERNAL_MODE_BACK)
	if old != null:
		old.free()
	if not Engine.is_editor_hint():
		export.add_child(Sounds.new(self))
		for mesh in model.get_children() if collides else []:
			if mesh.visible and not mesh.name.begins_with("water"):
				mesh.create_trimesh_collision()
	Paths.follow(paths(), export.look.json_of("splines.json"), export.look.manifest["origin"])
	notify_property_list_changed()
	update_configuration_warnings()
	loaded.emit()


func _part(script: String, part_name: String) -> Node3D:
	var part: Node3D = load(folder.path_join(script + ".gd")).new()
	part.name = part_name
	return part


func _hand_on_settings() -> void:
	if export == null:
		return
	export.shows_terrain = shows_terrain
	export.streaming_metres = streaming_metres
	export.get_node("Assets").scenes = asset_scenes
	for parameter in _overrides:
		export.set(parameter, _overrides[parameter])


## Overrides are saved even while the export is missing.
func _get_property_list() -> Array[Dictionary]:
	var list: Array[Dictionary] = []
	var unlisted: Dictionary = _overrides.duplicate()
	for property in export.look.properties() if export != null else []:
		var is_group: bool = property["usage"] == PROPERTY_USAGE_GROUP
		property["usage"] = PROPERTY_USAGE_GROUP if is_group else PROPERTY_USAGE_DEFAULT if unlisted.erase(property["name"]) else PROPERTY_USAGE_EDITOR
		list.append(property.merged({"name": "Look: " + property["name"], "hint_string": LOOK_PREFIX} if is_group
				else {"name": LOOK_PREFIX + property["name"]}, true))
	for parameter in unlisted:
		list.append({"name": LOOK_PREFIX + parameter, "type": typeof(unlisted[parameter]), "usage": PROPERTY_USAGE_STORAGE})
	return list


func _get(property: StringName) -> Variant:
	return _overrides.get(property.trim_prefix(LOOK_PREFIX), _property_get_revert(property)) if property.begins_with(LOOK_PREFIX) else null


func _set(property: StringName, value: Variant) -> bool:
	if not property.begins_with(LOOK_PREFIX):
		return false
	var parameter: String = property.trim_prefix(LOOK_PREFIX)
	if value == null or is_same(value, _property_get_revert(property)):
		_overrides.erase(parameter)
	else:
		_overrides[parameter] = value
	if export != null:
		export.set(parameter, value)
	return true


func _property_can_revert(property: StringName) -> bool:
	return _property_get_revert(property) != null


func _property_get_revert(property: StringName) -> Variant:
	return export.look.exported_value(property.trim_prefix(LOOK_PREFIX)) if export != null and property.begins_with(LOOK_PREFIX) else null
