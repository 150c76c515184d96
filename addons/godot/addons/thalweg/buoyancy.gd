# SPDX-License-Identifier: MIT-0
@icon("icon.svg")
class_name ThalwegBuoyancy
extends Node3D
## Floats its parent, a [RigidBody3D], on any [ThalwegRiver], and carries it with the current.

## The probes stand at a box's radius of gyration, so that it rocks as quickly as it bobs.
const PROBE_SPREAD: float = 0.29

## The box that floats, round this node.
@export var size: Vector3 = Vector3.ONE
## The body's density over that of water, which is the fraction of the box that lies under the surface. Over 1, it sinks.
@export_range(0.05, 3, 0.01) var density: float = 0.5
## How quickly the body takes on the water's speed.
@export_range(0, 10, 0.1, "suffix:1/s") var drag: float = 2

## How much of the box is under water, from 0 to 1.
var submerged: float = 0


func _ready() -> void:
	if not get_parent() is RigidBody3D:
		push_error("A ThalwegBuoyancy must be the child of a RigidBody3D.")
		set_physics_process(false)


func _physics_process(_delta: float) -> void:
	var body: RigidBody3D = get_parent()
	var centre: Vector3 = body.global_position + PhysicsServer3D.body_get_direct_state(body.get_rid()).center_of_mass
	var weight: Vector3 = body.get_gravity()
	submerged = 0
	for corner in [Vector3(-1, 0, -1), Vector3(1, 0, -1), Vector3(-1, 0, 1), Vector3(1, 0, 1)]:
		var probe: Vector3 = to_global(PROBE_SPREAD * corner * size)
		var water: Dictionary = _water_at(probe)
		if water.is_empty():
			continue
		var fraction: float = clampf((water["height"] - probe.y) / (size.y * global_basis.y.length()) + 0.5, 0, 1)
		var slip: Vector3 = water["current"] - body.linear_velocity - body.angular_velocity.cross(probe - centre)
		var acceleration: Vector3 = -weight * fraction / density + drag * minf(fraction / minf(density, 1), 1) * slip
		# Godot's own damping would hold the body back from the current.
		acceleration += _damping_of(body) * water["current"] * signf(fraction)
		body.apply_force(body.mass / 4 * acceleration, probe - body.global_position)
		submerged += fraction / 4


static func _damping_of(body: RigidBody3D) -> float:
	return PhysicsServer3D.body_get_direct_state(body.get_rid()).total_linear_damp


func _water_at(point: Vector3) -> Dictionary:
	for river in get_tree().get_nodes_in_group(ThalwegRiver.GROUP):
		var water: Dictionary = river.sample(point)
		if not water.is_empty():
			return water
	return {}
