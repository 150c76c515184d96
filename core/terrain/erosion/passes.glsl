// One of these passes is compiled at a time.

#ifdef RAINDROPS
layout(local_size_x = 256) in;

void main() {
    int cell = raindropCell(int(gl_GlobalInvocationID.x), rates.dropSpacing, stepNumber);
    if (cell < rates.columns * rates.rows && softnessAt(cell) >= 0.0) {
        cells[cell].z += rates.dropDepth;
    }
}
#else
layout(local_size_x = GROUP_COLUMNS, local_size_y = GROUP_ROWS) in;

bool isInside(ivec2 place, ivec2 size) {
    return all(greaterThan(place, ivec2(0))) && all(lessThan(place, size - 1));
}

void main() {
    const ivec2 groupSize = ivec2(GROUP_COLUMNS, GROUP_ROWS);
    ivec2 place = ivec2(gl_WorkGroupID.xy) * (groupSize - 2) + ivec2(gl_LocalInvocationID.xy);
    ownCell = place.y * rates.columns + place.x;
    bool isOnGrid = isInside(place, ivec2(rates.columns, rates.rows));
    if (isOnGrid) {
        findOutflows(ownCell);
    } else {
        for (int side = 0; side < 4; ++side) {
            setPipe(side, ownCell, 0.0);
            setSlide(side / 2, ownCell, 0.0);
        }
    }
    memoryBarrierShared();
    barrier();
    if (isOnGrid && isInside(ivec2(gl_LocalInvocationID.xy), groupSize)) {
        nextVelocities[ownCell] = newVelocity;
        moveWaterAndSoil(ownCell);
    }
}
#endif
