#include "flow/bank_influence.h"

#include "base/easing.h"
#include "bed/segment_batch.h"

#include <deque>

namespace thalweg {
namespace {

/// A bank starts to fade when the path to it through water is this many times the straight line.
constexpr double openDetour = 1.4;
/// A bank has faded out at this ratio.
constexpr double hiddenDetour = 2.2;
/// Where no bank is within the radius, the nearest ones still decide.
constexpr double leastStrength = 1e-9;
constexpr double notablyShorter = 0.99;
/// ψ may jump by this fraction of the subdomain's discharge.
constexpr double greatestJumpFraction = 0.005;

struct NearestPoint {
    double distance = 0;
    double stream = 0;
    int edge = 0;
};

/// Finds the nearest point of one bank, for points that come in clusters.
class BankProbe {
public:
    BankProbe(const TriangleMesh& mesh, const Bank& bank)
        : mesh_(mesh), bank_(bank), origin_(mesh.vertices[bank.vertices.front()]) {
        for (std::size_t edge = 0; edge + 1 < bank.vertices.size(); ++edge) {
            batches_[0].add({edgeAt(edge).start - origin_, edgeAt(edge).end - origin_});
        }
    }

    void find(std::span<const Point> points, std::span<NearestPoint> found, std::size_t level = 1) {
        const Box box = boundsOf(points);
        batches_[level].narrowFrom(batches_[level - 1], box.centre() - origin_,
                                   norm(box.size()) / 2);
        const std::size_t calls = (points.size() - 1) / SegmentBatch::pointsPerCall + 1;
        if (calls == 1) {
            findFew(points, found, batches_[level]);
            return;
        }
        constexpr std::size_t branching = 8;
        const std::size_t fraction = ((calls - 1) / branching + 1) * SegmentBatch::pointsPerCall;
        for (std::size_t first = 0; first < points.size(); first += fraction) {
            const std::size_t count = std::min(fraction, points.size() - first);
            find(points.subspan(first, count), found.subspan(first, count), level + 1);
        }
    }

private:
    Segment edgeAt(std::size_t edge) const {
        return {mesh_.vertices[bank_.vertices[edge]], mesh_.vertices[bank_.vertices[edge + 1]]};
    }

    void findFew(std::span<const Point> points, std::span<NearestPoint> found,
                 const SegmentBatch& batch) const {
        SegmentBatch::Values xs{};
        SegmentBatch::Values ys{};
        for (std::size_t index = 0; index < points.size(); ++index) {
            xs[index] = static_cast<float>(points[index].x - origin_.x);
            ys[index] = static_cast<float>(points[index].y - origin_.y);
        }
        SegmentBatch::Values distances;
        SegmentBatch::Values numbers;
        batch.findNearest(xs, ys, distances, numbers);
        // Floats pick the edge. The distance is differentiated later, so it is taken in doubles.
        for (std::size_t index = 0; index < points.size(); ++index) {
            const auto edge = static_cast<std::size_t>(std::max(0.0F, numbers[index]));
            const double fraction = edgeAt(edge).nearestFraction(points[index]);
            found[index] = {distance(points[index], edgeAt(edge).at(fraction)),
                            mix(bank_.stream[edge], bank_.stream[edge + 1], fraction),
                            static_cast<int>(edge)};
        }
    }

    const TriangleMesh& mesh_;
    const Bank& bank_;
    Point origin_;
    std::array<SegmentBatch, 12> batches_; ///< One for each level of `find`.
};

class InfluenceFinder {
public:
    InfluenceFinder(const Bed& bed, const MeshNodes<3>& nodes, double radiusWidths,
                    double greatestJump)
        : bed_(bed),
          nodes_(nodes),
          radiusWidths_(radiusWidths),
          greatestJump_(greatestJump),
          slots_(nodes.count()) {
        listSteps();
        for (int node = 0; node < Cubic::nodeCount; ++node) {
            places_[node] = Cubic::node(node);
        }
    }

