#include "bake/export_effects.h"

#include "project/obstacle_edits.h"
#include "region_effects/channel_maps.h"
#include "region_effects/foam_map.h"
#include "region_effects/look_fractions.h"
#include "region_effects/ripple_fractions.h"
#include "region_effects/shockwaves.h"
#include "region_effects/standing_waves.h"
#include "values/obstacle_height.h"
#include "waves/strips.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

constexpr std::array crestMaps{"crest_height", "crest_slope_east", "crest_slope_north"};
constexpr std::array rippleMaps{"ripples_1", "ripples_2", "ripples_3"};
constexpr std::array materialMaps{"material", "sediment"};
constexpr std::array lookMaps{"look_2", "look_3", "look_4"};

bool wantsAny(const std::vector<std::string>& names, std::span<const char* const> maps) {
    return std::ranges::find_first_of(names, maps) != names.end();
}

/// The water's level under crests, whose strips may reach over a rock or a bank.
class CrestLevels {
public:
    CrestLevels(const WaterSource& source, const Crests& crests) : source_(source) {
        std::vector<Box> places;
        for (const Crest& crest : crests) {
            for (const CrestPoint& point : crest.points) {
                if (const double level = levelAt(source, point.position); !std::isnan(level)) {
                    places.push_back({point.position, point.position});
                    levels_.push_back(level);
                }
            }
        }
        places_ = BoxIndex(places);
    }

    double at(Point point) const {
        if (levels_.empty()) {
            return 0;
        }
        const double level = levelAt(source_, point);
        return std::isnan(level) ? levels_[places_.nearest(point)] : level;
    }

private:
    const WaterSource& source_;
    std::vector<double> levels_;
    BoxIndex places_;
};

Crests crestsIn(const WaterSource& source, const Box& box) {
    Crests crests = crestsNear(source, box);
    std::erase_if(crests, [&](const Crest& crest) {
        return std::ranges::none_of(
            crest.points, [&](const CrestPoint& point) { return box.contains(point.position); });
    });
    return crests;
}

ExportShape::Vector floatsOf(Point flat, double up) {
    return {static_cast<float>(flat.x), static_cast<float>(flat.y), static_cast<float>(up)};
}

ExportShape shapeOf(const Obstacle& obstacle, double height, int stride) {
    const SolidGrid grid = gridOf(obstacle.solid, stride);
    const std::string& kind = solidKindParameter().choices[static_cast<int>(obstacle.solid.kind)];
    ExportShape shape{.name = fmt::format("{}_{}", kind, obstacle.id),
                      .origin = obstacle.position,
                      .colour = colourOf(obstacle.solid),
                      .waterline = height,
                      .roughness = roughnessOf(obstacle.solid)};
    const auto turned = [&](const SolidGrid::Vector& vector, double lift) {
        return floatsOf(obstacle.toMap({vector[0], vector[1]}) - obstacle.position,
                        vector[2] + lift);
    };
    for (int index = 0; index < std::ssize(grid.positions); ++index) {
        shape.positions.push_back(turned(grid.positions[index], height));
        shape.normals.push_back(turned(grid.normals[index], 0));
        const int ring = index / grid.columns;
        const int above = index + grid.columns;
        if (ring + 1 == grid.rings || (index + 1) % grid.columns == 0) {
            continue;
        }
        // A quad at a pole is one triangle.
        if (ring > 0) {
            shape.triangles.push_back({index, index + 1, above + 1});
        }
        if (ring + 2 < grid.rings) {
            shape.triangles.push_back({index, above + 1, above});
        }
    }
    return shape;
}

} // namespace

bool isDetailMap(const Water& water, const std::string& name) {
    return name == "foam" || wantsAny({name}, crestMaps) || wantsAny({name}, lookMaps) ||
           (name == "turbulence" && !water.eddies.empty()) ||
           (wantsAny({name}, materialMaps) && hasMaterials(water)) ||
           wantsAny({name}, std::span(rippleMaps).first(water.ripples.size() - 1));
}

void addDetailMaps(const WaterSource& source, const std::vector<std::string>& names,
                   const Window& window, const FlowRasters& flow,
                   std::map<std::string, Raster>& maps) {
    const auto add = [&](const char* name, Raster map) {
        std::ranges::transform(map.values, flow.depth.values, map.values.begin(),
                               [](float value, float metres) { return metres > 0 ? value : 0; });
        maps[name] = std::move(map);
    };
    if (std::ranges::count(names, "foam") > 0) {
        add("foam", foamIn(source, window));
    }
    if (std::ranges::count(names, "turbulence") > 0) {
        Raster speeds(window.columns, window.rows);
        for (const auto& eddies : source.water.eddies) {
            eddies->addMap("turbulence", 1, window, speeds);
        }
        add("turbulence", std::move(speeds));
    }
    if (wantsAny(names, crestMaps)) {
        auto [height, east, north] = standingWavesIn(source, window, WaveKinds::HumpsAndCrests);
        add(crestMaps[0], std::move(height));
        add(crestMaps[1], std::move(east));
        add(crestMaps[2], std::move(north));
    }
    if (wantsAny(names, materialMaps) && hasMaterials(source.water)) {
        auto [grade, cover] = materialsIn(source, source.caches.shapes, window, flow);
        maps[materialMaps[0]] = std::move(grade);
        maps[materialMaps[1]] = std::move(cover);
    }
    if (wantsAny(names, lookMaps)) {
        const auto* name = lookMaps.begin();
        for (Raster& fractions : lookFractionsIn(source, window)) {
            add(*name++, std::move(fractions));
        }
    }
    if (wantsAny(names, rippleMaps)) {
        const auto* name = rippleMaps.begin();
        for (Raster& fractions : rippleFractionsIn(source, window)) {
            add(*name++, std::move(fractions));
        }
    }
}

