#include "base/dilation.h"
#include "base/error.h"
#include "base/text.h"
#include "document/json_file.h"
#include "mesh_files/mesh_file.h"
#include "river_atlas.h"
#include "uv_sampling.h"
#include "writers/engine_scene.h"
#include "writers/noise_maps.h"

#include <QObject>
#include <bit>
#include <set>

namespace thalweg {
namespace {

constexpr int udimsAcross = 10;
constexpr std::size_t mostUdims = 100;

std::string meshNameOf(const ExportJob& job) {
    return job.files("mesh").empty() ? "The water's mesh"
                                     : printable(toText(job.files("mesh").front()));
}

UvMesh readUserMesh(const ExportJob& job) {
    if (job.files("mesh").size() > 1) {
        throw UsageError("The uv preset bakes into one mesh. Add an export node for each.");
    }
    const auto [x, y, height] = job.origin();
    const PlacedMesh own =
        readMeshAsset(job.files("mesh").front(), {job.text("mesh_axes"), {x, y}, height});
    UvMesh mesh{.triangles = own.asset->triangles};
    for (int vertex = 0; vertex < std::ssize(own.asset->positions); ++vertex) {
        mesh.places.push_back(own.placeOf(vertex));
        mesh.heights.push_back(own.heightOf(vertex));
    }
    for (auto& triangle : mesh.triangles) {
        std::swap(triangle[1], triangle[own.basis.determinant() < 0 ? 2 : 1]);
    }
    const auto set = static_cast<std::size_t>(job.setting("uv_set"));
    if (set <= own.asset->uvSets.size()) {
        mesh.uvs = own.asset->uvSets[set - 1];
    } else if (set > 1) {
        throw Error("{}: it has {} UV sets, and export.uv_set is {}.", meshNameOf(job),
                    own.asset->uvSets.size(), set);
    }
    mesh.uvs.resize(mesh.uvs.empty() || mesh.metresPerUv() == 0 ? 0 : mesh.uvs.size());
    if (!boundsOf(mesh.places).touches(job.waterBounds())) {
        throw Error("{}: it misses the water, and its middle is {:.0f} m from the water's. Check "
                    "its axes, and the project's origin.",
                    meshNameOf(job),
                    distance(boundsOf(mesh.places).centre(), job.waterBounds().centre()));
    }
    return mesh;
}

/// An automatic side gives a texel for each half of the export's own pixels.
int textureSideFor(const ExportJob& job, double metresPerUv) {
    const double wanted = std::clamp(2 * metresPerUv / job.grid().pixelSize, 256.0, 4096.0);
    return static_cast<int>(
        toNumber(job.text("texture_size")).value_or(std::bit_ceil(static_cast<unsigned>(wanted))));
}

UvMesh layOutOwnMesh(ExportJob& job) {
    const ExportMesh water = waterIn(job);
    const std::vector<ExportReach> reaches = job.reaches();
    const int side = textureSideFor(job, atlasAlongRivers(water, reaches, 0).metresPerUv());
    return atlasAlongRivers(water, reaches, job.setting("padding") / side);
}

/// Returns the least corner of each square of UVs that the mesh uses, or why they cannot be baked.
std::variant<std::vector<Point>, std::string> udimsOf(const UvMesh& mesh) {
    // Islands often touch the edge of their square, and rounding takes them just over it.
    constexpr double slack = 2e-3;
    if (mesh.uvs.empty()) {
        return "it has no UVs";
    }
    const Box used = boundsOf(mesh.uvs);
    std::string outside =
        fmt::format("its UVs run from {:.3g}, {:.3g} to {:.3g}, {:.3g}, which is neither one "
                    "texture nor up to {} UDIMs",
                    used.low.x, used.low.y, used.high.x, used.high.y, mostUdims);
    if (std::min(used.low.x, used.low.y) < -slack || used.high.x > udimsAcross + slack ||
        used.high.y > mostUdims) {
        return outside;
    }
    std::set<std::pair<std::int64_t, std::int64_t>> squares;
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        const Box own = boundsOf(mesh.uvsOf(triangle));
        const Box inner = own.grown(-std::min({slack, own.size().x / 3, own.size().y / 3}))
                              .intersection({{}, {udimsAcross, mostUdims}});
        for (const auto [row, column] :
             inner.empty() ? std::vector<GridIndex>() : PixelGrid().cover(inner).tiles(1)) {
            squares.emplace(-row - 1, column);
        }
    }
    std::vector<Point> corners;
    corners.reserve(squares.size());
    for (const auto& [v, u] : squares) {
        corners.push_back({static_cast<double>(u), static_cast<double>(v)});
    }
    return corners.size() > mostUdims ? decltype(udimsOf(mesh))(outside) : corners;
}

class UvBaker {
public:
    UvBaker(ExportJob& job, UvMesh mesh) : job_(job), mesh_(std::move(mesh)), grid_(job.grid()) {
        constexpr int mostHalvings = 3;
        if (!mesh_.uvs.empty() && job.setting("pixel_size") == 0) {
            const double texel = mesh_.metresPerUv() / textureSideFor(job, mesh_.metresPerUv());
            grid_.pixelSize = std::ldexp(
                grid_.pixelSize, -std::clamp(std::ilogb(grid_.pixelSize / texel), 0, mostHalvings));
        }
    }

