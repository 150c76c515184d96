#include "node_data/erosion_marks.h"

#include "base/error.h"
#include "node_data/geometry_json.h"

#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

void requireRoomForMark(std::size_t count) {
    constexpr std::size_t mostMarks = 100'000;
    if (count == mostMarks) {
        throw Error("An erosion node holds at most {} springs, and the same number of brush dabs.",
                    mostMarks);
    }
}

} // namespace

void ErosionMarks::add(const Spring& spring) {
    if (!(spring.discharge > 0 && spring.discharge <= greatestDischarge)) {
        throw UsageError("A spring takes a discharge above 0, up to {:g} m³/s.", greatestDischarge);
    }
    requireRoomForMark(springs.size());
    springs.push_back(spring);
}

void ErosionMarks::add(const ProtectedDisc& guard) {
    constexpr double widestMetres = 1e6;
    if (!(guard.radius > 0 && guard.radius <= widestMetres)) {
        throw UsageError("Protected ground takes a radius above 0, up to {:g} m.", widestMetres);
    }
    requireRoomForMark(guards.size());
    guards.push_back(guard);
}

Json ErosionMarks::toJson() const {
    Json json{{"springs", Json::array()}, {"protected", Json::array()}};
    for (const auto& [position, discharge] : springs) {
        json["springs"].push_back({{"at", pointToJson(position)}, {"discharge", discharge}});
    }
    for (const auto& [position, radius] : guards) {
        json["protected"].push_back({{"at", pointToJson(position)}, {"radius", radius}});
    }
    return json;
}

std::shared_ptr<const NodeData> ErosionMarks::fromJson(const Json& json) {
    auto marks = std::make_shared<ErosionMarks>();
    for (const Json& spring : listAt(json, "springs")) {
        marks->add(springFromJson(spring));
    }
    for (const Json& guard : listAt(json, "protected")) {
        marks->add(guardFromJson(guard));
    }
    return marks;
}

Spring springFromJson(const Json& json) {
    return {pointFromJson(json.at("at")), json.at("discharge")};
}

ProtectedDisc guardFromJson(const Json& json) {
    return {pointFromJson(json.at("at")), json.at("radius")};
}

} // namespace thalweg
