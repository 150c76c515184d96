// Finite volumes for the shallow-water equations, with the hydrostatic reconstruction of Chen and
// Noelle, "A new hydrostatic reconstruction scheme based on subcell reconstructions" (2017).
//
// A step is van Leer's MUSCL-Hancock method. `predicted` fits limited slopes to a cell and moves it
// half a step on, `fluxBetween` solves each face with the HLL flux, and `moved` sums the faces.
// The cell is then `slowed`, `held` and `bounded`, in that order.
//
// This is both C++ and GLSL. A back end gives it `Real`: a float, or a vector of them for the cells
// that follow one in its row.

const float gravityMetresPerSecond2 = 9.81f;
// A limiter may raise a face's bed by about this fraction of the depth.
const float slackPerDepth = 0.05f;
// Smaller depths and speeds become zero, since denormal numbers would slow a CPU a hundredfold.
const float negligible = 1e-10f;

struct Cell {
    Real depth;
    Real east;
    Real south;
    Real bed;
};

struct Forcing {
    Real drag;
    Real east; // The acceleration, in m/s2.
    Real south;
};

struct Sources {
    Real supply;
    Real levelHold;
    Real fluxHold;
    Cell start;
};

// The changes from one side of a cell to the other.
struct Slopes {
    Real depth;
    Real level;
    Real east;
    Real south;
};

// A cell in the middle of a step.
struct Prediction {
    Cell middle;
    Slopes alongX;
    Slopes alongY;
    // The flux out of a face may be `allowance` times the sum of `seepage` and the outward speed.
    Real allowance;
    Real seepage;
};

// The water at one side of a face. Bed and rise are never summed, as floats are too coarse for it.
struct Side {
    Real depth;
    Real normal;
    Real tangent;
    Real bed;
    Real rise; // From the middle of the cell's bed to the face.
    Real mostOutflow;
};

// What crosses a face. The normal momentum leaves out the hydrostatic pressure of the cell that
// receives it, so it differs between the cells before and after the face.
struct Flux {
    Real water;
    Real normalBefore;
    Real normalAfter;
    Real tangent;
};

// The rate of change of a cell's flux, in m2/s2, from the tilt of its surface and its acceleration.
struct Push {
    Real east;
    Real south;
};

Real magnitude(Real value) {
    return max(value, 0.0f - value);
}

Real celerityOf(Real depth) {
    return sqrt(gravityMetresPerSecond2 * depth);
}

Real waveSpeedOf(Cell cell) {
    return magnitude(cell.east) + magnitude(cell.south) + 2.0f * celerityOf(cell.depth);
}

Real minmod(Real first, Real second) {
    return max(min(first, second), min(max(first, second), 0.0f));
}

Real monotonizedCentral(Real first, Real second) {
    return minmod(2.0f * minmod(first, second), 0.5f * (first + second));
}

// On steep ground the sharper limiter would raise dams across thin water, and in smooth flow minmod
// would never stop switching sides. This takes the sharper one, within `slack` of minmod.
Real blendedSlope(Real first, Real second, Real slack) {
    Real gentle = minmod(first, second);
    Real sharp = minmod(2.0f * gentle, 0.5f * (first + second));
    return max(min(sharp, gentle + slack), gentle - slack);
}

// Beside dry ground only the level may slope, and no more than the bed does on the wet side.
Slopes slopesOf(Cell before, Cell cell, Cell after) {
    Real first = cell.depth - before.depth;
    Real second = after.depth - cell.depth;
    Real firstBed = ifBelow(before.depth, dryMetres, 0.0f, cell.bed - before.bed);
    Real secondBed = ifBelow(after.depth, dryMetres, 0.0f, after.bed - cell.bed);
    Real firstLevel = ifBelow(before.depth, dryMetres, secondBed, first + firstBed);
    Real secondLevel = ifBelow(after.depth, dryMetres, firstBed, second + secondBed);
    Real isWet = ifBelow(min(before.depth, after.depth), dryMetres, 0.0f, 1.0f);
    // Still water gets no slack, since ripples would then slowly grow where there is no friction.
    Real speedSquared = cell.east * cell.east + cell.south * cell.south;
    Real head = speedSquared * (1.0f / gravityMetresPerSecond2);
    Real slack = slackPerDepth * min(min(before.depth, after.depth), min(cell.depth, head));
    Slopes slopes;
    slopes.depth = isWet * blendedSlope(first, second, slack);
    slopes.level =
        ifBelow(cell.depth, dryMetres, 0.0f, blendedSlope(firstLevel, secondLevel, slack));
    slopes.east = isWet * monotonizedCentral(cell.east - before.east, after.east - cell.east);
    slopes.south = isWet * monotonizedCentral(cell.south - before.south, after.south - cell.south);
    return slopes;
}

