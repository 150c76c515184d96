#pragma once

#include "geometry/segment.h"
#include "writers/ground_cover.h"

#include <map>
#include <memory>

namespace thalweg {

/// The bed eases down from the shore by at most this slope, as it does in the viewport.
inline constexpr float steepestBed = 0.8F;

/// The ground at one point.
struct GroundSample {
    double height = 0;
    Point slope;
    GroundCover cover;
};

/// The ground along the shores, on a finer grid than a heightmap can afford.
class BankSurvey {
public:
    /// A survey of nothing.
    BankSurvey() = default;
    /// It surveys nothing unless that would be finer than `spacing`.
    BankSurvey(ExportJob& job, const std::vector<Segment>& shore, double spacing);

    /// It is nothing away from the shores, and where the ground is unknown.
    std::optional<GroundSample> at(Point point) const;
    /// Returns the points on land that a mesh needs for the banks' shape and their cover.
    std::vector<Point> telling() const;

private:
    static constexpr int blockSide = 32;
    /// Each block has a margin, so that slopes and interpolation need no other.
    static constexpr int margin = 2;
    static constexpr int paddedSide = blockSide + 2 * margin;

    /// A height, the members of a `GroundCover`, and the height of the water or else the ground.
    using Texel = std::array<float, 6>;
    struct Block {
        std::size_t bytes() const {
            return texels.size() * sizeof(Texel) + telling.size() * sizeof(Point);
        }

        std::vector<Texel> texels;
        std::vector<Point> telling;
    };

    static bool tells(const Block& block, int column, int row, double pixelSize);
    static Block read(const ExportJob& job, const ExportArea& area);
    std::shared_ptr<const Block> recall(const ExportJob& job, GridIndex index) const;

    PixelGrid grid_;
    std::map<GridIndex, std::shared_ptr<const Block>> blocks_;
};

/// What a terrain mesh has besides a heightmap's heights.
struct GroundDetail {
    std::vector<GroundCover> cover; ///< One for each of the heightmap's samples.
    BankSurvey banks;
};

GroundDetail groundDetailOf(ExportJob& job, const Heightmap& map, const ExportMesh& water);

} // namespace thalweg
