#pragma once

#include "document/file_lock.h"

namespace thalweg {

/// A hidden folder beside an output file, in which to write that before it is renamed into place.
/// It goes with this object. If the process is killed, the next one made there removes it.
class ScratchFolder {
public:
    /// Throws if nothing can be written beside `output`.
    explicit ScratchFolder(const std::filesystem::path& output);
    ~ScratchFolder();

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
    /// It is taken before the folder is made, and released after that is removed.
    FileLock lock_;
};

} // namespace thalweg
