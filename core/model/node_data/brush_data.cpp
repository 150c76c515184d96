#include "node_data/brush_data.h"

#include "base/error.h"
#include "node_data/common_parameters.h"
#include "node_data/geometry_json.h"

namespace thalweg {

void BrushData::add(const ScatterDab& dab) {
    constexpr std::size_t mostTouches = 50'000;
    if (!isOnMap(dab.position) || !(dab.radius >= radii[0] && dab.radius <= radii[1])) {
        throw Error("This brush needs a position on the map and a radius of {:g} to {:g} m.",
                    radii[0], radii[1]);
    }
    if (dabs.size() == mostTouches) {
        throw Error("A node holds at most {} brush dabs. Add another node.", mostTouches);
    }
    dabs.push_back(dab);
}

Json BrushData::toJson() const {
    Json list = Json::array();
    for (const ScatterDab& dab : dabs) {
        list.push_back({{"at", pointToJson(dab.position)},
                        {"radius", dab.radius},
                        {"remove", dab.strength < 0}});
    }
    return {{"dabs", std::move(list)}};
}

std::shared_ptr<const NodeData> BrushData::fromJson(const Json& json) {
    auto data = std::make_shared<BrushData>();
    for (const Json& dab : listAt(json, "dabs")) {
        data->add(scatterDabFromJson(dab));
    }
    return data;
}

ScatterDab scatterDabFromJson(const Json& json) {
    return {pointFromJson(json.at("at")), json.at("radius"),
            json.value("remove", false) ? -1.0 : 1.0};
}

Parameter whereParameter() {
    return {.name = "where",
            .defaultValue = "everywhere",
            .help = "They appear either everywhere that suits them, or only where you have brushed "
                    "them. The brush can add and remove them in both cases.",
            .choices = {"everywhere", "brushed"}};
}

std::shared_ptr<const ScatterPaint> paintOf(const Node& node) {
    return std::make_shared<ScatterPaint>(dataOf<BrushData>(&node).dabs,
                                          node.get<std::string>("where") == "everywhere");
}

Box paintedExtentOf(const Node& node, const ScatterPaint& paint) {
    return extentOf(node).value_or(everywhere).intersection(paint.bounds());
}

} // namespace thalweg
