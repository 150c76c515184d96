#pragma once

#include "free_surface/liquid.h"
#include "free_surface/sph.h"

namespace thalweg {

/// SPH in a domain: its walls, its two ends, and the forces on it.
class ParticleLiquid : public Liquid {
public:
    ParticleLiquid(const SimulationDomain& domain, LiquidPace pace, PairKernels kernels);

    std::string description() const override;
    void advance(float outletSpeed) override;
    void setPulls(const std::vector<Control::Pull>& pulls) override { pulls_ = pulls; }
    VolumeFractions blocks() override;
    VolumeFractions cells(BlobShape shape) override;
    double volume() override;
    double drained() override;
    void save(ByteWriter& writer) override;
    void restore(ByteReader& reader) override;

    /// Takes one of the substeps of `advance`.
    void step(float seconds, float outletSpeed);

private:
    /// Returns the direction away from the nearest solid, and then the distance in spacings.
    Four clearanceAt(const Four& place) const;
    SolidsNear solidsAt(const Four& place) const;
    /// Where a tributary or a fork passes through a side.
    struct SideOpening {
        std::vector<Voxel> cells;
        std::vector<bool> isOpenAt; ///< It has an entry for each x.
        float speed = 0;            ///< In cells a second, inwards.
        float sinceLastLayer = 0.5F;
    };

    /// The opening whose lead holds a place, or else -1.
    int sideLeading(const Four& place) const;
    void letInAtSides(float seconds);
    void add(Vector3 place, Vector3 velocity);
    void letInAndOut(float seconds, float outletSpeed);
    void accelerate(int particle, float seconds);
    void move(int particle, float seconds);

    const SimulationDomain& domain_;
    LiquidPace pace_;
    Sph sph_;
    Four farCorner_;
    std::vector<Four> clearances_;
    std::vector<Voxel> inlet_;
    float inletSpeed_;
    std::vector<Control::Pull> pulls_;
    float sinceLastLayer_ = 0; ///< How far the inlet's newest particles have come.
    std::array<SideOpening, 2> sides_;
    std::int64_t drainedCount_ = 0;
};

} // namespace thalweg
