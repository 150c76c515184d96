#include "free_surface/fluid_controller.h"

#include <map>

namespace thalweg {
namespace {

constexpr float controlRadius = ControlParticle::spacingsInRadius;
/// These are rates per second, at a steering of 1.
constexpr float targetShapeSteering = 5;
constexpr float pathSteering = 12;
constexpr float stemSteering = 20;
/// These are accelerations in m/s², for each unit of `Control::attractions`.
constexpr float targetShapeAttraction = 32;
constexpr float pathAttraction = 3;
constexpr float stemAttraction = 8;
/// A full target shape still attracts by this fraction, which holds its outer layer in.
constexpr float leastWant = 0.8F;
constexpr float stemSpeed = 2;
/// Attraction is scaled by this inside a target shape, or it would round off the corners.
constexpr float innerAttractionFraction = 0.6F;
/// These are ranges of a target shape's fullness, counting its outer layer. The stem fades out over
/// the first. Over the second, the outer layer regains its weight and sheds the excess.
constexpr std::array stemFade{0.92F, 1.04F};
constexpr std::array outerLayerFade{1.04F, 1.14F};

float fadedBetween(const std::array<float, 2>& range, float value) {
    return std::clamp((range[1] - value) / (range[1] - range[0]), 0.0F, 1.0F);
}

} // namespace

Key ControlTargets::key() const {
    Key hash = hashOf(secondsEach, attraction, steering, keepsDetail);
    for (const ControlPath& path : paths) {
        hash = hashOf(hash, path.points, path.velocities, path.radius);
    }
    for (const TargetShape& targetShape : targetShapes) {
        hash = hashOf(hash, targetShape.blocks, targetShape.fractions);
    }
    return hash;
}

FluidController::FluidController(const SimulationDomain& domain, const ControlTargets& targets)
    : domain_(domain),
      targets_(targets),
      lattice_(domain.cells.halved()),
      blockSize_(2 * domain.cellSize) {
    for (const ControlPath& path : targets.paths) {
        paths_.push_back(controlAlong(path));
    }
}

FluidController::ControlParticles
FluidController::controlOf(std::vector<ControlParticle> particles) const {
    std::vector<char> isReached(lattice_.size());
    for (const ControlParticle& particle : particles) {
        lattice_.forEachNear(lattice_.holding(particle.position), 2,
                             [&](int block, Voxel) { isReached[block] = 1; });
    }
    std::vector<int> blocks;
    std::vector<Vector3> places;
    lattice_.forEach([&](int block, Voxel voxel) {
        if (isReached[block] != 0) {
            blocks.push_back(block);
            places.push_back(centreOf(voxel));
        }
    });
    const std::vector<float> none(blocks.size());
    return {blocks, places, none, Control(std::move(particles), places, none)};
}

FluidController::ControlParticles
FluidController::controlOn(const TargetShape& targetShape,
                           const std::vector<Vector3>& velocities) const {
    std::vector<ControlParticle> particles;
    for (std::size_t number = 0; number < targetShape.blocks.size(); ++number) {
        if (targetShape.fractions[number] >= 0.5F) {
            particles.push_back({centreOf(lattice_.voxelOf(targetShape.blocks[number])),
                                 velocities[number], controlRadius});
        }
    }
    ControlParticles controlParticles = controlOf(std::move(particles));
    for (std::size_t number = 0; number < targetShape.blocks.size(); ++number) {
        const auto found =
            std::ranges::lower_bound(controlParticles.blocks, targetShape.blocks[number]);
        if (found != controlParticles.blocks.end() && *found == targetShape.blocks[number]) {
            controlParticles.fractions[found - controlParticles.blocks.begin()] =
                targetShape.fractions[number];
        }
    }
    controlParticles.rooms = controlParticles.control.cover(controlParticles.fractions);
    return controlParticles;
}

FluidController::ControlParticles FluidController::controlAlong(const ControlPath& path) const {
    const float radius = std::max(path.radius / blockSize_, 1.0F);
    std::map<int, std::pair<float, Vector3>> nearest;
    for (std::size_t number = 0; number < path.points.size(); ++number) {
        const Vector3 point = path.points[number] / blockSize_;
        lattice_.forEachNear(
            lattice_.holding(point), static_cast<int>(radius) + 1, [&](int block, Voxel voxel) {
                const float apart = norm(centreOf(voxel) - point);
                if (apart < radius && (!nearest.contains(block) || apart < nearest[block].first)) {
                    nearest[block] = {apart, path.velocities[number]};
                }
            });
    }
    TargetShape tube;
    std::vector<Vector3> velocities;
    for (const auto& [block, found] : nearest) {
        tube.blocks.push_back(block);
        tube.fractions.push_back(1);
        velocities.push_back(found.second);
    }
    return controlOn(tube, velocities);
}

FluidController::ControlParticles FluidController::stemUnder(const TargetShape& targetShape) const {
    // The stem meets the shape at one of its lowest blocks, the nearest to being under its centre.
    const int lowest = lattice_.voxelOf(targetShape.blocks.front())[2];
    const auto offCentre = [&](int block) {
        const Voxel voxel = lattice_.voxelOf(block);
        const Vector3 offset = centreOf(voxel) - targetShape.centre / blockSize_;
        return voxel[2] > lowest + 1 ? 1e9F : std::hypot(offset.x, offset.y);
    };
    const Vector3 top =
        centreOf(lattice_.voxelOf(std::ranges::min(targetShape.blocks, {}, offCentre)));
    const float level = domain_.columnOf(domain_.cells.holding(top * 2)).level / blockSize_;
    const float width = std::cbrt(static_cast<float>(targetShape.blocks.size())) * blockSize_;
    ControlPath stem{.radius = std::max(0.25F * width, 1.5F * blockSize_)};
    const int rise = static_cast<int>(std::max(top.z - level, 0.0F)) + 2;
    for (int down = 0; down <= rise; ++down) {
        stem.points.push_back((top - Vector3{0, 0, static_cast<float>(down)}) * blockSize_);
        stem.velocities.push_back({0, 0, stemSpeed});
    }
    return controlAlong(stem);
}

void FluidController::showTargetShape(std::size_t number) {
    if (targetShape_ && shown_ == number) {
        return;
    }
    shown_ = number;
    const TargetShape& targetShape = targets_.targetShapes[number];
    const TargetShape& next =
        targets_.targetShapes[std::min(number + 1, targets_.targetShapes.size() - 1)];
    const Vector3 velocity = (next.centre - targetShape.centre) / targets_.secondsEach;
    targetShape_ = controlOn(targetShape, std::vector(targetShape.blocks.size(), velocity));
    targetShape_->isCovered.resize(targetShape_->blocks.size());
    for (std::size_t element = 0; element < targetShape_->blocks.size(); ++element) {
        lattice_.forEachNear(lattice_.voxelOf(targetShape_->blocks[element]), 1,
                             [&](int block, Voxel) {
                                 targetShape_->isCovered[element] =
                                     targetShape_->isCovered[element] ||
                                     std::ranges::binary_search(targetShape.blocks, block);
                             });
    }
    stem_ = stemUnder(targetShape);
}

void FluidController::follow(const Lattice& lattice, const VolumeFractions& coarser) {
    constexpr float leastFraction = 0.1F;
    std::vector<ControlParticle> particles;
    lattice.forEach([&](int block, Voxel voxel) {
        if (coarser[block].fraction > leastFraction) {
            particles.push_back({centreOf(voxel) * 2, coarser[block].velocity, controlRadius});
        }
    });
    coarser_ = controlOf(std::move(particles));
}

void FluidController::add(ControlParticles& controlParticles, Force force,
                          const VolumeFractions& blocks, std::vector<Control::Pull>& pulls) const {
    std::vector<float> volumes(controlParticles.blocks.size());
    std::vector<Vector3> velocities(controlParticles.blocks.size());
    for (std::size_t element = 0; element < volumes.size(); ++element) {
        volumes[element] = blocks[controlParticles.blocks[element]].fraction;
        velocities[element] = blocks[controlParticles.blocks[element]].velocity;
    }
    controlParticles.control.refill(std::move(volumes));
    const std::vector<Control::Pull> steered =
        controlParticles.control.pulls(velocities, targets_.keepsDetail);
    const std::vector<Vector3> attracted =
        force.attraction == 0 ? std::vector<Vector3>(steered.size())
                              : controlParticles.control.attractions(
                                    controlParticles.places, controlParticles.rooms, leastWant);
    for (std::size_t element = 0; element < steered.size(); ++element) {
        Control::Pull& pull = pulls[controlParticles.blocks[element]];
        const float within = std::min(2 * controlParticles.fractions[element], 1.0F);
        const bool isCovered =
            !controlParticles.isCovered.empty() && controlParticles.isCovered[element];
        const float lift =
            earthGravity * std::max(force.lift * within, isCovered ? force.outerLayerLift : 0);
        const float attraction =
            force.attraction * (isCovered ? std::lerp(1.0F, innerAttractionFraction, within) : 1);
        pull.towards += steered[element].towards * force.steering +
                        attracted[element] * attraction + Vector3{0, 0, lift};
        pull.damping += steered[element].damping * force.steering;
    }
}

float FluidController::fullnessOf(const ControlParticles& targetShape,
                                  const VolumeFractions& blocks) const {
    float held = 0;
    float room = 0;
    for (std::size_t element = 0; element < targetShape.blocks.size(); ++element) {
        // The pool beside a target shape's foot is no part of it.
        const Vector3 place = targetShape.places[element] * 2;
        const bool isInPool =
            (place.z - 1) * domain_.cellSize < domain_.columnOf(domain_.cells.holding(place)).level;
        if (targetShape.isCovered[element] && !isInPool) {
            held += blocks[targetShape.blocks[element]].fraction;
            room += targetShape.fractions[element];
        }
    }
    return room > 0 ? held / room : 1;
}

std::vector<Control::Pull> FluidController::pullsOn(const VolumeFractions& blocks, double seconds) {
    std::vector<Control::Pull> pulls(blocks.size());
    for (ControlParticles& path : paths_) {
        add(path, {pathSteering * targets_.steering, pathAttraction * targets_.attraction}, blocks,
            pulls);
    }
    if (coarser_) {
        add(*coarser_, {targetShapeSteering * targets_.steering}, blocks, pulls);
    }
    if (targets_.targetShapes.empty()) {
        return pulls;
    }
    showTargetShape(static_cast<std::size_t>(seconds / targets_.secondsEach) %
                    targets_.targetShapes.size());
    // Attraction cancels wherever a shape is full, so it could not hold a tall one up alone.
    const float lift = targets_.attraction > 0 ? 1 : 0;
    const float fullness = fullnessOf(*targetShape_, blocks);
    add(*targetShape_,
        {targetShapeSteering * targets_.steering, targetShapeAttraction * targets_.attraction, lift,
         lift * fadedBetween(outerLayerFade, fullness)},
        blocks, pulls);
    const float feed = lift * fadedBetween(stemFade, fullness);
    add(*stem_, {stemSteering * feed, stemAttraction * feed, feed}, blocks, pulls);
    return pulls;
}

} // namespace thalweg
