#include "support/cliff.h"

#include "base/easing.h"
#include "document/project_file.h"
#include "gis/raster_writer.h"
#include "import/import.h"
#include "support/evaluated.h"

namespace thalweg {

std::string writeCliffProject(const Scratch& scratch) {
    const PixelGrid grid{utmOffset, 0.5};
    const Window window = grid.window(grid.cover(boxAround(utmOffset, 50)));
    Raster heights(window.columns, window.rows);
    for (int row = 0; row < window.rows; ++row) {
        for (int column = 0; column < window.columns; ++column) {
            const Point place = window.toMap(column, row) - utmOffset;
            const double valley = 0.3 * std::max(std::abs(place.y) - 3, 0.0) - 0.003 * place.x;
            heights.at(column, row) =
                static_cast<float>(100 + valley + cliffHeight * smootherStep(0.5 - place.x / 2));
        }
    }
    writeGeoTiff(scratch / "cliff.tif", {window, Crs::parse("EPSG:32632"), {"height"}, "m"},
                 heights);
    const Reach stream{.points = {{-45, 0}, {45, 0}}, .discharge = cliffDischarge, .width = 6};
    const std::string lines = scratch.write("cliff.geojson", geoJsonOf({stream}).dump());
    saveProject(withPlainChannels(
                    importFiles({.files = {lines}, .dem = {.files = {scratch / "cliff.tif"}}})),
                scratch / "cliff.thalweg");
    return scratch / "cliff.thalweg";
}

} // namespace thalweg
