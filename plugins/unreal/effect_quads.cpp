#include "effect_quads.h"

#include "writers/model.h"

#include <fmt/format.h>

#include <cstring>

namespace thalweg {
namespace {

using ScenePoint = std::array<float, 3>;

/// A UV counts the quads in rows of this many, which keeps it exact in half floats.
constexpr std::uint32_t quadsInRow = 512;

/// Unreal drops triangles that have no area, and culls a mesh by its bounds. So the quads are real,
/// and stand at two opposite corners of the space that they will move in.
Mesh quadsWithin(std::uint32_t count, const std::array<ScenePoint, 2>& corners) {
    constexpr std::array<std::array<float, 2>, 4> square{{{0, 0}, {1, 0}, {1, -1}, {0, -1}}};
    Mesh mesh{.name = "quads"};
    for (std::uint32_t quad = 0; quad < count; ++quad) {
        const auto [x, y, z] = corners.at(quad % 2);
        const std::uint32_t row = quad / quadsInRow;
        for (std::uint32_t corner = 0; corner < 4; ++corner) {
            mesh.positions.push_back({x + square.at(corner)[0], y, z + square.at(corner)[1]});
            mesh.normals.push_back({0, 1, 0});
            mesh.uvs.push_back(
                {static_cast<float>(4 * (quad % quadsInRow) + corner), static_cast<float>(row)});
        }
        for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) {
            mesh.indices.push_back(4 * quad + corner);
        }
    }
    return mesh;
}

void writeFallQuads(ExportJob& job, std::size_t index) {
    Json& fall = job.manifest()["falls"][index];
    const auto [x, y, z] = fall["corner"].get<ScenePoint>();
    const auto [length, width, height] = fall["size"].get<ScenePoint>();
    const float reach = std::hypot(length, width);
    fall["mesh"] = fmt::format("fall_{}_quads.glb", index + 1);
    writeGlb(job, fall["mesh"],
             {quadsWithin(fall["quads"],
                          {{{x - reach, y, z - reach}, {x + reach, y + height, z + reach}}})});
}

void writeParticleQuads(ExportJob& job) {
    constexpr double riseMetres = 50;
    Json& particles = job.manifest()["particles"];
    const auto [columns, rows] = particles["texture_size"].get<std::array<int, 2>>();
    const QByteArray bytes = readBack(job.path(particles["tracks"]));
    std::vector channels(4, Raster(columns, rows));
    for (std::size_t value = 0; value < bytes.size() / sizeof(float); ++value) {
        std::memcpy(&channels[value % 4].values[value / 4],
                    bytes.constData() + value * sizeof(float), sizeof(float));
    }
    particles.update({{"texture", "particles.exr"}, {"mesh", "particle_quads.glb"}});
    writeImage(job.path("particles.exr"), channels, ImageFormat::ExrFloat);
    const Box region = regionOf(job);
    const Origin origin = placeOrigin(job);
    const auto [lowest, highest] = job.levelRange();
    writeGlb(
        job, "particle_quads.glb",
        {quadsWithin(particles["count"], {origin.toScene(region.low, lowest),
                                          origin.toScene(region.high, highest + riseMetres)})});
}

} // namespace

void writeEffectQuads(ExportJob& job) {
    for (std::size_t index = 0; index < job.manifest().value("falls", Json::array()).size();
         ++index) {
        writeFallQuads(job, index);
    }
    if (job.manifest().contains("particles")) {
        writeParticleQuads(job);
    }
}

} // namespace thalweg
