# SPDX-License-Identifier: MIT-0
## The rivers' centre lines as Path3D nodes. Each notes the curve that Thalweg has for it, so that a change can be told.
@tool
extends RefCounted

const KNOWN: StringName = &"_thalweg_points"
const STRETCH: StringName = &"_thalweg_stretch"
const TOLERANCE_DEGREES: float = 2


## Gives every path the export's curve, unless it has a change that is not yet sent. Nodes are kept, with their children.
static func follow(holder: Node3D, splines: Dictionary, origin: Array) -> void:
	# A path that was made here is known by its name until Thalweg has exported it once.
	var stale: Dictionary = {}
	for path in _paths_in(holder):
		stale[path.get_meta(STRETCH, String(path.name))] = path
	var counts: Dictionary = {}
	for reach in splines["reaches"]:
		counts[reach["id"]] = counts.get(reach["id"], 0) + 1
		var stretch: Vector2i = Vector2i(reach["id"], counts[reach["id"]])
		var key: Variant = stretch if stale.has(stretch) else reach["name"]
		var path: Path3D = stale.get(key) if stale.has(key) and stale[key].has_meta(KNOWN) else null
		if path == null:
			path = Path3D.new()
			path.name = reach["name"].validate_node_name() if reach["name"] != "" else "Reach %d" % reach["id"]
			holder.add_child(path, true)
			path.owner = holder.owner
		else:
			stale.erase(key)
		path.set_meta(STRETCH, stretch)
		if path.has_meta(KNOWN) and is_changed(path):
			continue
		path.transform = Transform3D.IDENTITY
		path.curve = _curve_through(reach["points"], origin)
		path.set_meta(KNOWN, points_of(path))
	for path in stale.values():
		if path.has_meta(KNOWN) and not is_changed(path) and path.get_child_count() == 0:
			path.free()


## Returns what Thalweg needs to know of each path that is new or has been moved.
static func changes_in(holder: Node3D) -> Array:
	var changes: Array = []
	for path in _paths_in(holder).filter(is_changed):
		var change: Dictionary = {"name": path.name, "points": _rows_of(points_of(path))}
		if path.has_meta(KNOWN):
			change["was"] = _rows_of(path.get_meta(KNOWN))
		for measure in ["width", "discharge"]:
			change[measure] = path.get_meta(measure, 0)
		changes.append(change)
	return changes


## Notes that Thalweg has taken some changes.
static func settle(holder: Node3D, changes: Array) -> void:
	for change in changes:
		var path: Node = holder.get_node_or_null(change["name"])
		if path != null:
			path.set_meta(KNOWN, PackedVector3Array(change["points"].map(func(row): return Vector3(row[0], row[1], row[2]))))


static func is_changed(path: Path3D) -> bool:
	var points: PackedVector3Array = points_of(path)
	var known: PackedVector3Array = path.get_meta(KNOWN, PackedVector3Array())
	return points.size() != known.size() or range(points.size()).any(func(at): return points[at].distance_to(known[at]) > 0.01)


## They are in the river's own space.
static func points_of(path: Path3D) -> PackedVector3Array:
	var place: Transform3D = path.get_parent().transform * path.transform
	return place * path.curve.tessellate(5, TOLERANCE_DEGREES) if path.curve != null else PackedVector3Array()


## A copy of a path has its notes, but only the first stands for the river. The copy is made a new path.
static func _paths_in(holder: Node3D) -> Array[Node]:
	var paths: Array[Node] = holder.get_children().filter(func(child): return child is Path3D)
	var seen: Array = []
	for path in paths.filter(func(each): return each.has_meta(KNOWN)):
		if path.get_meta(KNOWN) in seen:
			path.remove_meta(KNOWN)
			path.remove_meta(STRETCH)
		else:
			seen.append(path.get_meta(KNOWN))
	return paths


static func _rows_of(points: PackedVector3Array) -> Array:
	return Array(points).map(func(point): return [point.x, point.y, point.z])


static func _curve_through(rows: Array, origin: Array) -> Curve3D:
	var points: Array = rows.map(func(row): return Vector3(row[0] - origin[0], row[2] - origin[2], origin[1] - row[1]))
	var curve: Curve3D = Curve3D.new()
	curve.bake_interval = 1
	for at in points.size():
		var behind: Vector3 = points[at] - points[maxi(at - 1, 0)]
		var ahead: Vector3 = points[mini(at + 1, points.size() - 1)] - points[at]
		var heading: Vector3 = (behind.normalized() + ahead.normalized()).normalized()
		curve.add_point(points[at], -heading * behind.length() / 3, heading * ahead.length() / 3)
	return curve
