# SPDX-License-Identifier: MIT-0
## Leaves a river's paths and rocks in its export's folder, for Thalweg's editor or its command line to take.
@tool
extends RefCounted

const Paths = preload("paths.gd")

const PATIENCE_SECONDS: float = 3

var _river: Node3D
var _task: int = -1


func _init(river: Node3D) -> void:
	_river = river


func send() -> void:
	if _task >= 0:
		push_error("Thalweg is still busy with what was sent last.")
		return
	take_answer()
	DirAccess.make_dir_recursive_absolute(_path_of(""))
	_write(".gdignore", "")
	var level: Dictionary = {"paths": Paths.changes_in(_river.paths())}
	if _river.rocks != null or FileAccess.file_exists(_path_of("rocks.obj")):
		var meshes: String = _rocks_as_obj() if _river.rocks != null else ""
		_write("rocks.obj", meshes)
		level["rocks"] = "rocks.obj" if meshes != "" else null
	if _river.project == "":
		_write("level.json", JSON.stringify(level))
		await _river.get_tree().create_timer(PATIENCE_SECONDS).timeout
		if FileAccess.file_exists(_path_of("level.json")):
			push_warning("Thalweg has not taken what was sent. Open the project there and export it to this folder, or set Project.")
		return
	_write("sending.json", JSON.stringify(level))
	var program: String = "thalweg"
	if Engine.is_editor_hint():
		program = Engine.get_singleton("EditorInterface").get_editor_settings().get_setting("thalweg/program")
	_task = WorkerThreadPool.add_task(_run.bind(program, ProjectSettings.globalize_path(_river.project), _path_of("")))


## Thalweg renames what it was sent, to say whether it took it.
func take_answer() -> void:
	if _task >= 0 and WorkerThreadPool.is_task_completed(_task):
		WorkerThreadPool.wait_for_task_completion(_task)
		_task = -1
	if FileAccess.file_exists(_path_of("taken.json")):
		print("Thalweg has taken the paths and rocks.")
		Paths.settle(_river.paths(), JSON.parse_string(FileAccess.get_file_as_string(_path_of("taken.json")))["paths"])
		DirAccess.remove_absolute(_path_of("taken.json"))
	if FileAccess.file_exists(_path_of("refused.json")):
		push_error("Thalweg refused what was sent. Its window says why.")
		DirAccess.remove_absolute(_path_of("refused.json"))


static func _run(program: String, project: String, folder: String) -> void:
	var level: String = folder.path_join("sending.json")
	if _call(program, ["import", project, "--level", level, "-o", project]):
		DirAccess.rename_absolute(level, folder.path_join("taken.json"))
		_call(program, ["bake", project, "--preset", "godot", "-o", folder.trim_suffix("/").get_base_dir()])


## Only a piped process gets its arguments as they are, with no shell between.
static func _call(program: String, words: PackedStringArray) -> bool:
	var process: Dictionary = OS.execute_with_pipe(program, words)
	var said: String = ""
	while not process.is_empty() and process["stderr"].get_error() == OK:
		said += process["stderr"].get_line() + "\n"
	while not process.is_empty() and OS.is_process_running(process["pid"]):
		OS.delay_msec(10)
	if process.is_empty() or OS.get_process_exit_code(process["pid"]) != 0:
		push_error(said.strip_edges() if "thalweg: " in said else "%s did not run. Set Thalweg > Program in the Editor Settings." % program)
		return false
	return true


func _path_of(file: String) -> String:
	return ProjectSettings.globalize_path(_river.folder.path_join("from_engine").path_join(file))


## A file appears whole or not at all.
func _write(file: String, text: String) -> void:
	var partial: FileAccess = FileAccess.open(_path_of("partial"), FileAccess.WRITE)
	partial.store_string(text)
	partial.close()
	DirAccess.rename_absolute(_path_of("partial"), _path_of(file))


func _rocks_as_obj() -> String:
	var lines: PackedStringArray = PackedStringArray()
	for node in [_river.rocks] + _river.rocks.find_children("*", "Node3D", true, false):
		if not node.is_visible_in_tree():
			continue
		var place: Transform3D = _river.global_transform.affine_inverse() * node.global_transform
		if node is MeshInstance3D:
			_add_mesh(lines, node.mesh, place)
		elif node is CSGShape3D and node.is_root_shape() and not node.get_meshes().is_empty():
			_add_mesh(lines, node.get_meshes()[1], place)
		elif node is MultiMeshInstance3D and node.multimesh != null:
			for instance in node.multimesh.instance_count:
				_add_mesh(lines, node.multimesh.mesh, place * node.multimesh.get_instance_transform(instance))
	return "\n".join(lines)


static func _add_mesh(lines: PackedStringArray, mesh: Mesh, place: Transform3D) -> void:
	if mesh == null:
		return
	lines.append("o rock_%d" % lines.size())
	var corners: PackedVector3Array = place * mesh.get_faces()
	for first in range(0, corners.size(), 3):
		for corner in corners.slice(first, first + 3):
			lines.append("v %.4f %.4f %.4f" % [corner.x, corner.y, corner.z])
		lines.append("f -1 -2 -3\n")
