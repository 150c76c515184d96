#include "free_surface/lattice_start.h"

#include "base/parallel.h"

namespace thalweg {
namespace {

/// The greatest speed, in cells per step. Water is compressed by about the square of this.
constexpr float fastestOnLattice = 0.08F;

class LatticeLiquid : public Liquid, LatticeTerms {
public:
    LatticeLiquid(const SimulationDomain& domain, LiquidPace pace, Device device)
        : domain_(domain),
          stepsInTick_(static_cast<int>(
              std::ceil(pace.tick * pace.fastest / (fastestOnLattice * domain.cellSize)))),
          stepSeconds_(pace.tick / static_cast<float>(stepsInTick_)),
          speedUnit_(domain.cellSize / stepSeconds_),
          arrays_(latticeArraysOf(domain, speedUnit_)) {
        try {
            if (device == Device::Gpu || (device == Device::Automatic && hasGpu())) {
                backEnd_ = latticeOnGpu(arrays_, device == Device::Gpu);
                return;
            }
        } catch (const GpuUnavailable& cause) {
            fallback_ = fmt::format(" ({})", cause.what());
        }
        backEnd_ = latticeOnCpu(arrays_);
    }

    std::string description() const override {
        return fmt::format("{} cells of {:.3g} m, on {}{}", domain_.cells.size(), domain_.cellSize,
                           backEnd_->name(), fallback_);
    }

    void advance(float outletSpeed) override {
        arrays_.rates.outletSpeed = outletSpeed / speedUnit_;
        drainedCells_ += backEnd_->advance(stepsInTick_);
    }

    void setPulls(const std::vector<Control::Pull>& pulls) override {
        const int plane = arrays_.rates.plane / 8;
        std::vector<float> parts(4 * plane + chunkCells);
        forEachBlock([&](int block, int own) {
            const Vector3 change = pulls[block].towards * (stepSeconds_ / speedUnit_);
            parts[own] = change.x;
            parts[plane + own] = change.y;
            parts[2 * plane + own] = change.z;
            parts[3 * plane + own] = pulls[block].damping * stepSeconds_;
        });
        arrays_.rates.isPulled = 1;
        backEnd_->setPulls(std::move(parts));
    }

    VolumeFractions blocks() override {
        const VolumeFractions sums = backEnd_->blockSums();
        VolumeFractions found(domain_.cells.halved().size());
        forEachBlock([&](int block, int own) {
            if (const VolumeFraction& sum = sums[own]; sum.fraction > 0) {
                found[block] = {sum.velocity * (speedUnit_ / sum.fraction), sum.fraction / 8};
            }
        });
        return found;
    }

    VolumeFractions cells(BlobShape /*shape*/) override {
        backEnd_->fetch(false);
        VolumeFractions sums(domain_.cells.size());
        domain_.cells.forEach([&](int, Voxel voxel) { spread(voxel, sums); });
        for (VolumeFraction& cell : sums) {
            cell.velocity = cell.fraction > 0 ? cell.velocity / cell.fraction : Vector3();
        }
        return sums;
    }

    double volume() override {
        double sum = 0;
        for (const VolumeFraction& block : backEnd_->blockSums()) {
            sum += block.fraction;
        }
        return sum * std::pow(domain_.cellSize, 3);
    }

    double drained() override { return drainedCells_ * std::pow(domain_.cellSize, 3); }

    void save(ByteWriter& writer) override {
        backEnd_->fetch(true);
        std::vector<SavedCell> saved;
        for (int cell = 0; cell < arrays_.cells.size(); ++cell) {
            const float kind = arrays_.field(kindField, cell);
            if ((kind > calmGas && kind < wallKind) || arrays_.field(massField, cell) != 0) {
                saved.push_back({cell});
                forEachValue(saved.back(), [](float& kept, float& own) { kept = own; });
            }
        }
        writer.write(saved);
        writer.write(drainedCells_);
    }

    void restore(ByteReader& reader) override {
        std::vector<SavedCell> saved;
        reader.read(saved);
        reader.read(drainedCells_);
        for (int cell = 0; cell < arrays_.cells.size(); ++cell) {
            for (int field = 0; field < wishField && arrays_.field(wishField, cell) != wishOfWall;
                 ++field) {
                arrays_.field(field, cell) = 0;
            }
        }
        for (SavedCell& cell : saved) {
            forEachValue(cell, [](float& kept, float& own) { own = kept; });
        }
        backEnd_->send();
    }

private:
    /// The wish and share fields last only within a step, so they are not saved.
    struct SavedCell {
        int cell = 0;
        std::array<float, wishField + directionCount> values{};
    };

    template <typename Visit>
    void forEachValue(SavedCell& saved, Visit visit) {
        for (int field = 0; field < wishField; ++field) {
            visit(saved.values[field], arrays_.field(field, saved.cell));
        }
        for (int direction = 0; direction < directionCount; ++direction) {
            visit(saved.values[wishField + direction], arrays_.population(direction, saved.cell));
        }
    }

    /// Calls `visit` with each block's index in the domain, and its index in the arrays.
    template <typename Visit>
    void forEachBlock(Visit visit) const {
        const Lattice own = arrays_.cells.halved();
        domain_.cells.halved().forEach([&](int block, Voxel voxel) {
            visit(block, own.indexOf({voxel[0] + 1, voxel[1] + 1, voxel[2] + 1}));
        });
    }

    /// Blurs a cell's fill over its neighbours, which takes the steps out of the surface.
    void spread(Voxel voxel, VolumeFractions& sums) {
        constexpr std::array weights{0.2F, 0.6F, 0.2F};
        const int cell = arrays_.cells.indexOf(withRim(voxel));
        const float fill = arrays_.field(fillField, cell);
        if (fill == 0) {
            return;
        }
        const Vector3 velocity =
            Vector3{arrays_.field(velocityField, cell), arrays_.field(velocityField + 1, cell),
                    arrays_.field(velocityField + 2, cell)} *
            speedUnit_;
        domain_.cells.forEachNear(voxel, 1, [&](int other, Voxel at) {
            const float share = fill * weights[at[0] - voxel[0] + 1] *
                                weights[at[1] - voxel[1] + 1] * weights[at[2] - voxel[2] + 1];
            sums[other].fraction += share;
            sums[other].velocity += velocity * share;
        });
    }

    const SimulationDomain& domain_;
    int stepsInTick_;
    float stepSeconds_;
    float speedUnit_;
    LatticeArrays arrays_;
    std::unique_ptr<LatticeBackEnd> backEnd_;
    std::string fallback_;
    double drainedCells_ = 0;
};

} // namespace

std::unique_ptr<Liquid> makeLatticeLiquid(const SimulationDomain& domain, LiquidPace pace,
                                          Device device) {
    return std::make_unique<LatticeLiquid>(domain, pace, device);
}

} // namespace thalweg
