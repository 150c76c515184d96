#include "node_data/foam_data.h"

#include "base/error.h"
#include "node_data/geometry_json.h"

#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

constexpr std::size_t mostDabs = 100'000;

} // namespace

void FoamData::add(FoamDab dab) {
    if (!(dab.radius >= FoamDab::leastRadius && dab.radius <= FoamSettings::largestFoamRadius &&
          std::abs(dab.strength) <= 1) ||
        !isOnMap(dab.position)) {
        throw UsageError("Foam takes a place on the map, a radius of {:g} to {:g} m, and a "
                         "strength of -1 to 1.",
                         FoamDab::leastRadius, FoamSettings::largestFoamRadius);
    }
    if (dabs.size() == mostDabs) {
        throw Error("A foam node holds at most {} brush dabs.", mostDabs);
    }
    dab.order = std::ssize(dabs) + 1;
    dabs.push_back(dab);
}

Json FoamData::toJson() const {
    Json list = Json::array();
    for (const FoamDab& dab : dabs) {
        list.push_back({{"at", pointToJson(dab.position)},
                        {"radius", dab.radius},
                        {"strength", dab.strength}});
    }
    return {{"dabs", std::move(list)}};
}

std::shared_ptr<const NodeData> FoamData::fromJson(const Json& json) {
    auto data = std::make_shared<FoamData>();
    for (const Json& dab : listAt(json, "dabs")) {
        data->add(foamDabFromJson(dab));
    }
    return data;
}

FoamDab foamDabFromJson(const Json& json) {
    return {pointFromJson(json.at("at")), json.at("radius"), json.value("strength", 1.0)};
}

} // namespace thalweg
