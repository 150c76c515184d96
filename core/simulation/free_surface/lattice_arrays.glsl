// The lattice's arrays on a GPU.

#pragma optionNV(unroll all)
#define Real float
#define Mask bool
#define UNROLLED

layout(std140, binding = 0) uniform Settings { Rates rates; };
layout(std430, binding = 1) restrict readonly buffer Old { float oldPopulations[]; };
layout(std430, binding = 2) restrict buffer New { float newPopulations[]; };
layout(std430, binding = 3) restrict buffer Fields { float fields[]; };
// For each chunk, the last step in which it was woken.
layout(std430, binding = 4) restrict buffer Wakings { int wakings[]; };
layout(std430, binding = 5) restrict readonly buffer Pulls { float pulls[]; };
// The water that has drained from each row of cells.
layout(std430, binding = 6) restrict buffer Drained { float drained[]; };
layout(std430, binding = 7) restrict writeonly buffer Blocks { vec4 blocks[]; };

// Twice the number of the step, and 1 more if it reports.
layout(location = 0) uniform int stamp;

// All the populations of a run of cells lie together. With an array for each direction, a thread would
// touch 38 distant pages, and a step would take half as long again.
int placeOf(int direction, int cell) {
    int inRun = cell & (RUN_CELLS - 1);
    return (cell - inRun) * directionCount + direction * RUN_CELLS + inRun;
}

float populationAt(int direction, int cell) { return oldPopulations[placeOf(direction, cell)]; }
float writtenAt(int direction, int cell) { return newPopulations[placeOf(direction, cell)]; }
void setPopulation(int direction, int cell, float value) { newPopulations[placeOf(direction, cell)] = value; }

void fetchAhead(int cell) {}
void fetchEdgeAhead(int cell) {}

float fieldAt(int field, int cell) { return fields[field * rates.plane + cell]; }
void setField(int field, int cell, float value) { fields[field * rates.plane + cell] = value; }
void setFieldWhere(bool isSet, int field, int cell, float value) {
    if (isSet) {
        setField(field, cell, value);
    }
}

float pullAt(int part, int cell) {
    int block = cell / rates.layer / 2 * (rates.layer / 4) +
                cell % rates.layer / rates.row / 2 * (rates.row / 2) + cell % rates.row / 2;
    return pulls[part * (rates.plane / 8) + block];
}

float choose(bool isFirst, float first, float second) { return isFirst ? first : second; }
bool anyOf(bool value) { return value; }
void drain(int cell, float volume) { drained[cell / rates.row] += volume; }

void wake(int cell, bool withNeighbours) {
    wakings[cell / chunkCells] = stamp;
    for (int row = 0; row < 9 && withNeighbours; ++row) {
        int beside = cell + (row % 3 - 1) * rates.row + (row / 3 - 1) * rates.layer;
        wakings[(beside - 1) / chunkCells] = stamp;
        wakings[(beside + 1) / chunkCells] = stamp;
    }
}
