// One of these passes is compiled at a time.

#ifdef RAINDROPS
layout(local_size_x = 256) in;
layout(location = 0) uniform int stepNumber;

void main() {
    int cell = raindropCell(int(gl_GlobalInvocationID.x), rates.dropSpacing, stepNumber);
    if (cell < rates.columns * rates.rows && softnessAt(cell) >= 0.0) {
        cells[cell].z += rates.dropDepth;
    }
}
#else
layout(local_size_x = 64, local_size_y = 4) in;

void main() {
    ivec2 place = ivec2(gl_GlobalInvocationID.xy);
    if (any(lessThan(place, ivec2(1))) || place.x >= rates.columns - 1 || place.y >= rates.rows - 1) {
        return;
    }
    int cell = place.y * rates.columns + place.x;
#ifdef PIPES
    drivePipes(cell);
    pipes[cell] = newPipes;
#else
    moveWaterAndSoil(cell);
#endif
}
#endif
