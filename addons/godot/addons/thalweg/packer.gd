# SPDX-License-Identifier: MIT-0
## Adds to an exported game those files of each river that Godot does not take for resources.
@tool
extends EditorExportPlugin


func _get_name() -> String:
	return "Thalweg"


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	var folder: String = path.get_base_dir()
	if path.get_file() != "manifest.json" or not FileAccess.file_exists(folder.path_join("currents.bin")):
		return
	var manifest: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(path))
	if manifest.has("draft"):
		push_warning("%s is only a draft. Export it from Thalweg again." % folder)
	for file in manifest["files"]:
		if file.get_extension() == "bin":
			add_file(folder.path_join(file), FileAccess.get_file_as_bytes(folder.path_join(file)), false)
