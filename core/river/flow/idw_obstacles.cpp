#include "flow/idw_obstacles.h"

#include "flow/obstacle_pull.h"

namespace thalweg {
namespace {

using Pulls = std::vector<std::vector<ObstaclePull::Pull>>;

/// Returns each obstacle's ψ, a mean of the values round it. A nearer bank or obstacle has more
/// weight, so that little water is forced through a narrow gap.
std::vector<double> constantsOf(std::span<const Bank> obstacles, const ObstaclePull& pull,
                                const Pulls& pulls, const std::vector<double>& toBanks,
                                const std::vector<double>& stream) {
    constexpr int sweeps = 12;
    std::vector<double> constants(obstacles.size());
    for (int step = 0; step < sweeps * std::ssize(obstacles); ++step) {
        const int own = step % static_cast<int>(obstacles.size());
        double sum = 0;
        double weights = 0;
        for (const int vertex : std::span(obstacles[own].vertices).subspan(1)) {
            const double weight = 1 + pull.radiusOf(own) / (toBanks[vertex] + 1e-6);
            sum += weight * stream[vertex];
            weights += weight;
            for (const auto [other, odds] : pulls[vertex]) {
                if (other != own && step >= std::ssize(obstacles)) {
                    sum += 2 * odds * constants[other];
                    weights += 2 * odds;
                }
            }
        }
        constants[own] = sum / weights;
    }
    return constants;
}

} // namespace

void turnRoundObstacles(std::span<const Bank> obstacles, const MeshNodes<3>& nodes,
                        const std::vector<double>& toBanks, std::vector<double>& stream) {

    std::vector<Ring> rings;
    for (const Bank& obstacle : obstacles) {
        Ring& ring = rings.emplace_back();
        for (const int vertex : std::span(obstacle.vertices).subspan(1)) {
            ring.push_back(nodes.position(vertex));
        }
    }
    const ObstaclePull pull(std::move(rings));
    Pulls pulls(nodes.count());
    for (int node = 0; node < nodes.count(); ++node) {
        pulls[node] = pull.pullsAt(nodes.position(node), toBanks[node]);
    }
    const std::vector<double> constants = constantsOf(obstacles, pull, pulls, toBanks, stream);
    for (int node = 0; node < nodes.count(); ++node) {
        stream[node] = ObstaclePull::pulled(stream[node], pulls[node], constants);
    }
}

} // namespace thalweg
