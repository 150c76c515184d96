#pragma once

#include "base/hash.h"

#include <filesystem>
#include <optional>
#include <string>

namespace thalweg {

/// Where a long run keeps what it has finished, so that it can go on after an interruption. It is
/// in the user's cache, which keeps the latest eight.
class WorkFolder {
public:
    /// The key must cover all that the run is made from.
    explicit WorkFolder(Key key);

    const std::filesystem::path& path() const { return path_; }
    /// Nothing if the folder cannot be made.
    std::optional<double> freeBytes() const;

    /// Whole or not at all.
    void put(const std::string& name, const std::string& bytes) const;
    /// Nothing if it is missing or damaged.
    std::optional<std::string> get(const std::string& name) const;

private:
    std::filesystem::path path_;
};

} // namespace thalweg
