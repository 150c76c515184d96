#include "project/wiring.h"

#include "base/error.h"
#include "document/edits.h"
#include "nodes/node_types.h"
#include "project/river_edits.h"
#include "values/values.h"

#include <algorithm>

namespace thalweg {

std::vector<const Node*> activeNodes(const Document& document, const NodeType& type) {
    const Node* last = document.findOfType(exportNode());
    auto found = last == nullptr ? std::vector<const Node*>() : document.upstreamOf(*last);
    std::erase_if(found, [&](const Node* node) { return node->type != &type; });
    std::ranges::stable_sort(
        found, {}, [&](const Node* node) { return std::ranges::find(document.focus, node->id); });
    return found;
}

const Node* activeNode(const Document& document, const NodeType& type) {
    const auto all = activeNodes(document, type);
    return all.empty() ? nullptr : all.front();
}

const Node* groundNodeOf(const Document& document) {
    for (const NodeType* type : {&carveNode(), &levelNode(), &exportNode()}) {
        const Node* taker = activeNode(document, *type);
        while (taker != nullptr && taker->inputs.contains("terrain")) {
            taker = &document.node(taker->inputs.at("terrain"));
            if (taker->type != &carveNode()) {
                return taker;
            }
        }
    }
    return nullptr;
}

namespace {

std::string levelledWaterOf(const Document& document) {
    const Node* level = activeNode(document, levelNode());
    return (level != nullptr ? *level : document.nodeOfType(levelNode())).id;
}

/// The node after which one of a type that hands on what it takes usually goes.
std::string usualSourceOf(const Document& document, const NodeType& type) {
    // These go after the last of their own type. The first merge or blend goes after what was read.
    const std::map<const NodeType*, const NodeType*> followers{{&mergeNode(), &riversNode()},
                                                               {&blendNode(), &terrainNode()},
                                                               {&levelNode(), &flowNode()},
                                                               {&carveNode(), &carveNode()}};
    if (followers.contains(&type)) {
        for (const NodeType* before : {&type, followers.at(&type)}) {
            if (const Node* source = activeNode(document, *before)) {
                return source->id;
            }
        }
    }
    const std::string& input = type.inputs.front().name;
    if (input == "terrain") {
        if (const Node* ground = groundNodeOf(document)) {
            return ground->id;
        }
        throw Error("There is no terrain for a node of type {}. Add a DEM or a fractal first.",
                    type.name);
    }
    const Node* taker = activeNode(document, input == "rivers" ? flowNode() : exportNode());
    if (taker == nullptr || !taker->inputs.contains(input)) {
        throw Error("No {} reach the export node. Wire them to it first.", type.output);
    }
    if (const auto takers = activeNodes(document, obstaclesNode());
        &type == &meshesNode() && !takers.empty() && takers.back()->inputs.contains(input)) {
        return takers.back()->inputs.at(input);
    }
    // A simulation starts from the combed flow, and wattle lies over the channel's forms.
    const Node* source = &document.node(taker->inputs.at(input));
    while (((&type == &combNode() && source->type == &simulationNode()) ||
            (&type == &channelNode() && source->type == &wattleNode())) &&
           source->inputs.contains(input)) {
        source = &document.node(source->inputs.at(input));
    }
    return source->id;
}

/// The last ground that does not depend on a node, as erosion depends on the rivers. It may be
/// null.
const Node* groundBefore(const Document& document, const Node& node) {
    const Node* ground = groundNodeOf(document);
    while (ground != nullptr && std::ranges::count(document.upstreamOf(*ground), &node) > 0) {
        ground = ground->inputs.contains("terrain") ? &document.node(ground->inputs.at("terrain"))
                                                    : nullptr;
    }
    return ground;
}

/// Carves some ground for the active export, and for any other that has no terrain.
Document withCarving(Document document, const std::string& groundId) {
    const Node* old = activeNode(document, carveNode());
    const std::string id = old != nullptr ? old->id : unusedId(document, carveNode());
    if (old == nullptr) {
        document = addNode(
            document,
            {.id = id, .type = &carveNode(), .inputs = {{"water", levelledWaterOf(document)}}});
    }
    const Node* active = &document.nodeOfType(exportNode());
    for (Node& node : document.nodes) {
        if (&node == active || (node.type == &exportNode() && !node.inputs.contains("terrain"))) {
            node.inputs["terrain"] = id;
        }
    }
    return connectNodes(std::move(document), groundId, id, "terrain");
}

/// A square round the rivers, on which they keep clear of the edge.
Numbers extentAround(const Box& rivers) {
    const Box box =
        boxAround(rivers.centre(), std::max({rivers.size().x, rivers.size().y, 500.0}) * 0.7);
    return {std::floor(box.low.x), std::floor(box.low.y), std::ceil(box.high.x),
            std::ceil(box.high.y)};
}

Box boundsOfRivers(const Document& document) {
    Box bounds = boundsOf(riversOf(document).network());
    for (const Node* rivers : activeNodes(document, riversNode())) {
        bounds.add(boundsOf(dataOf<RiverData>(rivers).network()));
    }
    return bounds;
}

Node fractalRoundRivers(const Document& document, Node node) {
    if (const Box rivers = boundsOfRivers(document); !rivers.empty()) {
        node.parameters = {{"extent", extentAround(rivers)}, {"dome", 0.0}};
    }
    return node;
}

/// It takes the place of a plain, and adds detail to any other ground.
Document withFractal(Document document, Node node) {
    const Node* flat = activeNode(document, plainNode());
    const std::string plain = flat == nullptr ? "" : flat->id;
    if (plain.empty() && groundNodeOf(document) != nullptr) {
        return insertAfter(document, groundNodeOf(document)->id, fractalNode());
    }
    node = fractalRoundRivers(document, std::move(node));
    // Noise has hollows and ridges where no real land would, and rivers must cut through them.
    constexpr double greatestFillMetres = 2;
    if (const Node level = document.nodeOfType(levelNode());
        level.get<double>("greatest_fill") == 0) {
        document = setParameter(document, level.id, "greatest_fill", greatestFillMetres);
    }
    if (plain.empty()) {
        return withGround(std::move(document), std::move(node));
    }
    return removeNode(replaceSource(addNode(document, node), plain, node.id), plain);
}

} // namespace

Document withSideInputs(Document document, const std::string& id) {
    const NodeType* type = document.node(id).type;
    const Node* flow = activeNode(document, flowNode());
    if (type == &carveNode()) {
        return connectNodes(document, levelledWaterOf(document), id, "water");
    }
    if (type == &mergeNode()) {
        const Node other{.id = unusedId(document, riversNode()), .type = &riversNode()};
        return connectNodes(addNode(std::move(document), other), other.id, id, "other");
    }
    if (type == &waterfallNode()) {
        const Node* carve = activeNode(document, carveNode());
        if (carve == nullptr) {
            throw Error(
                "There is no terrain for water to fall over. Add a DEM or a fractal first.");
        }
        return connectNodes(document, carve->id, id, "terrain");
    }
    if (const Node* ground =
            type == &meanderNode() ? groundBefore(document, document.node(id)) : nullptr) {
        return connectNodes(document, ground->id, id, "terrain");
    }
    if (type == &erosionNode() && flow != nullptr && flow->inputs.contains("rivers")) {
        const std::string rivers = flow->inputs.at("rivers");
        // Erosion reads the meandered rivers, so they must keep to the ground from before it.
        for (const Document before = document;
             const Node* meander : activeNodes(before, meanderNode())) {
            if (std::ranges::count(before.upstreamOf(*meander), &before.node(id)) > 0) {
                document = connectNodes(std::move(document), before.node(id).inputs.at("terrain"),
                                        meander->id, "terrain");
            }
        }
        return connectNodes(document, rivers, id, "rivers");
    }
    return document;
}

Document withUsualNode(Document document, const NodeType& type) {
    Node node{.id = unusedId(document, type), .type = &type};
    const Node* blend = activeNode(document, blendNode());
    const bool isGround =
        &type == &fractalNode() || (type.inputs.empty() && type.output == Terrain::kind);
    if (isGround && blend != nullptr && !blend->inputs.contains("other")) {
        node = &type == &fractalNode() ? fractalRoundRivers(document, node) : node;
        return connectNodes(addNode(document, node), node.id, blend->id, "other");
    }
    if (&type == &fractalNode()) {
        return withFractal(std::move(document), std::move(node));
    }
    if (isGround && groundNodeOf(document) == nullptr) {
        return withGround(std::move(document), std::move(node));
    }
    if (&type == &extractNode()) {
        node.inputs["terrain"] = usualSourceOf(document, type);
    } else if (const Node* other = document.findOfType(type);
               &type == &exportNode() && other != nullptr) {
        node.inputs = other->inputs;
    }
    if (type.passedInput() == nullptr) {
        return addNode(std::move(document), std::move(node));
    }
    if (&type == &carveNode() && activeNode(document, type) == nullptr) {
        return withCarving(document, usualSourceOf(document, type));
    }
    document = insertAfter(document, usualSourceOf(document, type), type);
    if (&type == &erosionNode() && activeNode(document, plainNode()) != nullptr) {
        const Box rivers = boundsOfRivers(document);
        if (rivers.empty()) {
            throw Error(
                "An endless plain has nothing to erode. Add a fractal or draw a river first.");
        }
        document = setParameter(std::move(document), node.id, "extent", extentAround(rivers));
    }
    return withSideInputs(std::move(document), node.id);
}

std::string editableNode(Document& document, const NodeType& type) {
    if (activeNode(document, type) == nullptr) {
        document = withUsualNode(std::move(document), type);
    }
    const Node& node = *activeNode(document, type);
    if (node.isBypassed) {
        throw Error("\"{}\" is hidden or bypassed, so that would do nothing. Show it first.",
                    node.title());
    }
    return node.id;
}

Document makeDocument(std::string crs, std::shared_ptr<const NodeData> rivers) {
    Document document{std::move(crs)};
    document =
        addNode(document, {.id = "rivers", .type = &riversNode(), .data = std::move(rivers)});
    for (const NodeType* type :
         {&annotationsNode(), &obstaclesNode(), &channelNode(), &flowNode(), &levelNode(),
          &wavesNode(), &foamNode(), &ripplesNode(), &lookNode(), &exportNode()}) {
        const Node node{.id = type->name,
                        .type = type,
                        .inputs = {{type->inputs.front().name, document.nodes.back().id}}};
        document = addNode(std::move(document), node);
    }
    return document;
}

Node makeTerrainNode(std::string id, const DemSettings& dem) {
    return {std::move(id),
            &terrainNode(),
            {{"files", absolutePaths(dem.files)},
             {"height_unit", dem.heightUnit},
             {"size", dem.size},
             {"height_range", dem.heightRange},
             {"encoding", nameOf(dem.encoding)},
             {"size_spans", dem.sizeSpansSamples ? "samples" : "pixels"},
             {"mesh_axes", dem.frame.axes}}};
}

Document withGround(Document document, Node ground) {
    const std::string groundId = ground.id;
    const std::string levelId = document.nodeOfType(levelNode()).id;
    document = addNode(std::move(document), std::move(ground));
    for (const Document before = document;
         const Node* meander : activeNodes(before, meanderNode())) {
        document = connectNodes(std::move(document), groundId, meander->id, "terrain");
    }
    return withCarving(connectNodes(std::move(document), groundId, levelId, "terrain"), groundId);
}

Document withDemOver(Document document, const DemSettings& dem) {
    const Node terrain = makeTerrainNode(unusedId(document, terrainNode()), dem);
    const std::string blend = unusedId(document, blendNode());
    document = addNode(withUsualNode(std::move(document), blendNode()), terrain);
    return connectNodes(std::move(document), terrain.id, blend, "other");
}

MissingDem missingDemOf(const Document& document) {
    for (const Node* terrain : activeNodes(document, terrainNode())) {
        Paths files = terrain->get<Paths>("files");
        std::erase_if(files, [](const std::filesystem::path& file) {
            std::error_code unreadable;
            return std::filesystem::exists(file, unreadable);
        });
        if (!files.empty()) {
            return {terrain, files};
        }
    }
    return {};
}

Document withoutTerrain(Document document) {
    for (Node& node : document.nodes) {
        std::erase_if(node.inputs, [&](const auto& wire) {
            return document.node(wire.second).type->output == Terrain::kind;
        });
    }
    return document;
}

} // namespace thalweg
