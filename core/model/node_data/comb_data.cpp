#include "node_data/comb_data.h"

#include "base/error.h"
#include "base/text.h"
#include "geometry/polyline.h"
#include "node_data/geometry_json.h"

#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

constexpr std::size_t mostStrokes = 500;
constexpr double mostRadiiAlongStroke = 1000;

void checkStroke(const CombStroke& stroke) {
    if (!(stroke.radius >= leastCombRadius && stroke.radius <= greatestCombRadius &&
          stroke.strength > 0 && stroke.strength <= 1)) {
        throw UsageError(
            "The comb takes a radius of {:g} to {:g} m, and a strength above 0, up to 1.",
            leastCombRadius, greatestCombRadius);
    }
    if (stroke.points.empty() || stroke.points.size() > mostStrokePoints) {
        throw UsageError("A stroke of the comb takes 1 to {} points.", mostStrokePoints);
    }
    if (lengthOf(stroke.points) > mostRadiiAlongStroke * stroke.radius) {
        throw UsageError("A stroke of the comb is at most {:g} radii long.", mostRadiiAlongStroke);
    }
    if (stroke.mode == CombMode::Steer && boundsOf(stroke.points).size() == Point()) {
        throw UsageError("Steering needs a direction. Drag the comb, or give it two points.");
    }
}

} // namespace

CombData::CombData(std::vector<CombStroke> all) : strokes(std::move(all)) {
    if (strokes.size() > mostStrokes) {
        throw Error("A comb node holds at most {} strokes. Add another.", mostStrokes);
    }
    for (const CombStroke& stroke : strokes) {
        checkStroke(stroke);
        hash = hashOf(hash, stroke.key());
    }
}

Json CombData::toJson() const {
    Json list = Json::array();
    for (const auto& [mode, points, radius, strength] : strokes) {
        list.push_back({{"mode", combModeNames()[static_cast<int>(mode)]},
                        {"radius", radius},
                        {"strength", strength},
                        {"points", pointsToJson(points)}});
    }
    return {{"strokes", std::move(list)}};
}

std::shared_ptr<const NodeData> CombData::fromJson(const Json& json) {
    std::vector<CombStroke> all;
    std::ranges::transform(listAt(json, "strokes"), std::back_inserter(all), combStrokeFromJson);
    return std::make_shared<CombData>(std::move(all));
}

const std::vector<std::string>& combModeNames() {
    static const std::vector<std::string> names{"steer", "faster",    "slower",
                                                "calm",  "clockwise", "anticlockwise"};
    return names;
}

CombMode combModeNamed(const std::string& name) {
    const auto found = std::ranges::find(combModeNames(), name);
    if (found == combModeNames().end()) {
        throw UsageError("The comb has no mode \"{}\". Choose from {}.", printable(name),
                         joined(combModeNames()));
    }
    return static_cast<CombMode>(found - combModeNames().begin());
}

CombStroke combStrokeFromJson(const Json& json) {
    return {combModeNamed(json.at("mode")), pointsFromJson(json.at("points")), json.at("radius"),
            json.value("strength", CombStroke().strength)};
}

} // namespace thalweg
