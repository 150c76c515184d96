// The values that the lattice model shares with its host. Lengths are in cells, and times in steps.

struct Rates {
    int row; // The stride to the next cell along y.
    int layer; // The stride along z.
    int plane; // The stride to the same cell in the next array.
    int isPulled;
    float gravity;
    float inletSpeed;
    float outletSpeed;
    float rightSpeed; // Water comes in through the right side at this speed, or leaves if it is negative.
    float leftSpeed;
    float relaxationTime;
};

// A cell's arrays, beside its populations. The velocity takes three.
CONSTANT int kindField = 0;
CONSTANT int fillField = 1;
// A surface cell's mass is its water. Any other's is what it has yet to hand to the surface.
CONSTANT int massField = 2;
CONSTANT int velocityField = 3;
CONSTANT int wishField = 6;
CONSTANT int shareField = 7;
CONSTANT int densityField = 8;
CONSTANT int fieldCount = 9;

// Gas and full cells never touch. Those that have just changed, or have mass to hand on, are
// restless; only they and the surface are looked at twice in a step.
CONSTANT float calmGas = 0.0F;
CONSTANT float restlessGas = 1.0F;
CONSTANT float surfaceKind = 2.0F;
CONSTANT float restlessFull = 3.0F;
CONSTANT float fullByWall = 4.0F;
CONSTANT float deepKind = 5.0F;
CONSTANT float wallKind = 6.0F;
CONSTANT float inletKind = 7.0F;
CONSTANT float outletKind = 8.0F;

CONSTANT float noWish = 0.0F;
CONSTANT float wishToFill = 1.0F;
CONSTANT float wishToEmpty = 2.0F;
CONSTANT float wishToSpread = 3.0F;
// A cell that demands to empty does so even if a neighbour wishes to fill, which must then wait.
CONSTANT float demandToEmpty = 4.0F;
CONSTANT float wishOfWall = -1.0F;

// This many cells in a row sleep and wake together.
CONSTANT int chunkCells = 16;

// After the rest direction, each direction is followed by its opposite.
CONSTANT int directionCount = 19;
CONSTANT int stepsX[19] = {0, 1, -1, 0, 0, 0, 0, 1, -1, 1, -1, 0, 0, 1, -1, 1, -1, 0, 0};
CONSTANT int stepsY[19] = {0, 0, 0, 1, -1, 0, 0, 1, -1, 0, 0, 1, -1, -1, 1, 0, 0, 1, -1};
CONSTANT int stepsZ[19] = {0, 0, 0, 0, 0, 1, -1, 0, 0, 1, -1, 1, -1, 0, 0, -1, 1, -1, 1};
