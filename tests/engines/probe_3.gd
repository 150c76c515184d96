# Runs an export's own demo, looks straight down at its water, and saves what it sees.
extends SceneTree


func _init():
	call_deferred("probe")


func probe():
	var file = File.new()
	file.open("res://plan.json", File.READ)
	var plan = parse_json(file.get_as_text())
	var demo = load("res://demo.tscn").instance()
	root.add_child(demo)
	var camera = demo.get_node("Camera")
	camera.set_orthogonal(plan.metres, 1, 100)
	camera.rotation = Vector3(-PI / 2, 0, 0)
	var samples = []
	for index in plan.places.size():
		var place = Vector3(plan.places[index][0], 0, -plan.places[index][1])
		var water = demo.get_node("River").sample(place)
		samples.append([water.height, water.current.x, -water.current.z] if water else null)
		camera.translation = place + Vector3.UP * (20 + water.get("height", 0))
		yield(VisualServer, "frame_post_draw")
		for frame in plan.frames:
			yield(VisualServer, "frame_post_draw")
			root.get_texture().get_data().save_png("res://seen_%d_%d.png" % [index, frame])
	file.open("res://samples.json", File.WRITE)
	file.store_string(to_json(samples))
	file.close()
	quit()
