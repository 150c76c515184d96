#include "tools/tool_driver.h"

#include "editing/shores.h"
#include "editing/structures.h"
#include "project/export_regions.h"
#include "project/obstacle_edits.h"
#include "project/river_edits.h"

namespace thalweg {
namespace {

constexpr double dragPixels = 3;

} // namespace

ToolDriver::ToolDriver(Session& session, ToolHost& host)
    : session_(session), tools_(makeTools(session, host)), tool_(tools_.front().get()) {
    // A drag holds parts of the document that it began on, so an undo ends it.
    connect(&session, &Session::documentChanged, this, &ToolDriver::dropGesture);
    connect(&session, &Session::opened, this, [this] {
        // With no rivers yet there is nothing to select, so it begins with drawing.
        use(*tools_[session_.map().network().reaches.empty() ? 1 : 0]);
    });
}

void ToolDriver::dropGesture() {
    pressed_.reset();
    gesture_.reset();
    session_.cancelPreview();
}

void ToolDriver::use(Tool& tool) {
    dropGesture();
    tool_->cancel();
    tool_ = &tool;
    Q_EMIT toolChanged();
}

void ToolDriver::press(const Pointer& pointer) {
    pressed_ = hover_ = pointer;
}

void ToolDriver::move(const Pointer& pointer) {
    hover_ = pointer;
    if (pressed_ && !gesture_ && distance(pointer.pixel, pressed_->pixel) > dragPixels) {
        const Pointer start = *pressed_;
        gesture_ = tool_->grab(start);
        pressed_ = gesture_ ? std::optional(start) : std::nullopt;
    }
    if (gesture_) {
        gestureMarks_ = {};
        gesture_->move(pointer, gestureMarks_);
    }
}

void ToolDriver::release(const Pointer& pointer) {
    const auto start = std::exchange(pressed_, std::nullopt);
    if (const auto gesture = std::exchange(gesture_, std::nullopt)) {
        if (gesture->finish) {
            gesture->finish(pointer);
        }
        session_.commitPreview(gesture->title);
    } else if (start) {
        tool_->click(*start);
    }
}

void ToolDriver::doubleClick(const Pointer& pointer) {
    tool_->doubleClick(pointer);
}

void ToolDriver::selectAt(const Pointer& pointer) {
    const Selection before = session_.selection();
    tools_.front()->click(pointer);
    const Selection& after = session_.selection();
    if (!after.shore && !after.structure &&
        std::ranges::includes(before.obstacles, after.obstacles) &&
        std::ranges::includes(before.reaches, after.reaches) &&
        std::ranges::includes(before.points, after.points)) {
        session_.select(before);
    }
}

void ToolDriver::escape() {
    const bool wasDragging = pressed_.has_value();
    dropGesture();
    if (!tool_->cancel() && !wasDragging) {
        session_.select({});
    }
}

void ToolDriver::scaleRadius(double factor) {
    if (hover_) {
        tool_->scaleRadius(factor, *hover_);
        Q_EMIT optionsChanged();
    }
}

std::optional<double> ToolDriver::dragLevel() const {
    return pressed_ && !(gesture_ && gesture_->followsGround) ? std::optional(pressed_->height)
                                                              : std::nullopt;
}

void ToolDriver::markSelection(Marks& marks) const {
    const Selection& selection = session_.selection();
    const RiverNetwork& network = riversOf(session_.shown()).network();
    for (const auto& reach : network.reaches) {
        if (selection.reaches.contains(reach->id)) {
            marks.lines.push_back({reach->points, Ink::Selected});
        }
    }
    for (const int id : selection.obstacles) {
        if (const PlacedObstacle* obstacle = obstacleWithId(session_.shown(), id)) {
            marks.addRing(obstacle->waterline, Ink::Selected);
        }
    }
    for (const auto& area : network.areas) {
        if (selection.others.areas.contains(area->id)) {
            marks.addRing(area->polygon.front(), Ink::Selected);
        }
    }
    if (selection.structure && structureNear(network, *selection.structure, 1) >= 0) {
        marks.handles.push_back({*selection.structure, Ink::Selected, 7});
    }
    if (const auto shore = selection.shore
                               ? nearestShore(network, *selection.shore, anchorRangeMetres)
                               : std::nullopt) {
        marks.addRing(network.areas[shore->area]->polygon[shore->ring], Ink::Selected);
    }
}

Marks ToolDriver::marks() const {
    Marks marks;
    for (const ExportRegion& region : exportRegionsOf(session_.shown())) {
        marks.addOutline(ringOf(region.box), norm(region.box.size()), Ink::Faint);
    }
    markSelection(marks);
    if (gesture_) {
        marks.add(gestureMarks_);
    }
    if (!gesture_ || gesture_->keepsToolMarks) {
        tool_->mark(hover_, marks);
    }
    return marks;
}

} // namespace thalweg
