#include "flow/bank_values.h"

#include <deque>

namespace thalweg {
namespace {

/// Leads the water that islands give or take to the outer shore.
class IslandDrains {
public:
    IslandDrains(const TriangleMesh& mesh, std::vector<BoundaryRing>& rings) : mesh_(mesh) {
        for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
            for (int side = 0; side < 3; ++side) {
                const Triangle& corners = mesh.triangles[triangle];
                sides_[std::pair(corners[side], corners[(side + 1) % 3])] = {triangle, side};
            }
        }
        for (BoundaryRing& ring : rings) {
            for (BoundaryEdge& edge : ring.edges) {
                if (!ring.isIsland && edge.isBank) {
                    shore_[std::pair(edge.from, edge.to)] = &edge;
                }
            }
        }
    }

    void drain(BoundaryEdge& start, double discharge, BankValues& values) {
        const auto first = sides_.find(std::pair(start.from, start.to));
        if (first == sides_.end()) {
            return;
        }
        // A breadth-first search, in which each triangle remembers how it was entered.
        std::map<std::size_t, Entry> entries{{first->second.triangle, {first->second.side, {}}}};
        for (std::deque waiting{first->second.triangle}; !waiting.empty(); waiting.pop_front()) {
            for (int side = 0; side < 3; ++side) {
                const Side exit{waiting.front(), side};
                const int from = mesh_.triangles[exit.triangle][side];
                const int to = mesh_.triangles[exit.triangle][(side + 1) % 3];
                if (const auto shore = shore_.find(std::pair(from, to)); shore != shore_.end()) {
                    start.inflow -= discharge;
                    shore->second->inflow += discharge;
                    markChain(exit, entries, discharge, values);
                    return;
                }
                const auto next = sides_.find(std::pair(to, from));
                if (next != sides_.end() &&
                    entries.try_emplace(next->second.triangle, Entry{next->second.side, exit})
                        .second) {
                    waiting.push_back(next->second.triangle);
                }
            }
        }
    }

private:
    struct Side {
        std::size_t triangle = 0;
        int side = 0;
    };
    struct Entry {
        int side = 0;
        std::optional<Side> previousExit;
    };

    /// In each triangle of the chain, ψ at the corners left of the path is higher by the discharge.
    static void markChain(Side lastExit, const std::map<std::size_t, Entry>& entries,
                          double discharge, BankValues& values) {
        for (std::optional exit = lastExit; exit; exit = entries.at(exit->triangle).previousExit) {
            const int entry = entries.at(exit->triangle).side;
            std::array<double, 3>& offsets = values.offsets[exit->triangle];
            offsets[entry] += discharge;
            if (exit->side == (entry + 1) % 3) {
                offsets[(entry + 2) % 3] += discharge;
            }
        }
    }

    const TriangleMesh& mesh_;
    std::map<std::pair<int, int>, Side> sides_;
    std::map<std::pair<int, int>, BoundaryEdge*> shore_;
};

void drainIslands(const TriangleMesh& mesh, std::vector<BoundaryRing>& rings, BankValues& values) {
    constexpr double roundingFraction = 1e-9;
    std::optional<IslandDrains> drains;
    for (BoundaryRing& ring : rings) {
        double net = 0;
        double gross = 0;
        for (const BoundaryEdge& edge : ring.edges) {
            net += edge.inflow;
            gross += std::abs(edge.inflow);
        }
        const auto bank = std::ranges::find(ring.edges, true, &BoundaryEdge::isBank);
        if (ring.isIsland && std::abs(net) > roundingFraction * gross && bank != ring.edges.end()) {
            if (!drains) {
                drains.emplace(mesh, rings);
            }
            drains->drain(*bank, net, values);
        }
    }
}

void appendBanks(BoundaryRing ring, BankValues& values) {
    const int role = ring.isIsland ? values.unknownCount++ : givenNode;
    std::ranges::rotate(ring.edges, std::ranges::find(ring.edges, false, &BoundaryEdge::isBank));
    const bool isObstacle = std::ranges::all_of(ring.edges, &BoundaryEdge::isOnObstacle);
    double stream = 0;
    bool onBank = false;
    for (const BoundaryEdge& edge : ring.edges) {
        if (edge.isBank && !onBank) {
            values.banks.push_back({{edge.from}, {stream}, role, isObstacle});
        }
        stream -= edge.inflow;
        if (edge.isBank) {
            values.banks.back().vertices.push_back(edge.to);
            values.banks.back().stream.push_back(stream);
        }
        onBank = edge.isBank;
    }
}

/// The role and value of the bank at a point on it.
std::pair<int, double> valueNear(const TriangleMesh& mesh, const BankValues& values, Point point) {
    std::pair<int, double> best;
    double bestDistance = infinity;
    for (const Bank& bank : values.banks) {
        for (std::size_t end = 1; end < bank.vertices.size(); ++end) {
            const Segment edge{mesh.vertices[bank.vertices[end - 1]],
                               mesh.vertices[bank.vertices[end]]};
            if (const double apart = edge.distanceTo(point); apart < bestDistance) {
                bestDistance = apart;
                best = {bank.role,
                        mix(bank.stream[end - 1], bank.stream[end], edge.nearestFraction(point))};
            }
        }
    }
    return best;
}

/// Ties the constant on one side of a gauge to that on the other.
void applyGauge(const TriangleMesh& mesh, const Gauge& gauge, BankValues& values) {
    const auto [leftRole, left] = valueNear(mesh, values, gauge.section.start);
    const auto [rightRole, right] = valueNear(mesh, values, gauge.section.end);
    if (leftRole == rightRole) {
        return;
    }
    const double missing = gauge.discharge - (left - right);
    const double shift = leftRole > rightRole ? missing : -missing;
    for (Bank& bank : values.banks) {
        if (bank.role == std::max(leftRole, rightRole)) {
            bank.role = std::min(leftRole, rightRole);
            std::ranges::for_each(bank.stream, [&](double& stream) { stream += shift; });
        }
    }
}

} // namespace

BankValues bankValuesOf(const Subdomain& subdomain) {
    BankValues values;
    std::vector<BoundaryRing> rings = subdomain.rings;
    drainIslands(subdomain.bed.mesh, rings, values);
    for (BoundaryRing& ring : rings) {
        appendBanks(std::move(ring), values);
    }
    std::ranges::stable_sort(values.banks, {}, &Bank::isObstacle);
    if (values.offsets.empty()) {
        for (const Gauge& gauge : subdomain.gauges) {
            applyGauge(subdomain.bed.mesh, gauge, values);
        }
    }
    return values;
}

NodeConstraints::NodeConstraints(std::span<const Bank> banks, const MeshNodes<3>& nodes)
    : roles(nodes.count(), freeNode), stream(nodes.count()) {
    for (const Bank& bank : banks) {
        for (std::size_t end = 1; end < bank.vertices.size(); ++end) {
            const auto onEdge = nodes.along(bank.vertices[end - 1], bank.vertices[end]);
            for (int step = 0; step <= 3; ++step) {
                if (onEdge[step] >= 0) {
                    roles[onEdge[step]] = bank.role;
                    stream[onEdge[step]] = mix(bank.stream[end - 1], bank.stream[end], step / 3.0);
                }
            }
        }
    }
}

} // namespace thalweg
