#include "support/networks.h"

#include <numbers>
#include <random>

namespace thalweg {
namespace {

constexpr double pi = std::numbers::pi;

class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}

    /// The standard distributions differ between libraries.
    double between(double least, double greatest) {
        return mix(least, greatest, static_cast<double>(engine_()) / std::mt19937::max());
    }

private:
    std::mt19937 engine_;
};

Polyline wavyLine(Point from, Point to, int steps, double amplitude, double waves, double bow = 0) {
    const Point side = leftOf(unit(to - from));
    Polyline line = sampled(steps, [&](double fraction) {
        const double swing =
            (amplitude * std::sin(2 * pi * waves * fraction) + bow) * std::sin(pi * fraction);
        return mix(from, to, fraction) + side * swing;
    });
    line.front() = from;
    line.back() = to;
    return line;
}

} // namespace

Reach reachOf(Polyline points, std::optional<double> discharge, std::optional<double> width) {
    return {.id = 1, .points = std::move(points), .discharge = discharge, .width = width};
}

std::vector<Reach> numbered(std::vector<Reach> reaches) {
    for (int index = 0; index < std::ssize(reaches); ++index) {
        reaches[index].id = index + 1;
    }
    return reaches;
}

Polyline sampled(int steps, const std::function<Point(double)>& curve) {
    Polyline points;
    for (int step = 0; step <= steps; ++step) {
        points.push_back(curve(static_cast<double>(step) / steps));
    }
    return points;
}

Ring circle(Point centre, double radius, int steps) {
    Ring ring = sampled(steps, [&](double fraction) {
        return centre + Point{std::cos(2 * pi * fraction), std::sin(2 * pi * fraction)} * radius;
    });
    ring.pop_back();
    return ring;
}

std::vector<Reach> confluenceReaches() {
    return numbered({reachOf({{0, 0}, {200, 0}}, 20, 18), reachOf({{50, 150}, {200, 0}}, 10, 12),
                     reachOf({{200, 0}, {420, 0}}, 30, 22)});
}

RiverNetwork randomNetwork(unsigned seed) {
    constexpr int junctions = 5;
    constexpr double spacing = 420;
    Dice dice(seed);
    std::vector<Reach> reaches;
    std::vector<WaterArea> areas;
    Point above{612345.678, 5432109.876};
    double discharge = dice.between(2, 30);
    for (int junction = 0; junction <= junctions; ++junction) {
        const Point below = above + Point{spacing, dice.between(-60, 60)};
        const double width = dice.between(4, 6) * std::sqrt(discharge);
        const double kind = junction == 0 || junction == junctions ? 1 : dice.between(0, 1);
        if (kind < 0.25) {
            reaches.push_back(reachOf(wavyLine(above, below, 30, 0, 1, 70), {}, 0.8 * width));
            reaches.push_back(
                reachOf(wavyLine(above, below, 30, 0, 1, -60), {}, dice.between(0.2, 0.7) * width));
        } else {
            discharge *= dice.between(0.95, 1.2);
            reaches.push_back(
                reachOf(wavyLine(above, below, 40, dice.between(0, 45), dice.between(1, 2.5)),
                        discharge, width));
        }
        if (kind > 0.25 && kind < 0.45) {
            const Point centre = mix(above, below, 0.5);
            areas.push_back(
                {junction, "", {circle(centre, 100), circle(centre + Point{0, 72}, 9, 16)}});
        }
        if (junction < junctions) {
            const double angle = dice.between(0.4, 0.6) * pi * (junction % 2 == 0 ? 1 : -1);
            const double brought = discharge * std::pow(10, dice.between(-2.5, 0));
            const Point source = below + Point{std::cos(angle), std::sin(angle)} * 330;
            reaches.push_back(reachOf(wavyLine(source, below, 25, dice.between(0, 25), 2), brought,
                                      5 * std::sqrt(brought)));
            discharge += brought;
        }
        above = below;
    }
    return makeNetwork(numbered(std::move(reaches)), std::move(areas));
}

std::vector<Reach> largeNetwork(int reachCount) {
    constexpr double spacing = 200;
    const int side = static_cast<int>(std::ceil(std::sqrt(reachCount + 1.0)));
    Dice dice(1);
    std::vector<Point> nodes;
    std::vector<Reach> reaches;
    for (int node = 0; node <= reachCount; ++node) {
        const int row = node / side;
        const int column = node % side;
        nodes.push_back(Point{470000 + column * spacing + dice.between(-30, 30),
                              5000000 + row * spacing + dice.between(-30, 30)});
        if (node > 0) {
            // Each node drains west or south, which makes one tree.
            const bool west = row == 0 || (column > 0 && dice.between(0, 1) < 0.5);
            reaches.push_back(reachOf(wavyLine(nodes[node], nodes[west ? node - 1 : node - side],
                                               49, dice.between(4, 14), 2),
                                      {}, dice.between(8, 12)));
        }
    }
    return numbered(std::move(reaches));
}

} // namespace thalweg
