#pragma once

#include "base/box.h"
#include "base/problem.h"
#include "document/document.h"
#include "evaluator/result_cache.h"

#include <stop_token>

namespace thalweg {

/// What a node gives to the nodes that it is wired to. It never changes. Large results are not in
/// it: it computes them on demand, a tile at a time, so it must not outlive its evaluator.
struct NodeValue {
    virtual ~NodeValue() = default;
    virtual std::size_t bytes() const { return 0; }

    /// A value that covers only the region round an edit returns itself as a part of `whole`, which
    /// is what the same node gave before the edit. Any other value returns null.
    virtual std::shared_ptr<const NodeValue>
    asPartOf(const std::shared_ptr<const NodeValue>& /*whole*/) const {
        return nullptr;
    }

    Problems problems; ///< Its own and its inputs'.
};

/// All that a node's evaluation may read.
class NodeContext {
public:
    struct Input {
        std::shared_ptr<const NodeValue> value;
        Key key = 0;
    };

    using Inputs = std::map<std::string, Input>;

    /// What a node gave before a local edit, and from what.
    struct Before {
        Input output;
        Inputs inputs;
    };

    const Node& node;
    const std::string& crs;
    ProjectOrigin origin;
    Caches& caches;
    std::stop_token stop;
    Inputs inputs;
    /// It is set in a local evaluation, which must be quick. A node whose work grows with the whole
    /// map then gives only the region that has changed, or `before->output`, or null if it can do
    /// neither.
    std::optional<Before> before;
    /// If it is set, only this part of the map is to be shown, and a node may leave out the rest.
    std::optional<Box> focus;

    double number(const std::string& parameter) const { return node.get<double>(parameter); }
    const std::string& text(const std::string& parameter) const {
        return node.get<std::string>(parameter);
    }

    /// Null for an optional input that is not wired.
    template <typename Value>
    std::shared_ptr<const Value> input(const std::string& name) const {
        const auto found = inputs.find(name);
        return found == inputs.end() ? nullptr
                                     : std::dynamic_pointer_cast<const Value>(found->second.value);
    }

    /// In a local evaluation, this is what the node gave before the edit.
    template <typename Value>
    const Value& outputBefore() const {
        return dynamic_cast<const Value&>(*before->output.value);
    }

    /// The data are empty if the node has none.
    template <typename Data>
    const Data& data() const {
        return dataOf<Data>(&node);
    }
};

/// Of the files that a node's parameters name. One that is saved again is a new input.
Key keyOfFiles(const Node& node);

/// A document, and the value of each node that one of its nodes depends on.
struct Evaluation {
    Document document;
    std::string last; ///< The id of that node.
    NodeContext::Inputs values;
    std::optional<Box> focus;
};

/// Computes nodes' values, and keeps them by their inputs. There are no dirty flags: any document
/// can be given at any time, from any thread.
class Evaluator {
public:
    explicit Evaluator(std::size_t budgetBytes = Caches::usualBytes) : caches_(budgetBytes) {}

    template <typename Value>
    std::shared_ptr<const Value> evaluate(const Document& document, const Node& node,
                                          const std::stop_token& stop = {}) {
        Evaluation known;
        return std::dynamic_pointer_cast<const Value>(valueOf(document, node, known, stop).value);
    }

    Evaluation evaluateAll(const Document& document, const Node& last, const std::stop_token& stop,
                           const std::optional<Box>& focus = {});

    /// The value of `before.last` after an edit of nodes' data, at a cost that follows the size of
    /// the edit. It may cover only part of the map, and reports no problems. It is null if the
    /// document must be evaluated whole.
    std::shared_ptr<const NodeValue>
    evaluateLocally(const Evaluation& before, const Document& edited, const std::stop_token& stop);

    /// With the node's inputs evaluated. The document must outlive it.
    NodeContext contextOf(const Document& document, const Node& node, const std::stop_token& stop);

    Caches& caches() { return caches_; }

private:
    NodeContext::Input valueOf(const Document& document, const Node& node, Evaluation& known,
                               const std::stop_token& stop);
    NodeContext contextOf(const Document& document, const Node& node, Evaluation& known,
                          const std::stop_token& stop);
    NodeContext::Input localValueOf(const Evaluation& before, const Document& edited,
                                    const Node& node, NodeContext::Inputs& known,
                                    const std::stop_token& stop);

    Caches caches_;
};

} // namespace thalweg