Key detailKeyOf(const WaterSource& source, const std::vector<std::string>& names,
                const Window& window) {
    return hashOf(std::ranges::count(names, "foam") > 0 ? foamKeyIn(source, window) : 0,
                  wantsAny(names, crestMaps)
                      ? standingWavesKeyIn(source, window.bounds(), WaveKinds::HumpsAndCrests)
                      : 0,
                  wantsAny(names, materialMaps) && hasMaterials(source.water)
                      ? materialsKeyIn(source, window.bounds())
                      : 0,
                  wantsAny(names, lookMaps)
                      ? lookFractionsKeyOver(source, window.bounds().grown(3 * window.pixelSize))
                      : 0,
                  wantsAny(names, rippleMaps) ? rippleFractionsKeyOver(source, window.bounds())
                                              : 0);
}

std::vector<ExportEddies> exportEddies(const WaterSource& source, const Box& box) {
    double foam = 0;
    for (const auto& layer : source.water.foams) {
        foam = std::max(foam, layer->settings.eddies);
    }
    std::vector<ExportEddies> found;
    for (const auto& eddies : source.water.eddies) {
        if (eddies->frameCount() > 0 && eddies->bounds().touches(box)) {
            found.push_back({eddies->window(), eddies->frameCount(), eddies->loopSeconds(),
                             std::bind_front(&Eddies::frame, eddies, foam)});
        }
    }
    return found;
}

std::vector<ExportShape> exportObstacles(const WaterSource& source, const Terrain* terrain,
                                         const Box& box) {
    constexpr std::array<std::size_t, 2> mostAtStride{300, 3000};
    Obstacles obstacles = source.water.field.layout().obstacles->touching(box);
    std::erase_if(obstacles, [](const auto& obstacle) { return obstacle->isSection; });
    const auto stride =
        1 + static_cast<int>(std::ranges::lower_bound(mostAtStride, obstacles.size()) -
                             mostAtStride.begin());
    std::vector<ExportShape> shapes(obstacles.size());
    parallelFor(shapes.size(), source.stop, [&](std::size_t index) {
        const PlacedObstacle& obstacle = *obstacles[index];
        shapes[index] = shapeOf(obstacle, standingHeightOf(obstacle, source, terrain), stride);
    });
    return shapes;
}

std::vector<ExportCrest> exportCrests(const WaterSource& source, const Box& box) {
    const Crests crests = crestsIn(source, box);
    const CrestLevels levels(source, crests);
    std::vector<ExportCrest> found;
    for (const Crest& crest : crests) {
        ExportCrest line{crest.obstacle, crest.isFront};
        for (const auto& [position, across, amplitude, halfWidth] : crest.points) {
            // Where it has faded on a bank, it has gone on a step or two.
            if (amplitude > 0) {
                line.points.push_back(position);
                line.levels.push_back(levels.at(position));
                line.amplitudes.push_back(amplitude);
            }
        }
        if (line.points.size() > 1) {
            found.push_back(std::move(line));
        }
    }
    return found;
}

ExportShape exportCrestSheet(const WaterSource& source, const Box& box) {
    // Off the flat water, so that the two do not flicker where they meet.
    constexpr double liftMetres = 0.002;
    const Crests crests = crestsIn(source, box);
    ExportShape shape{.name = "crests", .origin = box.centre()};
    if (crests.empty()) {
        return shape;
    }
    const CrestLevels levels(source, crests);
    const auto [mesh, reliefs] = sheetOf(crests, source.water.waves->crestProfile());
    for (std::size_t vertex = 0; vertex < reliefs.size(); ++vertex) {
        const auto [height, slope] = reliefs[vertex];
        const Point point = mesh.vertices[vertex];
        const double upright = 1 / std::sqrt(1 + dot(slope, slope));
        shape.positions.push_back(
            floatsOf(point - shape.origin, levels.at(point) + height + liftMetres));
        shape.normals.push_back(floatsOf(-slope * upright, upright));
    }
    shape.triangles = mesh.triangles;
    return shape;
}

} // namespace thalweg
