// The virtual-pipe model of Mei, Decaudin and Hu, "Fast hydraulic erosion simulation and
// visualization on GPU" (2007), with thermal weathering. docs/developers/methods.md says where it
// departs.
//
// This is both C++ and GLSL. A back end gives it `rates`, the functions that read and write its
// arrays, and `Real`: a float, or a vector of them for the cells that follow one in its row.
//
// A cell has a pipe to each side, which holds the fraction of its water that leaves that way in a
// step. The softness of protected ground is 0, and that of a wall or an outlet is negative.

// Returns the cell at the end of a pipe. `side ^ 1` is the opposite side.
int neighbourOf(int cell, int side) {
    int reach = side < 2 ? rates.firstReach : rates.secondReach;
    return (side & 1) == 0 ? cell + reach : cell - reach;
}

// Base and change are never summed: a float at 700 m is coarser than what a step may erode.
Real bedDrop(int cell, int other) {
    return (baseAt(cell) - baseAt(other)) + (changeAt(cell) - changeAt(other));
}

Real lengthOf(Real east, Real south) {
    return sqrt(east * east + south * south);
}

// Flushes tiny values to zero, since denormal numbers would slow a CPU a hundredfold.
Real flushed(Real value) {
    return ifBelow(value, 1e-12f, 0.0f, value);
}

// The last step's velocity along one pair of its pipes, mixed with that of the water around.
// Without the mixing, alternating between two sets of pipes would stir up waves in deep water.
Real mixedVelocity(int pair, int cell, Real perDepth) {
    Real own = velocityAt(pair, cell);
    Real mixed = own;
    for (int side = 0; side < 4; ++side) {
        int other = neighbourOf(cell, side);
        mixed = mixed + 0.12f * min(depthAt(other) * perDepth, 1.0f) * (velocityAt(pair, other) - own);
    }
    return mixed;
}

void drivePipes(int cell) {
    Real depth = depthAt(cell);
    Real perDepth = 1.0f / max(depth, 1e-6f);
    // Water too deep for the time step gets more inertia, which leaves any steady flow as it is.
    Real agility = min(rates.deepestWave * perDepth, 1.0f);
    Real first = mixedVelocity(0, cell, perDepth);
    Real second = mixedVelocity(1, cell, perDepth);
    Real coasting[4];
    coasting[0] = rates.straightOn * first + rates.sideways * second;
    coasting[1] = 0.0f - coasting[0];
    coasting[2] = rates.straightOn * second - rates.sideways * first;
    coasting[3] = 0.0f - coasting[2];

    Real pushed[4];
    Real opening[4]; // The fraction of the water's depth that is above the bed on that side.
    Real squares = 1e-20f;
    for (int side = 0; side < 4; ++side) {
        int other = neighbourOf(cell, side);
        Real drop = bedDrop(cell, other);
        opening[side] = min(max(1.0f + drop * perDepth, 0.0f), 1.0f);
        Real push = rates.gravity * agility * opening[side] * (drop + (depth - depthAt(other)));
        pushed[side] = max(max(coasting[side], 0.0f) + push, 0.0f);
        squares = squares + pushed[side] * pushed[side];
    }
    // Manning's friction, solved implicitly on the whole velocity so that no direction is favoured.
    Real speed = sqrt(squares);
    Real drag = rates.friction * agility * perDepth * cubeRoot(perDepth);
    // Below half a cell a step, the four pipes together cannot take more than there is.
    Real kept = 1.0f / max(0.5f + sqrt(0.25f + drag * speed), speed * (1.0f / rates.fastestFraction));
    for (int side = 0; side < 4; ++side) {
        setPipe(side, cell, flushed(pushed[side] * kept * opening[side]));
    }
    setVelocity(cell, flushed(pushed[0] * kept) - flushed(pushed[1] * kept),
                flushed(pushed[2] * kept) - flushed(pushed[3] * kept));
}

