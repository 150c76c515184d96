#include "node_data/guides.h"

#include "base/error.h"
#include "geometry/polyline.h"
#include "node_data/geometry_json.h"

#include <nlohmann/json.hpp>

namespace thalweg {

void Guides::add(Guide guide) {
    constexpr std::size_t mostGuides = 200;
    constexpr double widestMetres = 5000;
    constexpr double mostRadiiAlong = 1000;
    guide.points.erase(std::unique(guide.points.begin(), guide.points.end()), guide.points.end());
    if (!(guide.radius > 0 && guide.radius <= widestMetres && guide.speed >= 0 &&
          guide.speed <= greatestSpeed)) {
        throw UsageError(
            "A guide takes a radius above 0, up to {:g} m, and a speed of 0 to {:g} m/s.",
            widestMetres, greatestSpeed);
    }
    if (guide.points.size() < 2 || lengthOf(guide.points) > mostRadiiAlong * guide.radius) {
        throw UsageError("A guide takes two points or more, and is at most {:g} radii long.",
                         mostRadiiAlong);
    }
    if (all.size() == mostGuides) {
        throw Error("A node holds at most {} guides.", mostGuides);
    }
    all.push_back(std::move(guide));
}

Key Guides::key() const {
    Key hash = 0;
    for (const auto& [points, radius, speed] : all) {
        hash = hashOf(hash, points, radius, speed);
    }
    return hash;
}

Json Guides::toJson() const {
    Json list = Json::array();
    for (const auto& [points, radius, speed] : all) {
        list.push_back({{"radius", radius}, {"speed", speed}, {"points", pointsToJson(points)}});
    }
    return {{"guides", std::move(list)}};
}

std::shared_ptr<const NodeData> Guides::fromJson(const Json& json) {
    auto guides = std::make_shared<Guides>();
    for (const Json& guide : listAt(json, "guides")) {
        guides->add(guideFromJson(guide));
    }
    return guides;
}

Guide guideFromJson(const Json& json) {
    return {pointsFromJson(json.at("points")), json.at("radius"), json.value("speed", 0.0)};
}

Polyline placesAlong(const Guide& guide) {
    Guides().add(guide);
    return densified(guide.points, guide.radius / 2);
}

const Guides& guidesOf(const Node& node) {
    return dataOf<Guides>(&node);
}

} // namespace thalweg
