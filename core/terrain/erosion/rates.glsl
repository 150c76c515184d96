// The model's settings, with the cell's side and the time step worked in. This is both C++ and
// GLSL.

struct Rates {
    int columns; // Columns and rows include the rim.
    int rows;
    int dropSpacing; // Each step has one raindrop in this many cells, or none if it is 0.
    float dropDepth;

    // Steps alternate between straight and diagonal pipes, and these values differ between the two.
    int firstReach; // From a cell to the end of a pipe, in the arrays.
    int secondReach;
    float straightOn; // These turn a velocity from the last step's pipes to this one's.
    float sideways;
    float fastestFraction;
    float gravity;
    float friction;
    float deepestWave; // Metres of water in which a wave crosses half a cell in a step.
    float perPipeLength;
    float capacity;
    float mostLoad;
    float thinDepth;
    // These are fractions per step.
    float pickUp;
    float settling;
    float evaporation;
    float slumping;
    float creep;
    float wash;
    // The greatest drop over a cell's side at which the softest soil stays put.
    float dryTalus;
    float wetTalus;
};

// The cell that a raindrop hits in one stretch of `spacing` cells.
int raindropCell(int stretch, int spacing, int stepNumber) {
    uint bits = (uint(stretch) * 0x9e3779b1u) ^ (uint(stepNumber) * 0x85ebca6bu);
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13)) * 0x297a2d39u;
    return stretch * spacing + int((bits >> 4) % uint(spacing));
}
