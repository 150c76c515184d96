#pragma once

#include "base/hash.h"
#include "document/parameter.h"

#include <nlohmann/json_fwd.hpp>

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <span>

namespace thalweg {

struct Document;
struct Node;
class NodeContext;
class Simulation;
struct NodeValue;

using Json = nlohmann::ordered_json;

/// What a node holds beside its parameters, such as geometry. It never changes.
class NodeData {
public:
    virtual ~NodeData() = default;

    /// Equal for equal contents.
    virtual Key key() const = 0;
    virtual Json toJson() const = 0;
};

struct NodeInput {
    std::string name;
    std::string kind; ///< Must equal the `output` of the node that is wired to it.
    bool isRequired = true;
};

/// For a node whose value comes from a run that the document keeps.
struct Simulator {
    std::string lengthParameter;
    /// Covers all that a run depends on but its length, wherever the project's files are.
    Key (*inputsOf)(const NodeContext&) = nullptr;
    std::unique_ptr<Simulation> (*start)(const NodeContext&) = nullptr;
};

/// The one declaration of a node type, from which the project file, `--set` and the reference page
/// all follow.
struct NodeType {
    std::string name;
    std::string title; ///< What the editor calls it.
    /// The parameters that the editor shows before the rest are unfolded. With none, it shows all.
    std::vector<std::string> leading;
    std::string help;
    std::vector<NodeInput> inputs;
    std::string output;
    std::vector<Parameter> parameters;

    /// Must depend on nothing but what the context gives it.
    std::shared_ptr<const NodeValue> (*evaluate)(const NodeContext&) = nullptr;
    /// For a type whose nodes hold data.
    std::shared_ptr<const NodeData> (*readData)(const Json&) = nullptr;
    std::optional<Simulator> simulator;
    /// Plugins add to its parameters, so a project may have some that are not declared here.
    bool hasPluginParameters = false;
    /// Gives what some of a node's parameters come to while they are left empty. It may be null.
    std::map<std::string, ParameterValue> (*automaticValues)(const Document&,
                                                             const Node&) = nullptr;
    /// Whether a node's value depends on the project's origin, as a user's meshes do.
    bool (*readsOrigin)(const Node&) = [](const Node&) {
        return false;
    };
    bool readsFocus = false; ///< Its value depends on `NodeContext::focus`.

    /// Whether a project's parameter is that of a missing plugin, and is only to be saved again.
    bool keepsAside(const std::string& parameterName) const {
        return hasPluginParameters &&
               std::ranges::count(parameters, parameterName, &Parameter::name) == 0;
    }

    /// Throws a `UsageError` that lists the parameters there are.
    const Parameter& parameter(const std::string& wanted) const;
    /// The input that is of the same kind as its output, or null.
    const NodeInput* passedInput() const;
};

using NodeTypes = std::span<const NodeType* const>;

} // namespace thalweg
