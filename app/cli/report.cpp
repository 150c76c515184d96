#include "report.h"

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

std::vector<std::string> sourcesOf(const Document& document) {
    std::vector<std::string> sources;
    for (const Node& node : document.nodes) {
        if (const auto* data = dynamic_cast<const RiverData*>(node.data.get())) {
            std::ranges::copy(data->record().sources, std::back_inserter(sources));
        }
    }
    return sources;
}

std::string placeOf(const Json& located) {
    std::string text =
        fmt::format("x {:.1f}, y {:.1f}", located["x"].get<double>(), located["y"].get<double>());
    if (located["lon"].is_number()) {
        const double lon = located["lon"];
        const double lat = located["lat"];
        text += fmt::format(" ({:.5f} {}, {:.5f} {})", std::abs(lon), lon < 0 ? 'W' : 'E',
                            std::abs(lat), lat < 0 ? 'S' : 'N');
    }
    return text;
}

std::string dropsAsText(const Json& drops) {
    constexpr std::size_t mostListed = 5;
    std::string text = drops.empty() ? "" : "\nHighest drops, for --add waterfall\n";
    for (std::size_t index = 0; index < std::min(drops.size(), mostListed); ++index) {
        text += fmt::format("  {:.1f} m at {}\n", drops[index]["height"].get<double>(),
                            placeOf(drops[index]));
    }
    return text;
}

} // namespace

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
        {"sources", sourcesOf(document)},
        {"nodes", nodesOf(document)}};
}

std::string reportAsText(const Json& report) {
    std::string text;
    for (const Json& source : report["sources"]) {
        text += source.get<std::string>() + '\n';
    }
    const std::string code = report["crs"].is_string() ? report["crs"].get<std::string>() : "";
    text +=
        fmt::format("\nCRS          {}{}\n", report["crs_name"].get<std::string>(),
                    code.empty() || code.find('[') != std::string::npos ? "" : " (" + code + ")");
    text += "Extent      ";
    for (const Json& bound : report["extent"]) {
        text += bound.is_number() ? fmt::format(" {:.0f}", bound.get<double>()) : "";
    }
    text += fmt::format("\nLength       {:.2f} km\n", report["length_km"].get<double>());
    for (const auto& [label, key] : {std::pair("Reaches", "reaches"),
                                     {"Confluences", "confluences"},
                                     {"Forks", "forks"},
                                     {"Islands", "islands"},
                                     {"Water areas", "water_areas"},
                                     {"Obstacles", "obstacles"}}) {
        text += fmt::format("{:13}{}\n", label, report[key].dump());
    }
    text += "\nOutlets\n";
    for (const Json& outlet : report["outlets"]) {
        text += fmt::format("  {:.4g} m³/s at {}\n", outlet["discharge"].get<double>(),
                            placeOf(outlet));
    }
    text += dropsAsText(report["drops"]);
    for (const Json& discharge : report.value("gauges", Json::array())) {
        text += fmt::format("\nGauge        {:.4g} m³/s\n", discharge.get<double>());
    }
    text += report["problems"].empty() ? "\nNo problems\n" : "\nProblems\n";
    for (const Json& problem : report["problems"]) {
        text += fmt::format("  {} {}\n    {} at {}\n",
                            problem["repaired"].get<bool>() ? "Repaired:" : "Doubt:",
                            problem["message"].get<std::string>(),
                            problem["kind"].get<std::string>(), placeOf(problem));
    }
    text += "\nNodes\n";
    for (const Json& node : report["nodes"]) {
        text += fmt::format("  {} ({})\n", node["id"].get<std::string>(),
                            node["type"].get<std::string>());
        for (const auto& parameter : node["parameters"].items()) {
            const Json& value = parameter.value();
            text += fmt::format("    {} = {}\n", parameter.key(),
                                value.is_number() ? fmt::format("{:g}", value.get<double>())
                                                  : printable(value.get<std::string>()));
        }
    }
    return text;
}

std::string briefNotes(const Document& document, const Problems& problems) {
    std::string text;
    for (const std::string& source : sourcesOf(document)) {
        text += source + '\n';
    }
    std::map<std::string, std::size_t> counts;
    for (const Problem& problem : problems) {
        ++counts[problem.kind];
    }
    for (const Problem& problem : problems) {
        if (const std::size_t count = std::exchange(counts[problem.kind], 0); count > 0) {
            text += fmt::format(
                "warning: {}{}\n", problem.message,
                count > 1 ? fmt::format(" (`thalweg info` lists {} more like it.)", count - 1)
                          : "");
        }
    }
    return text;
}

} // namespace thalweg
