#pragma once

// How one export takes the place of another. At every moment the folder has a manifest, and every
// file that it lists, as it was written:
//
// 1. Each file that will be replaced gets a second link in the staging folder.
// 2. A journal records which files arrive and which leave.
// 3. An interim manifest describes the old export, and names those second links.
// 4. Each new file is renamed over the old one.
// 5. The new manifest is renamed over the interim one. This commits the swap.
// 6. The files that are no longer needed are removed.

#include "bake/manifest.h"

namespace thalweg {

class FileSwap {
public:
    explicit FileSwap(const std::filesystem::path& folder);

    /// A hidden folder within the export's.
    const std::filesystem::path& scratch() const { return scratch_; }
    /// Where a file waits to be swapped in.
    std::filesystem::path staged(const std::string& name) const;

    /// Puts the staged files that are `arriving` in place, and then the manifest, which has their
    /// hashes. Call `settle` afterwards, whether or not this throws.
    void commit(const Json& manifest, const std::set<std::string>& arriving,
                const std::set<std::string>& leaving) const;

    /// Finishes a swap that was committed, undoes one that was not, and removes the staging folder.
    /// It may itself be cut short at any moment. It leaves alone a file that has since been
    /// changed.
    void settle() const;

private:
    std::filesystem::path backup(const std::string& name) const;
    bool hasHash(const std::string& name, const Json& hash) const;
    void pointManifestAtBackups(const std::set<std::string>& replaced) const;
    void restore(const std::string& name) const;
    void undo(const Json& arriving) const;
    void removeFile(const std::string& name) const;

    std::filesystem::path folder_;
    std::filesystem::path scratch_;
    std::filesystem::path journal_;
};

} // namespace thalweg
