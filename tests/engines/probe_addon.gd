# Uses a ThalwegRiver as a game would, and writes what it finds. The scene is the project's main one.
extends Node3D

var _plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(OS.get_environment("THALWEG_PLAN")))
var _found: Dictionary = {}


func _ready() -> void:
	_found["is_wet_at_once"] = not $River.sample(_point(_plan["start"])).is_empty()
	await _float_a_box()
	await _listen_and_stream()
	await _look()
	FileAccess.open(_plan["folder"].path_join("found.json"), FileAccess.WRITE).store_string(JSON.stringify(_found))
	get_tree().quit()


func _point(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[2], -numbers[1])


func _frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


func _float_a_box() -> void:
	var body: RigidBody3D = RigidBody3D.new()
	var shape: CollisionShape3D = CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	var buoyancy: ThalwegBuoyancy = ThalwegBuoyancy.new()
	buoyancy.density = 0.3
	buoyancy.size = Vector3(3, 1, 2)
	shape.shape.size = buoyancy.size
	body.add_child(shape)
	body.add_child(buoyancy)
	body.mass = 500
	body.position = _point(_plan["start"])
	body.rotation.x = 0.5
	add_child(body)
	RenderingServer.render_loop_enabled = false
	for step in 600:
		await get_tree().physics_frame
	_found["place"] = [body.position.x, -body.position.z, body.position.y]
	_found["velocity"] = [body.linear_velocity.x, -body.linear_velocity.z]
	_found["upright"] = body.basis.y.y
	body.free()
	var ray: PhysicsRayQueryParameters3D = PhysicsRayQueryParameters3D.create(Vector3(300, 200, -200), Vector3(300, 0, -200))
	_found["ground"] = get_world_3d().direct_space_state.intersect_ray(ray)["position"].y


func _listen_and_stream() -> void:
	for place in [_plan["start"], [-5000, 0, 100]]:
		$Camera.position = _point(place)
		await _frames(30)
		var voices: Array = $River.export.get_node("Sounds").get_children().filter(func(voice): return voice.playing)
		_found.get_or_add("voices", []).append(voices.size())
		_found.get_or_add("tiles", []).append($River.export.tiles.loaded_count())


func _look() -> void:
	RenderingServer.render_loop_enabled = true
	$Camera.position = _point(_plan["start"]) + Vector3(0, 18, 0)
	await _frames(2)
	await RenderingServer.frame_post_draw
	get_viewport().get_texture().get_image().save_png(_plan["folder"].path_join("seen.png"))
