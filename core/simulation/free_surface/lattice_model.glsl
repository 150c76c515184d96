// D3Q19 with a free surface, after Körner and others (2005). It is both GLSL and C++. A Real is one
// cell on the GPU, and several of a row on the CPU. Every pass only gathers. Populations are stored
// less their weights, which keeps the digits that matter.

CONSTANT float smagorinskyConstant = 0.14F;
CONSTANT float greatestSpeed = 0.25F;
CONSTANT float overshoot = 0.025F;
// Where a jet drags air under, cells fill with water that they do not have, and pass the negative
// mass on. Without this limit, that debt would inflate the pool and then collapse.
CONSTANT float greatestDebt = 0.3F;

Real populations[19];
Real velocityX;
Real velocityY;
Real velocityZ;
Real density;

float weightOf(int direction) {
    return direction == 0 ? 1.0F / 3.0F : direction < 7 ? 1.0F / 18.0F : 1.0F / 36.0F;
}

int oppositeOf(int direction) {
    return direction + 2 * (direction % 2) - 1;
}

// The cell from which a direction's population arrives.
int sourceOf(int direction, int cell) {
    return cell - stepsX[direction] - stepsY[direction] * rates.row - stepsZ[direction] * rates.layer;
}

Real plus(Real sum, int sign, Real value) {
    return sign > 0 ? sum + value : sign < 0 ? sum - value : sum;
}

Real along(int direction, Real x, Real y, Real z) {
    return plus(plus(plus(-0.0F, stepsX[direction], x), stepsY[direction], y), stepsZ[direction], z);
}

Real countOf(Mask isCounted) {
    return choose(isCounted, 1.0F, 0.0F);
}

Mask isFull(Real kind) {
    return kind > surfaceKind && kind < wallKind;
}

Mask isRestless(Real kind) {
    return kind > calmGas && kind < fullByWall;
}

void stream(int cell) {
    fetchAhead(cell);
    populations[0] = populationAt(0, cell);
    UNROLLED for (int direction = 1; direction < directionCount; ++direction) {
        populations[direction] = populationAt(direction, sourceOf(direction, cell));
    }
}

void accelerate(int cell) {
    if (rates.isPulled != 0) {
        Real kept = 1.0F - pullAt(3, cell);
        velocityX = velocityX * kept + pullAt(0, cell);
        velocityY = velocityY * kept + pullAt(1, cell);
        velocityZ = velocityZ * kept + pullAt(2, cell);
    }
    velocityZ = velocityZ - rates.gravity;
    Real square = velocityX * velocityX + velocityY * velocityY + velocityZ * velocityZ;
    if (anyOf(square > greatestSpeed * greatestSpeed)) {
        Real slowing = greatestSpeed / max(sqrt(square), greatestSpeed);
        velocityX = velocityX * slowing;
        velocityY = velocityY * slowing;
        velocityZ = velocityZ * slowing;
    }
}

struct Stress {
    Real xx, yy, zz, xy, xz, yz;
};

// Sets the density and the velocity, and returns the shear that the populations carry.
Stress takeMoments() {
    Real excess = populations[0];
    Real x = -0.0F, y = -0.0F, z = -0.0F;
    Stress stress = {x, x, x, x, x, x};
    UNROLLED for (int direction = 1; direction < directionCount; direction += 2) {
        Real sum = populations[direction] + populations[direction + 1];
        Real difference = populations[direction] - populations[direction + 1];
        excess = excess + sum;
        x = plus(x, stepsX[direction], difference);
        y = plus(y, stepsY[direction], difference);
        z = plus(z, stepsZ[direction], difference);
        stress.xx = plus(stress.xx, stepsX[direction] * stepsX[direction], sum);
        stress.yy = plus(stress.yy, stepsY[direction] * stepsY[direction], sum);
        stress.zz = plus(stress.zz, stepsZ[direction] * stepsZ[direction], sum);
        stress.xy = plus(stress.xy, stepsX[direction] * stepsY[direction], sum);
        stress.xz = plus(stress.xz, stepsX[direction] * stepsZ[direction], sum);
        stress.yz = plus(stress.yz, stepsY[direction] * stepsZ[direction], sum);
    }
    populations[0] = excess;
    density = max(1.0F + excess, 0.5F);
    Real inverse = 1.0F / density;
    velocityX = x * inverse;
    velocityY = y * inverse;
    velocityZ = z * inverse;
    Real xx = stress.xx - x * velocityX, yy = stress.yy - y * velocityY, zz = stress.zz - z * velocityZ;
    // Dropping the trace damps sound waves, which are unwanted.
    Real mean = (xx + yy + zz) * (1.0F / 3.0F);
    Stress shear = {xx - mean, yy - mean, zz - mean,
                    stress.xy - x * velocityY, stress.xz - x * velocityZ, stress.yz - y * velocityZ};
    return shear;
}

