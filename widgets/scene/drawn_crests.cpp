#include "scene/drawn_crests.h"

#include "base/easing.h"
#include "scene/shader_files.h"
#include "waves/strips.h"

namespace thalweg {
namespace {

/// A strip and a crossing have the same points across, so they meet with no crack.
Triangles quadGrid(int cellsAlong) {
    constexpr double halfWidths = 1 - CrestProfile::firstPlace;
    Triangles grid = plainGrid(cellsAlong, static_cast<int>(halfWidths * cellsPerHalfWidth));
    for (auto& [fraction, place, isCrossing] : grid.corners) {
        place = static_cast<float>(mix(CrestProfile::firstPlace, 1, place));
        isCrossing = cellsAlong > 1 ? 1 : 0;
    }
    return grid;
}

struct CrestsInView {
    Crests crests;
    std::vector<double> levels; ///< The water's level at each crest's obstacle.
};

CrestsInView crestsIn(const SceneView& view, const WaveTrains& waves) {
    const auto [unseen, whole] = ShownObstacle::wavePixels;
    CrestsInView found;
    for (const ShownObstacle& shown : view.frame->obstacles) {
        const double fraction =
            smootherStep((shown.radiusPixels(view.camera) - unseen) / (whole - unseen));
        if (!shown.flow || fraction == 0) {
            continue;
        }
        waves.trace(*shown.flow, view.seconds, found.crests);
        for (Crest& crest : std::span(found.crests).subspan(found.levels.size())) {
            found.levels.push_back(shown.height);
            for (CrestPoint& point : crest.points) {
                point.amplitude *= fraction;
            }
        }
    }
    return found;
}

} // namespace

DrawnCrests::DrawnCrests(OffscreenEngine& engine)
    : inputs_(engine.inputs()),
      strips_(engine.layer(OffscreenEngine::Layer::Water)),
      crossings_(engine.layer(OffscreenEngine::Layer::Water)) {
    strips_.setTriangles(quadGrid(1));
    crossings_.setTriangles(quadGrid(cellsAlongCrossing));
}

void DrawnCrests::setShaders(const QStringList& waterFiles) {
    for (ShadedMesh* mesh : {&strips_, &crossings_}) {
        mesh->setShaders(tileVertexFiles() + QStringList{"crests.glsl", "crest.vert"},
                         waterFiles + QStringList{"crests.glsl", "crest.frag"});
    }
}

void DrawnCrests::setProfile(const CrestProfile& profile) {
    QVariantList knots(CrestProfile::mostHeights + 2, 0.0F);
    std::ranges::transform(profile.knots(), knots.begin(),
                           [](double knot) { return static_cast<float>(knot); });
    inputs_.set("profileKnots[0]", knots);
    inputs_.set("profileSpans", static_cast<int>(profile.knots().size()) - 1);
    inputs_.set("crestRipples", static_cast<float>(profile.ripples()));
}

void DrawnCrests::update(const SceneView& view) {
    const World* world = view.frame->world.get();
    const bool isShown = world != nullptr && world->water->waves &&
                         view.display.shading == Shading::Natural && view.frame->exportPixel == 0;
    const auto [crests, levels] = isShown ? crestsIn(view, *world->water->waves) : CrestsInView();
    setProfile(isShown ? world->water->waves->crestProfile() : WaveSettings().crestProfile());

    const std::vector<StripQuad> quads = quadsOf(crests);
    const std::vector<std::vector<int>> crossings = crossingsOf(quads);
    const auto stripCount = std::ranges::count_if(crossings, &std::vector<int>::empty);
    std::vector<int> places(quads.size());
    std::array next{0, static_cast<int>(stripCount)};
    std::ranges::transform(crossings, places.begin(),
                           [&](const auto& others) { return next[others.empty() ? 0 : 1]++; });

    const Position& target = view.camera.target;
    std::vector<std::array<Vec4, 4>> block(quads.size());
    std::vector<int> lists;
    for (std::size_t number = 0; number < quads.size(); ++number) {
        const auto& [from, to, wavenumber, crest] = quads[number];
        const auto start = static_cast<double>(lists.size());
        std::ranges::transform(crossings[number], std::back_inserter(lists),
                               [&](int other) { return places[other]; });
        block[places[number]] = {
            toVec4(from.position - target.map, from.across.x, from.across.y),
            toVec4(to.position - target.map, to.across.x, to.across.y),
            toVec4({from.amplitude, to.amplitude}, from.halfWidth, to.halfWidth),
            toVec4({wavenumber, start}, static_cast<double>(lists.size()),
                   levels[crest] - target.height)};
    }
    inputs_.setBlock("Quads", block);
    inputs_.setBlock("Crossings", lists);
    inputs_.set("firstCrossing", static_cast<int>(stripCount));
    strips_.setInstanceCount(stripCount);
    crossings_.setInstanceCount(quads.size() - stripCount);
}

} // namespace thalweg
