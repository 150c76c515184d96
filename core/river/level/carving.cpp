#include "level/carving.h"

#include "base/perlin.h"
#include "geometry/scan_conversion.h"

namespace thalweg {
namespace {

/// Makes natural banks ragged, by warping each pixel's distance from the shore. Broad spurs and
/// bays grow with that distance, and small lumps fade.
class Raggedness {
public:
    explicit Raggedness(const Window& window) : window_(window) {}

    /// No warp makes a distance less than this.
    static double leastFor(double apart) { return warped(apart, -1, -1); }

    double at(int column, int row, double apart) {
        if (noises_.empty()) {
            noises_.resize(static_cast<std::size_t>(window_.columns) * window_.rows, {noValue});
        }
        auto& [broad, fine] = noises_[row * window_.columns + column];
        if (std::isnan(broad)) {
            const Point point = window_.toMap(column, row);
            broad = static_cast<float>(std::clamp(1.2 * perlinNoise(point / 13.7, 1), -1.0, 1.0));
            fine = static_cast<float>(std::clamp(
                perlinNoise(point / 2.9, 2) + 0.6 * perlinNoise(point / 0.9, 3), -1.0, 1.0));
        }
        return warped(apart, broad, fine);
    }

private:
    static double warped(double apart, double broad, double fine) {
        return apart * (1 + 0.2 * broad) + 0.6 * fine * apart / (0.9 + apart + 0.3 * apart * apart);
    }

    const Window& window_;
    std::vector<std::array<float, 2>> noises_; ///< Each pair is worked out when it is first needed.
};

bool hasOwnProfile(const BankForm& form) {
    return form.naturalness > 0 || form.isDam || form.bar > 0;
}

/// Clamps the ground to one limit of each shore edge in turn. It keeps the most extreme height in
/// each block of pixels, and so skips the many blocks that an edge cannot change.
template <Limit limit>
class Limiter {
public:
    Limiter(const BankProfile& profile, const Window& window, Raggedness& raggedness,
            Raster& ground)
        : profile_(profile),
          raggedness_(raggedness),
          window_(window),
          ground_(ground),
          blocks_((window.columns + side - 1) / side, (window.rows + side - 1) / side,
                  -sign * std::numeric_limits<float>::infinity()) {
        for (int row = 0; row < window.rows; ++row) {
            for (int column = 0; column < window.columns; ++column) {
                widen(blocks_.at(column / side, row / side), ground.at(column, row));
            }
        }
        for (const GridIndex group : allBlocks().tiles(groupSide)) {
            groups_.push_back({tileRect(group, groupSide).intersection(allBlocks())});
            measure(groups_.back());
        }
    }

    void apply(const ShoreEdge& shore) {
        const PixelRect near =
            PixelGrid{window_.northWest, side * window_.pixelSize}
                .cover(shore.edge.bounds().grown(profile_.range() + shore.form.bar))
                .intersection(allBlocks());
        for (Group& group : groups_) {
            const PixelRect part = group.blocks.intersection(near);
            if (!part.empty() && mayChange(shore, part, group.extreme) &&
                applyInBlocks(shore, part)) {
                measure(group);
            }
        }
    }

private:
    static constexpr int side = 4;
    static constexpr int groupSide = 6; ///< In blocks.
    static constexpr float sign = limit == Ceiling ? 1 : -1;

    /// An edge that cannot change a group's most extreme height skips all its blocks.
    struct Group {
        PixelRect blocks;
        float extreme = 0;
    };

    PixelRect allBlocks() const { return {0, 0, blocks_.columns, blocks_.rows}; }

    void measure(Group& group) const {
        const PixelRect& rect = group.blocks;
        group.extreme = -sign * std::numeric_limits<float>::infinity();
        for (auto row = rect.row; row < rect.row + rect.rows; ++row) {
            for (auto column = rect.column; column < rect.column + rect.columns; ++column) {
                widen(group.extreme, blocks_.at(column, row));
            }
        }
    }

    /// Returns whether it has touched any.
    bool applyInBlocks(const ShoreEdge& shore, const PixelRect& rect) {
        bool hasTouched = false;
        for (auto row = rect.row; row < rect.row + rect.rows; ++row) {
            for (auto column = rect.column; column < rect.column + rect.columns; ++column) {
                if (mayChange(shore, {column, row, 1, 1}, blocks_.at(column, row))) {
                    applyInBlock(shore, column, row);
                    hasTouched = true;
                }
            }
        }
        return hasTouched;
    }

    /// Unknown ground never exceeds a bound.
    static bool exceeds(float height, float bound) { return sign * height > sign * bound; }
    static void widen(float& extreme, float height) {
        extreme = exceeds(height, extreme) ? height : extreme;
    }

    bool mayChange(const ShoreEdge& shore, const PixelRect& blocks, float extreme) const {
        const Point half{(side * blocks.columns - 1) / 2.0, (side * blocks.rows - 1) / 2.0};
        const Point centre =
            window_.toMap(blocks.column * side + half.x, blocks.row * side + half.y);
        const double apart = shore.edge.distanceTo(centre) - 1.004 * norm(half) * window_.pixelSize;
        if (apart >= profile_.range() + shore.form.bar) {
            return false;
        }
        const double level =
            limit == Ceiling ? std::ranges::min(shore.levels) : std::ranges::max(shore.levels);
        return exceeds(extreme,
                       static_cast<float>(level + tightestFrom(shore.form, std::max(apart, 0.0))));
    }