    /// Adds a bank's influences. Returns false if its ψ would jump.
    bool addBank(const Bank& bank, int number, std::vector<Influence>& influences) {
        const std::vector<double> ways = waysThroughWater(bank);
        const std::vector<Visit> visits = nodesReached(ways);
        nearest_.resize(visits.size());
        if (!points_.empty()) {
            BankProbe(bed_.mesh, bank).find(points_, nearest_);
        }
        std::vector<double> openness(ways.size());
        for (std::size_t vertex = 0; vertex < ways.size(); ++vertex) {
            if (slots_[vertex] >= 0) {
                const double straight =
                    nearest_[slots_[vertex]].distance + bed_.halfWidths[vertex] / 2;
                openness[vertex] = smootherStep((hiddenDetour - ways[vertex] / straight) /
                                                (hiddenDetour - openDetour));
            }
        }
        for (std::size_t index = 0; index < visits.size(); ++index) {
            const auto [apart, stream, edge] = nearest_[index];
            const double radius = 2 * radiusWidths_ * between(bed_.halfWidths, visits[index]);
            const double strength =
                smootherStep(1 - apart / radius) * between(openness, visits[index]);
            influences.push_back(
                {nodeOf(visits[index]), number, apart, stream, strength + leastStrength});
        }
        return std::ranges::min(bank.stream) == std::ranges::max(bank.stream) ||
               !jumps(bank, openness);
    }

private:
    struct Visit {
        int triangle = 0;
        int node = 0;
    };

    bool jumps(const Bank& bank, const std::vector<double>& openness) const {
        constexpr double leapSteps = 4;
        std::vector<double> along{0};
        for (std::size_t end = 1; end < bank.vertices.size(); ++end) {
            along.push_back(along.back() + distance(bed_.mesh.vertices[bank.vertices[end - 1]],
                                                    bed_.mesh.vertices[bank.vertices[end]]));
        }
        for (std::size_t from = 0; from < openness.size(); ++from) {
            for (int step = firstSteps_[from]; step < firstSteps_[from + 1] && openness[from] > 0;
                 ++step) {
                const auto [to, length] = steps_[step];
                const NearestPoint& here = nearest_[slots_[from]];
                const NearestPoint& there = nearest_[slots_[to]];
                if (along[there.edge] - along[here.edge + 1] > leapSteps * length &&
                    std::abs(there.stream - here.stream) > greatestJump_) {
                    return true;
                }
            }
        }
        return false;
    }

    void listSteps() {
        // The triangles on the two sides of an edge each give one direction, and meet its two inner
        // nodes in opposite order. An edge on the boundary needs its other direction added.
        const TriangleMesh& mesh = bed_.mesh;
        std::vector<bool> isMetFirst(nodes_.count());
        for (std::size_t side = 0; side < 3 * mesh.triangles.size(); ++side) {
            isMetFirst[nodes_.of(side / 3)[3 + 2 * (side % 3)]] = true;
        }
        const auto forEachStep = [&](auto visit) {
            for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
                const auto& local = nodes_.of(triangle);
                for (int corner = 0; corner < 3; ++corner) {
                    visit(local[corner], local[(corner + 1) % 3]);
                    if (!isMetFirst[local[4 + 2 * corner]]) {
                        visit(local[(corner + 1) % 3], local[corner]);
                    }
                }
            }
        };
        firstSteps_.resize(mesh.vertices.size() + 1);
        forEachStep([&](int from, int) { ++firstSteps_[from]; });
        std::partial_sum(firstSteps_.begin(), firstSteps_.end(), firstSteps_.begin());
        steps_.resize(firstSteps_.back());
        forEachStep([&](int from, int to) {
            steps_[--firstSteps_[from]] = {to, distance(mesh.vertices[from], mesh.vertices[to])};
        });
    }