// Rebuilds the populations from the excess density (held in the first), the velocity and a shear.
void rebuild(Stress shear, Real kept) {
    Real excess = populations[0];
    Real x = density * velocityX, y = density * velocityY, z = density * velocityZ;
    Real xx = x * velocityX + kept * shear.xx, yy = y * velocityY + kept * shear.yy;
    Real zz = z * velocityZ + kept * shear.zz, xy = 2.0F * (x * velocityY + kept * shear.xy);
    Real xz = 2.0F * (x * velocityZ + kept * shear.xz), yz = 2.0F * (y * velocityZ + kept * shear.yz);
    Real evenPart = excess - 1.5F * (xx + yy + zz);
    populations[0] = weightOf(0) * evenPart;
    UNROLLED for (int direction = 1; direction < directionCount; direction += 2) {
        int east = stepsX[direction], north = stepsY[direction], up = stepsZ[direction];
        Real straight = plus(plus(plus(-0.0F, east * east, xx), north * north, yy), up * up, zz);
        Real square = plus(plus(plus(straight, east * north, xy), east * up, xz), north * up, yz);
        Real even = weightOf(direction) * (evenPart + 4.5F * square);
        Real odd = 3.0F * weightOf(direction) * along(direction, x, y, z);
        populations[direction] = even + odd;
        populations[direction + 1] = even - odd;
    }
}

// Applies a regularised collision, with Smagorinsky's viscosity.
void collide(int cell) {
    Stress shear = takeMoments();
    Real size = sqrt(shear.xx * shear.xx + shear.yy * shear.yy + shear.zz * shear.zz +
                     2.0F * (shear.xy * shear.xy + shear.xz * shear.xz + shear.yz * shear.yz));
    float least = rates.relaxationTime;
    Real twice = least + sqrt(least * least + 25.456F * smagorinskyConstant * smagorinskyConstant * size);
    accelerate(cell);
    rebuild(shear, 1.0F - 2.0F / twice);
}

void setVelocity(int cell) {
    setField(velocityField, cell, velocityX);
    setField(velocityField + 1, cell, velocityY);
    setField(velocityField + 2, cell, velocityZ + 0.5F * rates.gravity);
}

void flowInTheDeep(int cell, bool reports) {
    stream(cell);
    collide(cell);
    UNROLLED for (int direction = 0; direction < directionCount; ++direction) {
        setPopulation(direction, cell, populations[direction]);
    }
    if (reports) {
        setVelocity(cell);
    }
}

// The speeds at which the walls round a cell move into it. They are 0 but at inlets and outlets.
struct Openings {
    Real upper, lower, right, left;
};

// Bounces populations back from walls. Inlets and outlets are moving walls.
void bounce(int cell, Mask isWet, Openings moving) {
    UNROLLED for (int direction = 1; direction < directionCount; ++direction) {
        Mask isWall = fieldAt(kindField, sourceOf(direction, cell)) > deepKind;
        if (anyOf(isWall && isWet)) {
            Real push = stepsX[direction] > 0 ? moving.upper : stepsX[direction] < 0 ? moving.lower : 0.0F;
            push = push + (stepsY[direction] > 0 ? moving.right : stepsY[direction] < 0 ? moving.left : 0.0F);
            Real back = populationAt(oppositeOf(direction), cell) + 6.0F * weightOf(direction) * push;
            populations[direction] = choose(isWall, back, populations[direction]);
        }
    }
}

// A summary of a cell's neighbours.
struct Surroundings {
    Real gases, surfaces, fulls;
    Real fullestSurface;
    Real gain;
};

// Rebuilds the populations that would have come from the gas, and counts the water exchanged.
Surroundings meetSurface(int cell) {
    Real x = fieldAt(velocityField, cell), y = fieldAt(velocityField + 1, cell);
    Real z = fieldAt(velocityField + 2, cell);
    Real evenPart = 1.5F * (x * x + y * y + z * z);
    Real fill = fieldAt(fillField, cell);
    Surroundings near = {0.0F, 0.0F, 0.0F, 0.0F, 0.0F};
    UNROLLED for (int direction = 1; direction < directionCount; ++direction) {
        int source = sourceOf(direction, cell);
        Real kind = fieldAt(kindField, source);
        Real surface = countOf(kind == surfaceKind);
        Real full = countOf(isFull(kind));
        Real otherFill = fieldAt(fillField, source);
        Real leaving = populationAt(oppositeOf(direction), cell);
        near.gain = near.gain + (populations[direction] - leaving) * (full + 0.5F * surface * (fill + otherFill));
        near.gases = near.gases + countOf(kind < surfaceKind);
        near.surfaces = near.surfaces + surface;
        near.fulls = near.fulls + full;
        near.fullestSurface = max(near.fullestSurface, surface * otherFill);

        Real ahead = along(direction, x, y, z);
        Real fromGas = 2.0F * weightOf(direction) * (4.5F * ahead * ahead - evenPart) - leaving;
        populations[direction] = choose(kind < surfaceKind, fromGas, populations[direction]);
    }
    return near;
}

