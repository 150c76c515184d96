#include "values/water_source.h"

namespace thalweg {

Key WaterSource::flowKeyOver(const Box& box) const {
    Key key = 0;
    for (const WaterCell& cell : cellsTouching(box)) {
        key = hashOf(key, fieldFor(cell).flowKey(cell.index));
    }
    return key;
}

FlowRasters WaterSource::flowIn(const Window& window) const {
    FlowRasters rasters(window.columns, window.rows);
    for (const WaterCell& cell : cellsTouching(window.bounds())) {
        fieldFor(cell).flow(cell.index, stop).draw(window, rasters);
    }
    return rasters;
}

} // namespace thalweg
