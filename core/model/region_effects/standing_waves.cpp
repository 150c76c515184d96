#include "region_effects/standing_waves.h"

#include "region_effects/channel_maps.h"
#include "region_effects/shockwaves.h"

namespace thalweg {

CrestRasters standingWavesIn(const WaterSource& source, const Window& window, WaveKinds kinds) {
    const CrestProfile profile =
        source.water.waves ? source.water.waves->crestProfile() : WaveSettings().crestProfile();
    CrestRasters waves =
        drawCrests(kinds == WaveKinds::Humps ? Crests() : crestsNear(source, window.bounds()),
                   profile, window);
    if (humpsKeyIn(source, window.bounds()) == 0) {
        return waves;
    }
    auto& [height, east, north] = waves;
    const Raster humps =
        humpsIn(source, window.part(PixelRect{0, 0, window.columns, window.rows}.grown(1)));
    const auto run = static_cast<float>(2 * window.pixelSize);
    for (int row = 0; row < window.rows; ++row) {
        for (int column = 0; column < window.columns; ++column) {
            height.at(column, row) += humps.at(column + 1, row + 1);
            east.at(column, row) +=
                (humps.at(column + 2, row + 1) - humps.at(column, row + 1)) / run;
            north.at(column, row) +=
                (humps.at(column + 1, row) - humps.at(column + 1, row + 2)) / run;
        }
    }
    return waves;
}

Key standingWavesKeyIn(const WaterSource& source, const Box& box, WaveKinds kinds) {
    return humpsKeyIn(source, box) + (kinds == WaveKinds::Humps ? 0 : crestsKeyNear(source, box));
}

} // namespace thalweg
