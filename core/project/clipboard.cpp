#include "project/clipboard.h"

#include "base/reason.h"
#include "base/text.h"
#include "document/edits.h"
#include "document/project_file.h"
#include "geometry/polyline.h"
#include "nodes/node_types.h"
#include "project/mesh_edits.h"
#include "project/obstacle_edits.h"
#include "project/paint_edits.h"
#include "project/river_edits.h"
#include "project/wiring.h"

#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

/// Paths in a copy are relative to this, so they hold for every project on the computer.
std::filesystem::path copiesRoot() {
    return std::filesystem::current_path().root_path();
}

void addCopiedReaches(const Document& document, const Items& items, Json& copy) {
    constexpr double onLineMetres = 1;
    const RiverNetwork& network = riversOf(document).network();
    const Hydraulics hydraulics = balanceHydraulics(network, pinsOf(document));
    std::set<const Structure*> structures;
    std::set<const FlowPin*> levels;
    for (std::size_t index = 0; index < network.reaches.size(); ++index) {
        if (!items.reaches.contains(network.reaches[index]->id)) {
            continue;
        }
        Reach reach = *network.reaches[index];
        reach.settled = hydraulics.flows[index].discharge;
        reach.discharge.reset();
        reach.sources.discharge = ValueSource::WorkedOut;
        // Plain lists survive being written as text, and packed ones do not.
        copy["reaches"].emplace_back(reachToJson(reach))["points"] = pointsToJson(reach.points);
        for (const Structure& structure : network.structures) {
            if (distanceToLine(reach.points, structure.position) < onLineMetres &&
                structures.insert(&structure).second) {
                copy["structures"].push_back(structureToJson(structure));
            }
        }
        for (const FlowPin& pin : pinsOf(document)) {
            if (pin.kind == PinKind::Level &&
                distanceToLine(reach.points, pin.position) <=
                    pinRange(hydraulics.flows[index].width) &&
                levels.insert(&pin).second) {
                copy["levels"].push_back({{"at", pointToJson(pin.position)}, {"level", pin.value}});
            }
        }
    }
}

void addCopiedObstacles(const Document& document, const Items& items, Json& copy) {
    Obstacles obstacles = obstaclesOf(document);
    std::erase_if(obstacles, [&](const auto& each) { return !items.obstacles.contains(each->id); });
    copy["obstacles"] = ObstacleData(obstacles).toJson().at("obstacles");
    for (const Node* node : activeNodes(document, meshesNode())) {
        for (const std::filesystem::path& file : node->get<Paths>("files")) {
            const auto isMadeOfIt = [&](const auto& each) {
                return each->asset == toText(file.stem());
            };
            if (node->get<std::string>("use") != "scene" &&
                std::ranges::any_of(obstacles, isMadeOfIt)) {
                copy["assets"].push_back(
                    {{"file", toText(file)}, {"axes", node->get<std::string>("axes")}});
            }
        }
    }
}

bool hasAssetNamedLike(const Document& document, const std::filesystem::path& file) {
    return std::ranges::any_of(activeNodes(document, meshesNode()), [&](const Node* node) {
        return node->get<std::string>("use") != "scene" &&
               std::ranges::count(node->get<Paths>("files"), file.stem(),
                                  [](const auto& own) { return own.stem(); }) > 0;
    });
}

/// Reaches that share a name count as one river, which a copy is not.
void nameApart(std::vector<Reach>& copies, const RiverNetwork& network) {
    std::set<std::string_view> taken;
    for (const auto& reach : network.reaches) {
        taken.insert(reach->name);
    }
    for (Reach& copy : copies) {
        const std::string name = copy.name;
        for (int number = 2; !name.empty() && taken.contains(copy.name); ++number) {
            copy.name = fmt::format("{} {}", name, number);
        }
    }
}

void pasteParts(const Json& copy, const RigidMove& move, Pasted& pasted) {
    PasteParts edit;
    for (const Json& reach : copy.value("reaches", Json::array())) {
        edit.reaches.emplace_back(movedBy(move, reachFromJson(reach))).toggles = {};
    }
    for (const Json& area : copy.value("areas", Json::array())) {
        edit.areas.emplace_back(movedBy(move, areaFromJson(area))).toggles = {};
    }
    for (const Json& json : copy.value("structures", Json::array())) {
        const Structure structure = structureFromJson(json);
        edit.structures.push_back(
            {structure.kind, move(structure.position), structure.height, structure.name});
    }
    if (edit.reaches.empty() && edit.areas.empty()) {
        return;
    }
    nameApart(edit.reaches, riversOf(pasted.document).network());
    pasted.document = editRivers(std::move(pasted.document), edit);
    const RiverNetwork& network = riversOf(pasted.document).network();
    for (const auto& reach : std::span(network.reaches).last(edit.reaches.size())) {
        pasted.items.reaches.insert(reach->id);
    }
    for (const auto& area :
         std::span(network.areas).last(std::min(edit.areas.size(), network.areas.size()))) {
        pasted.items.areas.insert(area->id);
    }
}

/// A level is a height over the sea, so it holds only where it was pinned.
void pasteLevels(const Json& copy, Pasted& pasted) {
    for (const Json& pin : copy.value("levels", Json::array())) {
        pasted.document = addPin(std::move(pasted.document),
                                 {PinKind::Level, pointFromJson(pin.at("at")), pin.at("level")});
    }
}

