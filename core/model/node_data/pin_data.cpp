#include "node_data/pin_data.h"

#include "base/error.h"
#include "node_data/geometry_json.h"

#include <nlohmann/json.hpp>

namespace thalweg {

void checkPin(const FlowPin& pin) {
    constexpr std::array<double, 3> leastValues{0, 0, -1e4};
    constexpr std::array<double, 3> greatestValues{reachAttributes.front().greatest, 1, 1e5};
    const double least = leastValues[static_cast<int>(pin.kind)];
    const double greatest = greatestValues[static_cast<int>(pin.kind)];
    if (!(pin.value >= least && pin.value <= greatest) || !isOnMap(pin.position)) {
        throw UsageError(
            "A {} of {} cannot be pinned at x {}, y {}. Give {:g} to {:g}, at a point on a river.",
            nameOf(pin.kind), pin.value, pin.position.x, pin.position.y, least, greatest);
    }
}

Key PinData::key() const {
    Key key = 0;
    for (const FlowPin& pin : pins) {
        key = hashOf(key, pin.kind, pin.position, pin.value);
    }
    return key;
}

Json PinData::toJson() const {
    Json json = Json::array();
    for (const FlowPin& pin : pins) {
        json.push_back({{"position", pointToJson(pin.position)}, {nameOf(pin.kind), pin.value}});
    }
    return {{"pins", json}};
}

std::shared_ptr<const NodeData> PinData::fromJson(const Json& json) {
    auto data = std::make_shared<PinData>();
    for (const Json& pin : json.at("pins").get_ref<const Json::array_t&>()) {
        PinKind kind = PinKind::Discharge;
        for (const PinKind other : {PinKind::Share, PinKind::Level}) {
            kind = pin.contains(nameOf(other)) ? other : kind;
        }
        data->pins.push_back(
            {kind, pointFromJson(pin.at("position")), pin.at(nameOf(kind)).get<double>()});
        checkPin(data->pins.back());
    }
    return data;
}

} // namespace thalweg
