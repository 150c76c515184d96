// The samples are chosen as for a right-triangulated irregular network, after Evans, Kirkpatrick
// and Townsend (2001): one is needed if it stands out from the two between which it lies, or if any
// finer one that depends on it is needed. They are then triangulated together with the water's own
// vertices, with its shore as constraints, so the two meshes meet however coarse the samples are.
// A finer survey along the shores adds the shape of the banks.

#include "writers/model.h"

#include "fem/lagrange.h"
#include "geometry/constrained_delaunay.h"
#include "geometry/scan_conversion.h"
#include "level/sediment.h"
#include "writers/bank_survey.h"
#include "writers/water_lines.h"

namespace thalweg {
namespace {

constexpr double shoreToleranceMetres = 0.06;
constexpr double landToleranceSpacings = 0.3;
constexpr double wetnessTolerance = 0.35;
constexpr double shallowestBedMetres = 0.025;

struct Sample {
    int column = 0;
    int row = 0;
};

/// Returns the mean colour of the layers that cover some ground, for a renderer with no textures.
std::array<float, 3> colourOf(const GroundCover& cover, double steepness) {
    static constexpr std::array<std::array<float, 3>, paintedLayerCount> means{
        {{0.135, 0.105, 0.07},
         {0.29, 0.24, 0.165},
         {0.19, 0.17, 0.14},
         {0.18, 0.165, 0.14},
         {0.2, 0.19, 0.16},
         {0.135, 0.1, 0.06},
         {0.11, 0.16, 0.045},
         {0.105, 0.09, 0.065},
         {0.24, 0.21, 0.16}}};
    const auto weights = groundWeightsOf(cover, steepness);
    std::array<float, 3> colour{};
    for (int layer = 0; layer < paintedLayerCount; ++layer) {
        for (std::size_t channel = 0; channel < colour.size(); ++channel) {
            colour[channel] += weights[layer] * means[layer][channel];
        }
    }
    return colour;
}

/// The pixel coordinates of the samples that are within a box on the map.
Box samplesWithin(const Heightmap& map, const Box& box) {
    const Point low = map.window.toPixels({box.low.x, box.high.y});
    const Point high = map.window.toPixels({box.high.x, box.low.y});
    return map.sampleBounds().intersection(
        {{std::ceil(low.x), std::ceil(low.y)}, {std::floor(high.x), std::floor(high.y)}});
}

class TerrainMesher {
public:
    TerrainMesher(const Heightmap& map, const GroundDetail& detail, const Box& within,
                  const Origin& origin)
        : map_(map),
          cover_(detail.cover),
          banks_(detail.banks),
          covered_(samplesWithin(map, within)),
          origin_(origin),
          heights_(map.heights),
          ceilings_(map.side(), map.side(), std::numeric_limits<float>::max()),
          isKnown_(map.isKnown),
          isNeeded_(map.isKnown.size()) {}

    Mesh build(const ExportMesh& water) {
        if (covered_.empty()) {
            return std::move(mesh_);
        }
        const WaterLines lines = waterLinesOf(water, map_.window, covered_);
        addWater(lines);
        addBanks();
        sinkSamplesUnder(water);
        markOutline();
        for (int half = 1; half < map_.side() - 1; half *= 2) {
            markMiddles(half, false);
            markMiddles(half, true);
        }
        addNeededSamples();
        numbers_.assign(pixels_.size(), unused);
        for (const auto& [first, second, third] : constrainedDelaunay(pixels_, shore_)) {
            if (hasGroundAt((pixels_[first] + pixels_[second] + pixels_[third]) / 3)) {
                // Rows count south, which reverses the winding.
                mesh_.indices.insert(mesh_.indices.end(),
                                     {numberOf(first), numberOf(third), numberOf(second)});
            }
        }
        return std::move(mesh_);
    }

private:
    static constexpr std::uint32_t unused = std::numeric_limits<std::uint32_t>::max();

    std::size_t offsetOf(Sample at) const {
        return static_cast<std::size_t>(at.row) * map_.side() + at.column;
    }

    bool isNeeded(int column, int row) const {
        return std::min(column, row) >= 0 && std::max(column, row) < map_.side() &&
               isNeeded_[offsetOf({column, row})];
    }

    bool isPresent(Sample at) const {
        return covered_.contains({1.0 * at.column, 1.0 * at.row}) && isKnown_[offsetOf(at)];
    }

    std::array<Sample, 4> samplesRound(Point pixel) const {
        const GridIndex cell = cellHolding(pixel, map_.heights);
        const auto [column, row] =
            std::array<int, 2>{static_cast<int>(cell.column), static_cast<int>(cell.row)};
        return {{{column, row}, {column + 1, row}, {column, row + 1}, {column + 1, row + 1}}};
    }

    bool hasGroundAt(Point pixel) const {
        return std::ranges::all_of(samplesRound(pixel), [&](Sample at) { return isPresent(at); });
    }

