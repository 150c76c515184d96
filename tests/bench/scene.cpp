#include "bench/scene.h"

#include "flow/velocity.h"
#include "geometry/polyline.h"
#include "support/networks.h"

#include <numbers>

namespace thalweg {
namespace {

constexpr int segmentsPerBank = 5000;

/// The product would thin out such dense stations, so they are laid by hand.
BankLayout denseLayout() {
    const Polyline centres = sampled(segmentsPerBank + 2, [](double fraction) {
        const double angle = 5 * std::numbers::pi * fraction;
        return Point{200 + 1650 * fraction - 110 * std::sin(2 * angle),
                     1024 + 880 * std::sin(angle)};
    });
    BankLayout layout{.courses = {{}}};
    for (int index = 1; index <= segmentsPerBank + 1; ++index) {
        const Station station{.centre = centres[index],
                              .leftward = leftOf(unit(centres[index + 1] - centres[index - 1])),
                              .toLeft = MeanderScene::width / 2,
                              .toRight = MeanderScene::width / 2,
                              .width = MeanderScene::width,
                              .depth = 2.5,
                              .discharge = MeanderScene::discharge};
        layout.courses[0].stations.push_back(station);
    }
    return layout;
}

MeanderScene makeScene() {
    const BankLayout layout = denseLayout();
    MeanderScene scene{
        .outline = outlineOf(layout, {.spans = {{0, 0, segmentsPerBank}}, .isStrip = true})};
    scene.bed = shapeBed(scene.outline, CrossSection());
    const std::vector<Segment>& banks = scene.outline.banks.segments();
    scene.banks = {std::vector(banks.begin(), banks.begin() + segmentsPerBank),
                   std::vector(banks.begin() + segmentsPerBank, banks.end())};
    FlowRasters rasters(MeanderScene::side, MeanderScene::side);
    drawFlow(scene.bed, StreamFunction(scene.bed.depths.size()), MeanderScene::window, rasters);
    scene.depth = std::move(rasters.depth);
    return scene;
}

} // namespace

const MeanderScene& MeanderScene::get() {
    static const MeanderScene scene = makeScene();
    return scene;
}

} // namespace thalweg