// Water only moves between wet cells. A sheet or a drop that is too thin to fill any would hang in
// the air, so it spreads into the gas ahead of it, and lets go of the cells behind.
Real wishOf(Real mass, Real fill, Surroundings near, Mask isFed) {
    Mask isThin = near.fulls == 0.0F;
    Mask isTail = isThin && mass < 0.1F && near.gain <= 0.0F && fill < near.fullestSurface;
    Mask spreads = isThin && (fill > 0.3F || (fill > 0.02F && fill >= near.fullestSurface));
    Real wish = choose(spreads, wishToSpread, noWish);
    wish = choose((mass < -overshoot || isTail) && !isFed, wishToEmpty, wish);
    wish = choose(mass > (1.0F + overshoot) * density || near.gases == 0.0F, wishToFill, wish);
    return choose(mass < -greatestDebt && !isFed, demandToEmpty, wish);
}

void flowAtSurface(int cell, Real kind, Real inflow, Real outflow) {
    fetchEdgeAhead(cell);
    Surroundings near = meetSurface(cell);
    Real fill = fieldAt(fillField, cell);
    Mask isSurface = kind == surfaceKind;
    Real mass = fieldAt(massField, cell) + choose(isSurface, near.gain + inflow - outflow * fill, 0.0F);
    Mask handsOn = isRestless(kind) && !isSurface && near.surfaces > 0.0F;
    setField(shareField, cell, choose(handsOn, mass / max(near.surfaces, 1.0F), 0.0F));
    mass = choose(handsOn, 0.0F, mass);
    // Mass with no surface to take it, as when a bubble has closed, goes into the density.
    Real taken = choose(kind == restlessFull, min(max(mass, -0.01F), 0.01F), 0.0F);
    populations[0] = populations[0] + taken;
    setField(massField, cell, mass - taken);

    collide(cell);
    setField(densityField, cell, density);
    Real wish = choose(isSurface, wishOf(mass, fill, near, inflow > 0.0F), noWish);
    setField(wishField, cell, choose(kind > deepKind, wishOfWall, wish));
    wake(cell, anyOf(wish > noWish));
}

void flowAtEdge(int cell, Real kind, bool reports) {
    Mask isWet = kind > restlessGas && kind < wallKind;
    Real outflow = choose(isWet && fieldAt(kindField, cell + 1) == outletKind, rates.outletSpeed, 0.0F);
    Openings moving = {choose(fieldAt(kindField, cell - 1) == inletKind, rates.inletSpeed, 0.0F), 0.0F - outflow,
                       choose(fieldAt(kindField, cell - rates.row) == inletKind, rates.rightSpeed, 0.0F),
                       choose(fieldAt(kindField, cell + rates.row) == inletKind, rates.leftSpeed, 0.0F)};
    Real aside = moving.right + moving.left;
    stream(cell);
    bounce(cell, isWet, moving);
    if (anyOf(outflow > 0.0F)) {
        drain(cell, outflow * fieldAt(fillField, cell));
    }
    if (anyOf(isRestless(kind))) {
        flowAtSurface(cell, kind, moving.upper + max(aside, 0.0F), outflow - min(aside, 0.0F));
    } else {
        collide(cell);
    }
    UNROLLED for (int direction = 0; direction < directionCount; ++direction) {
        setPopulation(direction, cell, choose(isWet, populations[direction], 0.0F));
    }
    if (reports || anyOf(isRestless(kind))) {
        setVelocity(cell);
    }
}

// Runs the first pass of a step. Deep cells store their velocity only if `reports` is set.
void flow(int cell, bool reports) {
    Real kind = fieldAt(kindField, cell);
    if (!anyOf(!(kind == deepKind))) {
        flowInTheDeep(cell, reports);
    } else if (anyOf(kind > calmGas && kind < wallKind)) {
        flowAtEdge(cell, kind, reports);
    }
}

void setVelocityWhere(Mask isSet, int cell) {
    setFieldWhere(isSet, velocityField, cell, velocityX);
    setFieldWhere(isSet, velocityField + 1, cell, velocityY);
    setFieldWhere(isSet, velocityField + 2, cell, velocityZ);
}

