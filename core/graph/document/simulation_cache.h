#pragma once

#include "base/hash.h"
#include "base/raster.h"

#include <filesystem>
#include <map>
#include <memory>

namespace thalweg {

/// What a node's simulation gave. It is too large for the project file, and is kept beside that.
struct SimulationCache {
    /// Gives it its `hash`. It must not change after that.
    static std::shared_ptr<const SimulationCache> sealed(SimulationCache run);

    bool isLost() const { return maps.empty(); }
    /// Throws unless it is there and covers the window.
    const Raster& map(const std::string& name) const;
    std::size_t bytes() const;

    Key inputs = 0;    ///< All that it was made from, but for its length.
    double length = 0; ///< How long it ran, in the unit of the node's parameter for that.
    Window window;
    std::map<std::string, Raster> maps;
    std::vector<std::string> frames; ///< Bytes that only its node can read.
    /// One moment of a run that is under way. It is shown, and never saved.
    bool isLive = false;
    Key hash = 0;
};

/// Names the file after its contents, and returns its path.
std::filesystem::path saveRun(const SimulationCache& run, const std::filesystem::path& folder);
/// A run whose file is missing or damaged is lost, and keeps only its hash.
std::shared_ptr<const SimulationCache> loadRun(const std::filesystem::path& file);

} // namespace thalweg
