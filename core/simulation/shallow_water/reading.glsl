// Gathers the model's values from its arrays. This is both C++ and GLSL. A back end gives it
// `grid`, `waterAt`, `groundAt` and `accelerationAt`.

Cell cellAt(int index) {
    Cell cell;
    cell.depth = waterAt(depthPlane, index);
    cell.east = waterAt(eastPlane, index);
    cell.south = waterAt(southPlane, index);
    cell.bed = groundAt(bedPlane, index);
    return cell;
}

Forcing forcingAt(int index) {
    Forcing forcing;
    forcing.drag = groundAt(dragPlane, index);
    forcing.east = accelerationAt(0, index);
    forcing.south = accelerationAt(1, index);
    return forcing;
}

Sources sourcesAt(int index) {
    Sources sources;
    sources.supply = groundAt(supplyPlane, index);
    sources.levelHold = groundAt(levelHoldPlane, index);
    sources.fluxHold = groundAt(fluxHoldPlane, index);
    sources.start.depth = groundAt(depthPlane, index);
    sources.start.east = groundAt(eastPlane, index);
    sources.start.south = groundAt(southPlane, index);
    sources.start.bed = groundAt(bedPlane, index);
    return sources;
}

Prediction predictionAt(int index, float seconds) {
    return predicted(cellAt(index), cellAt(index - 1), cellAt(index + 1),
                     cellAt(index - grid.stride), cellAt(index + grid.stride), forcingAt(index),
                     seconds, grid.perCellSize);
}
