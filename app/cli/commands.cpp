#include "commands.h"

#include "documents.h"
#include "erode.h"
#include "progress_bar.h"
#include "report.h"

#include "bake/shards.h"
#include "base/cancellation.h"
#include "base/error.h"
#include "base/text.h"
#include "document/edits.h"
#include "document/json_file.h"
#include "document/project_file.h"
#include "facade/project.h"
#include "import/import.h"
#include "nodes/node_types.h"
#include "preview/world.h"
#include "samples/samples.h"

#include "facade/description.h"
#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

/// Copies aside a project that is about to be replaced by one that was not made from it.
void keepOtherWork(const Arguments& arguments, const Document& document) {
    const std::filesystem::path& output = arguments.output;
    const auto isOutput = [&](const std::filesystem::path& file) {
        return std::filesystem::equivalent(file, output);
    };
    if (!std::filesystem::is_regular_file(output) ||
        std::ranges::any_of(arguments.sources.import.files, isOutput)) {
        return;
    }
    try {
        if (loadProject(output, allNodeTypes()) == document) {
            return;
        }
    } catch (const Error&) {
        // It may be from a newer version, and is then all the more worth keeping.
    }
    const auto copy = std::filesystem::path(output) += ".bak";
    std::filesystem::remove(copy);
    std::filesystem::copy_file(output, copy);
    fmt::print(stderr, "warning: the project that was there is kept as {}.\n", toText(copy));
}

void runImport(const Arguments& arguments, const std::stop_token& stop) {
    if (!isProject(arguments.output)) {
        throw UsageError("The project's name must end in {}, and \"{}\" does not.",
                         projectExtension, toText(arguments.output));
    }
    const Project project(documentOf(arguments, stop));
    const auto scene = project.scene(stop);
    Presets().named(scene->settings.preset);
    throwIfStopped(stop);
    keepOtherWork(arguments, project.document);
    project.save(arguments.output);
    fmt::print(stderr, "{}", briefNotes(project.document, scene->problems));
    fmt::print("Wrote {}\n", toText(arguments.output));
}

void runInfo(const Arguments& arguments, const std::stop_token& stop) {
    const Project project(documentOf(arguments, stop));
    const World world{.water = project.scene(stop)->water};
    Json report = describeProject(project.document, *world.water, stop);
    for (const Segment& gauge : arguments.gauges) {
        report["gauges"].push_back(world.dischargeAcross(gauge, stop));
    }
    fmt::print("{}", arguments.json ? formatJson(report) : reportAsText(report));
}

void runBake(const Arguments& arguments, const std::stop_token& stop) {
    const BakeRequest request{arguments.output, arguments.sources.node,
                              arguments.shard ? std::optional(parseShard(*arguments.shard))
                                              : std::nullopt};
    Project project(documentOf(arguments, stop));
    std::vector<std::string> warnings;
    const Preset preset =
        Presets().named(project.document.nodeOfType(exportNode()).get<std::string>("preset"));
    for (const FlagSetting& setting : arguments.settings) {
        if (setting.nodeType == "export" && !preset.uses(setting.parameter)) {
            warnings.push_back(fmt::format("This preset has no use for {}.", setting.flag));
        }
    }
    if (arguments.onlyEstimates) {
        fmt::print("{}.\n", project.estimate(stop).describe());
        return;
    }
    ProgressBar bar("Baking");
    const BakeObserver observer{[&](double fraction) { bar.show(fraction); },
                                [&](const std::string& message) { warnings.push_back(message); },
                                [&](const ExportEstimate& estimate) {
                                    // A short export is over before its estimate could be read.
                                    if (estimate.seconds() > 5 && !request.shard) {
                                        bar.interrupt();
                                        fmt::print(stderr, "{}.\n", estimate.describe());
                                    }
                                }};
    const std::vector<BakedExport> baked =
        project.bake(request, observer, printingObserver(), stop);
    bar.interrupt();
    fmt::print(stderr, "{}", briefNotes(project.document, baked.front().problems));
    for (const std::string& warning : warnings) {
        fmt::print(stderr, "warning: {}\n", warning);
    }
    for (const auto& [folder, summary, problems] : baked) {
        const std::string next = request.shard ? "Join the shards with `thalweg merge`"
                                               : "See " + toText(folder / "preview.png");
        fmt::print("{}: {} by {} pixels of {:g} m. {}.\n", describe(summary, folder),
                   summary.window.columns, summary.window.rows, summary.window.pixelSize, next);
    }
}

} // namespace

void runCommand(const Arguments& arguments, const std::stop_token& stop) {
    switch (arguments.command) {
    case Command::Import:
    case Command::Reimport:
        runImport(arguments, stop);
        break;
    case Command::Info:
        runInfo(arguments, stop);
        break;
    case Command::Bake:
        runBake(arguments, stop);
        break;
    case Command::Merge:
        fmt::print("Wrote {} files to {}.\n",
                   mergeShards(arguments.shardFolders, arguments.output, stop),
                   toText(arguments.output));
        break;
    case Command::Erode:
        runErode(arguments, stop);
        break;
    case Command::Sample:
        fmt::print("Wrote {}\n", toText(writeSample(arguments.sample, arguments.output,
                                                    printingObserver(), stop)));
        break;
    case Command::Nodes:
        fmt::print("{}", describeNodeTypes());
        break;
    }
}

} // namespace thalweg