// Wets a gas cell that a neighbour fills beside or spreads into, at those neighbours' velocity.
Mask wetWhereCalled(int cell, Mask isGas) {
    Real calls = 0.0F, sumX = 0.0F, sumY = 0.0F, sumZ = 0.0F;
    UNROLLED for (int direction = 1; direction < directionCount; ++direction) {
        int source = sourceOf(direction, cell);
        Real wish = fieldAt(wishField, source);
        Real x = fieldAt(velocityField, source), y = fieldAt(velocityField + 1, source);
        Real z = fieldAt(velocityField + 2, source);
        Real ahead = along(direction, x, y, z);
        Mask isAhead = ahead > 0.0F && ahead * ahead > 0.5F * (x * x + y * y + z * z) + 1e-5F;
        Mask isCalled = wish == wishToFill || (wish == wishToSpread && isAhead);
        calls = calls + countOf(isCalled);
        sumX = sumX + choose(isCalled, x, 0.0F);
        sumY = sumY + choose(isCalled, y, 0.0F);
        sumZ = sumZ + choose(isCalled, z, 0.0F);
    }
    Mask isWetted = isGas && calls > 0.0F;
    if (anyOf(isWetted)) {
        velocityX = sumX / max(calls, 1.0F);
        velocityY = sumY / max(calls, 1.0F);
        velocityZ = sumZ / max(calls, 1.0F);
        density = 1.0F;
        populations[0] = 0.0F;
        Stress none = {0.0F, 0.0F, 0.0F, 0.0F, 0.0F, 0.0F};
        rebuild(none, 0.0F);
        UNROLLED for (int direction = 0; direction < directionCount; ++direction) {
            setPopulation(direction, cell, choose(isWetted, populations[direction], writtenAt(direction, cell)));
        }
        setVelocityWhere(isWetted, cell);
    }
    return isWetted;
}

// The changes of kind that a cell's neighbours ask for, and the mass that they hand on.
struct Wishes {
    Mask fills, empties, demands, spreads, isWall;
    Real shares;
};

Wishes wishesRound(int cell) {
    Mask none = Real(0.0F) > 1.0F;
    Wishes near = {none, none, none, none, none, 0.0F};
    UNROLLED for (int direction = 1; direction < directionCount; ++direction) {
        Real wish = fieldAt(wishField, sourceOf(direction, cell));
        near.fills = near.fills || wish == wishToFill;
        near.empties = near.empties || wish == wishToEmpty;
        near.demands = near.demands || wish == demandToEmpty;
        near.spreads = near.spreads || wish == wishToSpread;
        near.isWall = near.isWall || wish == wishOfWall;
        near.shares = near.shares + fieldAt(shareField, sourceOf(direction, cell));
    }
    return near;
}

// Runs the second pass on the cells that the first has woken, changing their kinds as they asked.
void changeKinds(int cell) {
    Real kind = fieldAt(kindField, cell);
    Real wish = fieldAt(wishField, cell);
    Wishes near = wishesRound(cell);
    Real mass = fieldAt(massField, cell) + choose(kind == surfaceKind, near.shares, 0.0F);
    Mask isSettled = fieldAt(shareField, cell) == 0.0F;
    Real next = choose(kind == restlessGas && isSettled, calmGas, kind);
    next = choose(kind == restlessFull && isSettled && mass == 0.0F, choose(near.isWall, fullByWall, deepKind), next);
    if (anyOf(kind < surfaceKind && (near.fills || near.spreads))) {
        next = choose(wetWhereCalled(cell, kind < surfaceKind), surfaceKind, next);
    }
    Real ownDensity = choose(kind == surfaceKind, fieldAt(densityField, cell), 1.0F);
    Mask isBared = isFull(kind) && (near.empties || near.demands);
    if (anyOf(isBared)) {
        // A deep cell has not stored its density and velocity, so they are recomputed.
        UNROLLED for (int direction = 0; direction < directionCount; ++direction) {
            populations[direction] = writtenAt(direction, cell);
        }
        takeMoments();
        ownDensity = choose(isBared, density, ownDensity);
        setVelocityWhere(isBared, cell);
    }

    next = choose(isBared, surfaceKind, next);
    Mask fills = wish == wishToFill && !near.demands;
    next = choose(fills, restlessFull, next);
    next = choose((wish == wishToEmpty && !near.fills) || wish == demandToEmpty, restlessGas, next);
    mass = mass + choose(isBared, ownDensity, 0.0F) - choose(fills, ownDensity, 0.0F);
    setField(kindField, cell, next);
    setField(massField, cell, mass);
    Real fill = min(max(mass / ownDensity, 0.0F), 1.0F);
    setField(fillField, cell, choose(next == surfaceKind, fill, countOf(isFull(next))));
}
