#include "bake/bake.h"

#include "bake/export_host.h"
#include "bake/preview.h"
#include "base/cancellation.h"
#include "base/text.h"

#include <QTemporaryDir>

namespace thalweg {

namespace {

/// A preset may have chosen a grid of its own.
Window windowOf(const Json& manifest) {
    const auto extent = manifest.at("extent").get<std::array<double, 4>>();
    const PixelGrid grid{{extent[0], extent[3]}, manifest.at("pixel_size").get<double>()};
    return grid.window(grid.cover({{extent[0], extent[1]}, {extent[2], extent[3]}}));
}

void warnOfChanges(const Staging& staging, const BakeObserver& observer) {
    if (const auto stale = staging.staleSidecars(); !stale.empty()) {
        observer.warn(fmt::format(
            "Delete {}, or a GIS will show the earlier bake's statistics and overviews.",
            joined(stale)));
    }
    if (const auto copies = staging.backUpEdits(); !copies.empty()) {
        observer.warn("Files that had been changed since the last export are kept as " +
                      joined(copies) + ".");
    }
}

void warnOfPlacing(const Json& previous, const Json& manifest, const BakeObserver& observer) {
    const auto hasChanged = [&](const char* key) {
        return previous.contains(key) && manifest.contains(key) && previous[key] != manifest[key];
    };
    if (hasChanged("origin")) {
        observer.warn(fmt::format(
            "The last export to this folder had another origin, so what is placed in the engine "
            "may no longer fit. To keep that one, set the origin to {}.",
            previous["origin"].dump()));
    }
    if (hasChanged("square") &&
        (manifest.contains("heightmap") || manifest.contains("terrain3d"))) {
        observer.warn(
            fmt::format("The heightmap covers a different square than last time, so place it again "
                        "in the engine. To keep the previous square, export with the extent {}.",
                        previous["square"].dump()));
    }
}

} // namespace

std::string describe(const BakeSummary& summary, const std::filesystem::path& folder) {
    const std::string kept =
        summary.keptCount > 0 ? fmt::format(", and left {} unchanged", summary.keptCount) : "";
    const auto count = summary.fileCount - summary.keptCount;
    return fmt::format("Wrote {} file{} to {}{}", count, count == 1 ? "" : "s", toText(folder),
                       kept);
}

void requireInputsSafe(const Document& document, const std::filesystem::path& folder) {
    for (const Node& node : document.nodes) {
        for (const auto& [name, value] : node.parameters) {
            for (const auto& file :
                 std::holds_alternative<Paths>(value) ? std::get<Paths>(value) : Paths()) {
                requireNotExported(file, folder);
            }
        }
    }
}

ExportEstimate estimateBake(const Scene& scene, const std::optional<ProjectOrigin>& origin,
                            const Exporter& exporter, const std::stop_token& stop) {
    const ExportFrame frame = frameOf(scene, exporter);
    const QTemporaryDir unused;
    Staging staging(toPath(unused.path().toStdString()));
    const BakeObserver silent;
    const ExportHost host(scene, frame, origin.value_or(ProjectOrigin()), {}, staging, silent,
                          stop);
    return estimateExport(scene, frame, exporter.plan(host), stop);
}

BakeSummary bake(const Scene& scene, const std::optional<ProjectOrigin>& origin,
                 const Exporter& exporter, const std::filesystem::path& folder,
                 const BakeObserver& observer, const std::stop_token& stop,
                 const std::optional<BakeShard>& shard, bool isDraft) {
    const ExportFrame frame = frameOf(scene, exporter);
    const ExportShard asked = shard.value_or(BakeShard());
    const bool isSplit = exporter.canSplit();
    if (asked.count > 1 && !isSplit) {
        observer.warn("This preset cannot be split, so shard 1 writes all of it.");
    }
    Staging staging(folder);
    const std::filesystem::path preview =
        asked.number == 1 && !isDraft ? staging.path("preview.png") : "";
    ExportHost host(scene, frame, origin.value_or(ProjectOrigin{frame.square.bounds().centre()}),
                    isSplit ? asked : ExportShard(), staging, observer, stop);
    if (isDraft) {
        host.makeDraft();
    }
    const ExportEstimate estimate = estimateExport(scene, frame, exporter.plan(host), stop);
    host.follow(estimate);
    observer.expect(estimate);
    observer.progress(0);
    const Box region = scene.settings.extent.value_or(scene.water->field.layout().bounds());
    // When few tiles have changed, the preview takes as long as all the rest.
    parallelFor(2, stop, [&](std::size_t part) {
        if (part == 0 && (isSplit || asked.number == 1)) {
            exporter.write(host);
        } else if (part == 1 && !preview.empty()) {
            writePreview(scene, region, preview, stop);
        }
    });
    throwIfStopped(stop);
    if (shard) {
        host.manifest()["shard"] = {{"part", fmt::format("{}/{}", asked.number, asked.count)},
                                    {"bake", hexOf(shard->bake)}};
    }
    if (isDraft) {
        staging.keepTheRest();
    }
    warnOfChanges(staging, observer);
    warnOfPlacing(staging.previousManifest(), host.manifest(), observer);
    const std::size_t fileCount = staging.commit(host.manifest());
    observer.progress(1);
    return {fileCount, staging.keptCount(), windowOf(host.manifest())};
}

} // namespace thalweg