    int addPoint(Point pixel, const GroundSample& sample) {
        pixels_.push_back(pixel);
        samples_.push_back(sample);
        return static_cast<int>(pixels_.size()) - 1;
    }

    /// A point of the bed lies `depth` under the water.
    int addWaterPoint(const WaterPoint& point, double depth) {
        const auto surveyed = banks_.at(map_.window.toMap(point.pixel.x, point.pixel.y));
        GroundSample sample = surveyed.value_or(sampleNearest(point.pixel));
        const double eased =
            surveyed ? std::max<double>(-steepestBed * surveyed->cover.inland, shallowestBedMetres)
                     : depth;
        sample.height = point.level - std::min(depth, eased);
        sample.cover.inland = depth > 0 ? std::min(sample.cover.inland, -0.3F) : 0;
        sample.cover.bareness = 1;
        if (!surveyed && depth > 0 && sample.cover.grade >= 0) {
            sample.cover.grade = static_cast<float>(gradeUnder(point.speed, depth));
        }
        return addPoint(point.pixel, sample);
    }

    void addBanks() {
        for (const Point point : banks_.telling()) {
            const Point pixel = map_.window.toPixels(point);
            if (const auto sample = banks_.at(point);
                sample && covered_.contains(pixel) && hasGroundAt(pixel)) {
                addPoint(pixel, *sample);
            }
        }
    }

    /// The bank is drawn at its finest. Where the DEM has nothing, it is level with the water.
    void addBankRound(const WaterPoint& point) {
        for (const Sample at : samplesRound(point.pixel)) {
            isNeeded_[offsetOf(at)] = true;
            if (!isKnown_[offsetOf(at)]) {
                isKnown_[offsetOf(at)] = true;
                heights_.values[offsetOf(at)] = static_cast<float>(point.level);
            }
        }
    }

    void addWater(const WaterLines& lines) {
        for (const WaterEdge& edge : lines.shore) {
            const auto& [from, to] = edge;
            shore_.push_back({addWaterPoint(from, 0), addWaterPoint(to, 0)});
            addBankRound(from);
            for (const WaterPoint& crossing : cellCrossingsOf(edge)) {
                addBankRound(crossing);
            }
        }
        for (const WaterPoint& point : lines.offshore) {
            addWaterPoint(point, std::max(point.depth, shallowestBedMetres));
        }
    }

    /// A thin stream is sampled without its steps, so its bed could stand over one of its pools.
    void sinkSamplesUnder(const ExportMesh& water) {
        for (const auto& triangle : water.triangles) {
            const auto& [one, two, three] =
                std::tie(water.vertices[triangle[0]], water.vertices[triangle[1]],
                         water.vertices[triangle[2]]);
            const std::array corners{one.position, two.position, three.position};
            const TriangleFrame frame(corners);
            const Point slope = frame.gradients[1] * (two.level - one.level) +
                                frame.gradients[2] * (three.level - one.level);
            const double base = one.level - shallowestBedMetres;
            scanTriangle(corners, map_.window, [&](int row, int first, int end) {
                for (int column = first; column < end; ++column) {
                    const auto under = static_cast<float>(
                        base + dot(slope, map_.window.toMap(column, row) - corners[0]));
                    ceilings_.at(column, row) = under;
                    heights_.at(column, row) = std::min(heights_.at(column, row), under);
                }
            });
        }
    }

    /// Marks the map's corners, and the samples next to ground that is left out. The sides of their
    /// cells are then edges of the triangulation.
    void markOutline() {
        const int last = map_.side() - 1;
        for (const Sample corner : {Sample{0, 0}, {last, 0}, {0, last}, {last, last}}) {
            isNeeded_[offsetOf(corner)] = true;
        }
        for (int row = 0; row < last; ++row) {
            for (int column = 0; column < last; ++column) {
                if (const Point middle{column + 0.5, row + 0.5}; !hasGroundAt(middle)) {
                    for (const Sample at : samplesRound(middle)) {
                        isNeeded_[offsetOf(at)] = isNeeded_[offsetOf(at)] || isPresent(at);
                    }
                }
            }
        }
    }

    /// The survey knows better than the heightmap, whose thin streams are wider than they are.
    void addSample(Point pixel) {
        GroundSample sample =
            banks_.at(map_.window.toMap(pixel.x, pixel.y)).value_or(sampleNearest(pixel));
        sample.height = std::min<double>(
            sample.height, ceilings_.at(static_cast<int>(pixel.x), static_cast<int>(pixel.y)));
        addPoint(pixel, sample);
    }

    void addNeededSamples() {
        for (int row = 0; row < map_.side(); ++row) {
            for (int column = 0; column < map_.side(); ++column) {
                if (isNeeded(column, row) && isPresent({column, row})) {
                    addSample({1.0 * column, 1.0 * row});
                }
            }
        }
    }

