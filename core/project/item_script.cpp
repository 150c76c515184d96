#include "project/item_script.h"

#include "base/text.h"
#include "editing/shores.h"
#include "editing/structures.h"
#include "node_data/hand_edit_json.h"
#include "project/clipboard.h"
#include "project/project_origin.h"
#include "project/river_edits.h"

#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

const std::map<std::string, std::vector<std::string>> itemEditFields{
    {"label", {"name", "hidden", "locked"}},
    {"move", {"shift", "turn"}},
    {"duplicate", {"from", "at"}}};

Items itemsNamedBy(const Json& step, const Document& document) {
    const RiverNetwork& network = riversOf(document).network();
    Items items{.nodes = step.value("nodes", std::set<std::string>())};
    for (const Json& place : step.value("reaches", Json::array())) {
        items.reaches.insert(anchorNearest(network, pointFromJson(place)).reach);
    }
    for (const Json& place : step.value("lakes", Json::array())) {
        items.areas.insert(network.areas[areaAt(network, pointFromJson(place))]->id);
    }
    for (const Json& place : step.value("structures", Json::array())) {
        items.structures.insert(
            network.structures[requireStructure(network, pointFromJson(place))].position);
    }
    for (const Json& id : step.value("obstacles", Json::array())) {
        items.obstacles.insert(wholeFromJson(id));
    }
    if (items.empty()) {
        throw Error("It names nothing. Give it reaches, lakes, structures, obstacles or nodes.");
    }
    return items;
}

template <typename Value>
std::optional<Value> optionalIn(const Json& step, const char* name) {
    return step.contains(name) ? std::optional(step.at(name).get<Value>()) : std::nullopt;
}

Document withScriptedDuplicate(const Document& document, const Json& step) {
    const auto from = optionalIn<std::string>(step, "from");
    const Document source = from ? openProject(toPath(*from)) : document;
    const Items items = itemsNamedBy(step, source);
    if (!from && !step.contains("at")) {
        return withDuplicate(document, items).document;
    }
    const auto place =
        step.contains("at") ? std::optional(pointFromJson(step.at("at"))) : std::nullopt;
    return withPasted(document, copyOf(source, items), place).document;
}

} // namespace

bool isItemEdit(const std::string& name) {
    return itemEditFields.contains(name);
}

Document applyItemEdit(const Document& document, const Json& step) {
    const auto name = step.at("edit").get<std::string>();
    std::vector<std::string> fields = itemEditFields.at(name);
    fields.insert(fields.begin(), {"reaches", "lakes", "structures", "obstacles", "nodes"});
    requireKnownFields(step, fields);
    if (name == "duplicate") {
        return withScriptedDuplicate(document, step);
    }
    const Items items = itemsNamedBy(step, document);
    if (name == "label") {
        return withLabel(document, items,
                         {optionalIn<std::string>(step, "name"), optionalIn<bool>(step, "hidden"),
                          optionalIn<bool>(step, "locked")});
    }
    if (!items.structures.empty() || !items.nodes.empty()) {
        throw Error(
            "Only reaches, lakes and obstacles can be moved. A structure goes with its river.");
    }
    const Point shift = step.contains("shift") ? pointFromJson(step.at("shift")) : Point();
    return withItemsMoved(document, items,
                          {pivotOf(document, items), shift, step.value("turn", 0.0)});
}

} // namespace thalweg
