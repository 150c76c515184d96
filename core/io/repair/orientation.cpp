// Dynamic programming over a spanning forest, with the other edges held still; then again over
// other forests, until none improves the result.

#include "repair/orientation.h"

#include "base/box.h"
#include "base/disjoint_sets.h"
#include "base/hash.h"

namespace thalweg {
namespace {

constexpr int mostRounds = 40;
constexpr int idleRounds = 6;
/// The combinations at a vertex double with each edge, so further ones wait for a later round.
constexpr int mostFreeEdges = 6;

double costAt(const OrientationProblem& problem, const std::vector<bool>& reversed, int vertex) {
    std::vector<bool> flowsIn;
    for (const auto [edge, end] : problem.incidences[vertex]) {
        flowsIn.push_back((end == 1) != reversed[edge]);
    }
    return problem.vertexCost(vertex, flowsIn);
}

class ForestSolver {
public:
    ForestSolver(const OrientationProblem& problem, std::vector<bool>& reversed, int round)
        : problem_(problem),
          reversed_(reversed),
          parentEdges_(problem.incidences.size(), -1),
          childEdges_(problem.incidences.size()),
          costsBelow_(problem.edges.size()),
          choices_(problem.incidences.size()) {
        rootForest(pickForest(round));
    }

    void solve() {
        for (auto vertex = order_.rbegin(); vertex != order_.rend(); ++vertex) {
            const int parent = parentEdges_[*vertex];
            for (const int state : {0, 1}) {
                const double cost = chooseChildren(*vertex, state);
                if (parent >= 0) {
                    costsBelow_[parent][state] = cost + problem_.edgeCosts[parent][state];
                }
            }
        }
        for (const int vertex : order_) {
            const int parent = parentEdges_[vertex];
            setChildren(vertex, choices_[vertex][parent >= 0 && reversed_[parent] ? 1 : 0]);
        }
    }

private:
    std::vector<bool> pickForest(int round) const {
        std::vector<int> edges(problem_.edges.size());
        std::iota(edges.begin(), edges.end(), 0);
        std::ranges::sort(edges, {}, [&](int edge) { return hashOf(round, edge); });
        DisjointSets trees(problem_.incidences.size());
        std::vector<int> degrees(problem_.incidences.size());
        std::vector<bool> inForest(edges.size());
        for (const int edge : edges) {
            const auto [start, end] = problem_.edges[edge];
            if (std::max(degrees[start], degrees[end]) < mostFreeEdges && trees.join(start, end)) {
                inForest[edge] = true;
                ++degrees[start];
                ++degrees[end];
            }
        }
        return inForest;
    }

    void rootForest(const std::vector<bool>& inForest) {
        std::vector<bool> reached(problem_.incidences.size());
        for (int root = 0; root < std::ssize(reached); ++root) {
            if (reached[root]) {
                continue;
            }
            order_.push_back(root);
            for (std::size_t next = order_.size() - 1; next < order_.size(); ++next) {
                const int vertex = order_[next];
                reached[vertex] = true;
                for (const auto [edge, end] : problem_.incidences[vertex]) {
                    if (inForest[edge] && edge != parentEdges_[vertex]) {
                        childEdges_[vertex].push_back(edge);
                        order_.push_back(problem_.edges[edge][1 - end]);
                        parentEdges_[order_.back()] = edge;
                    }
                }
            }
        }
    }

    void setChildren(int vertex, unsigned choice) {
        for (std::size_t child = 0; child < childEdges_[vertex].size(); ++child) {
            reversed_[childEdges_[vertex][child]] = (choice >> child & 1U) != 0;
        }
    }

    /// The least cost at and below a vertex, with the edge to its parent in the given state.
    double chooseChildren(int vertex, int parentState) {
        if (parentEdges_[vertex] >= 0) {
            reversed_[parentEdges_[vertex]] = parentState == 1;
        }
        double least = infinity;
        for (unsigned choice = 0; choice < 1U << childEdges_[vertex].size(); ++choice) {
            setChildren(vertex, choice);
            double cost = costAt(problem_, reversed_, vertex);
            for (const int edge : childEdges_[vertex]) {
                cost += costsBelow_[edge][reversed_[edge] ? 1 : 0];
            }
            if (cost < least) {
                least = cost;
                choices_[vertex][parentState] = choice;
            }
        }
        return least;
    }

    const OrientationProblem& problem_;
    std::vector<bool>& reversed_;
    std::vector<int> order_; ///< The vertices, parents before children.
    std::vector<int> parentEdges_;
    std::vector<std::vector<int>> childEdges_;
    std::vector<std::array<double, 2>> costsBelow_;
    std::vector<std::array<unsigned, 2>> choices_;
};

double totalCost(const OrientationProblem& problem, const std::vector<bool>& reversed) {
    double cost = 0;
    for (std::size_t edge = 0; edge < reversed.size(); ++edge) {
        cost += problem.edgeCosts[edge][reversed[edge] ? 1 : 0];
    }
    for (int vertex = 0; vertex < std::ssize(problem.incidences); ++vertex) {
        cost += costAt(problem, reversed, vertex);
    }
    return cost;
}

} // namespace

Orientation cheapestOrientation(const OrientationProblem& problem) {
    Orientation best;
    for (const auto [forward, backward] : problem.edgeCosts) {
        best.reversed.push_back(backward < forward);
    }
    best.cost = totalCost(problem, best.reversed);
    for (int round = 0, idle = 0; round < mostRounds && idle < idleRounds; ++round, ++idle) {
        std::vector<bool> reversed = best.reversed;
        ForestSolver(problem, reversed, round).solve();
        if (const double cost = totalCost(problem, reversed); cost < best.cost - 1e-9) {
            best = {std::move(reversed), cost};
            idle = 0;
        }
    }
    return best;
}

} // namespace thalweg
