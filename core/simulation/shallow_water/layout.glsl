// The layout of the arrays, and the clock. This is both C++ and GLSL, which each define INLINE.

// An array is a series of planes, each with one number for every cell.
// The planes of the water:
const int depthPlane = 0;
const int eastPlane = 1; // The velocity along x, in m/s.
const int southPlane = 2;
const int waterPlanes = 3;
// The planes of the ground, which begins with those of the water at the start:
const int bedPlane = 3;
const int dragPlane = 4; // Gravity times the square of Manning's n.
const int supplyPlane = 5;
const int levelHoldPlane = 6;
const int fluxHoldPlane = 7;
const int groundPlanes = 8;
// The acceleration has a plane for each axis.
const int accelerationPlanes = 2;

// A block is a run of this many cells in one row.
const int blockCells = 16;

// A wall is a bank that no water can climb.
const float wallMetres = 1e9f;
// Water that is thinner than this stays where it is.
const float dryMetres = 1e-6f;
// This caps the speed of a film: at 1.6 m/s if it is 0.1 mm thick.
const float greatestFroude = 50.0f;

struct Grid {
    int stride; // From a cell to the one south of it.
    int planeSize;
    int packedSize; // The number of cells in all the blocks.
    float perCellSize;
};

// A wave speed is the sum of the speeds along both axes, |u| + |v| + 2 sqrt(g h), in m/s.
struct Clock {
    float secondsLeft;
    float stepSeconds;
    float fastestWave; // The greatest wave speed that the last step left.
    float slowestWave; // A step allows for at least this speed.
    float reachMetres; // How far the fastest wave may go in a step.
    int steps;
};

INLINE float stepsLeft(Clock clock) {
    return ceil(clock.secondsLeft * max(clock.fastestWave, clock.slowestWave) / clock.reachMetres);
}

// Begins a step, which shares the time left evenly. If there is none left, the step has no length.
INLINE Clock ticked(Clock clock) {
    float count = stepsLeft(clock);
    clock.stepSeconds = count > 1.0f ? clock.secondsLeft / count : clock.secondsLeft;
    if (clock.stepSeconds > 0.0f) {
        clock.secondsLeft -= clock.stepSeconds;
        clock.fastestWave = 0.0f;
        clock.steps += 1;
    }
    return clock;
}
