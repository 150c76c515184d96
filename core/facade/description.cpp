#include "facade/description.h"

#include "base/text.h"
#include "document/json_file.h"
#include "geometry/polyline.h"
#include "gis/crs.h"
#include "node_data/river_data.h"
#include "project/guide_edits.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

/// How many of an outline's holes are dry bars, which do not count as islands.
std::size_t barsIn(const Outline& outline, const Cell& cell) {
    const SegmentIndex bars(edgesOf(cell.bars));
    return std::ranges::count_if(outline.rings, [&](const OutlineRing& ring) {
        return &outline.rings[ring.outer] != &ring &&
               bars.nearest(ring.vertices.front().position).distance < 0.01;
    });
}

class Locator {
public:
    explicit Locator(const Crs& crs) : lonLat_(crs.geographic()), toLonLat_(crs, lonLat_) {}

    Json operator()(Point point) const {
        const Point place = toLonLat_(point);
        return {{"lon", lonLat_.isNone() ? Json() : Json(place.x)},
                {"lat", lonLat_.isNone() ? Json() : Json(place.y)},
                {"x", point.x},
                {"y", point.y}};
    }

private:
    Crs lonLat_;
    Reprojection toLonLat_;
};

Json outletsOf(const Hydraulics& hydraulics, const Locator& locate) {
    std::vector<std::pair<double, Point>> outlets;
    for (const Junction& junction : hydraulics.graph.junctions) {
        if (junction.isOutlet()) {
            outlets.emplace_back(0, junction.position);
            for (const int reach : junction.inflows) {
                outlets.back().first += hydraulics.flows[reach].discharge.out;
            }
        }
    }
    std::ranges::sort(outlets, std::greater());
    Json json = Json::array();
    for (const auto& [discharge, position] : outlets) {
        json.push_back(locate(position));
        json.back()["discharge"] = discharge;
    }
    return json;
}

Json problemsOf(const Problems& problems, const Locator& locate) {
    Json json = Json::array();
    for (const Problem& problem : problems) {
        json.push_back({{"kind", problem.kind}, {"message", problem.message}});
        json.back().update(locate(problem.location));
        json.back()["repaired"] = problem.repaired;
    }
    return json;
}

Json dropsOf(const Water& water, const Locator& locate) {
    Json json = Json::array();
    for (const Drop& drop : freeDropsOf(water)) {
        const Point start = drop.line.at(0);
        const Point end = drop.line.at(1);
        json.push_back(locate(drop.lip));
        json.back().update({{"height", drop.height}, {"line", {start.x, start.y, end.x, end.y}}});
    }
    return json;
}

Json nodesOf(const Document& document) {
    Json json = Json::array();
    for (const Node& node : document.nodes) {
        json.push_back({{"id", node.id},
                        {"type", node.type->name},
                        {"inputs", node.inputs},
                        {"parameters", Json::object()}});
        for (const Parameter& parameter : node.type->parameters) {
            const ParameterValue& value = node.value(parameter.name);
            const auto* number = std::get_if<double>(&value);
            json.back()["parameters"][parameter.name] =
                number != nullptr ? Json(*number) : Json(toText(value));
        }
    }
    return json;
}

} // namespace

std::vector<std::string> sourceNotesOf(const Document& document) {
    std::vector<std::string> sources;
    for (const Node& node : document.nodes) {
        if (const auto* data = dynamic_cast<const RiverData*>(node.data.get())) {
            std::ranges::copy(data->record().sources, std::back_inserter(sources));
        }
    }
    return sources;
}

Json describeProject(const Document& document, const Water& water, const std::stop_token& stop) {
    const Hydraulics& hydraulics = *water.hydraulics;
    const Crs crs = Crs::parse(document.crs);
    const Locator locate(crs);
    double metres = 0;
    for (const auto& reach : hydraulics.network.reaches) {
        metres += lengthOf(reach->points);
    }
    std::size_t islands = 0;
    for (const Polygon& polygon : water.field.waterPolygons(stop)) {
        islands += polygon.size() - 1;
    }
    const BankLayout& layout = water.field.layout();
    for (int cell = 0; cell < std::ssize(layout.cells); ++cell) {
        if (!layout.cells[cell].obstacles.empty()) {
            islands -= water.field.outline(cell)->obstacleRings().size();
        }
        islands -= layout.cells[cell].bars.empty()
                       ? 0
                       : barsIn(*water.field.outline(cell), layout.cells[cell]);
    }
    const Box bounds = boundsOf(hydraulics.network);
    return {
        {"crs", crs.isNone() ? Json() : Json(document.crs)},
        {"crs_name", crs.name()},
        {"extent", jsonOf(bounds)},
        {"reaches", hydraulics.network.reaches.size()},
        {"length_km", metres / 1000},
        {"confluences", std::ranges::count_if(hydraulics.graph.junctions, &Junction::isConfluence)},
        {"forks", std::ranges::count_if(hydraulics.graph.junctions, &Junction::isFork)},
        {"islands", islands},
        {"water_areas", hydraulics.network.areas.size()},
        {"obstacles", layout.obstacles->all().size()},
        {"outlets", outletsOf(hydraulics, locate)},
        {"drops", dropsOf(water, locate)},
        {"problems", problemsOf(water.problems, locate)},
        {"sources", sourceNotesOf(document)},
        {"nodes", nodesOf(document)}};
}

} // namespace thalweg
