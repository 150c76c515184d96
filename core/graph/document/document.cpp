#include "document/document.h"

#include "base/error.h"
#include "base/text.h"
#include "document/simulation_cache.h"

#include <algorithm>

namespace thalweg {

const Parameter& NodeType::parameter(const std::string& wanted) const {
    const auto found = std::ranges::find(parameters, wanted, &Parameter::name);
    if (found == parameters.end()) {
        std::vector<std::string> names(parameters.size());
        std::ranges::transform(parameters, names.begin(), &Parameter::name);
        throw UsageError("A node of type {} has no parameter \"{}\". It has {}.", name,
                         printable(wanted), names.empty() ? "none" : joined(names));
    }
    return *found;
}

const NodeInput* NodeType::passedInput() const {
    const auto found = std::ranges::find(inputs, output, &NodeInput::kind);
    return found == inputs.end() ? nullptr : &*found;
}

const ParameterValue& Node::value(const std::string& parameter) const {
    const auto found = parameters.find(parameter);
    return found != parameters.end() ? found->second : type->parameter(parameter).defaultValue;
}

std::string Node::title() const {
    if (!name.empty()) {
        return name;
    }
    if (id == type->name) {
        return type->title;
    }
    const bool isNumbered = id.starts_with(type->name) && toNumber(id.substr(type->name.size()));
    return isNumbered ? type->title + ' ' + id.substr(type->name.size()) : id;
}

Key Node::ownKey() const {
    Key key = hashOf(type->name, data ? data->key() : 0, run ? run->hash : 0, run && run->isLost());
    for (const Parameter& parameter : type->parameters) {
        key = hashOf(key, toText(value(parameter.name)));
    }
    return key;
}

bool operator==(const Node& first, const Node& second) {
    return first.id == second.id && first.inputs == second.inputs &&
           first.isBypassed == second.isBypassed && first.position == second.position &&
           first.name == second.name && first.isLocked == second.isLocked &&
           first.ownKey() == second.ownKey();
}

const Node* Document::find(const std::string& id) const {
    const auto found = std::ranges::find(nodes, id, &Node::id);
    return found == nodes.end() ? nullptr : &*found;
}

const Node& Document::node(const std::string& id) const {
    if (const Node* found = find(id)) {
        return *found;
    }
    std::vector<std::string> ids(nodes.size());
    std::ranges::transform(nodes, ids.begin(), &Node::id);
    throw UsageError("There is no node \"{}\". The nodes are {}.", printable(id), joined(ids));
}

const Node* Document::findOfType(const NodeType& type) const {
    for (const std::string& id : focus) {
        if (const Node* focused = find(id); focused != nullptr && focused->type == &type) {
            return focused;
        }
    }
    const auto found = std::ranges::find(nodes, &type, &Node::type);
    return found == nodes.end() ? nullptr : &*found;
}

const Node& Document::nodeOfType(const NodeType& type) const {
    if (const Node* found = findOfType(type)) {
        return *found;
    }
    throw Error("The project has no {} node. Add one, or import its files again.", type.name);
}

std::vector<const Node*> Document::upstreamOf(const Node& last) const {
    std::vector reached{&last};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const NodeInput& input : reached[next]->type->inputs) {
            const auto wire = reached[next]->inputs.find(input.name);
            const Node* source =
                wire == reached[next]->inputs.end() ? nullptr : &node(wire->second);
            if (source != nullptr && std::ranges::count(reached, source) == 0) {
                reached.push_back(source);
            }
        }
    }
    return reached;
}

} // namespace thalweg
