#include "erosion/settings.h"

#include <algorithm>
#include <cmath>

namespace thalweg {
namespace {

constexpr double presetCellMetres = 8;
constexpr double millimetresAnHour = 1e-3 / 3600;

struct ErosionPreset {
    std::string name;
    ErosionSettings settings;
};

constexpr ErosionSettings gullies{.rain = 120 * millimetresAnHour,
                                  .dropRain = 60 * millimetresAnHour,
                                  .dropDepth = 0.03,
                                  .evaporation = 1.5e-4,
                                  .capacity = 80,
                                  .thinDepth = 0.2,
                                  .erosionRate = 0.0035,
                                  .depositionRate = 0.012,
                                  .talusDegrees = 36,
                                  .wetTalusDegrees = 22,
                                  .slumping = 1.5,
                                  .creep = 0.002,
                                  .wash = 1.6,
                                  .unevenness = 0.7};

/// Soft clay, cut deep, with little left on the valleys' floors.
ErosionSettings badlandsPreset() {
    ErosionSettings settings = gullies;
    settings.capacity = 260;
    settings.erosionRate = 0.0035;
    settings.depositionRate = 0.006;
    settings.evaporation = 5e-5;
    settings.talusDegrees = 34;
    settings.slumping = 3;
    settings.creep = 0.001;
    return settings;
}

/// Round hills, scree and broad fans.
ErosionSettings weatheredPreset() {
    ErosionSettings settings = gullies;
    settings.capacity = 45;
    settings.depositionRate = 0.03;
    settings.talusDegrees = 24;
    settings.wetTalusDegrees = 14;
    settings.slumping = 4;
    settings.creep = 0.025;
    settings.wash = 3;
    return settings;
}

/// This preset is for deep water, which carries far more than rain does.
ErosionSettings riversPreset() {
    ErosionSettings settings = gullies;
    settings.evaporation = 1e-6;
    settings.capacity = 25;
    settings.thinDepth = 0.3;
    settings.erosionRate = 0.006;
    settings.depositionRate = 0.003;
    settings.talusDegrees = 42;
    settings.wetTalusDegrees = 8;
    settings.slumping = 3;
    settings.creep = 0;
    settings.wash = 0.6;
    return settings;
}

const std::vector<ErosionPreset> erosionPresets{{"gullies", gullies},
                                                {"badlands", badlandsPreset()},
                                                {"weathered", weatheredPreset()},
                                                {"rivers", riversPreset()}};

} // namespace

std::vector<std::string> erosionPresetNames() {
    std::vector<std::string> names(erosionPresets.size());
    std::ranges::transform(erosionPresets, names.begin(), &ErosionPreset::name);
    return names;
}

ErosionSettings erosionPreset(const std::string& name, double cellSize) {
    ErosionSettings settings =
        std::ranges::find(erosionPresets, name, &ErosionPreset::name)->settings;
    const double scale = cellSize / presetCellMetres;
    // By Manning's formula, the same rain runs this much deeper off a slope of as many cells.
    const double deeper = std::pow(scale, 0.6);
    settings.dropDepth *= deeper;
    settings.thinDepth *= deeper;
    settings.capacity *= deeper;
    settings.evaporation /= scale;
    settings.erosionRate /= scale;
    settings.depositionRate /= scale;
    settings.slumping *= scale;
    settings.creep *= scale;
    settings.wash *= scale;
    return settings;
}

} // namespace thalweg
