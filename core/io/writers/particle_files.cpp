#include "writers/scatter_files.h"

namespace thalweg {
namespace {

/// A track is one texel of its own, and then a place and a colour for each moment.
constexpr std::size_t trackTexels = 25;
constexpr std::size_t tracksInRow = 64;

Json jsonOfEmitter(const ExportEmitter& emitter, const Origin& origin) {
    constexpr std::array shapes{"puff", "drops", "leaf"};
    const auto rounded = [](double value) {
        return std::round(1000 * value) / 1000;
    };
    Json sources = Json::array();
    for (const auto& [east, north, height, eastward, northward, upward] : emitter.sources) {
        sources.push_back({rounded(east - origin.map.x), rounded(height - origin.elevation),
                           rounded(origin.zOf(Point{east, north} - origin.map)), rounded(eastward),
                           rounded(upward), rounded(origin.zOf({eastward, northward}))});
    }
    return {{"node", emitter.name},
            {"shape", shapes.at(emitter.shape)},
            {"rate", emitter.rate},
            {"lifetime", emitter.lifetime},
            {"radius", emitter.radius},
            {"scatter", emitter.scatter},
            {"gravity", emitter.gravity},
            {"drag", emitter.drag},
            {"wind", {emitter.wind.x, 0, origin.zOf(emitter.wind)}},
            {"floats", emitter.floats},
            {"sizes", emitter.sizes},
            {"colours", emitter.colours},
            {"sources", std::move(sources)}};
}

} // namespace

void writeParticles(ExportJob& job, const Origin& origin) {
    ExportParticles particles = job.particles(regionOf(job));
    const std::size_t count = particles.tracks.size() / trackTexels;
    if (count == 0) {
        return;
    }
    Json emitters = Json::array();
    for (const ExportEmitter& emitter : particles.emitters) {
        emitters.push_back(jsonOfEmitter(emitter, origin));
    }
    writeJson(
        job, "emitters.json",
        {{"source_columns", {"x", "y", "z", "vx", "vy", "vz"}}, {"emitters", std::move(emitters)}});

    for (std::size_t texel = 0; texel < particles.tracks.size(); ++texel) {
        if (auto& place = particles.tracks[texel]; texel % trackTexels % 2 == 1) {
            std::ranges::copy(
                origin.toScene(particles.origin + Point{place[0], place[1]}, place[2]),
                place.begin());
        }
    }
    const std::size_t rows = (count + tracksInRow - 1) / tracksInRow;
    particles.tracks.resize(rows * tracksInRow * trackTexels);
    writeBytes(job, "particles.bin", bytesOf(std::span(std::as_const(particles.tracks))));
    job.manifest()["particles"] = {{"emitters", "emitters.json"},
                                   {"tracks", "particles.bin"},
                                   {"count", count},
                                   {"texture_size", {tracksInRow * trackTexels, rows}}};
}

} // namespace thalweg
