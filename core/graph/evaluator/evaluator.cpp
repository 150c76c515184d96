#include "evaluator/evaluator.h"

#include "base/cancellation.h"
#include "base/error.h"
#include "base/paths.h"

#include <atomic>

namespace thalweg {
namespace {

/// The node whose value a bypassed one hands on. It is null for a node that is evaluated.
const Node* bypassedFor(const Document& document, const Node& node) {
    const auto wire =
        node.isBypassed ? node.inputs.find(node.type->passedInput()->name) : node.inputs.end();
    return wire == node.inputs.end() ? nullptr : &document.node(wire->second);
}

bool differOnlyInData(const Document& first, const Document& second) {
    const auto allButData = [](const Node& node) {
        return std::tie(node.id, node.type, node.parameters, node.inputs, node.isBypassed,
                        node.run);
    };
    return first.crs == second.crs && first.origin == second.origin &&
           std::ranges::equal(first.nodes, second.nodes, {}, allButData, allButData);
}

} // namespace

Key keyOfFiles(const Node& node) {
    Key key = 0;
    for (const auto& [name, value] : node.parameters) {
        if (const auto* paths = std::get_if<Paths>(&value)) {
            for (const std::filesystem::path& path : *paths) {
                key = hashOf(key, keyOfWriteTime(path));
            }
        }
    }
    return key;
}

NodeContext Evaluator::contextOf(const Document& document, const Node& node,
                                 const std::stop_token& stop) {
    Evaluation known;
    return contextOf(document, node, known, stop);
}

NodeContext Evaluator::contextOf(const Document& document, const Node& node, Evaluation& known,
                                 const std::stop_token& stop) {
    NodeContext context{node, document.crs, document.origin.value_or(ProjectOrigin()), caches_,
                        stop};
    context.focus = node.type->readsFocus ? known.focus : std::nullopt;
    for (const NodeInput& input : node.type->inputs) {
        const auto wire = node.inputs.find(input.name);
        if (wire != node.inputs.end()) {
            context.inputs[input.name] =
                valueOf(document, document.node(wire->second), known, stop);
        } else if (input.isRequired) {
            throw Error(
                "Node {} has nothing wired to its input {}. Wire a node that gives {} to it.",
                node.id, input.name, input.kind);
        }
    }
    return context;
}

NodeContext::Input Evaluator::valueOf(const Document& document, const Node& node, Evaluation& known,
                                      const std::stop_token& stop) {
    throwIfStopped(stop);
    if (known.values.contains(node.id)) {
        return known.values.at(node.id);
    }
    if (const Node* source = bypassedFor(document, node)) {
        return known.values[node.id] = valueOf(document, *source, known, stop);
    }
    const NodeContext context = contextOf(document, node, known, stop);
    Key key = hashOf(document.crs, node.ownKey(), keyOfFiles(node),
                     node.type->readsOrigin(node) ? context.origin : ProjectOrigin());
    for (const auto& [name, input] : context.inputs) {
        key = hashOf(key, name, input.key);
    }
    key = context.focus ? hashOf(key, *context.focus) : key;
    return known.values[node.id] = {
               caches_.shapes.get(key, [&] { return node.type->evaluate(context); }), key};
}

Evaluation Evaluator::evaluateAll(const Document& document, const Node& last,
                                  const std::stop_token& stop, const std::optional<Box>& focus) {
    Evaluation evaluation{document, last.id, {}, focus};
    valueOf(document, last, evaluation, stop);
    return evaluation;
}

// Changes are told by pointers, since the key of a large network would read every point of it.
NodeContext::Input Evaluator::localValueOf(const Evaluation& before, const Document& edited,
                                           const Node& node, NodeContext::Inputs& known,
                                           const std::stop_token& stop) {
    if (known.contains(node.id)) {
        return known.at(node.id);
    }
    if (const Node* source = bypassedFor(edited, node)) {
        return localValueOf(before, edited, *source, known, stop);
    }
    const NodeContext::Input& whole = before.values.at(node.id);
    NodeContext context{node,
                        edited.crs,
                        edited.origin.value_or(ProjectOrigin()),
                        caches_,
                        stop,
                        {},
                        NodeContext::Before{whole}};
    const bool isEdited = node.data != before.document.node(node.id).data;
    bool isChanged = isEdited;
    for (const auto& [name, source] : node.inputs) {
        const auto& now = context.inputs[name] =
            localValueOf(before, edited, edited.node(source), known, stop);
        const auto& then = context.before->inputs[name] = before.values.at(source);
        if (!now.value) {
            return {};
        }
        isChanged = isChanged || now.value != then.value;
    }
    auto value = isChanged ? node.type->evaluate(context) : whole.value;
    if (value == whole.value) {
        return known[node.id] = whole;
    }
    if (const auto part = value ? value->asPartOf(whole.value) : nullptr) {
        // An edit of this node's own data would leave the rest of the whole out of date.
        value = isEdited ? nullptr : part;
    }
    static std::atomic<Key> localValues = 0;
    return known[node.id] = {value, hashOf("local value", ++localValues)};
}

std::shared_ptr<const NodeValue> Evaluator::evaluateLocally(const Evaluation& before,
                                                            const Document& edited,
                                                            const std::stop_token& stop) {
    NodeContext::Inputs known;
    return differOnlyInData(before.document, edited)
               ? localValueOf(before, edited, edited.node(before.last), known, stop).value
               : nullptr;
}

} // namespace thalweg
