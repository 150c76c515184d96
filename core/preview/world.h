#pragma once

#include "region_effects/joined_fall.h"
#include "region_effects/masonry.h"
#include "region_effects/revetments.h"
#include "values/water_source.h"

namespace thalweg {

/// What a document looks like. It never changes.
struct World {
    std::shared_ptr<Evaluator> evaluator; ///< Whose caches the rest computes in.
    int revision = 0;
    bool isDraft = false; ///< One step of a drag.

    /// The water is never null. After a local edit it is still as it was before.
    std::shared_ptr<const Water> water;
    std::shared_ptr<const Water> excerpt; ///< After a local edit, this is the water round it.
    std::shared_ptr<const Evaluation> evaluation; ///< Local edits start from this.
    /// During a drag, the water as it was. Cells that differ from it are solved by IDW. It is null
    /// among obstacles and eddies, which would jump with the solver.
    std::shared_ptr<const Water> beforeDraft;

    std::shared_ptr<const Terrain> terrain;
    std::shared_ptr<const Scene> scene; ///< It is what the active export was last given whole.
    std::shared_ptr<const std::vector<Masonry>> masonry = std::make_shared<std::vector<Masonry>>();
    std::shared_ptr<const std::vector<Revetment>> revetments =
        std::make_shared<std::vector<Revetment>>();
    std::vector<std::shared_ptr<const JoinedFall>> falls;
    std::vector<std::shared_ptr<const Backdrop>> pictures;        ///< The last is on top.
    std::vector<std::shared_ptr<const WaveTexture>> waveTextures; ///< Of the water's ripples.

    Box bounds; ///< Of the water and the DEM.
    double lowest = 0;
    double highest = 0;
    /// Why some of the document could not be evaluated.
    std::string error;

    /// While erosion runs, its water takes the place of the picture.
    bool showsRunoff() const { return terrain && terrain->erosion && terrain->erosion->load; }

    const Water& shownWater() const { return excerpt ? *excerpt : *water; }

    // The world must outlive what these two give.
    CellSource cells() const;
    /// Crests and trails of foam stand in the mean flow, and do not follow a run's every moment.
    WaterSource source(const std::stop_token& stop = {}) const;

    /// Solves the subdomains of a local edit side by side. Left to themselves, the tiles in view
    /// would all wait for the same one first.
    void solveEditedCells(const std::stop_token& stop) const;

    /// The most recent water that is right at a point.
    const std::shared_ptr<const Water>& waterAt(Point point) const;
    /// In m³/s; positive if the line's start is on the left, looking downstream.
    double dischargeAcross(const Segment& line, const std::stop_token& stop) const;
};

/// Shows as much as can be evaluated: without the terrain if that fails, and at worst nothing.
World evaluateWorld(const std::shared_ptr<Evaluator>& evaluator, const Document& document,
                    const std::stop_token& stop = {}, const std::optional<Box>& focus = {});

/// Shows an edit of a world's document at a cost that does not grow with the network. It gives
/// nothing if the document must be evaluated whole.
std::optional<World> afterLocalEdit(World world, const Document& edited,
                                    const std::stop_token& stop);

} // namespace thalweg
