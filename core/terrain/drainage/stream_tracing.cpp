#include "drainage/stream_tracing.h"

#include <unordered_map>

namespace thalweg {
namespace {

constexpr int noStep = -1;

struct StreamStep {
    Point position;
    int cellsAbove = 0;
    int below = noStep;
    std::vector<int> above; ///< The steps that drain into this one, the largest first.
};

using StreamSteps = std::vector<StreamStep>;

/// Returns the streams' cells, each after the one below it.
StreamSteps streamStepsOf(const Drainage& drainage, const Window& window, double leastCells) {
    StreamSteps steps;
    std::unordered_map<int, int> numbers;
    for (const int cell : drainage.order) {
        if (drainage.cellsAbove[cell] < leastCells) {
            continue;
        }
        const int row = cell / window.columns;
        const int receiver = drainage.receivers[cell];
        const int below = receiver == Drainage::nowhere ? noStep : numbers.at(receiver);
        numbers[cell] = static_cast<int>(steps.size());
        steps.push_back(
            {window.toMap(cell % window.columns, row), drainage.cellsAbove[cell], below});
        if (below != noStep) {
            steps[below].above.push_back(numbers[cell]);
        }
    }
    for (StreamStep& step : steps) {
        std::ranges::stable_sort(step.above, std::greater(),
                                 [&](int other) { return steps[other].cellsAbove; });
    }
    return steps;
}

/// Drops side streams of under `shortest` steps. Returns each step's distance from its source.
std::vector<int> dropStubs(StreamSteps& steps, int shortest) {
    std::vector<int> lengths(steps.size());
    for (auto index = std::ssize(steps) - 1; index >= 0; --index) {
        std::vector<int>& above = steps[index].above;
        for (const int other : above) {
            lengths[index] = std::max(lengths[index], lengths[other] + 1);
        }
        std::erase_if(above, [&](int other) {
            return lengths[other] < shortest && lengths[other] + 1 < lengths[index];
        });
    }
    return lengths;
}

/// Smooths the streams. A confluence moves with its main stream, so that has no kink there.
void smoothStreams(StreamSteps& steps) {
    constexpr int rounds = 5;
    Polyline next(steps.size());
    for (int round = 0; round < rounds; ++round) {
        std::ranges::transform(steps, next.begin(), [&](const StreamStep& step) {
            return step.below == noStep || step.above.empty()
                       ? step.position
                       : step.position / 2 +
                             (steps[step.below].position + steps[step.above.front()].position) / 4;
        });
        for (std::size_t index = 0; index < steps.size(); ++index) {
            steps[index].position = next[index];
        }
    }
}

} // namespace

std::vector<Reach> traceStreams(const Drainage& drainage, const Window& window, double leastCells) {
    StreamSteps steps = streamStepsOf(drainage, window, leastCells);
    const int shortest = std::max(5, static_cast<int>(0.3 * std::sqrt(leastCells)));
    const std::vector<int> lengths = dropStubs(steps, shortest);
    smoothStreams(steps);

    std::vector<int> ends;
    for (int index = 0; index < std::ssize(steps); ++index) {
        if (steps[index].below == noStep && lengths[index] >= shortest) {
            ends.push_back(index);
        }
    }
    std::vector<Reach> reaches;
    for (std::size_t next = 0; next < ends.size(); ++next) {
        const StreamStep& end = steps[ends[next]];
        for (int step : end.above) {
            Reach reach{.id = static_cast<int>(reaches.size()) + 1,
                        .points = {end.position},
                        .drainageArea =
                            steps[step].cellsAbove * std::pow(window.pixelSize / 1000, 2)};
            for (; steps[step].above.size() == 1; step = steps[step].above.front()) {
                if (distance(reach.points.back(), steps[step].position) > 1.2 * window.pixelSize) {
                    reach.points.push_back(steps[step].position);
                }
            }
            reach.points.push_back(steps[step].position);
            std::ranges::reverse(reach.points);
            reaches.push_back(std::move(reach));
            ends.push_back(step);
        }
    }
    return reaches;
}

} // namespace thalweg
