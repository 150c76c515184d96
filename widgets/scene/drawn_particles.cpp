#include "scene/drawn_particles.h"

#include "scene/shader_files.h"

namespace thalweg {
namespace {

constexpr std::size_t mostParticlesDrawn = 100'000;

std::vector<std::shared_ptr<const Emission>> emissionsIn(const SceneView& view) {
    if (view.display.shading != Shading::Natural) {
        return {};
    }
    // The falls' particles come last, so that they are drawn over the leaves.
    std::vector<std::shared_ptr<const Emission>> emissions;
    for (const auto& [index, square] : view.frame->scatter.squares) {
        if (square.emission) {
            emissions.push_back(square.emission);
        }
    }
    std::ranges::copy(view.frame->scatter.atFalls, std::back_inserter(emissions));
    return emissions;
}

} // namespace

DrawnParticles::DrawnParticles(OffscreenEngine& engine)
    : inputs_(engine.inputs()), mesh_(engine.layer(OffscreenEngine::Layer::Veils), Covering::Veil) {
    mesh_.setShaders({"scene.glsl", "particle_placing.glsl", "particle.vert"},
                     daylightFiles() +
                         QStringList{"flow.glsl", "falls.glsl", "particles.glsl", "particle.frag"});
    mesh_.setTriangles(plainGrid(1, 1));
    mesh_.setInstanceCount(0);
    inputs_.setBlock("Tracks", std::vector<Vec4>());
}

void DrawnParticles::update(const SceneView& view) {
    const Position& target = view.camera.target;
    if (std::exchange(emissions_, emissionsIn(view)) != emissions_) {
        std::vector<Track> tracks;
        for (const auto& emission : emissions_) {
            std::ranges::copy(emission->tracks, std::back_inserter(tracks));
        }
        const auto drawn = std::span(tracks).last(std::min(tracks.size(), mostParticlesDrawn));
        origin_ = target;
        inputs_.setBlock("Tracks", packTracks(drawn, origin_.map, origin_.height));
        mesh_.setInstanceCount(drawn.size());
    }
    inputs_.set("tracksOrigin",
                toVector3D(origin_.map - target.map, origin_.height - target.height));
}

} // namespace thalweg
