#pragma once

#include "preview/camera.h"
#include "preview/world.h"
#include "region_effects/region_scatter.h"
#include "region_effects/region_woods.h"

#include <map>

namespace thalweg {

/// The boulders, pebbles, plants and particles that are near enough to see.
struct ShownScatter {
    /// What is too small to see is null.
    struct Square {
        std::shared_ptr<const Props> pebbles;
        std::shared_ptr<const Props> plants;
        std::shared_ptr<const Emission> emission;

        friend bool operator==(const Square&, const Square&) = default;
    };

    std::map<GridIndex, Square> squares;
    std::vector<std::shared_ptr<const Emission>> atFalls;
    std::vector<std::shared_ptr<const Props>> boulders; ///< Those of each cell.
    std::map<GridIndex, std::shared_ptr<const Props>>
        woods; ///< Those of each of their own squares.

    friend bool operator==(const ShownScatter&, const ShownScatter&) = default;
};

/// Works out what a camera sees, a few squares at a time and the nearest first. The world must
/// outlive it.
class ScatterPainter {
public:
    ScatterPainter(const World& world, const Camera& camera, bool isAsExported,
                   const std::stop_token& stop);

    /// Drops what is out of view, and renews the boulders and the particles at waterfalls.
    void begin(ShownScatter& shown) const;
    bool isDone() const { return done_ == wanted_.size() && woodsDone_ == wooded_.size(); }
    void paintSome(ShownScatter& shown);

private:
    struct Wanted {
        GridIndex index;
        double pixelSize = 0;
    };

    ShownScatter::Square squareAt(const Wanted& wanted) const;
    void chooseWoods(const World& world, const Camera& camera, bool isAsExported);
    void paintSomeWoods(std::size_t batch, ShownScatter& shown);

    const Water& water_;
    std::vector<WaterCell> rockyCells_;
    RegionScatter scatter_;
    std::stop_token stop_;
    double coarsestPebblePixel_ = 0;
    std::vector<Wanted> wanted_;
    std::size_t done_ = 0;
    std::optional<RegionWoods> woods_;
    std::vector<GridIndex> wooded_;
    std::size_t woodsDone_ = 0;
};

/// Pebbles and plants shrink away between these sizes on the screen.
inline constexpr std::array propPixels{1.5, 3.0};

} // namespace thalweg
