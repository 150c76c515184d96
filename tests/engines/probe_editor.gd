# Works the add-on in Godot's editor as a user would, and writes what it finds.
@tool
extends EditorPlugin

var _plan: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(OS.get_environment("THALWEG_PLAN")))
var _river: Node3D


func _ready() -> void:
	await get_tree().create_timer(1).timeout
	EditorInterface.open_scene_from_path("res://main.tscn")
	_river = EditorInterface.get_edited_scene_root().get_node("River")
	if _river.export == null:
		await _river.loaded
	EditorInterface.get_editor_settings().set_setting("thalweg/program", _plan["program"])
	var found: Dictionary = {"before": _look_around()}
	_make_changes()
	_river.project = _plan["project"]
	_river.send()
	await _river.loaded
	found["after"] = _look_around()
	EditorInterface.save_scene_as("res://main.tscn", false)
	FileAccess.open(_plan["folder"].path_join("found.json"), FileAccess.WRITE).store_string(JSON.stringify(found))
	get_tree().quit()


func _look_around() -> Dictionary:
	return {"wet": _plan["places"].map(func(place): return not _river.sample(Vector3(place[0], 0, -place[1])).is_empty()),
			"paths": _river.paths().get_children().map(func(path): return path.name),
			"unsent": _river.Paths.changes_in(_river.paths()).size(), "clarity": _river.export.get("clarity")}


## The origin is at the head of the river that flows east.
func _make_changes() -> void:
	_river.set("look/clarity", 0.25)
	var curve: Curve3D = _river.paths().get_node("Reach 2").curve
	var last: int = curve.point_count - 1
	curve.set_point_position(last, curve.get_point_position(last) + Vector3(80, 0, 0))
	_river.paths().get_node("Reach 2").name = "Mine"
	var brook: Path3D = _river.paths().get_node("Reach 1").duplicate()
	brook.name = "Brook"
	brook.curve = Curve3D.new()
	brook.curve.add_point(Vector3(100, 120, -150))
	brook.curve.add_point(Vector3(100, 120, -5))
	_river.paths().add_child(brook)
	brook.owner = _river.owner
	var rock: MeshInstance3D = MeshInstance3D.new()
	rock.mesh = BoxMesh.new()
	rock.scale = Vector3(3, 10, 3)
	rock.position = Vector3(250, 119, -4)
	_river.owner.add_child(rock)
	rock.owner = _river.owner
	_river.rocks = rock
