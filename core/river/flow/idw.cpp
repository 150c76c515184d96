// After Yu, Neyret, Bruneton and Holzschuch, "Scalable real-time animation of rivers" (2009). Here
// the radius follows the local width, no bank acts over land, and each bank's weight is remapped so
// that the water is fastest where it is deepest.

#include "flow/idw.h"

#include "flow/bank_influence.h"
#include "flow/crease_smoothing.h"
#include "flow/idw_obstacles.h"

namespace thalweg {
namespace {

constexpr double leastDistanceMetres = 1e-6;

/// The fraction of a section's discharge that passes between one bank and a point across it.
class Conveyance {
public:
    Conveyance(const CrossSection& crossSection, double depthPower) {
        for (int step = 0; step < steps; ++step) {
            const double across = (step + 0.5) / steps;
            const float depth = crossSection.depthAt(static_cast<float>(4 * across * (1 - across)));
            sums_[step + 1] = sums_[step] + std::pow(depth, static_cast<float>(depthPower));
        }
    }

    double fractionAt(double across) const {
        const int step = std::min(static_cast<int>(across * steps), steps - 1);
        return mix(sums_[step], sums_[step + 1], across * steps - step) / sums_.back();
    }

private:
    static constexpr int steps = 256;
    std::array<double, steps + 1> sums_{};
};

/// Gives each free island the value at which the flows down its two sides balance.
std::vector<double> islandConstants(const Bed& bed, const BankValues& values,
                                    const NodeConstraints& constraints,
                                    const std::vector<Influence>& influences) {
    if (values.unknownCount == 0) {
        return {};
    }
    std::vector<double> shoreLengths(bed.mesh.vertices.size());
    for (const Bank& bank : values.banks) {
        for (std::size_t end = 1; end < bank.vertices.size() && bank.role >= 0; ++end) {
            const int from = bank.vertices[end - 1];
            const int to = bank.vertices[end];
            shoreLengths[from] += distance(bed.mesh.vertices[from], bed.mesh.vertices[to]);
            shoreLengths[to] += distance(bed.mesh.vertices[from], bed.mesh.vertices[to]);
        }
    }
    struct Pull {
        double weight = 0;
        double weightedRise = 0;
    };
    std::vector<std::map<int, Pull>> pulls(values.unknownCount); // Keyed by the other bank's role.
    for (const Influence& influence : influences) {
        const int island = constraints.roles[influence.node];
        const int other = values.banks[influence.bank].role;
        if (island >= 0 && island != other && influence.node < std::ssize(shoreLengths)) {
            const double weight = shoreLengths[influence.node] * influence.strength /
                                  std::max(influence.distance, leastDistanceMetres);
            pulls[island][other].weight += weight;
            pulls[island][other].weightedRise +=
                weight * (influence.stream - constraints.stream[influence.node]);
        }
    }
    constexpr int sweeps = 200;
    std::vector<double> constants(values.unknownCount);
    for (int step = 0; step < sweeps * values.unknownCount; ++step) {
        const int island = step % values.unknownCount;
        Pull total;
        for (const auto& [other, pull] : pulls[island]) {
            total.weight += pull.weight;
            total.weightedRise +=
                pull.weightedRise + (other >= 0 ? pull.weight * constants[other] : 0);
        }
        constants[island] = total.weight > 0 ? total.weightedRise / total.weight : 0;
    }
    return constants;
}

std::vector<double> distancesToBanks(const std::vector<Influence>& influences, int nodeCount) {
    std::vector distances(nodeCount, infinity);
    for (const Influence& influence : influences) {
        distances[influence.node] = std::min(distances[influence.node], influence.distance);
    }
    return distances;
}

} // namespace

std::optional<std::vector<double>> interpolateBanks(const Bed& bed, const MeshNodes<3>& nodes,
                                                    const BankValues& values,
                                                    const FlowSettings& settings) {
    const auto obstacles = std::ranges::find(values.banks, true, &Bank::isObstacle);
    const std::span banks(values.banks.begin(), obstacles);
    const auto found = values.offsets.empty()
                           ? bankInfluences(bed, nodes, banks, settings.idwRadius)
                           : std::nullopt;
    if (!found) {
        return std::nullopt;
    }
    const std::vector<Influence>& influences = *found;
    const NodeConstraints constraints(banks, nodes);
    const std::vector<double> constants = islandConstants(bed, values, constraints, influences);
    const auto constantOf = [&](int role) {
        return role >= 0 ? constants[role] : 0;
    };

    const auto weightOf = [&](const Influence& influence) {
        const double apart = std::max(influence.distance, leastDistanceMetres);
        return influence.strength /
               (settings.idwExponent == 1 ? apart : std::pow(apart, settings.idwExponent));
    };
    std::vector<double> totals(nodes.count());
    for (const Influence& influence : influences) {
        totals[influence.node] += weightOf(influence);
    }
    const Conveyance conveyance(bed.crossSection, settings.depthPower);
    std::vector<double> stream(nodes.count());
    std::vector<double> fractions(nodes.count());
    for (const Influence& influence : influences) {
        const double fraction = conveyance.fractionAt(weightOf(influence) / totals[influence.node]);
        stream[influence.node] +=
            fraction * (influence.stream + constantOf(values.banks[influence.bank].role));
        fractions[influence.node] += fraction;
    }
    for (int node = 0; node < nodes.count(); ++node) {
        if (constraints.roles[node] != freeNode) {
            stream[node] = constraints.stream[node] + constantOf(constraints.roles[node]);
        } else if (fractions[node] > 0) {
            stream[node] /= fractions[node];
        }
    }
    if (obstacles == values.banks.end()) {
        smoothCreases(bed, nodes, constraints.roles, stream);
    } else {
        turnRoundObstacles({obstacles, values.banks.end()}, nodes,
                           distancesToBanks(influences, nodes.count()), stream);
        smoothCreases(bed, nodes, NodeConstraints(values.banks, nodes).roles, stream);
    }
    return stream;
}

} // namespace thalweg
