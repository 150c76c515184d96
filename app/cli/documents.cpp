#include "documents.h"

#include "progress_bar.h"

#include "document/edits.h"
#include "nodes/node_types.h"
#include "project/wiring.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

/// These values of that flag are no solvers of the flow node's, and stand for a node of their own.
bool asksToSimulate(const FlagSetting& setting) {
    return setting.parameter == "solver" &&
           (setting.value == "simulate" || setting.value == "shallow-water");
}

ParameterValue valueOf(const FlagSetting& setting) {
    Parameter parameter = nodeTypeNamed(setting.nodeType).parameter(setting.parameter);
    if (setting.parameter == "solver") {
        parameter.choices.insert(parameter.choices.end(), {"simulate", "shallow-water"});
    }
    parameter.name = setting.flag;
    parameter.zeroMeans.clear();
    return parameter.parse(setting.value);
}

} // namespace

Document withFlags(Document document, const Arguments& arguments) {
    for (const FlagSetting& setting : arguments.settings) {
        if (asksToSimulate(setting)) {
            continue;
        }
        const NodeType& type = nodeTypeNamed(setting.nodeType);
        const Node* active = activeNode(document, type);
        const std::string id = active != nullptr ? active->id : document.nodeOfType(type).id;
        document = setParameter(std::move(document), id, setting.parameter, valueOf(setting));
    }
    if (const auto asked = std::ranges::find_if(arguments.settings, asksToSimulate);
        asked != arguments.settings.end()) {
        const std::string id = editableNode(document, simulationNode());
        const Numbers extent = activeNode(document, exportNode())->get<Numbers>("extent");
        document = setParameter(std::move(document), id, "extent", extent);
        document = setParameter(std::move(document), id, "solver",
                                asked->value == "simulate" ? "rigid-lid" : "shallow-water");
    }
    return document;
}

Document documentOf(const Arguments& arguments, const std::stop_token& stop) {
    // A mistyped flag is reported before a long import.
    std::ranges::for_each(arguments.settings, valueOf);
    const Document opened = arguments.command == Command::Reimport
                                ? reimportSources(arguments.sources)
                                : openSources(arguments.sources);
    const ChangeOptions options{
        .runsWhatIsMissing = arguments.command != Command::Info && !arguments.onlyEstimates,
        .needsRivers =
            arguments.command == Command::Bake ||
            (arguments.command == Command::Info && arguments.sources.import.files.empty()),
        .observer = printingObserver(),
        .stop = stop,
        .setFlags = [&](Document document) {
            return withFlags(std::move(document), arguments);
        }};
    return withChanges(opened, arguments.sources, options);
}

RunObserver printingObserver() {
    const auto bar = std::make_shared<std::optional<ProgressBar>>();
    return {[bar](const Node& node, double fraction) {
                (*bar ? **bar : bar->emplace("Running " + node.id)).show(fraction);
                if (fraction == 1) {
                    bar->reset();
                }
            },
            [](const std::string& message) { fmt::print(stderr, "warning: {}\n", message); },
            [](const Node& node, const std::string& note) {
                fmt::print(stderr, "{}: {}.\n", node.id, note);
            }};
}

} // namespace thalweg
