#include "erosion/erosion.h"

#include "base/gravity.h"
#include "base/parallel.h"
#include "base/perlin.h"

namespace thalweg {
namespace {

constexpr float wallHeight = 1e6;

ErosionRates ratesOf(const ErosionSetup& setup, bool isDiagonal) {
    constexpr int lanes = ErosionArrays::widestVector;
    // At most this fraction of a drop slides in a step. The three rates must sum to under ¼.
    constexpr double mostSlid = 0.08;
    const ErosionSettings& settings = setup.settings;
    const double side = setup.cellSize * (isDiagonal ? std::numbers::sqrt2 : 1);
    const double seconds = erosionStepSeconds(setup.cellSize);
    const int columns = (setup.heights.columns + lanes - 1) / lanes * lanes + 2;
    const auto single = [](double value) {
        return static_cast<float>(value);
    };
    const auto fractionAt = [&](double rate) {
        return single(-std::expm1(-rate * seconds));
    };
    const auto talusOf = [&](double degrees) {
        return single(setup.cellSize * std::tan(degrees * radiansPerDegree));
    };
    const auto slidingAt = [&](double rate) {
        return single(std::min(rate * seconds / std::pow(setup.cellSize, 2), mostSlid));
    };
    const double dropRain = settings.dropRain * seconds;
    const double spacing =
        dropRain > 0 ? std::clamp(std::round(settings.dropDepth / dropRain), 8.0, 1e6) : 0;
    return {.columns = columns,
            .rows = setup.heights.rows + 2,
            .dropSpacing = static_cast<int>(spacing),
            .dropDepth = single(spacing * dropRain),
            .firstReach = isDiagonal ? columns + 1 : 1,
            .secondReach = isDiagonal ? columns - 1 : columns,
            .straightOn = isDiagonal ? 0.5F : 1,
            .sideways = isDiagonal ? 0.5F : -1,
            .fastestFraction = single(0.499 * setup.cellSize / side),
            .gravity = single(standardGravity * std::pow(seconds / side, 2)),
            .friction = single(standardGravity * std::pow(settings.roughness, 2) * side),
            .deepestWave = single(std::pow(setup.cellSize / seconds / 2, 2) / standardGravity / 2),
            .perPipeLength = single(1 / side),
            .capacity = single(settings.capacity * side / seconds),
            .mostLoad = single(setup.cellSize),
            .thinDepth = single(settings.thinDepth),
            .pickUp = fractionAt(settings.erosionRate),
            .settling = fractionAt(settings.depositionRate),
            .evaporation = fractionAt(settings.evaporation),
            .slumping = slidingAt(settings.slumping),
            .creep = slidingAt(settings.creep),
            .wash = slidingAt(settings.wash),
            .dryTalus = talusOf(settings.talusDegrees),
            .wetTalus = talusOf(std::min(settings.wetTalusDegrees, settings.talusDegrees))};
}

/// Areas of harder rock turn a gully aside, which would otherwise follow the grid's rows.
double rockSoftnessAt(Point cell, double unevenness) {
    if (unevenness == 0) {
        return 1;
    }
    const double noise = perlinNoise(turnedTo(directionAt(0.5), cell) / 3.3, 1) +
                         0.7 * perlinNoise(turnedTo(directionAt(1.2), cell) / 8.7, 2);
    return 1 - 0.75 * unevenness * smootherStep(0.5 + 0.7 * noise);
}

float valueOrZero(const Raster& raster, int column, int row) {
    return raster.values.empty() ? 0 : raster.at(column, row);
}

/// An outlet carries on the slope of the ground beside it, if that falls towards it.
void lowerOutlets(ErosionArrays& arrays) {
    const int columns = arrays.columns();
    for (int cell = 0; cell < std::ssize(arrays.base); ++cell) {
        if (arrays.softness[cell] < 0) {
            continue;
        }
        for (const int step :
             {-1, 1, -columns, columns, -columns - 1, -columns + 1, columns - 1, columns + 1}) {
            if (arrays.softness[cell + step] < 0) {
                const float behind =
                    arrays.base[arrays.softness[cell - step] < 0 ? cell : cell - step];
                const float height = arrays.base[cell] - std::max(behind - arrays.base[cell], 0.0F);
                arrays.base[cell + step] = std::min(arrays.base[cell + step], height);
            }
        }
    }
}

} // namespace

ErosionArrays erosionArraysOf(const ErosionSetup& setup) {
    const ErosionRates rates = ratesOf(setup, false);
    const std::vector<float> zeros(static_cast<std::size_t>(rates.columns) * rates.rows);
    ErosionArrays arrays{{rates, ratesOf(setup, true)},
                         std::vector(zeros.size(), wallHeight),
                         std::vector(zeros.size(), -1.0F),
                         zeros,
                         zeros,
                         zeros,
                         zeros};
    const double seconds = erosionStepSeconds(setup.cellSize);
    parallelFor(setup.heights.rows, {}, [&](std::size_t line) {
        const int row = static_cast<int>(line);
        for (int column = 0; column < setup.heights.columns; ++column) {
            if (std::isnan(setup.heights.at(column, row))) {
                continue;
            }
            const int cell = (row + 1) * rates.columns + column + 1;
            const double spring =
                valueOrZero(setup.inflow, column, row) / std::pow(setup.cellSize, 2);
            arrays.base[cell] = setup.heights.at(column, row);
            arrays.supply[cell] = static_cast<float>((setup.settings.rain + spring) * seconds);
            arrays.depth[cell] = valueOrZero(setup.water, column, row);
            arrays.softness[cell] = static_cast<float>(
                (1 - valueOrZero(setup.protection, column, row)) *
                rockSoftnessAt({1.0 * column, 1.0 * row}, setup.settings.unevenness));
        }
    });
    if (!setup.isClosed) {
        lowerOutlets(arrays);
    }
    return arrays;
}

} // namespace thalweg
