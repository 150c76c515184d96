#include "scene/drawn_falls.h"

#include "free_surface/isosurface.h"

namespace thalweg {
namespace {

/// The shaders have room for this many falls.
constexpr std::size_t mostFallsDrawn = 8;

} // namespace

DrawnFalls::DrawnFalls(OffscreenEngine& engine)
    : inputs_(engine.inputs()),
      mesh_(engine.layer(OffscreenEngine::Layer::Sheets), Covering::Blended) {
    setSurfaces();
}

void DrawnFalls::setShaders(const QStringList& waterFiles) {
    mesh_.setShaders({"scene.glsl", "fall.vert"},
                     waterFiles + QStringList{"falls.glsl", "material_fall.glsl", "fall.frag"});
}

std::vector<DrawnFalls::Moment> DrawnFalls::momentsIn(const SceneView& view) {
    const World* world = view.frame->world.get();
    if (world == nullptr || !world->terrain || view.display.shading != Shading::Natural) {
        return {};
    }
    std::vector<Moment> moments;
    for (const auto& joined : world->falls) {
        const Waterfall& fall = joined->fall();
        if (view.camera.maySee(fall.facts().box.bounds(), world->lowest, world->highest)) {
            const bool isHeld = view.held && view.held->node == fall.id();
            moments.emplace_back(joined, isHeld ? std::min(view.held->frame, fall.frameCount() - 1)
                                                : fall.frameAt(view.seconds));
        }
    }
    std::ranges::stable_sort(moments, {}, [&](const Moment& moment) {
        return distance(moment.first->fall().facts().box.centre(), view.camera.target.map);
    });
    moments.resize(std::min(moments.size(), mostFallsDrawn));
    return moments;
}

void DrawnFalls::setSurfaces() {
    std::vector<Isosurface::Vertex> vertices;
    Triangles triangles;
    for (std::size_t number = 0; number < moments_.size(); ++number) {
        const Isosurface isosurface = moments_[number].first->frame(moments_[number].second);
        const auto first = static_cast<std::uint32_t>(vertices.size());
        for (const std::uint32_t corner : isosurface.triangleCorners()) {
            triangles.indices.push_back(first + corner);
        }
        for (const Isosurface::Vertex& vertex : isosurface.vertices) {
            triangles.corners.push_back({static_cast<float>(vertices.size()), 0, 0});
            vertices.emplace_back(vertex).fallNumber = static_cast<float>(number);
        }
    }
    inputs_.setBlock("FallVertices", vertices);
    mesh_.setInstanceCount(vertices.empty() ? 0 : 1);
    mesh_.setTriangles(vertices.empty() ? plainGrid(1, 1) : triangles);
}

void DrawnFalls::setPlaces(const Position& target) {
    std::vector<Vec4> places;
    std::vector<Vec4> boxes;
    for (const auto& [fall, frame] : moments_) {
        const FallFacts& facts = fall->fall().facts();
        const Point axis = facts.box.axis;
        const Point heights{facts.box.floor - target.height, facts.topLevel - target.height};
        const Point halfSize{facts.box.size[0] / 2 - facts.margin, facts.box.size[1] / 2};
        places.push_back(toVec4(facts.box.corner - target.map, axis.x, axis.y));
        places.push_back(toVec4(heights, 0, 0));

        boxes.push_back(toVec4(facts.box.centre() - target.map, axis.x, axis.y));
        boxes.push_back(toVec4(halfSize, 0, 0));
    }
    places.resize(2 * mostFallsDrawn);
    boxes.resize(2 * mostFallsDrawn);
    inputs_.setBlock("FallPlaces", places);
    inputs_.setBlock("FallBoxes", boxes);
    inputs_.set("fallCount", static_cast<int>(moments_.size()));
}

void DrawnFalls::update(const SceneView& view) {
    if (std::exchange(moments_, momentsIn(view)) != moments_) {
        setSurfaces();
    }
    setPlaces(view.camera.target);
}

} // namespace thalweg
