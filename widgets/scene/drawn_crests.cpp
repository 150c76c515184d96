#include "scene/drawn_crests.h"

#include "base/easing.h"
#include "base/parallel.h"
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
    const ShownObstacles& obstacles = view.frame->obstacles;
    std::vector<std::pair<const ShownObstacle*, double>> waving;
    for (const ShownObstacle& shown : obstacles) {
        const double fraction =
            smootherStep((shown.radiusPixels(view.camera) - unseen) / (whole - unseen));
        if (shown.flow && fraction > 0) {
            waving.emplace_back(&shown, fraction);
        }
    }
    std::vector<Crests> traced(waving.size());
    parallelFor(waving.size(), {}, [&](std::size_t index) {
        waves.trace(*waving[index].first->flow, view.seconds, traced[index]);
    });
    CrestsInView found;
    for (std::size_t index = 0; index < waving.size(); ++index) {
        for (Crest& crest : traced[index]) {
            for (CrestPoint& point : crest.points) {
                point.amplitude *= waving[index].second;
            }
            found.crests.push_back(std::move(crest));
            found.levels.push_back(waving[index].first->height);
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

void DrawnCrests::prepare(const SceneView& view) {
    const World* world = view.frame->world.get();
    const bool isShown = world != nullptr && world->water->waves &&
                         view.display.shading == Shading::Natural && view.frame->exportPixel == 0;
    const auto [crests, levels] = isShown ? crestsIn(view, *world->water->waves) : CrestsInView();
    profile_ = isShown ? world->water->waves->crestProfile() : WaveSettings().crestProfile();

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
    quads_ = std::move(block);
    crossingLists_ = std::move(lists);
    stripCount_ = stripCount;
}

void DrawnCrests::update() {
    setProfile(profile_);
    inputs_.setBlock("Quads", quads_);
    inputs_.setBlock("Crossings", crossingLists_);
    inputs_.set("firstCrossing", static_cast<int>(stripCount_));
    strips_.setInstanceCount(stripCount_);
    crossings_.setInstanceCount(quads_.size() - stripCount_);
}

} // namespace thalweg
