// A stream function can gain or lose water only at the banks. The flow here carries that water on
// to the bed, by diffusion, so it never crosses land. Finite volumes on the triangles make the flow
// through each side exact, and so the two flows cancel exactly at the banks.

#include "bed/seepage.h"

#include "fem/multifrontal.h"
#include "network/hydraulic_geometry.h"

#include <Eigen/Core>

namespace thalweg {
namespace {

/// Two triangles' circumcentres are taken to be at least this fraction of their shared side apart.
constexpr double leastSeparation = 0.05;
constexpr Barycentric centroid{1.0 / 3, 1.0 / 3, 1.0 / 3};

using PerTriangle = Eigen::ArrayXd;

/// The sides of a mesh's triangles, each numbered 3 × its triangle + its first corner.
class MeshSides {
public:
    explicit MeshSides(const TriangleMesh& mesh)
        : mesh_(mesh), firsts_(mesh.vertices.size(), -1), nexts_(3 * mesh.triangles.size()) {
        for (int side = 0; side < count(); ++side) {
            nexts_[side] = std::exchange(firsts_[vertexOf(side, 0)], side);
        }
    }

    int count() const { return static_cast<int>(nexts_.size()); }

    /// The side that leads from one vertex to another, or -1.
    int find(int from, int to) const {
        int side = firsts_[from];
        while (side >= 0 && vertexOf(side, 1) != to) {
            side = nexts_[side];
        }
        return side;
    }

    int twinOf(int side) const { return find(vertexOf(side, 1), vertexOf(side, 0)); }

    Point middleOf(int side) const {
        return mix(mesh_.vertices[vertexOf(side, 0)], mesh_.vertices[vertexOf(side, 1)], 0.5);
    }

    /// The distance from a side to its triangle's circumcentre, as a fraction of its length.
    double circumcentreFrom(int side) const {
        const Point apex = mesh_.vertices[vertexOf(side, 2)];
        const Point first = mesh_.vertices[vertexOf(side, 0)] - apex;
        const Point second = mesh_.vertices[vertexOf(side, 1)] - apex;
        return dot(first, second) / (2 * std::max(cross(first, second), 1e-12));
    }

private:
    int vertexOf(int side, int step) const { return mesh_.triangles[side / 3][(side + step) % 3]; }

    const TriangleMesh& mesh_;
    std::vector<int> firsts_; ///< Each side is in a list that belongs to its first vertex.
    std::vector<int> nexts_;
};

/// Solves −∇·(k∇φ) + uφ = f, where the uptake u and the supply f are totals over each triangle.
class Diffusion {
public:
    Diffusion(const MeshSides& sides, const PerTriangle& conductivity, const PerTriangle& uptake)
        : links_(linksOf(sides, conductivity)), factors_(matricesOf(sides, uptake)) {}

    /// Adds the flows of −k∇φ between the triangles.
    void addFlows(PerTriangle supply, std::vector<SideFlows>& flows) const {
        PerTriangle& potential = supply;
        factors_.solve({potential.data(), static_cast<std::size_t>(potential.size())});
        for (const auto& [side, twin, conductance] : links_) {
            const auto flow =
                static_cast<float>(conductance * (potential[side / 3] - potential[twin / 3]));
            flows[side / 3][side % 3] += flow;
            flows[twin / 3][twin % 3] -= flow;
        }
    }

private:
    struct Link {
        int side = 0;
        int twin = 0;
        double conductance = 0;
    };

    static std::vector<Link> linksOf(const MeshSides& sides, const PerTriangle& conductivity) {
        std::vector<Link> links;
        links.reserve(sides.count() / 2);
        for (int side = 0; side < sides.count(); ++side) {
            if (const int twin = sides.twinOf(side); twin > side) {
                const double apart = sides.circumcentreFrom(side) + sides.circumcentreFrom(twin);
                links.push_back({side, twin,
                                 std::sqrt(conductivity[side / 3] * conductivity[twin / 3]) /
                                     std::max(apart, leastSeparation)});
            }
        }
        return links;
    }

