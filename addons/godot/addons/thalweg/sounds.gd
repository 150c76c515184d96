# SPDX-License-Identifier: MIT-0
## Plays the emitters that are loudest where the listener is.
extends Node3D

const VOICE_COUNT: int = 12
const CHOOSING_SECONDS: float = 0.25
const FADE_DECIBELS_A_SECOND: float = 80
const SILENT_DECIBELS: float = -70
## An emitter of this sound power plays at full volume from `UNIT_METRES` away.
const FULL_DECIBELS: float = 95
const UNIT_METRES: float = 10
const AIR_DECIBELS_A_METRE: float = 0.03

var _river: Node3D
var _emitters: Array
var _voices: Dictionary = {}
var _chosen: Array = []
var _until_choosing: float = 0


func _init(river: Node3D) -> void:
	_river = river
	name = "Sounds"
	_emitters = river.export.look.json_of(river.export.look.manifest["sounds"]["emitters"])["emitters"]


func _process(delta: float) -> void:
	_until_choosing -= delta
	if _until_choosing < 0:
		_until_choosing = CHOOSING_SECONDS
		_choose()
	for emitter in _voices.keys():
		var voice: AudioStreamPlayer3D = _voices[emitter]
		var wanted: float = _emitters[emitter][3] - FULL_DECIBELS + _river.volume_db if emitter in _chosen else SILENT_DECIBELS
		voice.volume_db = move_toward(voice.volume_db, wanted, FADE_DECIBELS_A_SECOND * delta)
		if voice.volume_db <= SILENT_DECIBELS and emitter not in _chosen:
			_voices.erase(emitter)
			voice.queue_free()


func _place_of(emitter: int) -> Vector3:
	return Vector3(_emitters[emitter][0], _emitters[emitter][1], _emitters[emitter][2])


func _choose() -> void:
	var listener: Node3D = get_viewport().get_audio_listener_3d()
	listener = listener if listener != null else get_viewport().get_camera_3d()
	var heard: Array[Vector2] = []
	for emitter in _emitters.size() if _river.has_sound and listener != null else 0:
		var metres: float = maxf(to_local(listener.global_position).distance_to(_place_of(emitter)), 1)
		var decibels: float = _emitters[emitter][3] - FULL_DECIBELS - linear_to_db(metres / UNIT_METRES) - AIR_DECIBELS_A_METRE * metres
		if decibels > SILENT_DECIBELS:
			heard.append(Vector2(-decibels, emitter))
	heard.sort()
	_chosen = heard.slice(0, VOICE_COUNT).map(func(entry): return int(entry.y))
	for emitter in _chosen:
		if not _voices.has(emitter):
			_voices[emitter] = _start_voice(emitter)


func _start_voice(emitter: int) -> AudioStreamPlayer3D:
	var roughness: float = _emitters[emitter][4]
	var kind: String = "rush" if roughness > 0.5 else "babble"
	var look: RefCounted = _river.export.look
	var voice: AudioStreamPlayer3D = AudioStreamPlayer3D.new()
	voice.stream = _river.get(kind) if _river.get(kind) != null else look.resource(look.manifest["sounds"][kind])
	voice.position = _place_of(emitter)
	voice.unit_size = UNIT_METRES
	voice.volume_db = SILENT_DECIBELS
	voice.bus = _river.bus
	# Neighbours that played one loop in step would echo.
	voice.pitch_scale = randf_range(0.9, 1.1)
	voice.finished.connect(voice.play)
	add_child(voice)
	voice.play(randf() * voice.stream.get_length())
	return voice
