#pragma once

#include "scatter/particles.h"
#include "scatter/pebbles.h"
#include "scatter/plants.h"

namespace thalweg {

/// Where one kind of particle is born.
struct ParticleSettings {
    std::string name;
    ParticleStyle style;
    // These four are births per second.
    double atFalls = 0;  ///< For each m³/s that falls 1 m.
    double inRapids = 0; ///< The same, on steep water that no waterfall node simulates.
    double atRocks = 0;  ///< For each metre of a rock's radius and m/s over the splashing speed.
    double onWater = 0;  ///< For each square metre.
    double bounce = 0;   ///< A particle is thrown up at this fraction of the water's speed.
    Box extent = everywhere;
};

/// The settings of all that is scattered along a river: particles, pebbles and plants.
struct ScatterSettings {
    bool empty() const { return particles.empty() && pebbles.empty() && plants.empty(); }

    std::vector<ParticleSettings> particles;
    std::vector<PebbleSettings> pebbles;
    std::vector<PlantSettings> plants;
};

} // namespace thalweg
