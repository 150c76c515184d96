#pragma once

#include "scatter/particles.h"
#include "scatter/pebbles.h"
#include "scatter/plants.h"
#include "scatter/scatter_paint.h"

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
    double whereBrushed = 0; ///< The births per second for each square metre that was brushed.
    std::shared_ptr<const ScatterPaint> paint = std::make_shared<ScatterPaint>();
};

/// The settings of all that is scattered along a river: particles, pebbles and plants.
struct ScatterSettings {
    bool empty() const { return particles.empty() && pebbles.empty() && plants.empty(); }

    std::vector<ParticleSettings> particles;
    std::vector<Painted<PebbleSettings>> pebbles;
    std::vector<Painted<PlantSettings>> plants;
};

} // namespace thalweg