// Solves u + t g n^2 |u| u / h^(4/3) = u0 for the velocity u, which is Manning friction.
Cell slowed(Cell cell, Real drag, float seconds) {
    Real depth = max(cell.depth, dryMetres);
    Real speed = max(sqrt(cell.east * cell.east + cell.south * cell.south), negligible);
    Real stiffness = seconds * drag * speed / (depth * cubeRoot(depth));
    Real kept = 1.0f / (0.5f + sqrt(0.25f + stiffness));
    cell.east = kept * cell.east;
    cell.south = kept * cell.south;
    return cell;
}

Prediction predicted(Cell cell, Cell west, Cell east, Cell north, Cell south, Forcing forcing,
                     float seconds, float perCellSize) {
    Slopes alongX = slopesOf(west, cell, east);
    Slopes alongY = slopesOf(north, cell, south);
    float halfStep = 0.5f * seconds;
    float ratio = halfStep * perCellSize;
    Real thinning = cell.east * alongX.depth + cell.south * alongY.depth +
                    cell.depth * (alongX.east + alongY.south);
    Real eastLoss = cell.east * alongX.east + cell.south * alongY.east +
                    gravityMetresPerSecond2 * alongX.level;
    Real southLoss = cell.east * alongX.south + cell.south * alongY.south +
                     gravityMetresPerSecond2 * alongY.level;
    Cell middle = cell;
    middle.depth = max(cell.depth - ratio * thinning, 0.0f);
    middle.east = cell.east + (halfStep * forcing.east - ratio * eastLoss);
    middle.south = cell.south + (halfStep * forcing.south - ratio * southLoss);
    middle = slowed(middle, forcing.drag, halfStep);

    Prediction prediction;
    prediction.middle = middle;
    prediction.alongX = alongX;
    prediction.alongY = alongY;
    // The four faces share the cell's water, so together they can never take more than it has.
    prediction.seepage = 0.5f * celerityOf(max(cell.depth, dryMetres));
    Real shares = magnitude(middle.east) + magnitude(middle.south) + 4.0f * prediction.seepage;
    prediction.allowance = ifBelow(cell.depth, dryMetres, 0.0f, cell.depth) /
                           (seconds * perCellSize * shares);
    return prediction;
}

// `direction` is 1 for the east or south side, and -1 for the west or north side.
Side sideOf(Prediction prediction, bool isAlongX, float direction) {
    Slopes slopes = prediction.alongY;
    if (isAlongX) {
        slopes = prediction.alongX;
    }
    Cell middle = prediction.middle;
    float offset = 0.5f * direction;
    Real east = middle.east + offset * slopes.east;
    Real south = middle.south + offset * slopes.south;
    Real outwards = direction * (isAlongX ? middle.east : middle.south);
    Side side;
    side.depth = max(middle.depth + offset * slopes.depth, 0.0f);
    side.normal = isAlongX ? east : south;
    side.tangent = isAlongX ? south : east;
    side.bed = middle.bed;
    side.rise = offset * (slopes.level - slopes.depth);
    side.mostOutflow = prediction.allowance * (max(outwards, 0.0f) + prediction.seepage);
    return side;
}

Push pushOf(Prediction prediction, Forcing forcing, float perCellSize) {
    float perLevel = gravityMetresPerSecond2 * perCellSize;
    Push push;
    push.east = prediction.middle.depth * (forcing.east - perLevel * prediction.alongX.level);
    push.south = prediction.middle.depth * (forcing.south - perLevel * prediction.alongY.level);
    return push;
}

