#include "region_effects/joined_fall.h"

#include "base/dilation.h"
#include "free_surface/isosurface.h"
#include "region_effects/foam_map.h"
#include "region_effects/look_fractions.h"

namespace thalweg {
namespace {

constexpr double riverSamplesAlong = 160;
/// The surface is eased over the first of these fractions of the box's length, and all else over
/// the second.
constexpr double levelEasing = 0.08;
constexpr double frothEasing = 0.25;

} // namespace

JoinedFall::JoinedFall(std::shared_ptr<const Waterfall> fall, const WaterSource& source)
    : fall_(std::move(fall)) {
    const auto& [box, margin] = std::tie(fall_->facts().box, fall_->facts().margin);
    const PixelGrid grid{{}, std::max(box.size[0], box.size[1]) / riverSamplesAlong};
    const PixelRect rect = grid.cover(box.bounds()).grown(3);
    window_ = grid.window(rect);
    FlowRasters flow = source.flowIn(window_);
    const Raster depths = flow.depth;
    Raster levels = SurfaceTiles(source, grid, source.caches).levels(rect, source.stop);
    Raster foam = foamIn(source, window_);
    looks_ = lookFractionsIn(source, window_);
    const std::vector maps{&levels, &flow.depth, &foam, &flow.east, &flow.north};
    std::vector carried = maps;
    std::ranges::transform(looks_, std::back_inserter(carried), [](Raster& look) { return &look; });
    for (std::size_t pixel = 0; pixel < depths.values.size(); ++pixel) {
        const bool isWet = depths.values[pixel] > 0 && !std::isnan(levels.values[pixel]);
        for (Raster* map : carried) {
            map->values[pixel] = isWet ? map->values[pixel] : noValue;
        }
    }
    dilate(carried, window_.columns + window_.rows);
    river_.resize(depths.values.size());
    for (std::size_t pixel = 0; pixel < river_.size(); ++pixel) {
        std::ranges::transform(maps, river_[pixel].begin(),
                               [&](const Raster* map) { return map->values[pixel]; });
    }

    openings_ = {{{margin, 0}, {margin, box.size[1]}},
                 {{box.size[0] - margin, 0}, {box.size[0] - margin, box.size[1]}}};
    for (const double y : {0.0, box.size[1]}) {
        for (int step = 0; step * grid.pixelSize < box.size[0]; ++step) {
            const Point own{step * grid.pixelSize, y};
            const Point pixel = window_.toPixels(box.toMap(own.x, own.y));
            if (depths.at(static_cast<int>(std::lround(pixel.x)),
                          static_cast<int>(std::lround(pixel.y))) > 0) {
                openings_.push_back({own, own + Point{grid.pixelSize, 0}});
            }
        }
    }
    key_ = hashOf(fall_->key(), river_);
}

std::array<Raster, 3> JoinedFall::looks() const {
    constexpr int side = 128;
    const FallBox& box = fall_->facts().box;
    std::array<Raster, 3> inBox;
    inBox.fill(Raster(side, side));
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const Point pixel = window_.toPixels(
                box.toMap((column + 0.5) / side * box.size[0], (row + 0.5) / side * box.size[1]));
            for (std::size_t look = 0; look < inBox.size(); ++look) {
                inBox[look].at(column, row) =
                    std::fmax(looks_[look].at(static_cast<int>(std::lround(pixel.x)),
                                              static_cast<int>(std::lround(pixel.y))),
                              0.0F);
            }
        }
    }
    return inBox;
}

double JoinedFall::withinOpenings(Point own) const {
    double nearest = infinity;
    for (const Segment& opening : openings_) {
        nearest = std::min(nearest, opening.distanceTo(own));
    }
    return nearest;
}

Isosurface JoinedFall::frame(int number) const {
    const FallBox& box = fall_->facts().box;
    const Box pixels{{}, {window_.columns - 1.001, window_.rows - 1.001}};
    Isosurface surface = fall_->frame(number);
    for (Isosurface::Vertex& vertex : surface.vertices) {
        const Point own{vertex.position.x, vertex.position.y};
        const double within = withinOpenings(own) / box.size[0];
        const Point pixel = window_.toPixels(box.toMap(own.x, own.y));
        if (within >= frothEasing || !pixels.contains(pixel)) {
            continue;
        }
        const auto [level, depth, foam, east, north] =
            interpolated(river_.data(), window_.columns, pixel);
        if (std::isnan(level)) {
            continue;
        }
        const auto shape = static_cast<float>(smootherStep(within / levelEasing));
        const auto rest = static_cast<float>(smootherStep(within / frothEasing));
        const Vector3 current{static_cast<float>(dot(box.axis, {east, north})),
                              static_cast<float>(cross(box.axis, {east, north})), 0};
        vertex.position.z =
            std::lerp(static_cast<float>(level - box.floor), vertex.position.z, shape);
        vertex.normal = unit(Vector3{0, 0, 1 - shape + 1e-3F} + vertex.normal * shape);
        vertex.velocity = current * (1 - rest) + vertex.velocity * rest;
        vertex.thickness = std::lerp(depth, vertex.thickness, rest);
        vertex.froth = std::lerp(foam, vertex.froth, rest);
    }
    return surface;
}

std::vector<std::shared_ptr<const JoinedFall>> joinedFallsOf(const WaterSource& source) {
    std::vector<std::shared_ptr<const JoinedFall>> joined;
    for (const auto& fall : source.water.falls) {
        if (fall->frameCount() > 0 && source.water.levels) {
            joined.push_back(std::make_shared<JoinedFall>(fall, source));
        }
    }
    return joined;
}

} // namespace thalweg
