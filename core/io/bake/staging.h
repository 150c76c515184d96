#pragma once

#include "bake/file_swap.h"
#include "document/file_lock.h"

#include <nlohmann/json.hpp>

#include <mutex>
#include <set>

namespace thalweg {

/// Collects an export's files out of sight, and swaps them for the previous export's only when all
/// are complete. Unless it is committed, the folder stays as it was.
class Staging {
public:
    /// Throws if another export is writing there. Settles a swap that was cut short.
    explicit Staging(std::filesystem::path folder);
    ~Staging();

    /// Throws if the name is taken by a file that no export wrote.
    std::filesystem::path path(const std::string& name, Key key = 0);

    /// Carries a file over untouched, if it was written under the same key by the same build of
    /// Thalweg, and still has the same contents.
    bool keep(const std::string& name, Key key);
    /// Carries over every file of the previous export that has not been written again.
    void keepTheRest();
    /// As `ExportJob::begin`.
    void begin(const std::string& name, const std::string& text);
    /// After `commit`, it includes the files that were written again just as they were.
    std::size_t keptCount() const { return kept_.size(); }

    const std::filesystem::path& folder() const { return folder_; }
    /// A folder for files that are no part of the export. It goes when the export ends.
    const std::filesystem::path& scratch() const { return swap_.scratch(); }

    const Json& previousManifest() const { return previousManifest_; }
    /// Copies aside the files of the previous export that someone has changed, and that are about
    /// to be replaced or removed. Returns the copies' names.
    std::vector<std::string> backUpEdits() const;

    /// Statistics and overviews that a GIS has left beside files that are about to be replaced.
    std::vector<std::string> staleSidecars() const;

    /// Adds the list of files to the manifest, and puts that in place last. Files of the previous
    /// export that are not in this one go with this object. Returns the number of files.
    std::size_t commit(Json manifest);

private:
    bool wasNoted(const char* list, const std::string& name, const std::string& hash) const;
    bool isAsWritten(const std::string& name) const;
    void leaveInPlace(const std::string& name, const std::string& hash);
    void keepIfSame(const std::string& name, const std::string& hash);

    std::filesystem::path folder_;
    FileSwap swap_;
    bool madeFolder_ = false;
    std::optional<FileLock> lock_;
    std::set<std::string> previous_;
    Json previousManifest_;
    std::mutex mutex_;
    std::map<std::string, Key> keys_;
    /// Files of the previous export that stay as they are, with the hash that they were written
    /// with.
    std::map<std::string, std::string> kept_;
    std::set<std::string> names_;
};

} // namespace thalweg
