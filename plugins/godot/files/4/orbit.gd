# SPDX-License-Identifier: MIT-0
extends Camera3D

@export var target: Vector3 = Vector3.ZERO
@export var distance: float = 100.0


func _ready() -> void:
	rotation.x = -0.6
	_place()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and event.button_mask == MOUSE_BUTTON_MASK_LEFT:
		rotation.y -= 0.005 * event.relative.x
		rotation.x = clampf(rotation.x - 0.005 * event.relative.y, -1.5, -0.05)
	elif event is InputEventMouseMotion and event.button_mask != 0:
		var drag: Vector3 = Vector3(event.relative.x, 0, event.relative.y)
		target -= drag.rotated(Vector3.UP, rotation.y) * distance * 0.0015
	elif event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_WHEEL_UP:
		distance *= 0.93
	elif event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_WHEEL_DOWN:
		distance /= 0.93
	else:
		return
	_place()


func _place() -> void:
	transform.origin = target + transform.basis.z * distance
	near = distance / 40.0
	far = maxf(distance * 100.0, 4000.0)
