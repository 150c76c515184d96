#pragma once

#include "base/bytes.h"
#include "control/control.h"
#include "free_surface/simulation_domain.h"
#include "gpu/compute.h"

#include <memory>

namespace thalweg {

/// The water in one cell or block: its velocity, and the fraction of the volume that it fills.
struct VolumeFraction {
    Vector3 velocity;
    float fraction = 0;
};

using VolumeFractions = std::vector<VolumeFraction>;

/// The field round a particle: Blinn's blob, Nishimura's metaball, or the Wyvills' soft object.
enum class BlobShape { Blob, Metaball, Soft };

struct LiquidPace {
    float tick = 1.0F / 48; ///< The seconds that one call of `advance` covers.
    float fastest = 1;      ///< The greatest speed to allow for.
};

/// A solver for water with a free surface, in a domain. Its blocks are cubes of eight cells.
class Liquid {
public:
    virtual ~Liquid() = default;

    /// Describes the solver's size and the device that it runs on.
    virtual std::string description() const = 0;

    /// Advances by one tick, in which water leaves the far end at `outletSpeed`.
    virtual void advance(float outletSpeed) = 0;
    /// Sets an acceleration for each block, which holds until the next call.
    virtual void setPulls(const std::vector<Control::Pull>& pulls) = 0;

    virtual VolumeFractions blocks() = 0;
    /// Returns a smooth field at the cells' centres, which is 1 deep in the water.
    virtual VolumeFractions cells(BlobShape shape) = 0;
    /// Returns the water's volume in m³.
    virtual double volume() = 0;
    /// Returns the m³ that have left through the outlet since the start.
    virtual double drained() = 0;

    virtual void save(ByteWriter& writer) = 0;
    /// Restores a state that was saved from a liquid of the same domain.
    virtual void restore(ByteReader& reader) = 0;
};

// The domain must outlive either solver.

/// Divergence-free SPH, with a particle for each cell of water.
std::unique_ptr<Liquid> makeParticleLiquid(const SimulationDomain& domain, LiquidPace pace);
/// D3Q19 lattice Boltzmann. If it cannot use the GPU, its description says why.
std::unique_ptr<Liquid> makeLatticeLiquid(const SimulationDomain& domain, LiquidPace pace,
                                          Device device);

} // namespace thalweg
