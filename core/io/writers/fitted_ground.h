#pragma once

#include "writers/terrain_layout.h"

namespace thalweg {

/// The carved ground on a layout's samples, fitted to the water's edge for an engine that
/// interpolates linearly. A sample has one height, whichever tile or shard asks for it.
class FittedGround {
public:
    /// Returns nothing if there is no layout, or no ground within it.
    static std::optional<FittedGround> over(ExportJob& job, std::optional<TerrainLayout> layout);

    const TerrainLayout& layout() const { return layout_; }
    /// The heights that an empty and a full channel stand for.
    Range range() const { return range_; }
    /// This is for an engine whose top would be 65536, and keeps the values of a user's own
    /// heightmap.
    Range rangeOver65536() const {
        const bool isOwn = layout_.source && layout_.source->range;
        return {range_[0], isOwn ? mix(range_[0], range_[1], 65536.0 / 65535) : range_[1]};
    }

    /// Reads some maps on all threads. Beside the job's own maps, and the names of the ground's
    /// layers for their weights, there are "heights" and their "change" from the original in
    /// metres, and the masks "changed", "wetness" and "bed".
    std::vector<Raster> read(const std::vector<std::string>& names, const PixelRect& rect);
    /// It changes whenever any of those maps does.
    Key keyOf(const PixelRect& rect) const;

    /// Lays the water on top of the ground wherever that would bury it.
    void lift(ExportMesh& water);

private:
    /// What fitting did to one block of samples.
    struct Fit {
        std::vector<std::pair<GridIndex, float>> heights;
        std::vector<GridIndex> buried;
    };

    FittedGround(ExportJob& job, TerrainLayout layout);

    bool survey();
    std::vector<GridIndex> blocksIn(const PixelRect& rect) const;
    PixelRect rectOf(GridIndex block) const;
    void fit(const PixelRect& rect);
    Fit fitOf(GridIndex block) const;
    Raster unfittedHeights(const PixelRect& rect) const;
    /// Returns the heights, and where they bury the water. Their blocks must have been fitted.
    std::array<Raster, 2> fittedHeights(const PixelRect& rect) const;
    std::vector<Raster> readPart(const std::vector<std::string>& names,
                                 const PixelRect& rect) const;

    ExportJob* job_;
    TerrainLayout layout_;
    int blockSide_;
    /// This has every `stride_`-th sample, and the nearest known height where the ground is
    /// unknown.
    Raster overview_;
    int stride_ = 1;
    Key overviewKey_ = 0;
    Range range_{};
    std::map<GridIndex, Fit> fits_;
};

} // namespace thalweg
