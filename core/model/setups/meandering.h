#pragma once

#include "values/values.h"

namespace thalweg {

struct MeanderSettings {
    double amount = 0;
    int seed = 0;
    Box extent = everywhere;
    std::optional<std::set<int>>
        reaches; ///< The ids of those that may move. Without them, all may.
    bool keepsOxbows = true;
};

/// Migrates the lines of a node's rivers, and carries their pins, structures and bank edits along.
/// In a local evaluation it moves only the lines that were edited, or returns null if it cannot.
std::shared_ptr<Rivers> meandered(const NodeContext& context, const MeanderSettings& settings);

} // namespace thalweg
