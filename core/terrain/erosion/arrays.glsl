// The model's arrays on a GPU.

#pragma optionNV(unroll all)
#define Real float

layout(std140, binding = 0) uniform Settings { Rates rates; };
// The base height, its change, the water's depth, and the load.
layout(std430, binding = 1) restrict CELLS_ACCESS buffer Cells { vec4 cells[]; };
layout(std430, binding = 2) restrict writeonly buffer NextCells { vec4 nextCells[]; };
// Softness and supply.
layout(std430, binding = 3) restrict readonly buffer Ground { vec2 ground[]; };

layout(std430, binding = 4) restrict readonly buffer Velocities { vec2 velocities[]; };
layout(std430, binding = 5) restrict writeonly buffer NextVelocities { vec2 nextVelocities[]; };

// The step whose raindrops a pass adds. A step adds those of the next, or none if this is 0.
layout(location = 0) uniform int stepNumber;

// A work group finds the pipes of a block of cells, and then moves the water of all but the block's
// rim. So the pipes never reach the card's memory, which halves a step's traffic.
shared float pipes[4][GROUP_COLUMNS * GROUP_ROWS];
shared float slides[2][GROUP_COLUMNS * GROUP_ROWS];
int ownCell;
vec2 newVelocity;

int placeInGroup(int cell) {
    int offset = cell - ownCell;
    int rowsDown = int(offset > 1) - int(offset < -1);
    return int(gl_LocalInvocationIndex) + offset - rowsDown * (rates.columns - GROUP_COLUMNS);
}

float baseAt(int cell) { return cells[cell].x; }
float changeAt(int cell) { return cells[cell].y; }
float depthAt(int cell) { return cells[cell].z; }
float loadAt(int cell) { return cells[cell].w; }
float softnessAt(int cell) { return ground[cell].x; }
float supplyAt(int cell) { return ground[cell].y; }
float pipeAt(int side, int cell) { return pipes[side][placeInGroup(cell)]; }
void setPipe(int side, int cell, float share) { pipes[side][gl_LocalInvocationIndex] = share; }
float slideAt(int axis, int cell) { return slides[axis][placeInGroup(cell)]; }
void setSlide(int axis, int cell, float soil) { slides[axis][gl_LocalInvocationIndex] = soil; }

float velocityAt(int pair, int cell) { return velocities[cell][pair]; }
void setVelocity(int cell, float first, float second) { newVelocity = vec2(first, second); }

void setCell(int cell, float change, float depth, float load) {
    bool isHit = stepNumber > 0 && softnessAt(cell) >= 0.0 &&
                 raindropCell(int(uint(cell) / uint(rates.dropSpacing)), rates.dropSpacing, stepNumber) == cell;
    nextCells[cell] = vec4(baseAt(cell), change, isHit ? depth + rates.dropDepth : depth, load);
}

float ifBelow(float value, float limit, float then, float otherwise) {
    return value < limit ? then : otherwise;
}

float cubeRoot(float value) { return pow(value, 1.0 / 3.0); }
