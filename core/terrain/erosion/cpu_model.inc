// The model on the CPU, as members of a class that derives from `ErosionSweep`. Its `Real` has
// `count` numbers, and `from` and `storeAt` to move them.

Real baseAt(int cell) const { return Real::from(bases + cell); }
Real softnessAt(int cell) const { return Real::from(softnesses + cell); }
Real supplyAt(int cell) const { return Real::from(supplies + cell); }
Real changeAt(int cell) const { return Real::from(changes + cell); }
Real depthAt(int cell) const { return Real::from(depths + cell); }
Real loadAt(int cell) const { return Real::from(loads + cell); }
Real pipeAt(int side, int cell) const { return Real::from(pipes[side] + cell); }
void setPipe(int side, int cell, Real share) { share.storeAt(pipes[side] + cell); }
Real slideAt(int axis, int cell) const { return Real::from(slides[axis] + cell); }
void setSlide(int axis, int cell, Real soil) { soil.storeAt(slides[axis] + cell); }

Real velocityAt(int pair, int cell) const { return Real::from(velocities[pair] + cell); }

void setVelocity(int cell, Real first, Real second) {
    first.storeAt(nextVelocities[0] + cell);
    second.storeAt(nextVelocities[1] + cell);
}

void setCell(int cell, Real newChange, Real newDepth, Real newLoad) {
    newChange.storeAt(nextChange + cell);
    newDepth.storeAt(nextDepth + cell);
    newLoad.storeAt(nextLoad + cell);
}

#include "erosion/model.glsl"

[[gnu::flatten]] static void driveRow(const ErosionSweep& sweep, int row) {
    Model model{sweep};
    for (int column = 1; column < model.rates.columns - 1; column += Real::count) {
        model.findOutflows(row * model.rates.columns + column);
    }
}

[[gnu::flatten]] static void moveRow(const ErosionSweep& sweep, int row) {
    Model model{sweep};
    for (int column = 1; column < model.rates.columns - 1; column += Real::count) {
        model.moveWaterAndSoil(row * model.rates.columns + column);
    }
}
