#include "preview/tile_id.h"

#include <algorithm>

namespace thalweg {

TileId TileId::at(Point point, int level) {
    const double side = std::ldexp(innerPixels, level);
    return {level,
            {.row = std::llround(std::floor(-point.y / side)),
             .column = std::llround(std::floor(point.x / side))}};
}

Box TileId::bounds() const {
    return window(-borderPixels).bounds();
}

TileId TileId::within(int coarserLevel) const {
    const int steps = std::max(0, coarserLevel - level);
    return {level + steps, {index.row >> steps, index.column >> steps}};
}

} // namespace thalweg
