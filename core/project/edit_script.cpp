#include "project/edit_script.h"

#include "base/error.h"
#include "base/reason.h"
#include "base/text.h"
#include "document/bookmarks.h"
#include "document/edits.h"
#include "document/json_file.h"
#include "editing/loose_end_join.h"
#include "node_data/geometry_json.h"
#include "node_data/hand_edit_json.h"
#include "nodes/node_types.h"
#include "project/ground_edits.h"
#include "project/guide_edits.h"
#include "project/item_script.h"
#include "project/mesh_edits.h"
#include "project/obstacle_edits.h"
#include "project/paint_edits.h"
#include "project/river_edits.h"
#include "project/sculpt_edits.h"
#include "project/wiring.h"
#include "values/values.h"

#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

const std::map<std::string, SculptMode> sculptModes{{"raise", SculptMode::Raise},
                                                    {"lower", SculptMode::Lower},
                                                    {"flatten", SculptMode::Flatten},
                                                    {"smooth", SculptMode::Smooth}};

/// Those of an edit that is not of the rivers. Empty for any other name.
std::vector<std::string> fieldsOfEdit(const std::string& name) {
    if (name == "add-obstacle") {
        std::vector<std::string> names{"at", "kind", "radius", "heading", "footprint", "asset"};
        for (const SolidField& field : solidFields()) {
            names.push_back(field.parameter.name);
        }
        return names;
    }
    static const std::map<std::string, std::vector<std::string>> others{
        {"foam", {"at", "radius", "strength"}},
        {"channel", {"mode", "at", "radius", "value"}},
        {"pebbles", {"at", "radius", "remove"}},
        {"reeds", {"at", "radius", "remove"}},
        {"particles", {"at", "radius", "remove"}},
        {"wattle", {"at", "radius", "remove"}},
        {"comb", {"mode", "points", "radius", "strength"}},
        {"guide", {"points", "radius", "speed"}},
        {"aim-fall", {"points", "radius", "speed"}},
        {"spring", {"at", "discharge"}},
        {"protect", {"at", "radius"}},
        {"bookmark", {"name", "view", "at", "height", "span", "heading", "pitch"}},
        {"join-end", {"at"}},
        {"fill-lake", {"at", "level"}},
        {"sea", {"at", "level"}},
        {"to-valley", {"at"}},
        {"raise", {"at", "radius", "strength"}},
        {"lower", {"at", "radius", "strength"}},
        {"smooth", {"at", "radius", "strength"}},
        {"flatten", {"at", "radius", "strength", "height"}}};
    return others.contains(name) ? others.at(name) : std::vector<std::string>();
}

Document sculpt(const Document& document, SculptMode mode, const Json& json, Evaluator& evaluator) {
    const SculptDab dab{mode, pointFromJson(json.at("at")), json.at("radius"), json.at("strength"),
                        mode == SculptMode::Flatten ? json.at("height").get<double>() : 0};
    return sculptGround(document, dab, evaluator);
}

Document applyHandEdit(const Document& document, const HandEdit& edit, Evaluator& evaluator) {
    if (const auto* dam = std::get_if<AddStructure<StructureKind::Dam>>(&edit)) {
        return withStructure(document, StructureKind::Dam, dam->at, dam->height, evaluator);
    }

    const auto* lake = std::get_if<DescribeLake>(&edit);
    return lake != nullptr ? withLakeDescribed(document, *lake, evaluator)
                           : editRivers(document, edit);
}

Document withObstacle(const Document& document, const Json& step, Evaluator& evaluator) {
    const auto meshes = step.contains("asset") ? meshesOf(document, evaluator) : nullptr;
    const PlacedMesh* asset = meshes ? meshes->assetNamed(step.at("asset")) : nullptr;
    if (meshes && asset == nullptr) {
        throw Error(
            "There is no asset \"{}\". Add its file with --asset. The project's assets are: {}.",
            printable(step.at("asset").get<std::string>()),
            meshes->assetNames().empty() ? "none" : joined(meshes->assetNames()));
    }
    return addObstacles(document, {obstacleFromJson(step, unusedObstacleId(document), asset)});
}

/// The type of node that an edit changes.
const NodeType& typeEditedBy(const std::string& name) {
    static const std::map<std::string, const NodeType*> types{{"add-obstacle", &obstaclesNode()},
                                                              {"foam", &foamNode()},
                                                              {"channel", &channelNode()},
                                                              {"pebbles", &pebblesNode()},
                                                              {"reeds", &reedsNode()},
                                                              {"particles", &particlesNode()},
                                                              {"wattle", &wattleNode()},
                                                              {"comb", &combNode()},
                                                              {"guide", &simulationNode()},
                                                              {"aim-fall", &waterfallNode()},
                                                              {"spring", &erosionNode()},
                                                              {"protect", &erosionNode()}};
    if (sculptModes.contains(name)) {
        return sculptNode();
    }
    return types.contains(name) ? *types.at(name) : riversNode();
}

