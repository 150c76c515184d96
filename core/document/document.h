#pragma once

#include "base/point.h"
#include "document/node_type.h"

#include <map>
#include <optional>

namespace thalweg {

struct KeptRun;

struct Node {
    std::string id;
    const NodeType* type = nullptr;
    std::map<std::string, ParameterValue> parameters; ///< One that is missing has its default.
    std::map<std::string, std::string> inputs;        ///< The id of the node wired to each.
    std::shared_ptr<const NodeData> data;
    /// It then hands on the input that is of its own kind, unchanged.
    bool isBypassed = false;
    std::optional<Point> position; ///< In the editor's graph, once the user has moved it.
    std::shared_ptr<const KeptRun> run;

    const ParameterValue& value(const std::string& parameter) const;

    template <typename Type>
    const Type& get(const std::string& parameter) const {
        return std::get<Type>(value(parameter));
    }

    /// Covers its type, parameters, data and run, but not its inputs.
    Key ownKey() const;
};

bool operator==(const Node& first, const Node& second);

/// What a node holds, which must be of that type. It is empty if the node has none, or is null.
template <typename Data>
const Data& dataOf(const Node* node) {
    static const Data empty;
    return node != nullptr && node->data ? dynamic_cast<const Data&>(*node->data) : empty;
}

/// The place in the project's CRS that is (0, 0, 0) in an engine's scene.
struct ProjectOrigin {
    static constexpr double farthestMetres = 1e8;
    static constexpr double highestMetres = 1e5;

    Point position;
    double height = 0;

    friend bool operator==(const ProjectOrigin&, const ProjectOrigin&) = default;
};

/// A project: a graph of nodes. It is a value, and copies share the large data.
struct Document {
    std::string crs; ///< A code or WKT; empty for a made-up world.
    std::vector<Node> nodes;
    std::optional<ProjectOrigin> origin; ///< There is none until the project has rivers.

    const Node* find(const std::string& id) const;

    /// Throws a `UsageError` that lists the nodes there are.
    const Node& node(const std::string& id) const;

    /// Throws if there is none.
    const Node& firstOfType(const NodeType& type) const;

    friend bool operator==(const Document&, const Document&) = default;
};

} // namespace thalweg
