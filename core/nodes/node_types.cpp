#include "nodes/node_types.h"

#include "base/error.h"
#include "base/text.h"

#include <array>

namespace thalweg {

NodeTypes allNodeTypes() {
#define THALWEG_LIST_NODE(name) &name(),
    static const std::array types{THALWEG_NODE_TYPES(THALWEG_LIST_NODE)};
    return types;
}

const NodeType& nodeTypeNamed(const std::string& name) {
    std::vector<std::string> names;
    for (const NodeType* type : allNodeTypes()) {
        if (type->name == name) {
            return *type;
        }
        names.push_back(type->name);
    }
    throw UsageError("There is no type of node \"{}\". The types are {}.", printable(name),
                     joined(names));
}

std::string describeNodeTypes() {
    std::string page = "# Nodes\n\nSet a parameter with `--set NODE.PARAMETER=VALUE`. After an "
                       "import, each node is\n"
                       "named after its type. `thalweg nodes` prints this page.\n";
    for (const NodeType* type : allNodeTypes()) {
        page += fmt::format("\n## {}\n\n**{}** in the editor. {}\n\n", type->name, type->title,
                            type->help);
        for (const NodeInput& input : type->inputs) {
            page += fmt::format("- Takes {}{}{}.\n", input.kind,
                                input.name == input.kind ? "" : " as `" + input.name + "`",
                                input.isRequired ? "" : ", if wired");
        }
        page += fmt::format("- Gives {}.\n", type->output);
        if (!type->parameters.empty()) {
            page += "\n| Parameter | Default | Values | Meaning |\n|---|---|---|---|\n";
        }
        for (const Parameter& parameter : type->parameters) {
            const auto* number = std::get_if<double>(&parameter.defaultValue);
            page += fmt::format("| `{}` | {} | {} | {} |\n", parameter.name,
                                number != nullptr ? fmt::format("{:.5g}", *number)
                                                  : toText(parameter.defaultValue),
                                parameter.allowed(), parameter.help);
        }
    }
    return page;
}

} // namespace thalweg
