#include "preview/focusing.h"

#include "node_data/river_data.h"
#include "nodes/node_types.h"

namespace thalweg {
namespace {

constexpr std::size_t mostReachesAtOnce = 400;
constexpr std::size_t mostReachesWhole = 20'000;

Box detailedViewOf(const Camera& camera) {
    // In perspective, water beyond this is a pixel or two across.
    constexpr double perspectiveRanges = 6;
    return boxAround(camera.target.map, camera.isTop()
                                            ? norm(camera.size) * camera.metresPerPixel / 2
                                            : perspectiveRanges * camera.range());
}

} // namespace

Focusing focusingFor(const Document& document) {
    std::size_t reachCount = 0;
    for (const Node& node : document.nodes) {
        if (node.run && node.type != &erosionNode()) {
            return Focusing::Never;
        }
        reachCount +=
            node.type == &riversNode() ? dataOf<RiverData>(&node).network().reaches.size() : 0;
    }
    if (reachCount <= mostReachesAtOnce) {
        return Focusing::Never;
    }
    return reachCount <= mostReachesWhole ? Focusing::First : Focusing::Always;
}

Box focusFor(const std::optional<Camera>& camera) {
    constexpr double leastRoomMetres = 200;
    const Box view = camera ? detailedViewOf(*camera) : Box();
    return view.empty() ? view : view.grown(std::max(view.size().x / 4, leastRoomMetres));
}

bool stillServes(const Box& asked, const Focus* made, const Camera& camera) {
    const Box view = detailedViewOf(camera);
    if (!asked.contains(view.low) || !asked.contains(view.high)) {
        return false;
    }
    // One that has shrunk serves while the middle of the view is in it.
    const auto isMiddleIn = [&](const Box& box) {
        return box.grown(-box.size().x / 4).contains(camera.target.map);
    };
    const auto holdsView = [&](const Box& box) {
        return box.contains(view.low) && box.contains(view.high);
    };
    return made == nullptr || !made->hasShrunk() || holdsView(made->box()) ||
           (isMiddleIn(made->box()) && view.size().x > made->box().size().x);
}

} // namespace thalweg