Document applyStep(const Document& document, const Json& step, Evaluator& evaluator) {
    const auto name = step.at("edit").get<std::string>();
    const std::vector<std::string> names = fieldsOfEdit(name);
    if (names.empty()) {
        return applyHandEdit(document, handEditFromJson(step, &riversOf(document).network()),
                             evaluator);
    }
    requireKnownFields(step, names);
    if (name == "bookmark") {
        return withBookmark(document, bookmarkFromJson(step));
    }
    if (name == "join-end") {
        return editRivers(
            document, joinOfLooseEnd(riversOf(document).network(), pointFromJson(step.at("at"))));
    }
    if (name == "fill-lake" || name == "sea") {
        const Point at = pointFromJson(step.at("at"));
        const auto level =
            step.contains("level") ? std::optional(step.at("level").get<double>()) : std::nullopt;
        return name == "sea" ? withSea(document, at, level.value_or(0), evaluator)
                             : withFilledLake(document, at, level, evaluator);
    }
    if (name == "to-valley") {
        return withReachInValley(document, pointFromJson(step.at("at")), evaluator);
    }
    if (name == "add-obstacle") {
        return withObstacle(document, step, evaluator);
    }
    if (name == "channel") {
        return step.at("mode") == "erase"
                   ? eraseChannelDabs(document, pointFromJson(step.at("at")), step.at("radius"))
                   : paintChannel(document, channelDabFromJson(step));
    }
    if (std::ranges::count(names, "remove") > 0) {
        return paintWithBrush(document, nodeTypeNamed(name), scatterDabFromJson(step));
    }
    if (name == "foam") {
        return paintFoam(document, std::array{foamDabFromJson(step)});
    }
    if (name == "comb") {
        return editCombStrokes(document,
                               [&](auto& strokes) { strokes.push_back(combStrokeFromJson(step)); });
    }
    if (name == "guide") {
        return withSimulationGuide(document, guideFromJson(step));
    }
    if (name == "aim-fall") {
        const auto scene = evaluator.evaluate<Scene>(document, document.nodeOfType(exportNode()));
        return withFallGuide(document, *scene->water, guideFromJson(step));
    }
    if (name == "spring" || name == "protect") {
        return editErosionMarks(document, [&](ErosionMarks& marks) {
            name == "spring" ? marks.add(springFromJson(step)) : marks.add(guardFromJson(step));
        });
    }
    return sculpt(document, sculptModes.at(name), step, evaluator);
}

/// A step with a "node" puts that in focus for itself alone.
Document applyInNode(Document document, Json step, Evaluator& evaluator) {
    const std::vector<std::string> focus = document.focus;
    if (step.contains("node")) {
        document = withFocus(std::move(document), step.at("node"));
        const Node& node = document.node(step.at("node"));
        const std::string edit = step.at("edit");
        if (const NodeType& wanted = typeEditedBy(edit); node.type != &wanted) {
            throw Error("It changes a node of type {}, and {} is of type {}.", wanted.name, node.id,
                        node.type->name);
        }
        if (activeNode(document, *node.type) != &node) {
            throw Error("Node {} does not reach the export node. Wire it in first.", node.id);
        }
        step.erase("node");
    }
    Document changed = isItemEdit(step.at("edit")) ? applyItemEdit(document, step)
                                                   : applyStep(document, step, evaluator);
    requireLockedNodesKept(document, changed);
    changed.focus = focus;
    return changed;
}

} // namespace

Document applyEditScript(Document document, const std::filesystem::path& path) {
    const Json steps = readJsonFile(path);
    if (!steps.is_array()) {
        throw Error("{}: it is not a list of edits. Put them between [ and ].", toText(path));
    }
    Evaluator evaluator;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        try {
            document = applyInNode(document, steps[index], evaluator);
        } catch (const Error& error) {
            throw Error("{}: edit {}: {}", toText(path), index + 1, error.what());
        } catch (const Json::exception& error) {
            throw Error("{}: edit {} lacks a field, or has one of the wrong type: {}", toText(path),
                        index + 1, reasonOf(error));
        }
    }
    return document;
}

Document applyEdit(Document document, const Json& edit) {
    try {
        Evaluator evaluator;
        return applyInNode(std::move(document), edit, evaluator);
    } catch (const Json::exception& error) {
        throw Error("The edit lacks a field, or has one of the wrong type: {}", reasonOf(error));
    }
}

bool isDrawing(const Json& edit) {
    return edit.is_object() && edit.value("edit", Json()) == "draw";
}

bool drawsWater(const std::filesystem::path& script) {
    const Json steps = readJsonFile(script);
    return steps.is_array() && std::ranges::any_of(steps, isDrawing);
}

} // namespace thalweg
