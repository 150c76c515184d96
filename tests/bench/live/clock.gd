# Opens the scene in Godot's editor, and prints the moment at which each reload of its river has been through a frame.
@tool
extends EditorPlugin


func _ready() -> void:
	await get_tree().create_timer(1).timeout
	EditorInterface.open_scene_from_path("res://main.tscn")
	var river: Node3D = EditorInterface.get_edited_scene_root().get_node("River")
	while true:
		await river.loaded
		await get_tree().process_frame
		await get_tree().process_frame
		printerr("LOADED %d %s" % [1000 * Time.get_unix_time_from_system(), river.export.look.manifest.has("draft")])