void pasteObstacles(const Json& copy, const RigidMove& move, Pasted& pasted) {
    for (const Json& asset : copy.value("assets", Json::array())) {
        const std::filesystem::path file = toPath(asset.at("file").get<std::string>());
        if (!hasAssetNamedLike(pasted.document, file)) {
            pasted.document =
                withMeshes(std::move(pasted.document), {file}, "assets", asset.at("axes"));
        }
    }
    std::vector<Obstacle> obstacles;
    for (int id = unusedObstacleId(pasted.document);
         const Json& json : copy.value("obstacles", Json::array())) {
        obstacles.emplace_back(movedBy(move, obstacleFromJson(json, 0))).toggles = {};
        pasted.items.obstacles.insert(id++);
    }
    pasted.document = addObstacles(std::move(pasted.document), std::move(obstacles));
}

void pasteNodes(const Json& copy, Point shift, Pasted& pasted) {
    Document& document = pasted.document;
    for (Json json : copy.value("nodes", Json::array())) {
        json.erase("run");
        const Node node = nodeFromJson(json, allNodeTypes(), copiesRoot());
        const std::string id = unusedId(document, *node.type);
        document = withUsualNode(std::move(document), *node.type);
        for (const auto& [name, value] : node.parameters) {
            if (!node.type->keepsAside(name)) {
                document = setParameter(std::move(document), id, name, value);
            }
        }
        if (const Box box = boundsOf(document, {.nodes = {id}}); !box.empty()) {
            document = setParameter(std::move(document), id, "extent",
                                    Numbers{box.low.x + shift.x, box.low.y + shift.y,
                                            box.high.x + shift.x, box.high.y + shift.y});
        }
        document =
            withLabel(setData(std::move(document), id, node.data), {.nodes = {id}}, {node.name});
        pasted.items.nodes.insert(id);
    }
}

} // namespace

Json copyOf(const Document& document, const Items& chosen) {
    const Items items = withCompanions(document, chosen);
    if (!items.structures.empty() && items == Items{.structures = items.structures}) {
        throw Error("A weir, step or dam is copied with its river. Select the river instead.");
    }
    Json copy{{"thalweg_copy", projectFormat},
              {"crs", document.crs},
              {"pivot", pointToJson(pivotOf(document, chosen))}};
    if (!items.reaches.empty()) {
        addCopiedReaches(document, items, copy);
    }
    for (const auto& area : riversOf(document).network().areas) {
        if (items.areas.contains(area->id)) {
            copy["areas"].push_back(areaToJson(*area));
        }
    }
    addCopiedObstacles(document, items, copy);
    for (const std::string& id : items.nodes) {
        if (const Node& node = document.node(id);
            node.type == &riversNode() || node.type == &obstaclesNode()) {
            throw Error("\"{}\" cannot be copied as a whole. Select what it holds, and copy that.",
                        node.title());
        }
        copy["nodes"].push_back(nodeToJson(document.node(id), copiesRoot()));
    }
    return copy;
}

Pasted withPasted(Document document, const Json& copy, std::optional<Point> place) {
    if (!copy.is_object() || !copy.contains("thalweg_copy")) {
        throw Error("There is nothing to paste. Copy a river, a lake, a rock or a node first.");
    }
    try {
        if (copy.at("thalweg_copy") > projectFormat) {
            throw Error("That was copied in a newer Thalweg. Update this one.");
        }
        if (!place && copy.at("crs") != document.crs) {
            throw Error("It was copied from a project with another coordinate system, so it has no "
                        "place of its own here. Paste it at the pointer instead.");
        }
        const Point pivot = pointFromJson(copy.at("pivot"));
        const RigidMove move{pivot, place.value_or(pivot) - pivot};
        Pasted pasted{std::move(document)};
        pasteParts(copy, move, pasted);
        if (move.shift == Point()) {
            pasteLevels(copy, pasted);
        }
        pasteObstacles(copy, move, pasted);
        pasteNodes(copy, move.shift, pasted);
        return pasted;
    } catch (const Json::exception& error) {
        throw Error("What was copied is damaged: {}", reasonOf(error));
    }
}

Pasted withDuplicate(const Document& document, const Items& items) {
    constexpr int mostTries = 12;
    constexpr double riverGapMetres = 30;
    const Json copy = copyOf(document, items);
    const Box box = boundsOf(document, withCompanions(document, items));
    if (box.empty()) {
        return withPasted(document, copy, std::nullopt);
    }
    const Point step =
        box.size() * 1.2 + Point{1, 1} * (items.reaches.empty() ? 0 : riverGapMetres);
    const Point aside = step.x < step.y ? Point{step.x, 0} : Point{0, step.y};
    for (int attempt = 0;; ++attempt) {
        const int steps = (attempt / 2 + 1) * (attempt % 2 == 0 ? 1 : -1);
        try {
            return withPasted(document, copy, pivotOf(document, items) + aside * steps);
        } catch (const Error&) {
            if (attempt + 1 == mostTries) {
                throw;
            }
        }
    }
}

} // namespace thalweg