    /// Whether a sample is too far from the mean of the two that are `step` from it each way.
    bool standsOut(Sample at, Sample step) const {
        const Sample first{at.column - step.column, at.row - step.row};
        const Sample second{at.column + step.column, at.row + step.row};
        const auto errorIn = [&](const Raster& raster) {
            const float mean =
                (raster.values[offsetOf(first)] + raster.values[offsetOf(second)]) / 2;
            return std::abs(raster.values[offsetOf(at)] - mean);
        };
        const auto missOf = [&](float GroundCover::* member) {
            return std::abs(cover_[offsetOf(at)].*member -
                            (cover_[offsetOf(first)].*member + cover_[offsetOf(second)].*member) /
                                2);
        };
        const bool isShore = map_.wetness.values[offsetOf(at)] > 0;
        const double tolerance =
            isShore ? shoreToleranceMetres : landToleranceSpacings * map_.spacing();
        return isPresent(at) &&
               (errorIn(heights_) > tolerance || errorIn(map_.wetness) > wetnessTolerance ||
                missOf(&GroundCover::bareness) > wetnessTolerance ||
                missOf(&GroundCover::eroded) > wetnessTolerance);
    }

    /// Marks the middles of the sides, or else of the diagonals, of the squares of one size.
    void markMiddles(int half, bool ofDiagonals) {
        for (int row = 0; row < map_.side(); row += half) {
            for (int column = 0; column < map_.side(); column += half) {
                const bool isOddRow = row / half % 2 == 1;
                const bool isOddColumn = column / half % 2 == 1;
                if (ofDiagonals && isOddRow && isOddColumn) {
                    const bool falls = (row / (2 * half) + column / (2 * half)) % 2 == 0;
                    mark({column, row}, {half, falls ? half : -half}, {half, 0});
                } else if (!ofDiagonals && isOddRow != isOddColumn) {
                    mark({column, row}, isOddRow ? Sample{0, half} : Sample{half, 0},
                         {half / 2, half / 2});
                }
            }
        }
    }

    /// Marks a sample if it stands out, or if one at `toChild` or a quarter turn of it is needed.
    void mark(Sample at, Sample toEnd, Sample toChild) {
        const auto [x, y] = toChild;
        isNeeded_[offsetOf(at)] =
            isNeeded(at.column, at.row) || isNeeded(at.column + x, at.row + y) ||
            isNeeded(at.column - y, at.row + x) || isNeeded(at.column - x, at.row - y) ||
            isNeeded(at.column + y, at.row - x) || standsOut(at, toEnd);
    }

    /// Inland, where the triangles are large, the slope is taken over several samples.
    GroundSample sampleNearest(Point pixel) const {
        const Sample at{static_cast<int>(std::lround(pixel.x)),
                        static_cast<int>(std::lround(pixel.y))};
        return {heights_.values[offsetOf(at)],
                map_.slopeAt(at.column, at.row, map_.wetness.values[offsetOf(at)] > 0 ? 1 : 3),
                cover_[offsetOf(at)]};
    }

    std::uint32_t numberOf(int point) {
        if (numbers_[point] == unused) {
            numbers_[point] = mesh_.positions.size();
            const auto [x, y] = pixels_[point];
            const auto [height, slope, cover] = samples_[point];
            const double up = 1 / std::sqrt(1 + dot(slope, slope));
            const double last = map_.side() - 1;
            mesh_.positions.push_back(origin_.toScene(map_.window.toMap(x, y), height));
            mesh_.normals.push_back(Origin().toScene(-slope * up, up));
            mesh_.uvs.push_back({static_cast<float>(x / last), static_cast<float>(y / last)});
            mesh_.colours.push_back(colourOf(cover, norm(slope)));
            mesh_.shores.push_back({cover.inland, cover.eroded});
            mesh_.covers.push_back({cover.grade, cover.bareness});
        }
        return numbers_[point];
    }

    const Heightmap& map_;
    const std::vector<GroundCover>& cover_;
    const BankSurvey& banks_;
    Box covered_; ///< In pixel coordinates.
    const Origin& origin_;
    Raster heights_;
    Raster ceilings_; ///< The greatest height that leaves a sample under the water.
    std::vector<bool> isKnown_;
    std::vector<bool> isNeeded_;
    /// The points to triangulate, with the water's first. The next two have an entry for each.
    std::vector<Point> pixels_;
    std::vector<GroundSample> samples_;
    std::vector<std::uint32_t> numbers_; ///< Each point's index in the mesh.
    std::vector<std::array<int, 2>> shore_;
    Mesh mesh_{.name = "terrain"};
};

} // namespace

Mesh terrainMeshOf(const Heightmap& map, const GroundDetail& detail, const ExportMesh& water,
                   const Box& within, const Origin& origin) {
    return TerrainMesher(map, detail, within, origin).build(water);
}

} // namespace thalweg
