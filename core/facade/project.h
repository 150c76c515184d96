#pragma once

#include "bake/bake.h"
#include "evaluator/runs.h"
#include "import/import_options.h"

namespace thalweg {

struct BakeRequest {
    std::filesystem::path folder;
    /// Without one, the first export node goes into the folder, and each other into FOLDER/ID.
    std::string node;
    std::optional<ExportShard> shard;
    bool runsWhatIsMissing = true;
    bool isDraft = false; ///< Exports whose presets have no drafts are then left out.
};

struct BakedExport {
    std::filesystem::path folder;
    BakeSummary summary;
    Problems problems;
};

/// The core as a program sees it: a document that can be opened, evaluated, baked and saved. It
/// needs no Qt application. Edits are functions of the document, and are found in `project/`.
class Project {
public:
    explicit Project(Document own,
                     std::shared_ptr<Evaluator> evaluator = std::make_shared<Evaluator>())
        : document(std::move(own)), evaluator_(std::move(evaluator)) {}

    /// Opens a project or imports GIS files. Given both, it merges the files into the project.
    static Project open(const ImportOptions& sources);
    void save(const std::filesystem::path& path) const;

    /// What the active export node is given. It must not outlive the project's evaluator.
    std::shared_ptr<const Scene> scene(const std::stop_token& stop = {}) const;
    /// Estimates what the active export node would write. It leaves out any runs that are missing.
    ExportEstimate estimate(const std::stop_token& stop = {}) const;

    /// First does any runs that are missing, and keeps them in the document. Every export's nodes
    /// are evaluated before anything is written, but a preset may still fail after another is done.
    std::vector<BakedExport> bake(const BakeRequest& request, const BakeObserver& observer = {},
                                  const RunObserver& runs = {}, const std::stop_token& stop = {});

    Document document;

private:
    std::shared_ptr<Evaluator> evaluator_;
};

/// The ids of the export nodes that have water wired to them, or else of the first, if there is
/// one.
std::vector<std::string> exportIdsOf(const Document& document);

} // namespace thalweg
