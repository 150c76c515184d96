# SPDX-License-Identifier: MIT-0
## The material's parameters and textures: the export's own, and any that are changed in Godot.
@tool
extends "files.gd"

signal changed

var _includes: Array
var _exported: Dictionary = {}
var _edited: Dictionary = {}
var _materials: Array[ShaderMaterial] = []


func _init() -> void:
	super()
	# Shaders read these as they load.
	_includes = ["daylight", "ground", "water"].map(func(stem): return resource(stem + ".gdshaderinc"))
	for parameter in manifest["look"]["parameters"]:
		var three: Array = parameter.get("colour", parameter.get("vector", []))
		if parameter.has("number"):
			_exported[parameter["name"]] = parameter["number"]
		elif parameter.has("colour"):
			_exported[parameter["name"]] = Color(three[0], three[1], three[2]).linear_to_srgb()
		else:
			_exported[parameter["name"]] = Vector3(three[0], three[1], three[2])
	for texture in manifest["look"]["textures"]:
		_exported[texture] = resource(manifest["look"]["textures"][texture])


## The material follows every later change to the look.
func new_material(shader: String) -> ShaderMaterial:
	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = resource(shader + ".gdshader")
	material.set_shader_parameter("is_compatibility", RenderingServer.get_rendering_device() == null)
	for parameter in _exported:
		_apply(parameter, material)
	_materials.append(material)
	return material


## The stone and foliage materials read 20 floats for each instance.
static func instances_of(model: Mesh, buffer: PackedFloat32Array) -> MultiMesh:
	var instances: MultiMesh = MultiMesh.new()
	instances.transform_format = MultiMesh.TRANSFORM_3D
	instances.use_colors = true
	instances.use_custom_data = true
	instances.mesh = model
	instances.instance_count = floori(buffer.size() / 20.0)
	instances.buffer = buffer
	return instances


## Returns where a node is seen from, in its own space. That is infinitely far if there is no camera.
static func eye_on(node: Node3D) -> Vector3:
	var viewport: Viewport = Engine.get_singleton("EditorInterface").get_editor_viewport_3d() if Engine.is_editor_hint() else node.get_viewport()
	var camera: Camera3D = viewport.get_camera_3d()
	return Vector3.INF if camera == null else node.to_local(camera.global_position)


## Both of these give null for a name that the look lacks.
func exported_value(parameter: String) -> Variant:
	return _exported.get(parameter)


func value(parameter: String) -> Variant:
	return _edited.get(parameter, _exported.get(parameter))


func edit(parameter: String, new_value: Variant) -> void:
	if new_value == null or is_same(new_value, _exported[parameter]):
		_edited.erase(parameter)
	else:
		_edited[parameter] = new_value
	for material in _materials:
		_apply(parameter, material)
	changed.emit()


## A scene stores only what is edited, so all else follows the next export.
func properties() -> Array[Dictionary]:
	var list: Array[Dictionary] = []
	var group: String = ""
	var textures: Array = manifest["look"]["textures"].keys().map(func(key): return {"name": key, "group": "Textures"})
	for parameter in manifest["look"]["parameters"] + textures:
		if parameter["group"] != group:
			group = parameter["group"]
			list.append({"name": group, "type": TYPE_NIL, "usage": PROPERTY_USAGE_GROUP})
		var usage: int = PROPERTY_USAGE_DEFAULT if parameter["name"] in _edited else PROPERTY_USAGE_EDITOR
		var property: Dictionary = {"name": parameter["name"], "type": typeof(_exported[parameter["name"]]), "usage": usage}
		if parameter.has("greatest"):
			property.merge({"hint": PROPERTY_HINT_RANGE, "hint_string": "0,%f,0.001,or_greater" % parameter["greatest"]})
		elif parameter.has("colour"):
			property["hint"] = PROPERTY_HINT_COLOR_NO_ALPHA
		elif group == "Textures":
			property.merge({"hint": PROPERTY_HINT_RESOURCE_TYPE, "hint_string": "Texture2D"})
		list.append(property)
	return list


func _apply(parameter: String, material: ShaderMaterial) -> void:
	var own: Variant = value(parameter)
	if own is Color:
		var linear: Color = own.srgb_to_linear()
		own = Vector3(linear.r, linear.g, linear.b)
	material.set_shader_parameter(parameter, float(own) if own is bool or own is int else own)
