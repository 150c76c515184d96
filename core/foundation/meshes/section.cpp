#include "meshes/section.h"

#include "base/disjoint_sets.h"
#include "geometry/box_index.h"
#include "geometry/overlay.h"
#include "geometry/polyline.h"

#include <map>

namespace thalweg {
namespace {

/// Two ends are joined if their gap is under this fraction of the shorter of their lines. A half
/// circle closes by this rule, and a quarter circle does not.
constexpr double joinedGapFraction = 0.75;
/// Separate lines that are farther apart than this are separate walls, as those of a flume are.
constexpr double widestHoleMetres = 1.5;
constexpr double sameEndMetres = 1e-4;
constexpr double wallMetres = 0.1;
constexpr double shortestCutMetres = 0.01;

/// Returns each cut through a triangle once, however many faces lie on each other.
std::vector<Segment> cutsThrough(const PlacedMesh& mesh, const HeightAt& level) {
    std::vector<double> rises(mesh.asset->positions.size());
    for (int vertex = 0; vertex < std::ssize(rises); ++vertex) {
        rises[vertex] = mesh.heightOf(vertex) - level(mesh.placeOf(vertex));
    }
    const auto snapped = [](Point point) {
        return Point{std::round(point.x / sameEndMetres), std::round(point.y / sameEndMetres)};
    };
    std::map<std::pair<Point, Point>, Segment> cuts;
    for (const auto& triangle : mesh.asset->triangles) {
        Polyline ends;
        for (int corner = 0; corner < 3; ++corner) {
            const auto [under, over] =
                std::minmax({triangle[corner], triangle[(corner + 1) % 3]},
                            [&](int first, int second) { return rises[first] < rises[second]; });
            if (rises[under] < 0 && rises[over] >= 0) {
                ends.push_back(mix(mesh.placeOf(under), mesh.placeOf(over),
                                   rises[under] / (rises[under] - rises[over])));
            }
        }
        if (ends.size() == 2 && snapped(ends[0]) != snapped(ends[1])) {
            cuts.try_emplace(std::minmax({snapped(ends[0]), snapped(ends[1])}), ends[0], ends[1]);
        }
    }
    std::vector<Segment> found;
    found.reserve(cuts.size());
    for (const auto& [ends, cut] : cuts) {
        found.push_back(cut);
    }
    return found;
}

/// Links loose segments into lines, across the shortest gaps first. The ends of segment n are
/// numbered 2n and 2n + 1.
class CutLinker {
public:
    explicit CutLinker(std::vector<Segment> cuts)
        : cuts_(std::move(cuts)),
          partners_(2 * cuts_.size(), -1),
          lines_(cuts_.size()),
          lengths_(cuts_.size()) {
        std::ranges::transform(cuts_, lengths_.begin(), &Segment::length);
        link(0);
        while (link(joinedGapFraction)) {
        }
    }

    /// Calls `visit(line, isClosed)` for each line.
    template <typename Visit>
    void trace(Visit visit) const {
        std::vector<bool> isTraced(cuts_.size());
        for (const bool isClosed : {false, true}) {
            for (int first = 0; first < std::ssize(partners_); ++first) {
                if (!isTraced[first / 2] && (isClosed || partners_[first] < 0)) {
                    visit(lineFrom(first, isTraced), isClosed);
                }
            }
        }
    }

private:
    Point endAt(int end) const { return end % 2 == 0 ? cuts_[end / 2].start : cuts_[end / 2].end; }

    Polyline lineFrom(int first, std::vector<bool>& isTraced) const {
        Polyline line{endAt(first)};
        for (int end = first; end >= 0 && !isTraced[end / 2]; end = partners_[end ^ 1]) {
            isTraced[end / 2] = true;
            for (const Point point : {endAt(end), endAt(end ^ 1)}) {
                if (distance(point, line.back()) > shortestCutMetres) {
                    line.push_back(point);
                }
            }
        }
        return line;
    }

    /// Returns whether it joined any ends.
    bool link(double gapFraction) {
        std::vector<int> loose;
        std::vector<Box> places;
        for (int end = 0; end < std::ssize(partners_); ++end) {
            if (partners_[end] < 0) {
                loose.push_back(end);
                places.push_back(boxAround(endAt(end), 0));
            }
        }
        const auto rangeOf = [&](int end) {
            return gapFraction * lengths_[lines_.find(end / 2)] + 2 * sameEndMetres;
        };
        const BoxIndex index(places);
        std::vector<std::tuple<double, int, int>> gaps;
        for (const int end : loose) {
            for (const int near : index.touching(boxAround(endAt(end), rangeOf(end)))) {
                const int other = loose[near];
                const double gap = distance(endAt(end), endAt(other));
                const bool isOneLine = lines_.find(end / 2) == lines_.find(other / 2);
                if (end / 2 < other / 2 && gap <= std::min(rangeOf(end), rangeOf(other)) &&
                    (isOneLine || gap < widestHoleMetres)) {
                    gaps.emplace_back(gap, end, other);
                }
            }
        }
        std::ranges::sort(gaps);
        for (const auto& [gap, end, other] : gaps) {
            if (partners_[end] < 0 && partners_[other] < 0) {
                join(end, other);
            }
        }
        return !gaps.empty();
    }

    void join(int end, int other) {
        partners_[end] = other;
        partners_[other] = end;
        const double length = lengths_[lines_.find(end / 2)] + lengths_[lines_.find(other / 2)];
        if (lines_.join(end / 2, other / 2)) {
            lengths_[lines_.find(end / 2)] = length;
        }
    }

    std::vector<Segment> cuts_;
    std::vector<int> partners_; ///< The end that each is joined to, or -1.
    DisjointSets lines_;
    std::vector<double> lengths_; ///< That of each line is at its first segment.
};

void addWall(const Polyline& line, std::vector<Polygon>& shapes) {
    for (const Segment& edge : segmentsOf(line)) {
        const Point along = unit(edge.vector()) * (wallMetres / 2);
        const Point aside = leftOf(along);
        shapes.push_back({{edge.start - along - aside, edge.end + along - aside,
                           edge.end + along + aside, edge.start - along + aside}});
    }
}

} // namespace

std::vector<Ring> sectionOf(const PlacedMesh& mesh, const HeightAt& level) {
    constexpr double leastSectionSquareMetres = 0.004;
    std::vector<Polygon> shapes;
    CutLinker(cutsThrough(mesh, level)).trace([&](Polyline line, bool isClosed) {
        const double length = lengthOf(line);
        if (isClosed && line.size() > 2 && std::abs(signedArea(line)) > length * wallMetres / 8) {
            shapes.push_back({std::move(line)});
        } else if (length > wallMetres) {
            addWall(line, shapes);
        }
    });
    std::vector<Polygon> outlines = unite(shapes, leastSectionSquareMetres);
    if (std::ranges::any_of(outlines, [](const Polygon& each) { return each.size() > 1; })) {
        for (Polygon& outline : outlines) {
            outline.resize(1);
        }
        outlines = unite(outlines, leastSectionSquareMetres);
    }
    std::vector<Ring> rings(outlines.size());
    std::ranges::transform(outlines, rings.begin(),
                           [](const Polygon& each) { return each.front(); });
    return rings;
}

} // namespace thalweg
