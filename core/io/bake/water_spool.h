#pragma once

#include "base/hash.h"
#include "flow/velocity.h"

#include <QTemporaryFile>

#include <filesystem>
#include <mutex>
#include <unordered_map>

namespace thalweg {

/// Keeps the wet pixels of blocks in a temporary file. A bake that reads all the water twice then
/// solves it once, however far the solutions outgrow their cache. Any thread may use it.
class WaterSpool {
public:
    /// It takes at most a tenth of the room that is left in the folder.
    explicit WaterSpool(const std::filesystem::path& folder);

    /// Does nothing once the spool is full.
    void add(Key key, const FlowRasters& block);

    /// Draws a block on dry rasters of its size. Returns false if it was not kept.
    bool draw(Key key, FlowRasters& block) const;

private:
    struct Place {
        qint64 offset = 0;
        std::size_t pixelCount = 0;
    };

    mutable std::mutex mutex_;
    mutable QTemporaryFile file_;
    std::unordered_map<Key, Place> places_;
    qint64 budgetBytes_ = 0;
    qint64 usedBytes_ = 0;
};

} // namespace thalweg
