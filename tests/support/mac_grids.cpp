#include "support/mac_grids.h"

#include "base/angles.h"
#include "base/easing.h"

namespace thalweg::test {
namespace {

constexpr int spareNodes = MacGrid::margin + 1;

/// Holds the flow as given at both ends of a channel.
double freedomAlong(double x, double length, double blend) {
    const double inside = std::clamp(std::min(x, length - x) / blend, 0.0, 1.0);
    return 1 - std::pow(1 - inside, 4);
}

void runFor(GridFlow& flow, int steps) {
    for (int step = 0; step < steps; ++step) {
        flow.step();
    }
}

struct Scales {
    double largeError = 0;
    double smallEnergy = 0;
};

/// Splits the departure from the given flow into the means of 8 m squares and the rest.
Scales scalesOf(const MacGrid& macGrid, const Faces& change) {
    constexpr int samples = 16;
    Scales scales;
    for (const double west : {24, 32, 40, 48, 56}) {
        for (const double south : {0, 8, 16}) {
            Point sum;
            double squares = 0;
            for (int sample = 0; sample < samples * samples; ++sample) {
                const int row = sample / samples;
                const Point within = Point{sample % samples + 0.5, row + 0.5} * (8.0 / samples);
                const Point velocity = velocityIn(macGrid, change, Point{west, south} + within);
                sum += velocity / (samples * samples);
                squares += dot(velocity, velocity) / (samples * samples);
            }
            scales.largeError += dot(sum, sum);
            scales.smallEnergy += squares - dot(sum, sum);
        }
    }
    return scales;
}

Scales controlledScales(const std::shared_ptr<const MacGrid>& macGrid, double strength,
                        bool keepsDetail) {
    FluidSettings settings = riverSettings(*macGrid);
    settings.manningN = 0;
    settings.steering = {strength, 6, keepsDetail};
    GridFlow flow(macGrid, settings);
    runFor(flow, static_cast<int>(80 / settings.timeStep));
    Scales sums;
    for (int look = 0; look < 30; ++look) {
        runFor(flow, static_cast<int>(2 / settings.timeStep));
        const Scales now = scalesOf(*macGrid, flow.change());
        sums = {sums.largeError + now.largeError, sums.smallEnergy + now.smallEnergy};
    }
    return sums;
}

} // namespace

std::shared_ptr<const MacGrid> gridOver(Point size, double cell,
                                        const std::function<GridSample(Point)>& gridSampleAt) {
    const int columns = static_cast<int>(std::ceil(size.x / cell - 1e-6)) + 1;
    const int rows = static_cast<int>(std::ceil(size.y / cell - 1e-6)) + 1;
    const Window window{Point{-spareNodes - 0.5, rows + spareNodes - 0.5} * cell, cell,
                        columns + 2 * spareNodes, rows + 2 * spareNodes};
    const PixelRect all{spareNodes, spareNodes, columns, rows};
    return std::make_shared<MacGrid>(window, std::span(&all, 1), [&](int column, int row) {
        return gridSampleAt(Point{1.0 * column - spareNodes, rows + spareNodes - 1.0 - row} * cell);
    });
}

Point velocityIn(const MacGrid& macGrid, const Faces& velocity, Point point) {
    const Point place = macGrid.window.toPixels(point);
    return {macGrid.grid->interpolate(velocity[0], place - MacGrid::offsetOf(0)),
            -macGrid.grid->interpolate(velocity[1], place - MacGrid::offsetOf(1))};
}

double cavityError(int reynolds, int cells, Advection advection) {
    constexpr std::array heights{0.9766, 0.9531, 0.8516, 0.7344, 0.6172, 0.5,
                                 0.4531, 0.2813, 0.1719, 0.1016, 0.0547};
    const auto published =
        reynolds == 100 ? std::array{0.84123,  0.68717,  0.23151,  0.00332,  -0.13641, -0.20581,
                                     -0.21090, -0.15662, -0.10150, -0.06434, -0.03717}
                        : std::array{0.65928,  0.46604,  0.33304,  0.18719,  0.05702, -0.06080,
                                     -0.10648, -0.27805, -0.38289, -0.29730, -0.18109};
    const double cell = 1.0 / cells;
    const auto macGrid = gridOver({1, 1}, cell, [](Point at) {
        const double distance = std::min({at.x, 1 - at.x, at.y, 1 - at.y}) - 1e-9;
        const bool isLid = at.y > 1 - 1e-9 && at.x > 0 && at.x < 1;
        return GridSample{distance, 1, {isLid ? 1.0 : 0.0, 0}, 1, true};
    });
    GridFlow flow(macGrid, {.advection = advection, .timeStep = cell, .viscosity = 1.0 / reynolds});
    runFor(flow, (reynolds == 100 ? 15 : 50) * cells);
    double worst = 0;
    for (std::size_t index = 0; index < heights.size(); ++index) {
        const double speed = velocityIn(*macGrid, flow.velocity(), {0.5, heights[index]}).x;
        worst = std::max(worst, std::abs(speed - published[index]));
    }
    return worst;
}

double strouhalNumber(int cellsAcrossCylinder, Advection advection) {
    constexpr double diameter = 0.1;
    constexpr double height = 0.41;
    constexpr Point centre{0.2, 0.2};
    const double cell = diameter / cellsAcrossCylinder;
    const auto macGrid = gridOver({2.2, height}, cell, [&](Point at) {
        // The parabola of the inlet, as a stream function that is level near the cylinder.
        const auto stream = [&](Point point) {
            const auto parabola = [](double y) {
                return height * std::pow(y / height, 2) * (3 - 2 * y / height);
            };
            const double away = smootherStep((distance(point, centre) / diameter - 0.6) / 1.2);
            return mix(parabola(centre.y), parabola(point.y), away);
        };
        const double clear = std::min({at.y, height - at.y, distance(at, centre) - diameter / 2});
        const Point velocity{stream(at + Point{0, 1e-6}) - stream(at),
                             stream(at) - stream(at + Point{1e-6, 0})};
        return GridSample{clear - 1e-9, 1, velocity * (clear > 1e-9 ? 1e6 : 0),
                          at.x > 0 ? freedomAlong(at.x + 1, 3.2, 0.2) : 0, true};
    });
    const double step = longestStepFor(*macGrid, 0.001);
    GridFlow flow(macGrid, {.advection = advection, .timeStep = step, .viscosity = 0.001});
    runFor(flow, static_cast<int>(6 / step));
    std::vector<double> rises;
    double last = 0;
    for (int count = 0; count * step < 3; ++count) {
        flow.step();
        const double sideways = velocityIn(*macGrid, flow.velocity(), {0.4, 0.2}).y;
        if (last < 0 && sideways >= 0) {
            rises.push_back(step * (count - sideways / (sideways - last)));
        }
        last = sideways;
    }
    return rises.size() < 2 ? 0 : diameter * (std::ssize(rises) - 1) / (rises.back() - rises[0]);
}

std::shared_ptr<const MacGrid> windingGrid(int wetCells) {
    const double cell = std::sqrt(600.0 * 30 / wetCells);
    return gridOver({600, 112}, cell, [&](Point at) {
        const double phase = fullTurn * at.x / 300;
        const double slope = 40 * fullTurn / 300 * std::cos(phase);
        const double across = (at.y - 56 - 40 * std::sin(phase)) / 15;
        const double rock = std::hypot(std::remainder(at.x - 30, 60), 15 * across - 3) - 2;
        const double clear = std::min(15 * (1 - std::abs(across)) / std::hypot(1, slope), rock);
        const double depth = 0.2 + 1.2 * (1 - across * across);
        const Point velocity = Point{1, slope} * (clear > 0 ? 1.3 * std::pow(depth, 2.0 / 3) : 0);
        return GridSample{clear, depth, velocity * smootherStep(rock / 3),
                          freedomAlong(at.x, 600, 16 * cell), rock < 0};
    });
}

FluidSettings riverSettings(const MacGrid& macGrid) {
    return {.timeStep = longestStepFor(macGrid, 0.003),
            .viscosity = 0.003,
            .manningN = 0.03,
            .agitation = 0.3};
}

double detailKeptOverPlain(double cell) {
    // Piers stand in one half of a channel, and slow it. The target is an even flow.
    const auto macGrid = gridOver({72, 24}, cell, [&](Point at) {
        const double pier =
            std::hypot(at.x - 14, std::remainder(std::min(at.y, 13.0) - 2, 4.5)) - 1;
        const double clear = std::min({at.y, 24 - at.y, pier}) - 1e-9;
        return GridSample{
            clear, 1, {clear > 0 ? 1.0 : 0.0, 0}, freedomAlong(at.x, 72, 6), pier < 0};
    });
    const Scales kept = controlledScales(macGrid, 0.7, true);
    std::array strengths{0.0, 1.0};
    Scales plain;
    for (int round = 0; round < 6; ++round) {
        const double strength = mix(strengths[0], strengths[1], 0.5);
        const Scales tried = controlledScales(macGrid, strength, false);
        // The weakest that is tried and falls short keeps the most, which favours plain control.
        const bool fallsShort = tried.largeError >= kept.largeError;
        strengths[fallsShort ? 0 : 1] = strength;
        plain = fallsShort ? tried : plain;
    }
    return kept.smallEnergy / plain.smallEnergy;
}

} // namespace thalweg::test