    /// Each link is an element, which also has a share of its two triangles' uptake.
    ElementMatrices matricesOf(const MeshSides& sides, const PerTriangle& uptake) const {
        ElementMatrices matrices{static_cast<int>(uptake.size())};
        PerTriangle linkCounts = PerTriangle::Zero(uptake.size());
        for (const auto& [side, twin, conductance] : links_) {
            matrices.unknowns.insert(matrices.unknowns.end(), {side / 3, twin / 3});
            matrices.places.push_back(sides.middleOf(side));
            ++linkCounts[side / 3];
            ++linkCounts[twin / 3];
        }
        matrices.write = [this, shares = PerTriangle(uptake / linkCounts)](
                             std::size_t link, std::span<double> matrix) {
            const auto& [side, twin, conductance] = links_[link];
            matrix[0] = conductance + shares[side / 3];
            matrix[1] = matrix[2] = -conductance;
            matrix[3] = conductance + shares[twin / 3];
        };
        return matrices;
    }

    std::vector<Link> links_;
    MultifrontalFactors factors_;
};

template <typename Value>
PerTriangle perTriangle(const Bed& bed, Value value) {
    PerTriangle values(bed.mesh.triangles.size());
    for (Eigen::Index triangle = 0; triangle < values.size(); ++triangle) {
        values[triangle] = value(static_cast<std::size_t>(triangle));
    }
    return values;
}

PerTriangle areasOf(const Bed& bed) {
    return perTriangle(bed, [&](std::size_t triangle) {
        return std::max(TriangleFrame(bed.mesh.corners(triangle)).area, 1e-9);
    });
}

PerTriangle halfWidthsOf(const Bed& bed) {
    return perTriangle(bed, [&](std::size_t triangle) {
        return valueIn(bed.mesh.triangles[triangle], bed.halfWidths, centroid);
    });
}

/// Cancels one kind of inflow at the banks, and returns what that supplies to each triangle.
PerTriangle cancelAtBanks(const Outline& outline, const MeshSides& sides,
                          double OutlineVertex::* inflow, std::vector<SideFlows>& flows) {
    PerTriangle supply = PerTriangle::Zero(std::ssize(flows));
    outline.forEachEdge([&](const OutlineVertex& vertex, const OutlineVertex&, int from, int to) {
        if (const int side = sides.find(from, to); side >= 0) {
            supply[side / 3] -= vertex.*inflow;
            flows[side / 3][side % 3] += static_cast<float>(vertex.*inflow);
        }
    });
    return supply;
}

/// Seepage spreads over about a width of the channel. The bed exchanges most where most water
/// passes, so the streamlines hardly change.
void addBedSeepage(const Bed& bed, const Outline& outline, std::vector<SideFlows>& flows) {
    const MeshSides sides(bed.mesh);
    const PerTriangle conveyance = perTriangle(bed, [&](std::size_t triangle) {
        // A triangle on a bank uses the bank's shallow depth, or it would draw floats ashore.
        const float bowl = std::ranges::min(std::span(bed.depths[triangle].bowl).subspan(3));
        return std::pow(bed.crossSection.depthAt(bowl), manningPower);
    });
    Diffusion(sides, (2 * halfWidthsOf(bed)).square(), conveyance * areasOf(bed))
        .addFlows(cancelAtBanks(outline, sides, &OutlineVertex::seepage, flows), flows);
}

/// The area of each triangle that counts as open lake. Rivers and the shallows along the shore have
/// none, and narrow arms little, so they bring their water to the rest.
PerTriangle openLakeAreas(const Bed& bed, const SegmentIndex& shores) {
    constexpr double shallowBowl = 0.33;
    constexpr double leastOpenness = 1e-9;
    const PerTriangle openness = perTriangle(bed, [&](std::size_t triangle) {
        const bool isInside = shores.encloses(positionIn(bed.mesh.corners(triangle), centroid));
        const double bowl = std::ranges::min(std::span(bed.depths[triangle].bowl).first(3));
        return std::clamp(isInside ? bowl / shallowBowl : 0, leastOpenness, 1.0);
    });
    const PerTriangle halfWidths = halfWidthsOf(bed);
    return openness * areasOf(bed) * (2 * halfWidths / halfWidths.maxCoeff()).min(1).square();
}

/// The least discharge per metre at any corner of each triangle. It is never quite 0.
PerTriangle currentsOf(const Bed& bed, const std::vector<SideFlows>& flows) {
    return perTriangle(bed, [&](std::size_t triangle) {
        const std::array<Point, 3> corners = bed.mesh.corners(triangle);
        const auto currentAt = [&](const Barycentric& at) {
            return norm(fluxIn(corners, flows[triangle], at));
        };
        return std::min({currentAt({1, 0, 0}), currentAt({0, 1, 0}), currentAt({0, 0, 1})}) + 1e-30;
    });
}

/// A terminal lake loses water in proportion to the current, which therefore fades out, and does
/// not run into a drain. The current depends on that loss in turn, so the two are iterated in turn.
void addEvaporation(const Bed& bed, const Outline& outline, std::vector<SideFlows>& flows) {
    constexpr int rounds = 24;
    // This fraction is lost evenly, or the current would fade sooner with each iteration.
    constexpr double evenFraction = 0.02;
    // Without some uptake, the potential would be fixed only up to a constant.
    constexpr double traceOfUptake = 1e-9;
    const MeshSides sides(bed.mesh);
    const PerTriangle conveyance = perTriangle(bed, [&](std::size_t triangle) {
        return std::pow(bed.depthAt(triangle, centroid), manningPower);
    });
    const Diffusion diffusion(sides, conveyance, traceOfUptake * conveyance);
    const PerTriangle supply = cancelAtBanks(outline, sides, &OutlineVertex::evaporation, flows);
    const PerTriangle areas = openLakeAreas(bed, outline.terminalLake);
    const PerTriangle even = areas / areas.sum();
    PerTriangle fractions = even;
    for (int round = 0; round < rounds; ++round) {
        std::vector<SideFlows> trial(flows.size());
        diffusion.addFlows(supply - supply.sum() * fractions, trial);
        const PerTriangle current = areas * currentsOf(bed, trial);
        fractions =
            (fractions + evenFraction * even + (1 - evenFraction) * current / current.sum()) / 2;
    }
    diffusion.addFlows(supply - supply.sum() * fractions, flows);
}

bool hasAny(const Outline& outline, double OutlineVertex::* inflow) {
    return std::ranges::any_of(outline.rings, [&](const OutlineRing& ring) {
        return std::ranges::any_of(
            ring.vertices, [&](const OutlineVertex& vertex) { return vertex.*inflow != 0; });
    });
}

} // namespace

Point fluxIn(const std::array<Point, 3>& corners, const SideFlows& flows, const Barycentric& at) {
    const std::array<Point, 3> local{Point(), corners[1] - corners[0], corners[2] - corners[0]};
    const double twiceArea = cross(local[1], local[2]);
    Point flux;
    for (int side = 0; side < 3; ++side) {
        flux += (positionIn(local, at) - local[(side + 2) % 3]) * flows[side];
    }
    return twiceArea > 0 ? flux / twiceArea : Point();
}

std::vector<SideFlows> seepageOver(const Bed& bed, const Outline& outline) {
    const bool seeps = hasAny(outline, &OutlineVertex::seepage);
    const bool evaporates = hasAny(outline, &OutlineVertex::evaporation);
    if (bed.mesh.triangles.empty() || !(seeps || evaporates)) {
        return {};
    }
    std::vector<SideFlows> flows(bed.mesh.triangles.size());
    if (seeps) {
        addBedSeepage(bed, outline, flows);
    }
    if (evaporates) {
        addEvaporation(bed, outline, flows);
    }
    return flows;
}

} // namespace thalweg
