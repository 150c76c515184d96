#include "import/surroundings.h"

#include "drainage/hollows.h"
#include "editing/reach_surgery.h"
#include "editing/shores.h"
#include "editing/structures.h"
#include "geometry/overlay.h"
#include "geometry/stretches.h"
#include "import/numbers.h"
#include "network/reach_graph.h"

#include "node_data/geometry_json.h"
#include "repair/coastlines.h"

#include <fmt/core.h>
#include <set>

namespace thalweg {
namespace {

/// A point that marks a weir may lie this far from its river's line.
constexpr double pointRangeMetres = 15;
/// A structure that is this near to where its river leaves a lake is what holds that lake.
constexpr double outletRangeMetres = 60;
/// Crossings that are this close are the two sides of one wall, or a point and a line for one weir.
constexpr double sameWallMetres = 20;

/// Cuts seas down in their own CRS first, as an ocean may reach beyond any one projection.
void placeSurroundings(SourceLayer& layer, const Crs& crs, const Box& region) {
    const Box own = Reprojection(crs, layer.crs)(region.grown(seaMargin(region)));
    const Reprojection toMap(layer.crs, crs);
    std::erase_if(layer.features, [&](SourceFeature& feature) {
        if (!feature.bounds().touches(own)) {
            return true;
        }
        for (const Polygon& polygon : feature.lineClass.structure
                                          ? std::vector<Polygon>()
                                          : std::exchange(feature.polygons, {})) {
            std::ranges::move(intersect(polygon, {ringOf(own)}, 0),
                              std::back_inserter(feature.polygons));
        }
        bool isPlaced = true;
        feature.forEachSequence([&](Polyline& points) {
            toMap.apply(points);
            isPlaced = isPlaced && std::ranges::all_of(points, isOnMap);
        });
        return !isPlaced;
    });
}

std::vector<Polygon> seasOf(const std::vector<SourceFeature>& features, const Box& region) {
    constexpr double leastSquareMetres = 100;
    std::vector<Polygon> parts;
    std::vector<Polyline> coastlines;
    for (const SourceFeature& feature : features) {
        if (feature.lineClass.isCoastline) {
            std::ranges::copy(feature.lines, std::back_inserter(coastlines));
            // A coast that is closed may have been read as an area.
            for (const Polygon& island : feature.polygons) {
                Polyline& ring = coastlines.emplace_back(island.front());
                if (signedArea(ring) < 0) {
                    std::ranges::reverse(ring);
                }
                ring.push_back(ring.front());
            }
        } else if (!feature.lineClass.structure) {
            for (const Polygon& polygon : feature.polygons) {
                std::ranges::move(intersect(polygon, {ringOf(region)}, leastSquareMetres),
                                  std::back_inserter(parts));
            }
        }
    }
    std::ranges::move(seaBeside(coastlines, region), std::back_inserter(parts));
    return parts.empty() ? parts : unite(parts, leastSquareMetres);
}

void leadMouthsInto(const Polygon& sea, double tolerance, RiverNetwork& network) {
    constexpr double overshootMetres = 0.5;
    const SegmentIndex shore(edgesOf(sea));
    for (const Junction& junction : connect(network).junctions) {
        const Point end = junction.position;
        if (!junction.isOutlet() || junction.degree() != 1 ||
            shore.touching(boxAround(end, tolerance)).empty() || shore.encloses(end)) {
            continue;
        }
        if (const SegmentHit hit = shore.nearest(end); hit.distance < tolerance) {
            const Segment& edge = shore[hit.segment];
            ownReach(network, junction.inflows.front())
                .points.push_back(edge.at(hit.fraction) +
                                  leftOf(unit(edge.vector())) * overshootMetres);
        }
    }
}

/// Where a feature meets the open reaches, with the index of each.
std::vector<std::pair<int, Point>>
crossingsOf(const SourceFeature& feature, const RiverNetwork& network, const BoxIndex& bounds) {
    constexpr double touchingMetres = 0.5;
    std::vector<Segment> edges;
    for (const Polyline& line : feature.lines) {
        std::ranges::copy(segmentsOf(line), std::back_inserter(edges));
    }
    for (const Polygon& polygon : feature.polygons) {
        std::ranges::copy(edgesOf(polygon), std::back_inserter(edges));
    }
    for (const Point point : feature.points) {
        edges.push_back({point, point});
    }
    std::vector<std::pair<double, std::pair<int, Point>>> found;
    const double range = feature.points.empty() ? touchingMetres : pointRangeMetres;
    for (const int reach : bounds.touching(feature.bounds().grown(range))) {
        for (const Segment& segment : network.reaches[reach]->culvert
                                          ? std::vector<Segment>()
                                          : segmentsOf(network.reaches[reach]->points)) {
            for (const Segment& edge : edges) {
                if (const Segment link = shortestLink(segment, edge); link.length() < range) {
                    found.emplace_back(link.length(), std::pair(reach, link.start));
                }
            }
        }
    }
    std::ranges::sort(found);
    found.resize(feature.points.empty() ? found.size() : std::min<std::size_t>(found.size(), 1));
    // A river crosses both faces of a wall that is mapped as an area.
    std::set<int> crossed;
    std::erase_if(found, [&](const auto& each) {
        return !feature.polygons.empty() && !crossed.insert(each.second.first).second;
    });
    std::vector<std::pair<int, Point>> crossings(found.size());
    std::ranges::transform(found, crossings.begin(), [](const auto& each) { return each.second; });
    return crossings;
}

/// The nearest place at which any reach leaves a lake, within range of a point.
std::optional<Point> outletNear(const RiverNetwork& network, const BoxIndex& bounds, Point point) {
    constexpr double beyondShoreMetres = 1;
    const int lake = lakeNear(network, point, outletRangeMetres);
    if (lake < 0 || network.areas[lake]->kind != AreaKind::Lake) {
        return std::nullopt;
    }
    const SegmentIndex shore(edgesOf(network.areas[lake]->polygon));
    std::optional<Point> nearest;
    double range = outletRangeMetres;
    for (const int reach : bounds.touching(boxAround(point, range))) {
        const MeasuredLine line(network.reaches[reach]->points);
        for (const Stretch& dry : stretchesOf(line, shore, false)) {
            const Point exit = line.pointAt(std::min(dry.from + beyondShoreMetres, dry.to));
            if (!network.reaches[reach]->culvert && distance(exit, point) < range &&
                shore.nearest(line.pointAt(dry.from)).distance < beyondShoreMetres &&
                dry.to - dry.from > 2 * beyondShoreMetres) {
                range = distance(exit, point);
                nearest = exit;
            }
        }
    }
    return nearest;
}

std::optional<double> heightOf(const FeatureClass& found) {
    const auto height = readNumbers({Quantity::Depth,
                                     {"m", 1},
                                     {found.height},
                                     {},
                                     [](std::size_t, double) {
                                         return true;
                                     }})
                            .values.front();
    return height >= leastStructureMetres && height <= greatestStructureMetres ? height
                                                                               : std::nullopt;
}

void addStructures(const std::vector<SourceFeature>& features, RiverNetwork& network) {
    std::vector<Box> boxes;
    boxes.reserve(network.reaches.size());
    for (const auto& reach : network.reaches) {
        boxes.push_back(boundsOf(reach->points));
    }
    const BoxIndex bounds(boxes);
    for (const SourceFeature& feature : features) {
        if (!feature.lineClass.structure) {
            continue;
        }
        for (const auto& [reach, point] : crossingsOf(feature, network, bounds)) {
            // A dam's own height is from its footing. Its lake or the terrain says how high it
            // holds.
            const bool isWeir = feature.lineClass.structure == StructureKind::Weir;
            const auto outlet = outletNear(network, bounds, point);
            const Structure structure =
                outlet ? Structure{*feature.lineClass.structure, *outlet}
                       : Structure{StructureKind::Weir, point,
                                   isWeir ? heightOf(feature.lineClass) : std::nullopt};
            const int twin = structureNear(network, structure.position, sameWallMetres);
            const bool isRepeat =
                twin >= 0 && distanceToLine(network.reaches[reach]->points,
                                            network.structures[twin].position) < 1;
            if (!isRepeat && structureNear(network, structure.position, 1) < 0 &&
                (outlet || lakeNear(network, point, 0) < 0)) {
                network.structures.push_back(structure);
            }
        }
    }
}

} // namespace

void addSurroundings(std::vector<SourceLayer> layers, const Crs& crs, const Box& land,
                     double tolerance, RiverNetwork& network, std::vector<std::string>& notes) {
    const Box region = land.grown(seaMargin(land));
    std::vector<SourceFeature> features;
    for (SourceLayer& layer : layers) {
        placeSurroundings(layer, crs, region);
        std::ranges::move(layer.features, std::back_inserter(features));
    }
    const std::vector<Polygon> seas = seasOf(features, region);
    for (const Polygon& sea : seas) {
        leadMouthsInto(sea, tolerance, network);
        network.areas.push_back(std::make_shared<const WaterArea>(
            WaterArea{unusedAreaId(network), "", sea, AreaKind::Sea}));
    }
    if (!seas.empty()) {
        notes.emplace_back("A sea was added, with its level at 0 m.");
    }
    addStructures(features, network);
    if (!network.structures.empty()) {
        notes.push_back(
            fmt::format("{} weirs and dams stand on the rivers.", network.structures.size()));
    }
}

} // namespace thalweg