    double tightestFrom(const BankForm& form, double apart) const {
        constexpr double highestFloorMetres = 1;
        if (!hasOwnProfile(form)) {
            return profile_.limitsFrom(apart)[limit];
        }
        if (limit == Ceiling) {
            return profile_.ceilingAt(form, apart, Raggedness::leastFor(apart));
        }
        // The floor rises near the water, and only falls beyond that.
        const double crest = form.bar + (form.isDam ? 2 : 1);
        return apart > crest && (form.isDam || form.naturalness == 1)
                   ? profile_.floorAt(form, apart)
                   : std::max(profile_.limitsFrom(apart - form.bar)[Floor],
                              apart > crest ? profile_.floorAt(form, apart)
                                            : highestFloorMetres + form.revetment);
    }

    void applyInBlock(const ShoreEdge& shore, int blockColumn, int blockRow) {
        const int endColumn = std::min((blockColumn + 1) * side, window_.columns);
        const int endRow = std::min((blockRow + 1) * side, window_.rows);
        float extreme = -sign * std::numeric_limits<float>::infinity();
        for (int row = blockRow * side; row < endRow; ++row) {
            for (int column = blockColumn * side; column < endColumn; ++column) {
                applyAt(shore, column, row);
                widen(extreme, ground_.at(column, row));
            }
        }
        blocks_.at(blockColumn, blockRow) = extreme;
    }

    void applyAt(const ShoreEdge& shore, int column, int row) {
        constexpr double portalSteepening = 4;
        const Point point = window_.toMap(column, row);
        const BankForm& form = shore.form;
        const double fraction = shore.edge.nearestFraction(point);
        double apart = distance(point, shore.edge.at(fraction));
        if (form.portal) {
            apart += portalSteepening *
                     std::max(0.0, cross(point - form.portal->start, unit(form.portal->vector())));
        }
        if (apart >= profile_.range() + form.bar) {
            return;
        }
        double over = 0;
        if (!hasOwnProfile(form)) {
            over = profile_.limitsAt(apart)[limit];
        } else if (limit == Floor) {
            over = profile_.floorAt(form, apart);
        } else {
            over = profile_.ceilingAt(
                form, apart, mix(apart, raggedness_.at(column, row, apart), form.naturalness));
        }
        const auto bound =
            static_cast<float>(mix(shore.levels[0], shore.levels[1], fraction) + over);
        float& height = ground_.at(column, row);
        height = exceeds(height, bound) ? bound : height;
    }

    const BankProfile& profile_;
    Raggedness& raggedness_;
    const Window& window_;
    Raster& ground_;
    Raster blocks_;
    std::vector<Group> groups_;
};

template <Limit limit>
void holdTo(std::span<const ShoreEdge> shores, const BankProfile& profile, const Window& window,
            Raggedness& raggedness, Raster& ground) {
    // A sparse first round does most of the shaping, so that the second can skip more blocks.
    constexpr std::size_t stride = 8;
    Limiter<limit> limiter(profile, window, raggedness, ground);
    for (const bool isFirstRound : {true, false}) {
        for (std::size_t index = 0; index < shores.size(); ++index) {
            if ((index % stride == 0) == isFirstRound) {
                limiter.apply(shores[index]);
            }
        }
    }
}

} // namespace

// The limits are envelopes over all the shore in range. Using the nearest shore alone would make a
// cliff half-way between two waters of different heights.
void carveBanks(std::span<const ShoreEdge> shores, const BankProfile& profile, const Window& window,
                Raster& ground) {
    Raggedness raggedness(window);
    holdTo<Ceiling>(shores, profile, window, raggedness, ground);
    holdTo<Floor>(shores, profile, window, raggedness, ground);
    // This pass cuts back the levee of the shore further along, which would reach the water's edge.
    holdTo<Ceiling>(shores, profile.foot(), window, raggedness, ground);
}

void levelFootings(const CellSurface& surface, const Window& window, Raster& ground) {
    for (const std::vector<ShoreEdge>& footing : surface.footings) {
        std::vector<Segment> edges(footing.size());
        std::ranges::transform(footing, edges.begin(), &ShoreEdge::edge);
        const auto lowest =
            static_cast<float>(std::ranges::min(footing, {}, &ShoreEdge::levels).levels[0]);
        scanRings(edges, window, [&](int row, int firstColumn, int endColumn) {
            for (int column = firstColumn; column < endColumn; ++column) {
                ground.at(column, row) = std::isnan(ground.at(column, row)) ? noValue : lowest;
            }
        });
    }
}

void seatWater(const Raster& levels, const Raster& depths, Raster& ground) {
    for (int row = -1; row <= ground.rows; ++row) {
        for (int column = -1; column <= ground.columns; ++column) {
            const float level = levels.at(column + 1, row + 1);
            if (std::isnan(level)) {
                continue;
            }
            const PixelRect near = PixelRect{column, row, 1, 1}.grown(1).intersection(
                {0, 0, ground.columns, ground.rows});
            for (auto y = near.row; y < near.row + near.rows; ++y) {
                for (auto x = near.column; x < near.column + near.columns; ++x) {
                    if (depths.at(x, y) <= 0) {
                        ground.at(x, y) = std::max(ground.at(x, y), level);
                    } else if (x == column && y == row) {
                        // The bed stays below the level even where floats would round the depth
                        // away.
                        ground.at(x, y) =
                            std::min(level - depths.at(x, y), std::nextafter(level, level - 1));
                    }
                }
            }
        }
    }
}

void markGroundBed(const Bed& bed, const Window& window, Raster& marks) {
    bed.forTrianglesNear(bed.isGround.empty() ? Box() : window.bounds(), [&](std::size_t triangle) {
        if (std::ranges::all_of(bed.mesh.triangles[triangle],
                                [&](int vertex) { return bed.isGround[vertex]; })) {
            scanTriangle(bed.mesh.corners(triangle), window, [&](int row, int first, int end) {
                std::fill_n(marks.values.begin() + row * window.columns + first, end - first, 1);
            });
        }
    });
}

} // namespace thalweg