// Thermal weathering: returns the soil that slides from one cell to another, which is
// antisymmetric. Running water washes soil down its banks, and so gives a gully its width. `across`
// steps along their common side: the whole slope counts, or hills would become pyramids.
Real slideTo(int cell, int other, int across) {
    Real drop = bedDrop(cell, other);
    Real left = bedDrop(cell, cell + across) + bedDrop(other, other + across);
    Real right = bedDrop(cell, cell - across) + bedDrop(other, other - across);
    Real steepest = sqrt(drop * drop + 0.25f * min(left * left, right * right) + 1e-12f);

    Real softness = max(min(softnessAt(cell), softnessAt(other)), 0.0f);
    Real wetness = min(max(depthAt(cell), depthAt(other)) * (0.25f / rates.thinDepth), 1.0f);
    Real talus = (rates.dryTalus + (rates.wetTalus - rates.dryTalus) * wetness) * (2.0f - softness);
    Real excess = max(1.0f - talus / steepest, 0.0f);
    return softness * drop * (rates.slumping * excess + rates.creep + rates.wash * wetness);
}

// This is the first pass. It finds what leaves each cell, and each slide once for both its cells.
void findOutflows(int cell) {
    drivePipes(cell);
    setSlide(0, cell, slideTo(cell, cell + 1, rates.columns));
    setSlide(1, cell, slideTo(cell, cell + rates.columns, 1));
}

Real slideFrom(int cell) {
    return (slideAt(0, cell) - slideAt(0, cell - 1)) + (slideAt(1, cell) - slideAt(1, cell - rates.columns));
}

// How far the water's surface falls over a pipe's length, on its way down. A pit has no fall.
Real fallAt(int cell) {
    Real falls[4];
    for (int side = 0; side < 4; ++side) {
        int other = neighbourOf(cell, side);
        falls[side] = max(bedDrop(cell, other) + (depthAt(cell) - depthAt(other)), 0.0f);
    }
    return lengthOf(max(falls[0], falls[1]), max(falls[2], falls[3]));
}

// Returns the soil that the water takes from the bed. A deposit is negative.
Real erosionAt(int cell, Real depth, Real load) {
    Real fall = fallAt(cell);
    Real slope = fall * rates.perPipeLength;
    Real speed = lengthOf(pipeAt(0, cell) - pipeAt(1, cell), pipeAt(2, cell) - pipeAt(3, cell));
    Real capacity = rates.capacity * max(slope, 0.01f) * speed * depth /
                    ((depth + rates.thinDepth) * sqrt(1.0f + slope * slope));
    // These limits keep a step from digging a pit or building a spike.
    capacity = min(capacity, rates.mostLoad);
    Real taken = min(rates.pickUp * max(capacity - load, 0.0f), 0.1f * fall);
    Real given = min(rates.settling * max(load - capacity, 0.0f), 0.1f * depth);
    return max(softnessAt(cell), 0.0f) * (taken - given);
}

void moveWaterAndSoil(int cell) {
    Real water = 0.0f;
    Real soil = 0.0f;
    for (int side = 0; side < 4; ++side) {
        int other = neighbourOf(cell, side);
        Real leaving = pipeAt(side, cell);
        Real arriving = pipeAt(side ^ 1, other);
        water = water + (arriving * depthAt(other) - leaving * depthAt(cell));
        soil = soil + (arriving * loadAt(other) - leaving * loadAt(cell));
    }
    Real load = loadAt(cell) + soil;
    Real eroded = erosionAt(cell, depthAt(cell) + water, load);
    Real change = changeAt(cell) - (eroded + slideFrom(cell));

    // All that a deep lake gains is summed first, or its depth would round each part the same way.
    water = water + supplyAt(cell);
    Real depth = depthAt(cell) + (water - rates.evaporation * (depthAt(cell) + water));
    Real inside = ifBelow(softnessAt(cell), 0.0f, 0.0f, 1.0f);
    setCell(cell, change, inside * flushed(depth), inside * flushed(load + eroded));
}
