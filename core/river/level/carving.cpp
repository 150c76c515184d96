#include "level/carving.h"

#include "geometry/scan_conversion.h"

namespace thalweg {
namespace {

constexpr int tableSteps = 1024;
constexpr double leveeBackSlope = 0.35;
constexpr double footMetres = 2;

double heightOn(const Polyline& points, double apart) {
    const auto after =
        std::ranges::lower_bound(points.begin(), points.end() - 1, apart, {}, &Point::x);
    const Point before = after == points.begin() ? Point() : *(after - 1);
    return mix(before.y, after->y, (apart - before.x) / (after->x - before.x));
}

enum Limit : std::size_t { Floor, Ceiling };

/// Clamps the ground to one limit of each shore edge in turn. It keeps the most extreme height in
/// each block of pixels, and so skips the many blocks that an edge cannot change.
template <Limit limit>
class Limiter {
public:
    Limiter(const BankProfile& profile, const Window& window, Raster& ground)
        : profile_(profile),
          window_(window),
          ground_(ground),
          blocks_((window.columns + side - 1) / side, (window.rows + side - 1) / side,
                  -sign * std::numeric_limits<float>::infinity()) {
        for (int row = 0; row < window.rows; ++row) {
            for (int column = 0; column < window.columns; ++column) {
                widen(blocks_.at(column / side, row / side), ground.at(column, row));
            }
        }
    }

    void apply(const ShoreEdge& shore) {
        const PixelRect near = PixelGrid{window_.northWest, side * window_.pixelSize}
                                   .cover(shore.edge.bounds().grown(profile_.range()))
                                   .intersection({0, 0, blocks_.columns, blocks_.rows});
        for (auto row = near.row; row < near.row + near.rows; ++row) {
            for (auto column = near.column; column < near.column + near.columns; ++column) {
                if (mayChange(shore, column, row)) {
                    applyInBlock(shore, column, row);
                }
            }
        }
    }

private:
    static constexpr int side = 4;
    static constexpr float sign = limit == Ceiling ? 1 : -1;

    /// Unknown ground never exceeds a bound.
    static bool exceeds(float height, float bound) { return sign * height > sign * bound; }
    static void widen(float& extreme, float height) {
        extreme = exceeds(height, extreme) ? height : extreme;
    }

    bool mayChange(const ShoreEdge& shore, int column, int row) const {
        constexpr double middle = (side - 1) / 2.0;
        const Point centre = window_.toMap(column * side + middle, row * side + middle);
        const double apart = shore.edge.distanceTo(centre) - 1.42 * middle * window_.pixelSize;
        if (apart >= profile_.range()) {
            return false;
        }
        const double level =
            limit == Ceiling ? std::ranges::min(shore.levels) : std::ranges::max(shore.levels);
        return exceeds(blocks_.at(column, row),
                       static_cast<float>(level + profile_.limitsFrom(apart)[limit]));
    }

    void applyInBlock(const ShoreEdge& shore, int blockColumn, int blockRow) {
        const int endColumn = std::min((blockColumn + 1) * side, window_.columns);
        const int endRow = std::min((blockRow + 1) * side, window_.rows);
        float extreme = -sign * std::numeric_limits<float>::infinity();
        for (int row = blockRow * side; row < endRow; ++row) {
            for (int column = blockColumn * side; column < endColumn; ++column) {
                applyAt(shore, window_.toMap(column, row), ground_.at(column, row));
                widen(extreme, ground_.at(column, row));
            }
        }
        blocks_.at(blockColumn, blockRow) = extreme;
    }

    void applyAt(const ShoreEdge& shore, Point point, float& height) const {
        const double fraction = shore.edge.nearestFraction(point);
        if (const double apart = distance(point, shore.edge.at(fraction));
            apart < profile_.range()) {
            const auto bound = static_cast<float>(mix(shore.levels[0], shore.levels[1], fraction) +
                                                  profile_.limitsAt(apart)[limit]);
            height = exceeds(height, bound) ? bound : height;
        }
    }

    const BankProfile& profile_;
    const Window& window_;
    Raster& ground_;
    Raster blocks_;
};

template <Limit limit>
void holdTo(std::span<const ShoreEdge> shores, const BankProfile& profile, const Window& window,
            Raster& ground) {
    // A sparse first round does most of the shaping, so that the second can skip more blocks.
    constexpr std::size_t stride = 8;
    Limiter<limit> limiter(profile, window, ground);
    for (const bool isFirstRound : {true, false}) {
        for (std::size_t index = 0; index < shores.size(); ++index) {
            if ((index % stride == 0) == isFirstRound) {
                limiter.apply(shores[index]);
            }
        }
    }
}

} // namespace

BankProfile::BankProfile(const Polyline& points, double leveeHeight, double leveeWidth)
    : range_(points.back().x), key_(hashOf(points, leveeHeight, leveeWidth)) {
    const double footRange = std::min(range_, footMetres);
    std::ranges::copy_if(points, std::back_inserter(foot_),
                         [&](Point point) { return point.x < footRange; });
    foot_.push_back({footRange, heightOn(points, footRange)});
    const double crest = std::min(leveeWidth, range_ / 2);
    for (int step = 0; step <= tableSteps; ++step) {
        const double apart = range_ * step / tableSteps;
        const double release = 1 / std::max(1 - std::pow(apart / range_, 4), 1e-6);
        const double height = heightOn(points, apart);
        const double fall = leveeBackSlope * std::max(0.0, apart - crest);
        limits_.push_back(
            {std::min(height, leveeHeight) - fall * release, height * release + (release - 1)});
    }
    tightest_ = limits_;
    for (int step = tableSteps - 1; step >= 0; --step) {
        tightest_[step] = {std::max(limits_[step][Floor], tightest_[step + 1][Floor]),
                           std::min(limits_[step][Ceiling], tightest_[step + 1][Ceiling])};
    }
}

std::array<double, 2> BankProfile::limitsFrom(double apart) const {
    return tightest_[std::clamp(static_cast<int>(apart / range_ * tableSteps), 0, tableSteps)];
}

std::array<double, 2> BankProfile::limitsAt(double apart) const {
    const double place = apart / range_ * tableSteps;
    const int step = std::min(static_cast<int>(place), tableSteps - 1);
    return {mix(limits_[step][0], limits_[step + 1][0], place - step),
            mix(limits_[step][1], limits_[step + 1][1], place - step)};
}

// The limits are envelopes over all the shore in range. Using the nearest shore alone would make a
// cliff half-way between two waters of different heights.
void carveBanks(std::span<const ShoreEdge> shores, const BankProfile& profile, const Window& window,
                Raster& ground) {
    holdTo<Ceiling>(shores, profile, window, ground);
    holdTo<Floor>(shores, profile, window, ground);
    // This pass cuts back the levee of the shore further along, which would reach the water's edge.
    holdTo<Ceiling>(shores, profile.foot(), window, ground);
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
