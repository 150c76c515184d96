#include "fields/combing.h"

#include "fields/river_grid.h"

namespace thalweg {

double Combing::cellSizeOn(const FlowField& field, const std::stop_token& stop) const {
    constexpr double cellsInRadius = 8;
    constexpr double cellsInWidth = 32;
    constexpr double mostCells = 30'000;
    constexpr double mostCellsAlong = 2000;
    double width = 0;
    for (const int cell : field.layout().cellBounds.touching(boundsOf(stroke_.points))) {
        width = std::max(width, field.layout().cells[cell].widest);
    }
    const Box range = movedWater();
    double wanted =
        std::min(stroke_.radius / cellsInRadius, width > 0 ? width / cellsInWidth : infinity);
    for (const auto& obstacle : field.layout().obstacles->touching(range)) {
        wanted = std::min(wanted, obstacle->radius / cellsInRadius);
    }
    return std::max({wanted, std::sqrt(wetAreaIn(field, range, stop) / mostCells),
                     norm(range.size()) / mostCellsAlong});
}

StreamFunctionDelta Combing::streamDeltaOn(const FlowField& field,
                                           const std::stop_token& stop) const {
    const Window nodes = nodesOver(movedWater(), cellSizeOn(field, stop));
    return streamDeltaOf(
        stroke_, std::make_shared<MacGrid>(riverGridOf(
                     field, nodes, std::bind_front(&CombStroke::freedomAt, &stroke_), stop)));
}

} // namespace thalweg
