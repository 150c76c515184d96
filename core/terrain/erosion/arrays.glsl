// The model's arrays on a GPU.

#define Real float

layout(std140, binding = 0) uniform Settings { Rates rates; };
// The base height, its change, the water's depth, and the load.
layout(std430, binding = 1) restrict CELLS_ACCESS buffer Cells { vec4 cells[]; };
layout(std430, binding = 2) restrict writeonly buffer NextCells { vec4 nextCells[]; };
layout(std430, binding = 3) restrict buffer Pipes { vec4 pipes[]; };
// Softness and supply.
layout(std430, binding = 4) restrict readonly buffer Ground { vec2 ground[]; };

layout(std430, binding = 5) restrict readonly buffer Velocities { vec2 velocities[]; };
layout(std430, binding = 6) restrict writeonly buffer NextVelocities { vec2 nextVelocities[]; };

// A cell's four pipes are gathered here and written together.
vec4 newPipes;

float baseAt(int cell) { return cells[cell].x; }
float changeAt(int cell) { return cells[cell].y; }
float depthAt(int cell) { return cells[cell].z; }
float loadAt(int cell) { return cells[cell].w; }
float softnessAt(int cell) { return ground[cell].x; }
float supplyAt(int cell) { return ground[cell].y; }
float pipeAt(int side, int cell) { return pipes[cell][side]; }
void setPipe(int side, int cell, float share) { newPipes[side] = share; }

float velocityAt(int pair, int cell) { return velocities[cell][pair]; }
void setVelocity(int cell, float first, float second) { nextVelocities[cell] = vec2(first, second); }

void setCell(int cell, float change, float depth, float load) {
    nextCells[cell] = vec4(baseAt(cell), change, depth, load);
}

float ifBelow(float value, float limit, float then, float otherwise) {
    return value < limit ? then : otherwise;
}

float cubeRoot(float value) { return pow(value, 1.0 / 3.0); }
