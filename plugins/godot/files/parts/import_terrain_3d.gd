# SPDX-License-Identifier: MIT-0
## Imports this export's heights and control maps into the selected Terrain3D node.
@tool
extends EditorScript


func _run() -> void:
	var folder: String = get_script().resource_path.get_base_dir().get_base_dir()
	var entry: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("manifest.json")))["terrain3d"]
	var selected: Array[Node] = EditorInterface.get_selection().get_selected_nodes()
	if selected.size() != 1 or not selected[0].is_class("Terrain3D"):
		push_error("Select a Terrain3D node first.")
		return
	var terrain: Variant = selected[0]
	terrain.vertex_spacing = entry["vertex_spacing"]
	terrain.change_region_size(int(entry["region_size"]))
	for tile in entry.get("tiles", [entry]):
		var images: Array[Image] = [_floats_in(folder.path_join(tile["file"])), _floats_in(folder.path_join(tile["control"])), null]
		terrain.data.import_images(images, Vector3(tile["corner"][0], 0, tile["corner"][1]), 0.0, 1.0)


func _floats_in(file: String) -> Image:
	var image: Image = Image.load_from_file(ProjectSettings.globalize_path(file))
	image.convert(Image.FORMAT_RF)
	return image
