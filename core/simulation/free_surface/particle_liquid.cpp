#include "free_surface/particle_liquid.h"

#include "base/random.h"
#include "free_surface/blobs.h"

namespace thalweg {
namespace {

/// A wall adds to the density of particles within this distance.
constexpr float wallReach = 1.5F;
constexpr float leastClearance = 0.2F;
constexpr float spacingsInStep = 0.5F;
/// The drag of a rough bed on the water that touches it, over the square of its speed.
constexpr float bedDrag = 0.08F;
/// Smoothing stands for unresolved eddies. This rate is per the time taken to fall one spacing.
constexpr float smoothingRate = 0.3F;

Four fourOf(Vector3 vector) {
    return {vector.x, vector.y, vector.z, 0};
}

Vector3 vectorOf(const Four& four) {
    return {four[0], four[1], four[2]};
}

/// Adds a wall's density. At half a spacing, it equals that of the missing layer of particles.
void addWall(float apart, const Four& normal, SolidsNear& solids) {
    constexpr float missingLayer = 0.1497F;
    if (const float within = wallReach - apart; within > 0) {
        solids.density += missingLayer * within * within * within;
        solids.gradient -= normal * (3 * missingLayer * within * within);
    }
}

std::vector<Four> slopedClearancesOf(const SimulationDomain& domain) {
    std::vector<Four> sloped(domain.cells.size());
    domain.cells.forEach([&](int cell, Voxel voxel) {
        Vector3 slope;
        for (int axis = 0; axis < 3; ++axis) {
            const int before = voxel[axis] > 0 ? 1 : 0;
            const int after = voxel[axis] + 1 < domain.cells.counts[axis] ? 1 : 0;
            const int stride = domain.cells.strideOf(axis);
            slope[axis] = (domain.clearances[cell + after * stride] -
                           domain.clearances[cell - before * stride]) /
                          static_cast<float>(before + after);
        }
        sloped[cell] = fourOf(unit(slope));
        sloped[cell][3] = domain.clearances[cell] / domain.cellSize;
    });
    return sloped;
}

} // namespace

ParticleLiquid::ParticleLiquid(const SimulationDomain& domain, LiquidPace pace, PairKernels kernels)
    : domain_(domain),
      pace_(pace),
      sph_(domain.cells, kernels),
      farCorner_(fourOf(domain.size() / domain.cellSize)),
      clearances_(slopedClearancesOf(domain)),
      inlet_(domain.wetCellsAt(0)),
      inletSpeed_(domain.speedThrough(0) / domain.cellSize),
      sinceLastLayer_(0.5F) {
    for (const int side : {0, 1}) {
        sides_[side] = {domain.openingOf(side), std::vector<bool>(domain.cells.counts[0]),
                        domain.speedThroughSide(side) / domain.cellSize};
        for (const Voxel voxel : sides_[side].cells) {
            sides_[side].isOpenAt[voxel[0]] = true;
        }
    }
    domain.cells.forEach([&](int cell, Voxel voxel) {
        if (domain.startsWet(voxel) &&
            (clearances_[cell][3] > 0.3F || voxel[0] < SimulationDomain::leadCells ||
             sideLeading(fourOf(centreOf(voxel))) >= 0)) {
            add(centreOf(voxel), domain.columnOf(voxel).current / domain.cellSize);
        }
    });
}

std::string ParticleLiquid::description() const {
    return fmt::format("{} particles, {:.3g} m apart", sph_.particles.places.size(),
                       domain_.cellSize);
}

void ParticleLiquid::add(Vector3 place, Vector3 velocity) {
    // In a perfect lattice, particles would stay in ranks all the way down a fall.
    constexpr double disorder = 0.02;
    Random random(hashOf(place, sph_.particles.places.size()));
    for (int axis = 0; axis < 3; ++axis) {
        place[axis] += static_cast<float>(random.between(-disorder, disorder));
    }
    sph_.particles.places.push_back(fourOf(place));
    sph_.particles.velocities.push_back(fourOf(velocity));
    sph_.particles.pressures.push_back(0);
}

Four ParticleLiquid::clearanceAt(const Four& place) const {
    const Vector3 at = vectorOf(place);
    const Four& nearest = clearances_[domain_.cells.indexHolding(at)];
    if (nearest[3] > wallReach + 1) {
        return nearest;
    }
    Four sum = Four::Zero();
    domain_.cells.forEachCorner(at,
                                [&](int cell, float weight) { sum += clearances_[cell] * weight; });
    return sum;
}

int ParticleLiquid::sideLeading(const Four& place) const {
    const int side = place[1] < SimulationDomain::leadCells ? 0 : 1;
    const bool isBeside = side == 0 || farCorner_[1] - place[1] < SimulationDomain::leadCells;
    return isBeside && sides_[side].isOpenAt[std::clamp(static_cast<int>(place[0]), 0,
                                                        domain_.cells.counts[0] - 1)]
               ? side
               : -1;
}

SolidsNear ParticleLiquid::solidsAt(const Four& place) const {
    SolidsNear solids;
    const Four clearance = clearanceAt(place);
    addWall(clearance[3], clearance * Four(1, 1, 1, 0), solids);
    const bool isOpen = domain_.discharge > 0;
    const bool isAtSide = sideLeading(place) >= 0;
    for (int axis = isAtSide ? 2 : static_cast<int>(isOpen); axis < 3; ++axis) {
        const Four normal = Eigen::Vector4f::Unit(axis);
        addWall(place[axis], normal, solids);
        addWall(farCorner_[axis] - place[axis], -normal, solids);
    }
    solids.isLed = isAtSide || (isOpen && std::min(place[0], farCorner_[0] - place[0]) <
                                              SimulationDomain::leadCells);
    return solids;
}

void ParticleLiquid::letInAtSides(float seconds) {
    for (const int side : {0, 1}) {
        SideOpening& opening = sides_[side];
        for (opening.sinceLastLayer += std::max(opening.speed, 0.0F) * seconds;
             opening.sinceLastLayer >= 1;) {
            opening.sinceLastLayer -= 1;
            const float y =
                side == 0 ? opening.sinceLastLayer : farCorner_[1] - opening.sinceLastLayer;
            for (const Voxel voxel : opening.cells) {
                add({centreOf(voxel).x, y, centreOf(voxel).z}, {});
            }
        }
    }
}

void ParticleLiquid::letInAndOut(float seconds, float outletSpeed) {
    for (sinceLastLayer_ += inletSpeed_ * seconds; sinceLastLayer_ >= 1;) {
        sinceLastLayer_ -= 1;
        for (const Voxel voxel : inlet_) {
            add({sinceLastLayer_, centreOf(voxel).y, centreOf(voxel).z}, {});
        }
    }
    letInAtSides(seconds);
    auto& [places, velocities, pressures] = sph_.particles;
    std::size_t kept = 0;
    for (std::size_t particle = 0; particle < places.size(); ++particle) {
        const float x = places[particle][0];
        const float y = places[particle][1];
        const int side = sideLeading(places[particle]);
        if (side >= 0) {
            velocities[particle] = {0, side == 0 ? sides_[0].speed : -sides_[1].speed, 0, 0};
        } else if (x < SimulationDomain::leadCells) {
            velocities[particle] = {inletSpeed_, 0, 0, 0};
        } else if (farCorner_[0] - x < SimulationDomain::leadCells) {
            velocities[particle] = {outletSpeed / domain_.cellSize, 0, 0, 0};
        }
        places[kept] = places[particle];
        velocities[kept] = velocities[particle];
        pressures[kept] = pressures[particle];
        const bool hasForked = side >= 0 && sides_[side].speed < 0 && (y < 0 || y >= farCorner_[1]);
        kept += x < farCorner_[0] && !hasForked ? 1 : 0;
        drainedCount_ += x < farCorner_[0] ? 0 : 1;
    }
    places.resize(kept);
    velocities.resize(kept);
    pressures.resize(kept);
}

void ParticleLiquid::accelerate(int particle, float seconds) {
    const SolidsNear& solids = sph_.solidsNear(particle);
    if (solids.isLed) {
        return;
    }
    Four& velocity = sph_.particles.velocities[particle];
    Control::Pull pull;
    if (!pulls_.empty()) {
        const Lattice blocks = domain_.cells.halved();
        pull = pulls_[blocks.indexHolding(vectorOf(sph_.particles.places[particle]) / 2)];
    }
    pull.towards.z -= earthGravity;
    if (solids.density > 0) {
        pull.damping += bedDrag * std::min(solids.density / 0.15F, 1.0F) * norm(vectorOf(velocity));
    }
    velocity = (velocity + fourOf(pull.towards) * (seconds / domain_.cellSize)) /
               (1 + pull.damping * seconds);
}

void ParticleLiquid::move(int particle, float seconds) {
    Four& place = sph_.particles.places[particle];
    Four& velocity = sph_.particles.velocities[particle];
    const SolidsNear& solids = sph_.solidsNear(particle);
    const float limit = 1.3F * pace_.fastest / domain_.cellSize;
    if (const float square = velocity.square().sum(); square > limit * limit) {
        velocity *= limit / std::sqrt(square);
    }
    place += velocity * seconds;
    if (solids.isLed || solids.density == 0) {
        return;
    }
    // A lone drop is too thin for pressure to hold it off a wall.
    if (const Four clearance = clearanceAt(place); clearance[3] < leastClearance) {
        const Four normal = fourOf(unit(vectorOf(clearance)));
        place += normal * (leastClearance - clearance[3]);
        velocity -= normal * std::min((velocity * normal).sum(), 0.0F);
    }
    for (int axis = 0; axis < 3; ++axis) {
        const float held =
            std::clamp(place[axis], leastClearance, farCorner_[axis] - leastClearance);
        velocity[axis] = held == place[axis] ? velocity[axis] : 0;
        place[axis] = held;
    }
}

void ParticleLiquid::step(float seconds, float outletSpeed) {
    sph_.link([this](const Four& place) { return solidsAt(place); });
    sph_.removeDivergence(smoothingRate * seconds * std::sqrt(earthGravity / domain_.cellSize));
    sph_.forEachRun([&](int first, int end) {
        for (int particle = first; particle < end; ++particle) {
            accelerate(particle, seconds);
        }
    });
    sph_.keepDensity(seconds);
    sph_.forEachRun([&](int first, int end) {
        for (int particle = first; particle < end; ++particle) {
            move(particle, seconds);
        }
    });
    if (domain_.discharge > 0) {
        letInAndOut(seconds, outletSpeed);
    }
}

void ParticleLiquid::advance(float outletSpeed) {
    // Still water too needs short steps, or it would sink into itself within one.
    float square = 60 * earthGravity / domain_.cellSize;
    for (const Four& velocity : sph_.particles.velocities) {
        square = std::max(square, velocity.square().sum());
    }
    const int steps = static_cast<int>(std::ceil(pace_.tick * std::sqrt(square) / spacingsInStep));
    for (int done = 0; done < steps; ++done) {
        step(pace_.tick / static_cast<float>(steps), outletSpeed);
    }
}

VolumeFractions ParticleLiquid::blocks() {
    const Lattice lattice = domain_.cells.halved();
    VolumeFractions found(lattice.size());
    for (std::size_t particle = 0; particle < sph_.particles.places.size(); ++particle) {
        VolumeFraction& block =
            found[lattice.indexHolding(vectorOf(sph_.particles.places[particle]) / 2)];
        const float before = std::exchange(block.fraction, block.fraction + 1.0F / 8);
        const Vector3 own = vectorOf(sph_.particles.velocities[particle]) * domain_.cellSize;
        block.velocity = (block.velocity * before + own / 8) / block.fraction;
    }
    return found;
}

VolumeFractions ParticleLiquid::cells(BlobShape shape) {
    BlobField field(domain_, shape);
    for (std::size_t particle = 0; particle < sph_.particles.places.size(); ++particle) {
        field.add(vectorOf(sph_.particles.places[particle]),
                  vectorOf(sph_.particles.velocities[particle]) * domain_.cellSize);
    }
    return std::move(field).finish();
}

double ParticleLiquid::volume() {
    // This works on a copy, since sorting again would change the order of later sums.
    Sph linked = sph_;
    linked.link([this](const Four& place) { return solidsAt(place); });
    double sum = 0;
    for (int particle = 0; particle < std::ssize(linked.particles.places); ++particle) {
        sum += 1 / std::max(linked.densityOf(particle), 1.0F);
    }
    return sum * std::pow(domain_.cellSize, 3);
}

double ParticleLiquid::drained() {
    return static_cast<double>(drainedCount_) * std::pow(domain_.cellSize, 3);
}

void ParticleLiquid::save(ByteWriter& writer) {
    for (const auto* fours : {&sph_.particles.places, &sph_.particles.velocities}) {
        std::vector<Vector3> vectors(fours->size());
        std::ranges::transform(*fours, vectors.begin(), vectorOf);
        writer.write(vectors);
    }
    writer.write(sph_.particles.pressures);
    writer.write(sinceLastLayer_);
    writer.write(drainedCount_);
    for (const SideOpening& opening : sides_) {
        writer.write(opening.sinceLastLayer);
    }
}

void ParticleLiquid::restore(ByteReader& reader) {
    for (auto* fours : {&sph_.particles.places, &sph_.particles.velocities}) {
        std::vector<Vector3> vectors;
        reader.read(vectors);
        fours->resize(vectors.size());
        std::ranges::transform(vectors, fours->begin(), fourOf);
    }
    reader.read(sph_.particles.pressures);
    reader.read(sinceLastLayer_);
    reader.read(drainedCount_);
    for (SideOpening& opening : sides_) {
        reader.read(opening.sinceLastLayer);
    }
}

std::unique_ptr<Liquid> makeParticleLiquid(const SimulationDomain& domain, LiquidPace pace) {
    return std::make_unique<ParticleLiquid>(domain, pace, vectorPairKernels());
}

} // namespace thalweg
