#pragma once

#include "free_surface/liquid.h"
#include "free_surface/target_shape.h"

#include <optional>

namespace thalweg {

/// A curve for water to follow, in the domain's metres.
struct ControlPath {
    std::vector<Vector3> points; ///< Close together.
    std::vector<Vector3> velocities;
    float radius = 1;
};

/// The paths and shapes that an artist wants the water to follow.
struct ControlTargets {
    bool empty() const { return paths.empty() && targetShapes.empty(); }
    Key key() const;

    std::vector<ControlPath> paths;
    /// The shapes are shown in turn, and then start again.
    std::vector<TargetShape> targetShapes;
    float secondsEach = 1;
    float attraction = 1; ///< Negative repels.
    float steering = 1;
    bool keepsDetail = true;
};

/// Detail-preserving control of a liquid. Its elements are the domain's blocks, which never move,
/// so it costs the same for any solver and little beside one.
class FluidController {
public:
    /// Both arguments must outlive the controller.
    FluidController(const SimulationDomain& domain, const ControlTargets& targets);

    bool isIdle() const { return targets_.empty() && !coarser_; }
    /// Takes control particles from the blocks of a run whose cells are twice the size.
    void follow(const Lattice& lattice, const VolumeFractions& coarser);
    std::vector<Control::Pull> pullsOn(const VolumeFractions& blocks, double seconds);

private:
    /// A set of control particles, and the blocks that they act on. Lengths are in blocks.
    struct ControlParticles {
        std::vector<int> blocks;
        std::vector<Vector3> places;
        std::vector<float> fractions; ///< The fraction of each block that water should fill.
        Control control;
        std::vector<float> rooms;
        std::vector<bool> isCovered; ///< Whether each block is in or touches the target shape.
    };

    struct Force {
        float steering = 0;
        float attraction = 0;
        float lift = 0;
        float outerLayerLift = 0; ///< Without it, the outer layer would run off a target shape.
    };

    /// Puts a control particle at the centre of each block that is mostly inside the shape.
    ControlParticles controlOn(const TargetShape& targetShape,
                               const std::vector<Vector3>& velocities) const;
    ControlParticles controlOf(std::vector<ControlParticle> particles) const;
    ControlParticles controlAlong(const ControlPath& path) const;
    /// Returns a fountain that feeds a target shape from the pool.
    ControlParticles stemUnder(const TargetShape& targetShape) const;
    /// Returns the water raised into a target shape, as a fraction of the shape's volume.
    float fullnessOf(const ControlParticles& targetShape, const VolumeFractions& blocks) const;
    void showTargetShape(std::size_t number);
    void add(ControlParticles& controlParticles, Force force, const VolumeFractions& blocks,
             std::vector<Control::Pull>& pulls) const;

    const SimulationDomain& domain_;
    const ControlTargets& targets_;
    Lattice lattice_;
    float blockSize_;
    std::vector<ControlParticles> paths_;
    std::size_t shown_ = 0;
    std::optional<ControlParticles> targetShape_;
    std::optional<ControlParticles> stem_;
    std::optional<ControlParticles> coarser_;
};

} // namespace thalweg