Flux fluxBetween(Side left, Side right) {
    // The face's bed is the higher of the two, but no higher than the lower surface. Water climbs
    // to it and loses depth, or falls to it and gains speed.
    Real bedStep = (right.bed - left.bed) + (right.rise - left.rise);
    Real leftClimb = min(max(bedStep, 0.0f), min(left.depth, right.depth + bedStep));
    Real rightClimb = min(max(0.0f - bedStep, 0.0f), min(right.depth, left.depth - bedStep));
    Real leftDepth = left.depth - max(leftClimb, 0.0f);
    Real rightDepth = right.depth - max(rightClimb, 0.0f);
    Real leftCelerity = celerityOf(leftDepth);
    Real rightCelerity = celerityOf(rightDepth);

    Real backwards = min(min(left.normal - leftCelerity, right.normal - rightCelerity), 0.0f);
    Real forwards = max(max(left.normal + leftCelerity, right.normal + rightCelerity), 0.0f);
    Real perSpread = 1.0f / max(forwards - backwards, negligible);
    Real leftWeight = forwards * perSpread;
    Real rightWeight = backwards * perSpread;
    Real fromLeft = leftWeight * leftDepth * (left.normal - backwards);
    Real fromRight = rightWeight * rightDepth * (forwards - right.normal);
    Real pressureStep =
        0.5f * gravityMetresPerSecond2 * (rightDepth + leftDepth) * (rightDepth - leftDepth);

    Real wanted = fromLeft + fromRight;
    Flux flux;
    flux.water = max(min(wanted, left.mostOutflow), 0.0f - right.mostOutflow);
    Real carried = fromLeft * left.normal + fromRight * right.normal +
                   (flux.water - wanted) * ifBelow(wanted, 0.0f, right.normal, left.normal);
    flux.normalBefore = carried - rightWeight * pressureStep +
                        gravityMetresPerSecond2 * left.depth * min(leftClimb, 0.0f);
    flux.normalAfter = carried - leftWeight * pressureStep +
                       gravityMetresPerSecond2 * right.depth * min(rightClimb, 0.0f);
    // As in the HLLC flux, the water just carries its tangential velocity along.
    flux.tangent = flux.water * ifBelow(wanted, 0.0f, right.tangent, left.tangent);
    return flux;
}

// Gives the water a new depth. What is added has the start's velocity, and what is taken its own.
Cell refilled(Cell cell, Real depth, Cell start) {
    Real fresh = max(depth - cell.depth, 0.0f) / max(depth, negligible);
    cell.depth = depth;
    cell.east = cell.east + fresh * (start.east - cell.east);
    cell.south = cell.south + fresh * (start.south - cell.south);
    return cell;
}

Cell held(Cell cell, Sources sources, float seconds) {
    Cell start = sources.start;
    Real depth = max(cell.depth + seconds * sources.supply, 0.0f);
    Real levelPull = seconds * sources.levelHold;
    depth = depth + levelPull / (1.0f + levelPull) * (start.depth - depth);
    cell = refilled(cell, depth, start);
    Real fluxPull = seconds * sources.fluxHold;
    Real pulled = fluxPull / (1.0f + fluxPull);
    Real depthRatio = start.depth / max(depth, dryMetres);
    cell.east = cell.east + pulled * (depthRatio * start.east - cell.east);
    cell.south = cell.south + pulled * (depthRatio * start.south - cell.south);
    return cell;
}

// Empties walls, stills dry cells, and caps the speed of films.
Cell bounded(Cell cell) {
    Real depth = ifBelow(cell.bed, wallMetres, cell.depth, 0.0f);
    cell.depth = ifBelow(depth, negligible, 0.0f, depth);
    Real speed = max(magnitude(cell.east), magnitude(cell.south));
    Real kept = min(greatestFroude * celerityOf(cell.depth) / max(speed, negligible), 1.0f);
    Real east = ifBelow(cell.depth, dryMetres, 0.0f, kept * cell.east);
    Real south = ifBelow(cell.depth, dryMetres, 0.0f, kept * cell.south);
    cell.east = ifBelow(magnitude(east), negligible, 0.0f, east);
    cell.south = ifBelow(magnitude(south), negligible, 0.0f, south);
    return cell;
}

// Banks and walls push back only with hydrostatic pressure, so that their steps do not drag on the
// flow along them. This returns the part of a flux that they trap, as neither face lets it through.
Real trappedOf(Real flux, Flux before, Flux after) {
    Real most = 2.0f * max(magnitude(before.water), magnitude(after.water));
    return flux - max(min(flux, most), 0.0f - most);
}

// Returns a cell after a step of its push and of what crosses its four faces.
Cell moved(Cell cell, Flux west, Flux east, Flux north, Flux south, Push push, float seconds,
           float perCellSize) {
    float ratio = seconds * perCellSize;
    Real outflow = (east.water - west.water) + (south.water - north.water);
    Real eastFlux = cell.depth * cell.east;
    Real southFlux = cell.depth * cell.south;
    Real waveSpeed = waveSpeedOf(cell);
    Real eastLoss = (east.normalBefore - west.normalAfter) + (south.tangent - north.tangent) +
                    waveSpeed * trappedOf(eastFlux, west, east);
    Real southLoss = (south.normalBefore - north.normalAfter) + (east.tangent - west.tangent) +
                     waveSpeed * trappedOf(southFlux, north, south);
    Cell next = cell;
    next.depth = max(cell.depth - ratio * outflow, 0.0f);
    Real perDepth = 1.0f / max(next.depth, dryMetres);
    next.east = (eastFlux + (seconds * push.east - ratio * eastLoss)) * perDepth;
    next.south = (southFlux + (seconds * push.south - ratio * southLoss)) * perDepth;
    return next;
}
