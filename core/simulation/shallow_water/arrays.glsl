// The model's arrays on a GPU.

#define Real float

layout(std140, binding = 0) uniform Settings { Grid grid; };
layout(std430, binding = 1) restrict WATER_ACCESS buffer Water { float water[]; };
layout(std430, binding = 2) restrict writeonly buffer NextWater { float nextWater[]; };
layout(std430, binding = 3) restrict readonly buffer Ground { float ground[]; };
layout(std430, binding = 4) restrict WATER_ACCESS buffer Acceleration { float acceleration[]; };
// The first cell of each block.
layout(std430, binding = 5) restrict readonly buffer Blocks { int blocks[]; };
// Planes on their way to or from the CPU, which hold only the cells of the blocks.
layout(std430, binding = 6) restrict buffer Transfer { float transfer[]; };
// Positive floats are in the same order as their bits, so `atomicMax` can find the fastest wave.
// NVIDIA cannot pass the clock to a function if this buffer is `restrict`.
layout(std430, binding = 7) buffer Timing { Clock timing; uint fastestBits; };

float waterAt(int plane, int cell) { return water[plane * grid.planeSize + cell]; }
float groundAt(int plane, int cell) { return ground[plane * grid.planeSize + cell]; }
float accelerationAt(int plane, int cell) { return acceleration[plane * grid.planeSize + cell]; }

float ifBelow(float value, float limit, float then, float otherwise) {
    return value < limit ? then : otherwise;
}

float cubeRoot(float value) { return pow(value, 1.0 / 3.0); }
