#pragma once

#include "document/file_lock.h"
#include "document/simulation_cache.h"

#include <optional>
#include <set>

namespace thalweg {

/// The folder of runs beside a project, for the length of one save. It is locked meanwhile, so that
/// no other save removes a run that is written but not yet named.
class RunFolder {
public:
    explicit RunFolder(const std::filesystem::path& project);

    /// Returns the path of its file.
    std::filesystem::path save(const SimulationCache& run);

    /// Removes the runs that were not saved, unless a copy of the project beside it names them.
    /// Call it once the project is written. Open documents and their undo stacks hold runs in
    /// memory.
    void removeUnnamedRuns();

private:
    void lock();

    std::filesystem::path path_;
    std::optional<FileLock> lock_;
    std::set<std::filesystem::path> savedNames_;
};

} // namespace thalweg
