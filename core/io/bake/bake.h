#pragma once

#include "bake/export_estimate.h"
#include "bake/presets.h"
#include "values/values.h"

namespace thalweg {

struct BakeObserver {
    /// Called one at a time, with a share from 0 to 1 that never falls.
    std::function<void(double)> progress = [](double) {
    };
    std::function<void(const std::string&)> warn = [](const std::string&) {
    };
    /// It is called before each export is written.
    std::function<void(const ExportEstimate&)> expect = [](const ExportEstimate&) {
    };
};

struct BakeSummary {
    std::size_t fileCount = 0;
    std::size_t keptCount = 0; ///< Of those files, the ones that were there already as they are.
    Window window;
};

/// What was written, as a sentence without its end.
std::string describe(const BakeSummary& summary, const std::filesystem::path& folder);

struct BakeShard : ExportShard {
    Key bake = 0; ///< Shared by all the shards of one bake.
};

/// Throws if a document reads any of the files that an earlier bake left in a folder.
void requireInputsSafe(const Document& document, const std::filesystem::path& folder);

/// Estimates what `bake` would write. Throws as that would if the export is past a limit.
ExportEstimate estimateBake(const Scene& scene, const std::optional<ProjectOrigin>& origin,
                            const Exporter& exporter, const std::stop_token& stop = {});

/// Writes a scene's preset, its preview and its manifest. If this throws or is stopped, the folder
/// keeps what it had. With no origin, the middle of the export stands in.
BakeSummary bake(const Scene& scene, const std::optional<ProjectOrigin>& origin,
                 const Exporter& exporter, const std::filesystem::path& folder,
                 const BakeObserver& observer = {}, const std::stop_token& stop = {},
                 const std::optional<BakeShard>& shard = {}, bool isDraft = false);

} // namespace thalweg
