#include "uv_sampling.h"

#include "geometry/scan_conversion.h"

#include <map>

namespace thalweg {
namespace {

constexpr int sampledBlockSide = 256;

/// A channel that is one component of a vector.
struct Component {
    std::array<const char*, 2> vector;
    double Point::* axis;
    double sign = 1;
};

const std::map<std::string, Component> components{
    {"east", {{"east", "north"}, &Point::x}},
    {"north", {{"east", "north"}, &Point::y}},
    {"west", {{"east", "north"}, &Point::x, -1}},
    {"south", {{"east", "north"}, &Point::y, -1}},
    {"direction_east", {{"direction_east", "direction_north"}, &Point::x}},
    {"direction_north", {{"direction_east", "direction_north"}, &Point::y}},
    {"normal_east", {{"normal_east", "normal_north"}, &Point::x}},
    {"normal_north", {{"normal_east", "normal_north"}, &Point::y}},
    {"normal_south", {{"normal_east", "normal_north"}, &Point::y, -1}}};

double bilinearAt(const Raster& raster, Point pixel) {
    const auto column = static_cast<int>(pixel.x);
    const auto row = static_cast<int>(pixel.y);
    const auto along = [&](int line) {
        return mix(raster.at(column, line), raster.at(column + 1, line), pixel.x - column);
    };
    return mix(along(row), along(row + 1), pixel.y - row);
}

/// Says what must be read for some channels, and works each out from that.
class ChannelSources {
public:
    explicit ChannelSources(const Channels& channels) {
        for (const std::string& channel : channels) {
            const auto found = components.find(channel);
            if (found == components.end()) {
                sources_.push_back({nullptr, numberOf(channel)});
            } else {
                sources_.push_back({&found->second, numberOf(found->second.vector[0]),
                                    numberOf(found->second.vector[1])});
            }
        }
    }

    double valueOf(std::size_t channel, const std::vector<Raster>& maps, Point pixel,
                   const UvFrame& frame) const {
        const auto& [component, first, second] = sources_[channel];
        const double value = bilinearAt(maps[first], pixel);
        return component == nullptr
                   ? value
                   : component->sign *
                         frame.componentsOf({value, bilinearAt(maps[second], pixel)}).*
                             component->axis;
    }

    Channels read;

private:
    struct Source {
        const Component* component = nullptr;
        std::size_t first = 0;
        std::size_t second = 0;
    };

    std::size_t numberOf(const std::string& name) {
        if (std::ranges::count(read, name) == 0) {
            read.push_back(name);
        }
        return std::ranges::find(read, name) - read.begin();
    }

    std::vector<Source> sources_;
};

} // namespace

std::vector<Raster>
sampleOnMesh(ExportJob& job, const UvMesh& mesh, const PixelGrid& grid, const Channels& channels,
             int columns, int rows,
             const std::function<std::optional<MeshPoint>(std::size_t)>& pointAt) {
    std::vector rasters(channels.size(), Raster(columns, rows, noValue));
    const PixelGrid blockGrid{grid.origin, sampledBlockSide * grid.pixelSize};
    std::map<GridIndex, std::vector<std::uint32_t>> byBlock;
    for (std::uint32_t number = 0; number < rasters.front().values.size(); ++number) {
        if (const auto point = pointAt(number)) {
            byBlock[blockGrid.holding(point->place)].push_back(number);
        }
    }
    const std::vector blocks(std::move_iterator(byBlock.begin()),
                             std::move_iterator(byBlock.end()));
    const ChannelSources sources(channels);
    const ChannelReader reader(job);
    job.forEach(blocks.size(), [&](std::size_t index) {
        const PixelRect rect = tileRect(blocks[index].first, sampledBlockSide).grown(2);
        const std::vector<Raster> maps = reader.read(sources.read, {grid, rect});
        for (const std::uint32_t number : blocks[index].second) {
            const auto [triangle, place] = pointAt(number).value();
            const UvFrame frame(mesh, triangle);
            for (std::size_t channel = 0; channel < rasters.size(); ++channel) {
                rasters[channel].values[number] = static_cast<float>(
                    sources.valueOf(channel, maps, grid.window(rect).toPixels(place), frame));
            }
        }
        return [] {
        };
    });
    return rasters;
}

UvTile::UvTile(const UvMesh& mesh, Point corner, int side)
    : mesh_(mesh),
      window_{corner + Point{0, 1}, 1.0 / side, side, side},
      owners_(static_cast<std::size_t>(side) * side, -1) {
    // The two sides of a sheet may share their UVs, as they are in one place.
    const double sameMetres = 2 * mesh.metresPerUv() / side;
    std::vector<bool> isShared(owners_.size());
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        scanTriangle(mesh.uvsOf(triangle), window_, [&](int row, int first, int end) {
            for (int column = first; column < end; ++column) {
                const std::size_t texel = static_cast<std::size_t>(row) * side + column;
                const Point uv = window_.toMap(column, row);
                if (owners_[texel] < 0) {
                    owners_[texel] = static_cast<int>(triangle);
                    ++usedTexels;
                } else if (!isShared[texel] &&
                           distance(mesh.placeAt(triangle, uv), mesh.placeAt(owners_[texel], uv)) >
                               sameMetres) {
                    isShared[texel] = true;
                    ++overlappingTexels;
                    overlap = uv;
                }
            }
        });
    }
}

std::optional<MeshPoint> UvTile::pointAt(std::size_t texel) const {
    if (owners_[texel] < 0) {
        return std::nullopt;
    }
    const auto [row, column] = std::div(static_cast<int>(texel), window_.columns);
    const auto triangle = static_cast<std::size_t>(owners_[texel]);
    return MeshPoint{triangle, mesh_.placeAt(triangle, window_.toMap(column, row))};
}

} // namespace thalweg
