# Runs an export's own demo in Godot 4, and saves what a camera sees from each of a plan's views.
extends SceneTree


func _init() -> void:
	call_deferred("probe")


func probe() -> void:
	var plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://plan.json"))
	var demo: Node = load("res://demo.tscn").instantiate()
	root.add_child(demo)
	var river: Node3D = demo.get_node("River")
	for property in plan["properties"]:
		river.set(property, str_to_var(plan["properties"][property]))
	demo.get_node("Sun").shadow_enabled = plan.get("shadows", false)
	var camera: Camera3D = demo.get_node("Camera")
	camera.set_perspective(plan["fov"], 0.3, 8000)
	var samples: Array = []
	for index in plan["views"].size():
		var view: Dictionary = plan["views"][index]
		camera.position = Vector3(view["eye"][0], view["eye"][2], -view["eye"][1])
		camera.rotation_degrees = Vector3(-view["pitch"], -view["heading"], 0)
		var water: Dictionary = river.sample(camera.position)
		samples.append([water["height"], water["current"].x, -water["current"].z] if water else null)
		await RenderingServer.frame_post_draw
		for frame in plan["frames"]:
			await RenderingServer.frame_post_draw
			root.get_texture().get_image().save_png("res://seen_%d_%d.png" % [index, frame])
	FileAccess.open("res://samples.json", FileAccess.WRITE).store_string(JSON.stringify(samples))
	quit()
