#pragma once

#include "base/point.h"
#include "document/node_type.h"

#include <map>
#include <optional>

namespace thalweg {

struct SimulationCache;

struct Node {
    std::string id;
    const NodeType* type = nullptr;
    std::map<std::string, ParameterValue> parameters; ///< One that is missing has its default.
    std::map<std::string, std::string> inputs;        ///< The id of the node wired to each.
    std::shared_ptr<const NodeData> data;
    /// It then hands on the input that is of its own kind, unchanged.
    bool isBypassed = false;
    std::optional<Point> position; ///< In the editor's graph, once the user has moved it.
    std::shared_ptr<const SimulationCache> run;
    std::string name; ///< What the user has called it, if anything.
    bool isLocked = false;

    /// Its name, or else its type's title with any number that its id has.
    std::string title() const;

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

/// A view that the user has named.
struct Bookmark {
    std::string name;
    std::string view = "orbit"; ///< It is "top", "orbit" or "walk".
    Point target;
    double height = 0;
    double span = 100;  ///< Metres from the bottom of the picture to its top, at the target.
    double heading = 0; ///< Degrees clockwise from north.
    double pitch = 35;  ///< Degrees below the horizon.

    friend bool operator==(const Bookmark&, const Bookmark&) = default;
};

/// A project: a graph of nodes. It is a value, and copies share the large data.
struct Document {
    std::string crs; ///< A code or WKT; empty for a made-up world.
    std::vector<Node> nodes;
    std::optional<ProjectOrigin> origin; ///< There is none until the project has rivers.

    /// The nodes that the user has chosen to work on, the latest first. Edits prefer them to others
    /// of their type. They are not saved, and documents that differ only in them are equal.
    std::vector<std::string> focus;
    std::vector<Bookmark> bookmarks;

    const Node* find(const std::string& id) const;

    /// Throws a `UsageError` that lists the nodes there are.
    const Node& node(const std::string& id) const;

    /// Of the nodes of a type, the one that was last in focus, or else the first, or else null.
    const Node* findOfType(const NodeType& type) const;
    /// The same, but it throws if there is none.
    const Node& nodeOfType(const NodeType& type) const;

    /// A node and all that it depends on, the nearest first.
    std::vector<const Node*> upstreamOf(const Node& last) const;

    friend bool operator==(const Document& first, const Document& second) {
        return first.crs == second.crs && first.nodes == second.nodes &&
               first.origin == second.origin && first.bookmarks == second.bookmarks;
    }
};

} // namespace thalweg