    /// Pixels that are finer than the job's own find higher speeds.
    double headroom() const {
        return grid_.pixelSize < job_.grid().pixelSize && job_.setting("max_speed") == 0 ? 1.5 : 1;
    }
    double topSpeed() const { return headroom() * job_.maxSpeed(); }

    void writeMaps(const std::vector<Point>& udims) {
        const int side = textureSideFor(job_, mesh_.metresPerUv());
        std::vector<TextureSet> sets = chosenTextureSets(job_, &job_);
        for (TextureSet& set : sets) {
            // Two channels would make a PNG of grey and alpha.
            set.channels.resize(set.channels.size() == 2 ? 3 : set.channels.size(), "zero");
            job_.manifest()["maps"][set.name] = describe(set);
        }
        job_.manifest().update({{"texture_size", side}, {"metres_per_uv", mesh_.metresPerUv()}});
        for (const Point corner : job_.shard().shareOf(udims)) {
            const int udim = 1001 + static_cast<int>(corner.x + udimsAcross * corner.y);
            const UvTile tile(mesh_, corner, side);
            Json entry{{"udim", udim}, {"overlap", warnOfOverlap(tile)}};
            for (const TextureSet& set : sets) {
                job_.expect(ExportStage::Textures,
                            1.0 / static_cast<double>(udims.size() * sets.size()));
                const bool isPlain = udims.size() == 1 && udim == 1001;
                const std::string file =
                    set.name + (isPlain ? "" : fmt::format(".{}", udim)) + extensionOf(set.format);
                writeImage(job_.path(file), bake(tile, side, set), set.format);
                entry[set.name] = file;
            }
            job_.manifest()["tiles"].push_back(entry);
        }
    }

    /// Writes the mesh in the scene's axes. Its colours, if it is to have any, are the flow map's.
    void writeMesh(const std::string& name, bool hasColours) {
        const Origin origin = placeOrigin(job_);
        Mesh model{.name = "river"};
        std::vector<Vector3> normals(mesh_.places.size());
        for (std::size_t vertex = 0; vertex < mesh_.places.size(); ++vertex) {
            model.positions.push_back(origin.toScene(mesh_.places[vertex], mesh_.heights[vertex]));
        }
        for (const auto& triangle : mesh_.triangles) {
            const auto at = [&](int corner) {
                return std::bit_cast<Vector3>(model.positions[triangle[corner]]);
            };
            for (const int vertex : triangle) {
                normals[vertex] += cross(at(1) - at(0), at(2) - at(0));
                model.indices.push_back(vertex);
            }
        }
        for (const Vector3 normal : normals) {
            model.normals.push_back(std::bit_cast<std::array<float, 3>>(
                norm(normal) > 0 ? unit(normal) : Vector3{0, 1, 0}));
        }
        for (const Point uv : mesh_.uvs) {
            model.uvs.push_back({static_cast<float>(uv.x), static_cast<float>(1 - uv.y)});
        }
        model.colours = hasColours ? vertexColours() : model.colours;
        writeGlb(job_, name, {model});
        job_.manifest()["model"] = name;
    }

private:
    std::vector<Range> rangesOf(const Channels& channels) const {
        std::vector<Range> ranges;
        for (const std::string& channel : channels) {
            ranges.push_back(rangeOf(job_, channel, grid_.pixelSize, headroom()));
        }
        return ranges;
    }

    Json describe(const TextureSet& set) const {
        Json entry{{"channels", set.channels}};
        if (!holdsFloats(set.format)) {
            entry["ranges"] = rangesOf(set.channels);
        }
        return entry;
    }

    /// Returns the fraction of the used texels that overlap.
    double warnOfOverlap(const UvTile& tile) const {
        constexpr double negligible = 1e-4;
        const double fraction = static_cast<double>(tile.overlappingTexels) /
                                std::max(static_cast<double>(tile.usedTexels), 1.0);
        if (fraction > negligible) {
            job_.warn(
                fmt::format("{}: its UVs overlap in {:.2g}% of the texture, as at {:.3f}, {:.3f}, "
                            "and only one place's flow "
                            "can show there. Unwrap it again, or choose another export.uv_set.",
                            meshNameOf(job_), 100 * fraction, tile.overlap.x, tile.overlap.y));
        }
        return fraction;
    }

