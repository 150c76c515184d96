# Draws a user's own mesh with the uv preset's material, and saves what a camera sees from above each of a plan's places.
extends SceneTree


func _init() -> void:
	call_deferred("probe")


func texture_of(file: String) -> ImageTexture:
	var image: Image = Image.load_from_file(ProjectSettings.globalize_path("res://" + file))
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)


func probe() -> void:
	var plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://plan.json"))
	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = load("res://uv_water.gdshader")
	material.set_shader_parameter("flow_map", texture_of("flow.png"))
	material.set_shader_parameter("waves", texture_of("waves.png"))
	var water: MeshInstance3D = MeshInstance3D.new()
	water.mesh = load("res://mine.obj")
	water.material_override = material
	var sun: DirectionalLight3D = DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-30, 40, 0)
	sun.light_energy = 4
	var camera: Camera3D = Camera3D.new()
	camera.set_perspective(plan["fov"], 0.3, 100)
	camera.rotation_degrees = Vector3(-90, 0, 0)
	for node in [water, sun, camera]:
		root.add_child(node)
	for index in plan["views"].size():
		var eye: Array = plan["views"][index]["eye"]
		camera.position = Vector3(eye[0], eye[2], -eye[1])
		await RenderingServer.frame_post_draw
		for frame in plan["frames"]:
			await RenderingServer.frame_post_draw
			root.get_texture().get_image().save_png("res://seen_%d_%d.png" % [index, frame])
	quit()
