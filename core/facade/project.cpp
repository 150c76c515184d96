#include "facade/project.h"

#include "bake/export_frame.h"
#include "bake/shards.h"
#include "base/error.h"
#include "document/project_file.h"
#include "import/import.h"
#include "import/reimport.h"
#include "nodes/node_types.h"
#include "project/project_origin.h"

namespace thalweg {
namespace {

/// Two ids that differ only in case name one folder on Windows.
void requireOwnFolder(const std::vector<BakedExport>& baked, const std::vector<std::string>& ids,
                      std::size_t index) {
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
        if (std::error_code missing;
            std::filesystem::equivalent(baked[earlier].folder, baked[index].folder, missing)) {
            throw Error(
                "Nodes {} and {} would export into one folder. Give one of them another id.",
                ids[earlier], ids[index]);
        }
    }
}

} // namespace

std::vector<std::string> exportIdsOf(const Document& document) {
    std::vector<std::string> ids;
    for (const Node& node : document.nodes) {
        if (node.type == &exportNode() && (ids.empty() || node.inputs.contains("water"))) {
            ids.push_back(node.id);
        }
    }
    return ids;
}

Project Project::open(const ImportOptions& sources) {
    const auto saved = std::ranges::find_if(sources.files, isProject);
    if (saved == sources.files.end()) {
        return Project(importFiles(sources));
    }
    ImportOptions more = sources;
    more.files.erase(more.files.begin() + (saved - sources.files.begin()));
    if (std::ranges::any_of(more.files, isProject)) {
        throw UsageError("Two projects cannot be combined. Give one, with any GIS files to add.");
    }
    Document opened = openProject(*saved);
    if (sources.dem != DemSettings()) {
        opened = setDem(std::move(opened), sources.placedDem());
    }
    more.dem = importOptionsOf(opened).dem;
    ImportSurvey unused;
    return Project(more.files.empty() ? withBedOf(opened, more)
                                      : withMoreRivers(opened, more, unused));
}

void Project::save(const std::filesystem::path& path) const {
    saveProject(document, path);
}

std::shared_ptr<const Scene> Project::scene(const std::stop_token& stop) const {
    return evaluator_->evaluate<Scene>(document, document.nodeOfType(exportNode()), stop);
}

ExportEstimate Project::estimate(const std::stop_token& stop) const {
    const auto given = scene(stop);
    return estimateBake(*given, document.origin, *Presets().named(given->settings.preset).exporter,
                        stop);
}

std::vector<BakedExport> Project::bake(const BakeRequest& request, const BakeObserver& observer,
                                       const RunObserver& runs, const std::stop_token& stop) {
    const Presets presets;
    std::ranges::for_each(presets.warnings(), observer.warn);
    const std::string& active = document.nodeOfType(exportNode()).id;
    // The shards of one bake are joined as one export.
    const bool isAll = request.node.empty() && !request.shard;
    const auto ids =
        isAll ? exportIdsOf(document) : std::vector{request.node.empty() ? active : request.node};
    if (request.shard && request.node.empty() && exportIdsOf(document).size() > 1) {
        observer.warn("A shard holds one export, so only " + ids.front() +
                      " is baked. Name another with --node.");
    }
    std::vector<BakedExport> baked;
    std::vector<std::pair<std::shared_ptr<const Scene>, const Exporter*>> scenes;
    for (const std::string& id : ids) {
        baked.push_back({baked.empty() ? request.folder : request.folder / id});
        requireInputsSafe(document, baked.back().folder);
        const Preset& preset = presets.named(document.node(id).get<std::string>("preset"));
        if (request.runsWhatIsMissing) {
            document = withRunsUpTo(document, id, lacksRun, *evaluator_, runs, stop);
        }
        scenes.emplace_back(evaluator_->evaluate<Scene>(document, document.node(id), stop),
                            preset.exporter);
        frameOf(*scenes.back().first, *preset.exporter);
    }
    const auto shard =
        request.shard
            ? std::optional(BakeShard{*request.shard, hashOf(bakeKeyOf(document), ids.front())})
            : std::nullopt;
    for (std::size_t index = 0; index < ids.size(); ++index) {
        const auto progress = [&](double fraction) {
            observer.progress((static_cast<double>(index) + fraction) /
                              static_cast<double>(ids.size()));
        };
        const auto& [each, exporter] = scenes[index];
        baked[index].problems = each->problems;
        requireOwnFolder(baked, ids, index);
        if (request.isDraft && !exporter->hasDrafts()) {
            continue;
        }
        try {
            baked[index].summary = thalweg::bake(
                *each, document.origin, *exporter, baked[index].folder,
                {progress, observer.warn, observer.expect}, stop, shard, request.isDraft);
        } catch (const Error& error) {
            if (index == 0) {
                throw;
            }
            throw Error("Node {}: {} The exports before it were written.", ids[index],
                        error.what());
        }
    }
    return baked;
}

} // namespace thalweg
