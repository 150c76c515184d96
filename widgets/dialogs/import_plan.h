#pragma once

#include "gis/file_use.h"
#include "import/import.h"

namespace thalweg {

/// All that the import dialog decides.
struct ImportPlan {
    ImportOptions options;
    Paths pictures;
    bool addsRivers = false;  ///< Its rivers go beside a project's own, and do not replace them.
    bool findsRivers = false; ///< A terrain that comes alone gets the rivers that it would have.

    /// Unless it is there already.
    void add(const std::filesystem::path& file, FileUse use);
    void remove(const std::filesystem::path& file);
    /// Guesses the use of each, which reads a little of it.
    void addGuessing(const Paths& files);
    std::vector<std::pair<std::filesystem::path, FileUse>> files() const;
};

/// If the plan's rivers replace those of a `project`, its hand edits are made again.
Document carryOut(const ImportPlan& plan, const std::optional<Document>& project,
                  ImportSurvey& survey);

/// Gives a document the plan's terrain and pictures.
Document withBackdrops(Document document, const ImportPlan& plan);

} // namespace thalweg