    void scale(const Channels& channels, std::vector<Raster>& rasters) {
        if (normalise(channels, rangesOf(channels), rasters) && !std::exchange(isClipped_, true)) {
            job_.warn("Some values are out of range, and are slowed or clipped. Raise max_speed, "
                      "max_depth or height_range.");
        }
    }

    std::vector<Raster> bake(const UvTile& tile, int side, const TextureSet& set) {
        std::vector<Raster> rasters =
            sampleOnMesh(job_, mesh_, grid_, set.channels, side, side,
                         [&](std::size_t texel) { return tile.pointAt(texel); });
        const std::vector<Raster> land = ChannelReader(job_).read(
            set.channels, {{job_.waterBounds().grown(1e4).low, grid_.pixelSize}, {0, 0, 1, 1}});
        for (std::size_t channel = 0; channel < rasters.size(); ++channel) {
            dilate({&rasters[channel]}, static_cast<int>(job_.setting("padding")));
            std::ranges::replace_if(
                rasters[channel].values, [](float value) { return std::isnan(value); },
                land[channel].values.front());
        }
        if (!holdsFloats(set.format)) {
            scale(set.channels, rasters);
        }
        return rasters;
    }

    /// Each vertex has the mean of what its triangles make of the maps there.
    std::vector<std::array<float, 3>> vertexColours() {
        Channels channels = parseChannels(job_.text("channels"));
        channels.resize(3, "zero");
        const auto vertexOf = [&](std::size_t corner) {
            return mesh_.triangles[corner / 3][corner % 3];
        };
        std::vector<Raster> corners =
            sampleOnMesh(job_, mesh_, grid_, channels, 3, static_cast<int>(mesh_.triangles.size()),
                         [&](std::size_t corner) {
                             return MeshPoint{corner / 3, mesh_.places[vertexOf(corner)]};
                         });
        scale(channels, corners);
        std::vector<std::array<float, 3>> colours(mesh_.places.size());
        std::vector<float> counts(colours.size());
        for (std::size_t corner = 0; corner < corners.front().values.size(); ++corner) {
            const float count = ++counts[vertexOf(corner)];
            for (std::size_t channel = 0; channel < corners.size(); ++channel) {
                float& mean = colours[vertexOf(corner)].at(channel);
                mean += (std::clamp(corners[channel].values[corner], 0.0F, 1.0F) - mean) / count;
            }
        }
        job_.manifest()["vertex_colours"] = describe({"", channels});
        return colours;
    }

    ExportJob& job_;
    UvMesh mesh_;
    PixelGrid grid_;
    bool isClipped_ = false;
};

void writeAll(ExportJob& job) {
    const bool isOwn = job.files("mesh").empty();
    const bool hasColours = job.text("vertex_colours") == "on";
    UvMesh mesh = isOwn ? layOutOwnMesh(job) : readUserMesh(job);
    const auto udims = udimsOf(mesh);
    const auto* fault = std::get_if<std::string>(&udims);
    if (fault != nullptr && !hasColours) {
        throw Error(
            "{}: {}. Unwrap it, choose another export.uv_set, or set export.vertex_colours=on.",
            meshNameOf(job), *fault);
    }
    if (fault != nullptr) {
        job.warn(fmt::format("{}: {}, so only its vertex colours are written.", meshNameOf(job),
                             *fault));
    }
    UvBaker baker(job, std::move(mesh));
    job.manifest().update({{"max_speed", baker.topSpeed()}, {"bits", std::stoi(job.text("bits"))}});
    if (const auto* corners = std::get_if<std::vector<Point>>(&udims)) {
        baker.writeMaps(*corners);
    }
    if (!job.shard().takes(0)) {
        return;
    }
    if (isOwn || hasColours) {
        baker.writeMesh("river.glb", hasColours);
    }
    writeWaves(job, "waves.png", Green::Up);
    const Fillings fillings{{"UV_FLOW", filledIn(":/uv/uv_flow.glsl")},
                            {"MAX_SPEED", fmt::format("{:.4f}", baker.topSpeed())}};
    writeTemplates(job, ":/uv", fillings);
}

} // namespace

class UvPreset : public QObject, public Exporter {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID THALWEG_EXPORTER_IID FILE "uv.json")
    Q_INTERFACES(thalweg::Exporter)

public:
    void write(ExportJob& job) const override { writeAll(job); }
    bool canSplit() const override { return true; }
    ExportPlan plan(const ExportJob& job) const override {
        // A texture has up to four texels for each pixel of a map.
        return {.findsRanges = true,
                .textureBytes = 4 * bytesPerPixelOf(chosenTextureSets(job)),
                .hasWaterMesh = job.files("mesh").empty()};
    }
};

} // namespace thalweg

#include "uv_preset.moc"