    int nodeOf(const Visit& visit) const { return nodes_.of(visit.triangle)[visit.node]; }

    template <typename Values>
    double between(const Values& atVertices, const Visit& visit) const {
        return valueIn(bed_.mesh.triangles[visit.triangle], atVertices, places_[visit.node]);
    }

    /// Returns the shortest distance along the mesh from the bank to each vertex in range.
    std::vector<double> waysThroughWater(const Bank& bank) const {
        std::vector<double> ways(bed_.mesh.vertices.size(), infinity);
        // This is Bellman–Ford, which in narrow water settles in a few passes, sooner than a heap.
        std::deque<int> waiting(bank.vertices.begin(), bank.vertices.end());
        std::vector<bool> isWaiting(ways.size());
        for (const int vertex : bank.vertices) {
            ways[vertex] = 0;
        }
        for (; !waiting.empty(); waiting.pop_front()) {
            const int vertex = waiting.front();
            const double way = ways[vertex];
            isWaiting[vertex] = false;
            if (way > openDetour * 2 * radiusWidths_ * bed_.halfWidths[vertex]) {
                continue;
            }
            for (int step = firstSteps_[vertex]; step < firstSteps_[vertex + 1]; ++step) {
                const auto [next, length] = steps_[step];
                if (way + length < notablyShorter * ways[next]) {
                    ways[next] = way + length;
                    if (!isWaiting[next]) {
                        isWaiting[next] = true;
                        waiting.push_back(next);
                    }
                }
            }
        }
        return ways;
    }

    std::vector<Visit> nodesReached(const std::vector<double>& ways) {
        std::ranges::fill(slots_, -1);
        std::vector<Visit> visits;
        visits.reserve(slots_.size());
        points_.clear();
        points_.reserve(slots_.size());
        for (int triangle = 0; triangle < std::ssize(bed_.mesh.triangles); ++triangle) {
            if (std::ranges::all_of(bed_.mesh.triangles[triangle],
                                    [&](int vertex) { return ways[vertex] == infinity; })) {
                continue;
            }
            for (int node = 0; node < Cubic::nodeCount; ++node) {
                if (int& slot = slots_[nodeOf({triangle, node})]; slot < 0) {
                    slot = static_cast<int>(visits.size());
                    visits.push_back({triangle, node});
                    points_.push_back(nodes_.position(nodeOf(visits.back())));
                }
            }
        }
        return visits;
    }

    const Bed& bed_;
    const MeshNodes<3>& nodes_;
    double radiusWidths_;
    double greatestJump_;
    /// The mesh's edges are listed by first vertex, each as its second vertex and its length.
    std::vector<int> firstSteps_;
    std::vector<std::pair<int, double>> steps_;
    std::vector<int> slots_;    ///< For each node, its place among the current bank's visits.
    std::vector<Point> points_; ///< The position of each of those visits.
    std::vector<NearestPoint> nearest_;
    std::array<Barycentric, Cubic::nodeCount> places_{};
};

} // namespace

std::optional<std::vector<Influence>> bankInfluences(const Bed& bed, const MeshNodes<3>& nodes,
                                                     std::span<const Bank> banks,
                                                     double radiusWidths) {
    double lowest = infinity;
    double highest = -infinity;
    for (const Bank& bank : banks) {
        lowest = std::min(lowest, std::ranges::min(bank.stream));
        highest = std::max(highest, std::ranges::max(bank.stream));
    }
    InfluenceFinder finder(bed, nodes, radiusWidths, greatestJumpFraction * (highest - lowest));
    std::vector<Influence> influences;
    influences.reserve(2 * static_cast<std::size_t>(nodes.count()));
    for (int bank = 0; bank < std::ssize(banks); ++bank) {
        if (!finder.addBank(banks[bank], bank, influences)) {
            return std::nullopt;
        }
    }
    return influences;
}

} // namespace thalweg
