#include "shallow_water/back_end.h"

namespace thalweg::shallowWater {

Layout::Layout(int columnCount, int rowCount, std::span<const float> bed, double cellSize)
    : columns(columnCount), rows(rowCount) {
    // A block may begin in the last column of the east rim that is visited.
    const int stride = columns + 2 * rim + blockCells;
    const int paddedRows = rows + 2 * rim;
    std::vector<char> isNeeded(static_cast<std::size_t>(stride) * paddedRows);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            if (std::isfinite(bed[row * columns + column])) {
                const int cell = (row + rim) * stride + column + rim;
                for (const int offset : {0, -1, 1, -stride, stride}) {
                    isNeeded[cell + offset] = 1;
                }
            }
        }
    }
    for (int row = 0; row < paddedRows; ++row) {
        firstBlocks.push_back(static_cast<int>(blocks.size()));
        for (int cell = row * stride; cell < (row + 1) * stride; ++cell) {
            if (isNeeded[cell] != 0) {
                blocks.push_back(cell);
                cell += blockCells - 1;
            }
        }
    }
    firstBlocks.push_back(static_cast<int>(blocks.size()));
    grid = {.stride = stride,
            .planeSize = stride * paddedRows,
            .packedSize = firstBlocks.back() * blockCells,
            .perCellSize = static_cast<float>(1 / cellSize)};
}

} // namespace thalweg::shallowWater
