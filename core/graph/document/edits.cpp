#include "document/edits.h"

#include "base/error.h"
#include "base/text.h"
#include "base/toggles.h"

#include <algorithm>
#include <utility>

namespace thalweg {
namespace {

Node& editable(Document& document, const std::string& id) {
    return document.nodes[&document.node(id) - document.nodes.data()];
}

} // namespace

Document addNode(Document document, Node node) {
    constexpr std::string_view idLetters = "abcdefghijklmnopqrstuvwxyz0123456789_-";
    constexpr std::size_t mostNodes = 1000;
    if (node.id.empty() || lowered(node.id).find_first_not_of(idLetters) != std::string::npos) {
        throw Error("\"{}\" cannot name a node. Use letters, digits, _ and -.", printable(node.id));
    }
    if (document.find(node.id) != nullptr) {
        throw Error("Two nodes are named {}. Rename one.", node.id);
    }
    if (document.nodes.size() == mostNodes) {
        throw Error("A project holds at most {} nodes. Delete some.", mostNodes);
    }
    for (const auto& [name, value] : node.parameters) {
        if (!node.type->keepsAside(name)) {
            node.type->parameter(name).check(value);
        }
    }
    const std::string id = node.id;
    const auto inputs = std::exchange(node.inputs, {});
    const bool isBypassed = node.isBypassed;
    document.nodes.push_back(std::move(node));
    document = setBypassed(std::move(document), id, isBypassed);
    for (const auto& [input, source] : inputs) {
        document = connectNodes(std::move(document), source, id, input);
    }
    return document;
}

Document setParameter(Document document, const std::string& id, const std::string& parameter,
                      ParameterValue value) {
    Node& node = editable(document, id);
    node.type->parameter(parameter).check(value);
    node.parameters[parameter] = std::move(value);
    return document;
}

Document withFocus(Document document, const std::string& id) {
    std::erase(document.focus, document.node(id).id);
    document.focus.insert(document.focus.begin(), id);
    return document;
}

Document setOrigin(Document document, const ProjectOrigin& origin) {
    const auto& [position, height] = origin;
    const bool isInRange = std::abs(position.x) <= ProjectOrigin::farthestMetres &&
                           std::abs(position.y) <= ProjectOrigin::farthestMetres &&
                           std::abs(height) <= ProjectOrigin::highestMetres;
    if (!isInRange) {
        throw UsageError("The origin cannot be {} {} {}. It takes X and Y in the project's CRS, "
                         "within {:g} m of 0, and a height within {:g} m of 0.",
                         position.x, position.y, height, ProjectOrigin::farthestMetres,
                         ProjectOrigin::highestMetres);
    }
    document.origin = origin;
    return document;
}

std::string unusedId(const Document& document, const NodeType& type) {
    std::string id = type.name;
    for (int number = 2; document.find(id) != nullptr; ++number) {
        id = fmt::format("{}{}", type.name, number);
    }
    return id;
}

Document replaceSource(Document document, const std::string& from, const std::string& to) {
    for (Node& node : document.nodes) {
        for (auto& [input, source] : node.inputs) {
            source = source == from ? to : source;
        }
    }
    return document;
}

Document insertAfter(Document document, const std::string& source, const NodeType& type) {
    const std::string id = unusedId(document, type);
    return addNode(replaceSource(std::move(document), source, id),
                   {.id = id, .type = &type, .inputs = {{type.passedInput()->name, source}}});
}

Document removeNode(Document document, const std::string& id) {
    const Node node = document.node(id);
    const NodeInput* passed = node.type->passedInput();
    if (passed != nullptr && node.inputs.contains(passed->name)) {
        document = replaceSource(std::move(document), id, node.inputs.at(passed->name));
    }
    std::erase_if(document.nodes, [&](const Node& each) { return each.id == node.id; });
    for (Node& each : document.nodes) {
        std::erase_if(each.inputs, [&](const auto& wire) { return wire.second == node.id; });
    }
    return document;
}

Document setBypassed(Document document, const std::string& id, bool isBypassed) {
    Node& node = editable(document, id);
    if (isBypassed && node.type->passedInput() == nullptr) {
        throw UsageError("Node {} cannot be bypassed: it takes no {} that it could hand on.", id,
                         node.type->output);
    }
    node.isBypassed = isBypassed;
    return document;
}

Document placeNode(Document document, const std::string& id, Point position) {
    editable(document, id).position = {std::round(position.x), std::round(position.y)};
    return document;
}

Document disconnectInput(Document document, const std::string& id, const std::string& input) {
    editable(document, id).inputs.erase(input);
    return document;
}

Document applyAssignment(Document document, const std::string& assignment) {
    const std::size_t equals = assignment.find('=');
    const std::size_t dot = assignment.find('.');
    if (equals == std::string::npos || dot > equals) {
        throw UsageError("\"{}\" is not a setting. Write NODE.PARAMETER=VALUE.",
                         printable(assignment));
    }
    const std::string id = assignment.substr(0, dot);
    const std::string parameter = assignment.substr(dot + 1, equals - dot - 1);
    ParameterValue value =
        document.node(id).type->parameter(parameter).parse(assignment.substr(equals + 1));
    return setParameter(std::move(document), id, parameter, std::move(value));
}

Document setData(Document document, const std::string& id, std::shared_ptr<const NodeData> data) {
    editable(document, id).data = std::move(data);
    return document;
}

Document setRun(Document document, const std::string& id,
                std::shared_ptr<const SimulationCache> run) {
    editable(document, id).run = std::move(run);
    return document;
}

Document connectNodes(Document document, const std::string& source, const std::string& id,
                      const std::string& input) {
    Node& node = editable(document, id);
    const auto declared = std::ranges::find(node.type->inputs, input, &NodeInput::name);
    if (declared == node.type->inputs.end()) {
        throw Error("Node {} has no input \"{}\". Remove that wire.", id, printable(input));
    }
    if (const std::string& given = document.node(source).type->output; given != declared->kind) {
        throw Error("Node {} gives {}, and cannot be wired to the {} input of {}.", source, given,
                    input, id);
    }
    if (std::ranges::count(document.upstreamOf(document.node(source)), id, &Node::id) > 0) {
        throw Error("Wiring {} to {} would make a cycle. Remove a wire between them first.", source,
                    id);
    }
    node.inputs[input] = source;
    return document;
}

void requireLockedNodesKept(const Document& before, const Document& after) {
    for (const Node& old : before.nodes) {
        const Node* now = after.find(old.id);
        if (old.isLocked &&
            (now == nullptr || now->parameters != old.parameters || now->data != old.data)) {
            throw lockedError('"' + old.title() + '"');
        }
    }
}

} // namespace thalweg
