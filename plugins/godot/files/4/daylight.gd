# SPDX-License-Identifier: MIT-0
## Sets the sky, the haze and a sun to a river's look, so that its water mirrors the sky over it.
@tool
extends WorldEnvironment

@export var river: Node3D
@export var sun: DirectionalLight3D


func _ready() -> void:
	environment = Environment.new()
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = river.look.new_material("sky")
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.fog_enabled = true
	environment.fog_sky_affect = 0.0
	river.look.changed.connect(_follow)
	_follow()


## The environment is made anew each time, so a scene does not store it.
func _validate_property(property: Dictionary) -> void:
	if property["name"] == "environment":
		property["usage"] = PROPERTY_USAGE_EDITOR


func _follow() -> void:
	var horizon: Color = river.get("horizon_colour")
	var skylight: Color = 0.22 * river.get("sky_colour").srgb_to_linear() + 0.42 * horizon.srgb_to_linear()
	environment.ambient_light_color = skylight.linear_to_srgb()
	environment.fog_light_color = horizon
	environment.fog_density = 1.0 / maxf(river.get("haze_metres"), 1.0)
	var towards: Vector3 = river.get("sun_direction")
	sun.basis = Basis(Quaternion(Vector3.BACK, Vector3(towards.x, towards.z, -towards.y).normalized()))
	sun.light_color = river.get("sun_colour")
	sun.light_energy = river.get("sun_strength")
