# SPDX-License-Identifier: MIT-0
@tool
extends EditorPlugin

const PROGRAM_SETTING: String = "thalweg/program"

var _packer: EditorExportPlugin = preload("packer.gd").new()


func _enter_tree() -> void:
	add_export_plugin(_packer)
	var settings: EditorSettings = EditorInterface.get_editor_settings()
	if not settings.has_setting(PROGRAM_SETTING):
		settings.set_setting(PROGRAM_SETTING, "thalweg")
	settings.add_property_info({"name": PROGRAM_SETTING, "type": TYPE_STRING, "hint": PROPERTY_HINT_GLOBAL_FILE})


func _exit_tree() -> void:
	remove_export_plugin(_packer)
