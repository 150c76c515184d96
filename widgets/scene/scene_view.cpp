#include "scene/scene_view.h"

#include "bake/export_frame.h"
#include "support/round_step.h"

#include <algorithm>

namespace thalweg {
namespace {

/// Returns roughly the greatest value that a reach shows, in the middle of its channel.
double peakOf(const ReachFlow& flow, Shading shading) {
    constexpr double peakToMean = 1.5;
    if (shading == Shading::Distance) {
        return flow.width / 2;
    }
    return peakToMean * (shading == Shading::Depth
                             ? flow.depth
                             : flow.discharge.out / (flow.width * flow.depth));
}

} // namespace

std::optional<Point> SceneView::toPixel(Point point) const {
    return camera.project(camera.isTop() ? Position{point} : frame->tiles.drape(camera, point));
}

double SceneView::contourInterval() const {
    const bool isShown = display.showsContours && frame->world && frame->world->terrain;
    return isShown ? roundStepBelow(3 * camera.metresPerPixel) : 0;
}

double SceneView::rampTop() const {
    // Critical flow is then in the middle of the ramp.
    if (display.shading == Shading::Froude) {
        return 2;
    }
    if (display.shading == Shading::Natural || !frame->world) {
        return 1;
    }
    std::vector<double> peaks;
    for (const ReachFlow& flow : frame->world->water->allHydraulics().flows) {
        peaks.push_back(peakOf(flow, display.shading));
    }
    if (peaks.empty()) {
        return 1;
    }
    // A few odd reaches of a large network must not wash out the rest.
    const auto high = peaks.end() - 1 - std::ssize(peaks) / 100;
    std::ranges::nth_element(peaks, high);
    return roundedUp(*high);
}

} // namespace thalweg
