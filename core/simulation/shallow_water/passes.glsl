// One of these passes is compiled at a time. All but the clock's have a thread for each cell of
// each block.

#ifdef TICK
layout(local_size_x = 1) in;

// With an argument of 0, the clock only takes note of the last step's fastest wave.
layout(location = 0) uniform int beginsStep;

void main() {
    timing.fastestWave = max(timing.fastestWave, uintBitsToFloat(fastestBits));
    fastestBits = 0u;
    if (beginsStep != 0) {
        timing = ticked(timing);
    }
}
#else
layout(local_size_x = GROUP_SIZE) in;

int packedIndex() {
    return int((gl_WorkGroupID.y * gl_NumWorkGroups.x) * GROUP_SIZE + gl_GlobalInvocationID.x);
}

int cellOf(int index) {
    return blocks[index / blockCells] + index % blockCells;
}
#endif

#ifdef STEP
shared uint fastestOfGroup;

// A thread predicts its four neighbours again, which spares a pass through memory.
float advanceCell(int cell, float seconds) {
    Prediction own = predictionAt(cell, seconds);
    Flux west = fluxBetween(sideOf(predictionAt(cell - 1, seconds), true, 1.0),
                            sideOf(own, true, -1.0));
    Flux east = fluxBetween(sideOf(own, true, 1.0),
                            sideOf(predictionAt(cell + 1, seconds), true, -1.0));
    Flux north = fluxBetween(sideOf(predictionAt(cell - grid.stride, seconds), false, 1.0),
                             sideOf(own, false, -1.0));
    Flux south = fluxBetween(sideOf(own, false, 1.0),
                             sideOf(predictionAt(cell + grid.stride, seconds), false, -1.0));
    Forcing forcing = forcingAt(cell);
    Push push = pushOf(own, forcing, grid.perCellSize);
    Cell next = moved(cellAt(cell), west, east, north, south, push, seconds, grid.perCellSize);
    next = bounded(held(slowed(next, forcing.drag, seconds), sourcesAt(cell), seconds));
    nextWater[depthPlane * grid.planeSize + cell] = next.depth;
    nextWater[eastPlane * grid.planeSize + cell] = next.east;
    nextWater[southPlane * grid.planeSize + cell] = next.south;
    return waveSpeedOf(next);
}

void main() {
    if (gl_LocalInvocationIndex == 0u) {
        fastestOfGroup = 0u;
    }
    barrier();
    int index = packedIndex();
    float seconds = timing.stepSeconds;
    if (seconds > 0.0 && index < grid.packedSize) {
        int cell = cellOf(index);
        if (groundAt(bedPlane, cell) < wallMetres) {
            atomicMax(fastestOfGroup, floatBitsToUint(advanceCell(cell, seconds)));
        }
    }
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        atomicMax(fastestBits, fastestOfGroup);
    }
}
#endif

#ifdef COPY
// COPY is an assignment between the places `inGrid` and `inTransfer` of two arrays.
void main() {
    int index = packedIndex();
    for (int plane = 0; plane < PLANES && index < grid.packedSize; ++plane) {
        int inGrid = plane * grid.planeSize + cellOf(index);
        int inTransfer = plane * grid.packedSize + index;
        COPY;
    }
}
#endif
