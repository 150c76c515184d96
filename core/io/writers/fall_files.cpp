#include "writers/scatter_files.h"

#include "base/angles.h"
#include "base/error.h"
#include "look/river_look.h"
#include "writers/glb_builder.h"

#include <set>

namespace thalweg {
namespace {

using FallTexels = std::vector<std::array<float, 4>>;

constexpr int narrowestFallTexture = 256;
constexpr int widestFallTexture = 8192;
/// An index is three bytes.
constexpr std::size_t mostFallVertices = 1U << 24U;

std::string fallStem(std::size_t index) {
    return fmt::format("fall_{}", index + 1);
}

Json& manifestEntryOf(const ExportFall& fall, std::size_t index, const Origin& origin,
                      ExportJob& job) {
    Json& entry = job.manifest()["falls"][index];
    entry["node"] = fall.name;
    entry["corner"] = origin.toScene(fall.corner, fall.floor);
    entry["turn"] = std::atan2(fall.axis.y, fall.axis.x);
    entry["size"] = fall.size;
    entry["margin"] = fall.margin;
    entry["lip"] = fall.lipLevel - fall.floor;
    entry["frames"] = fall.frames;
    entry["frame_rate"] = fall.framesInSecond;
    return entry;
}

/// Writes texels row by row, into an image that is about square.
void writeTexels(const FallTexels& texels, const std::filesystem::path& path, ImageFormat format) {
    const auto side = static_cast<unsigned>(std::ceil(std::sqrt(texels.size())));
    const int width = std::max(static_cast<int>(std::bit_ceil(side)), narrowestFallTexture);
    std::vector channels(holdsFloats(format) ? 4 : 3,
                         Raster(width, static_cast<int>((texels.size() + width - 1) / width)));
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
        std::ranges::transform(texels, channels[channel].values.begin(),
                               [&](const auto& texel) { return texel[channel]; });
    }
    writeImage(path, channels, format);
}

/// A fall's frames, one after another. Each is padded to as many quads as the largest.
struct FallTextures {
    FallTextures(const ExportFall& fall, const std::vector<ExportFallFrame>& frames) {
        std::size_t vertices = 1;
        for (const ExportFallFrame& frame : frames) {
            quads = std::max(quads, frame.quads.size());
            vertices += frame.positions.size();
        }
        if (vertices > mostFallVertices ||
            4 * quads * frames.size() > std::size_t{widestFallTexture} * widestFallTexture) {
            throw Error("The frames of node {} have {} vertices, and its textures hold 16 million. "
                        "Keep fewer frames, or use larger cells.",
                        fall.name, vertices);
        }
        for (const ExportFallFrame& frame : frames) {
            add(frame);
        }
    }

    void add(const ExportFallFrame& frame) {
        const std::size_t end = indices.size() + 4 * quads;
        for (const auto& quad : frame.quads) {
            for (const std::uint32_t corner : quad) {
                const std::size_t number = positions.size() + corner;
                const auto byte = [&](unsigned shift) {
                    return static_cast<float>(number >> shift & 255U) / 255;
                };
                indices.push_back({byte(0), byte(8), byte(16), 1});
            }
        }
        // The padding quads are all at the first vertex, and so have no area.
        indices.resize(end);
        positions.insert(positions.end(), frame.positions.begin(), frame.positions.end());
        normals.insert(normals.end(), frame.normals.begin(), frame.normals.end());
        velocities.insert(velocities.end(), frame.velocities.begin(), frame.velocities.end());
    }

    std::size_t quads = 1;
    FallTexels indices;
    FallTexels positions{{0, 0, 0, 0}};
    FallTexels normals{{0, 0, 1, 0}};
    FallTexels velocities{{0, 0, 0, 1}};
};

std::vector<ExportFallFrame> allFramesOf(const ExportFall& fall) {
    std::vector<ExportFallFrame> frames(fall.frames);
    parallelFor(frames.size(), {},
                [&](std::size_t number) { frames[number] = fall.frame(static_cast<int>(number)); });
    return frames;
}

/// Adds a node that is scaled to full size during its own frame, and to zero at other times.
void addFrameNode(const ExportFall& fall, int number, const Mesh& mesh, GlbBuilder& builder,
                  Json& animation) {
    std::vector<std::array<float, 1>> times;
    std::vector<std::array<float, 3>> scales;
    for (const int key : std::set{0, number, number + 1, fall.frames}) {
        const float scale = key % fall.frames == number ? 1 : 0;
        times.push_back({static_cast<float>(key / fall.framesInSecond)});
        scales.push_back({scale, scale, scale});
    }
    const std::size_t node = builder.addNode(
        {{"name", mesh.name}, {"mesh", builder.addMesh(mesh, 0)}, {"scale", scales.front()}});
    const Json channel{{"sampler", animation["samplers"].size()},
                       {"target", {{"node", node}, {"path", "scale"}}}};
    animation["channels"].push_back(channel);
    animation["samplers"].push_back({{"input", builder.addVectors(times)},
                                     {"output", builder.addVectors(scales)},
                                     {"interpolation", "STEP"}});
}

} // namespace

