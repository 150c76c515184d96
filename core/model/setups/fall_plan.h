#pragma once

#include "free_surface/liquid_simulation.h"
#include "setups/fall_targets.h"

namespace thalweg {

/// How a waterfall node is to be run: its cells, and what they will cost.
class FallPlan {
public:
    /// The context must outlive it.
    explicit FallPlan(const NodeContext& context);
    FallPlan(const FallPlan&) = delete;

    const FallBox& box() const { return box_; }
    /// Covers all that a run depends on but its length.
    Key key() const;
    double cellSize() const { return isFine_ ? previewCell_ / 2 : previewCell_; }
    bool followsPreview() const { return isFine_ && context_.text("follows") == "preview"; }

    struct Cost {
        double memory = 0;
        double disk = 0;
    };

    /// In bytes, roughly.
    Cost cost() const { return costAt(cellSize()); }
    /// Says which cell size would fit. There may be no limit to the disk.
    void requireFit(std::optional<double> freeDisk) const;

    LiquidSetup setup(bool isPreview) const;

private:
    Cost costAt(double cell) const;

    const NodeContext& context_;
    FallSite site_;
    FallTargets targets_;
    bool isFine_;
    double previewCell_ = 0;
    FallBox box_;
};

} // namespace thalweg