Mesh meshOfFrame(const ExportFall& fall, int number, const Origin& origin, const RiverLook& look) {
    const ExportFallFrame frame = fall.frame(number);
    Mesh mesh{.name = fmt::format("frame_{:04}", number + 1)};
    for (std::size_t vertex = 0; vertex < frame.positions.size(); ++vertex) {
        const auto [x, y, z, froth] = frame.positions[vertex];
        const auto [ahead, left, up, thickness] = frame.normals[vertex];
        const double length = std::hypot(ahead, left, up);
        mesh.positions.push_back(
            origin.toScene(fall.corner + turnedTo(fall.axis, {x, y}), fall.floor + z));
        mesh.normals.push_back(
            Origin().toScene(turnedTo(fall.axis, {ahead, left}) / length, up / length));
        std::ranges::transform(look.waters.front().colour, look.foamColour,
                               mesh.colours.emplace_back().begin(),
                               [share = std::clamp(froth, 0.0F, 1.0F)](double clear, double white) {
                                   return static_cast<float>(mix(clear, white, share));
                               });
    }
    for (const auto& [first, second, third, fourth] : frame.quads) {
        mesh.indices.insert(mesh.indices.end(), {first, second, third, first, third, fourth});
    }
    return mesh;
}

void writeFallTextures(ExportJob& job, const Origin& origin) {
    const std::vector<ExportFall> falls = job.falls(regionOf(job));
    for (std::size_t index = 0; index < falls.size(); ++index) {
        const ExportFall& fall = falls[index];
        const FallTextures textures(fall, allFramesOf(fall));
        const std::array<std::pair<const char*, const FallTexels*>, 4> images{
            {{"indices", &textures.indices},
             {"positions", &textures.positions},
             {"normals", &textures.normals},
             {"velocities", &textures.velocities}}};
        Json& entry = manifestEntryOf(fall, index, origin, job);
        entry["quads"] = textures.quads;
        const std::string looks = fallStem(index) + "_looks.png";
        writeImage(job.path(looks), fall.looks, ImageFormat::Png8);
        entry["textures"]["fall_looks"] = looks;
        job.forEach(images.size(), [&](std::size_t number) {
            const auto [kind, texels] = images[number];
            const ImageFormat format =
                texels == &textures.indices ? ImageFormat::Png8 : ImageFormat::ExrHalf;
            const std::string name =
                fmt::format("{}_{}{}", fallStem(index), kind, extensionOf(format));
            if (!job.keep(name, fall.key)) {
                writeTexels(*texels, job.path(name, fall.key), format);
            }
            return [&entry, key = kind, name] {
                entry["textures"][key] = name;
            };
        });
    }
}

void writeFallSequences(ExportJob& job, const Origin& origin) {
    const std::vector<ExportFall> falls = job.falls(regionOf(job));
    for (std::size_t index = 0; index < falls.size(); ++index) {
        const ExportFall& fall = falls[index];
        GlbBuilder builder;
        builder.addMaterial("fall", {1, 1, 1, 1}, 0.3);
        Json animation{{"name", "falling"}};
        job.forEach(fall.frames, [&](int number) {
            return [&, number, mesh = meshOfFrame(fall, number, origin, job.look())] {
                if (!mesh.indices.empty()) {
                    addFrameNode(fall, number, mesh, builder, animation);
                }
            };
        });
        builder.append("animations", animation);
        const std::string name = fallStem(index) + ".glb";
        writeBytes(job, name, builder.finish());
        manifestEntryOf(fall, index, origin, job)["sequence"] = name;
    }
}

double depthIn(const ExportFall& fall, Point point) {
    const double along = dot(point - fall.corner, fall.axis);
    const double across = cross(fall.axis, point - fall.corner);
    return std::min(
        {along - fall.margin, fall.size[0] - fall.margin - along, across, fall.size[1] - across});
}

std::string fallBoxFunction(const ExportJob& job, const Origin& origin) {
    std::string calls;
    for (const ExportFall& fall : job.falls(regionOf(job))) {
        const Point middle =
            fall.corner + turnedTo(fall.axis, Point{fall.size[0], fall.size[1]} / 2) - origin.map;
        calls += fmt::format("    deepest = max(deepest, thalwegInBox(place, vec4({:.3f}, {:.3f}, "
                             "{:.6f}, {:.6f}), vec2({:.3f}, {:.3f})));\n",
                             middle.x, middle.y, fall.axis.x, fall.axis.y,
                             fall.size[0] / 2 - fall.margin, fall.size[1] / 2);
    }
    return filledIn(":/exported/in_fall.glsl", {{"BOXES", calls}});
}

} // namespace thalweg
