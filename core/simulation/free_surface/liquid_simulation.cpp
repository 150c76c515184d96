#include "free_surface/liquid_simulation.h"

#include "base/cancellation.h"

#include <set>

namespace thalweg {
namespace {

constexpr float longestTickSeconds = 0.021F;
/// The outlet's level is measured over this many blocks before it.
constexpr int gaugedBlocks = 3;
constexpr float cellsInBlock = 8;

std::unique_ptr<Liquid> liquidOf(const LiquidSetup& setup, float tickSeconds) {
    constexpr float leastWithTargets = 6;
    LiquidPace pace{tickSeconds, std::max(setup.domain.fallingSpeed(),
                                          setup.targets.empty() ? 0 : leastWithTargets)};
    for (const ControlPath& path : setup.targets.paths) {
        for (const Vector3 velocity : path.velocities) {
            pace.fastest = std::max(pace.fastest, norm(velocity));
        }
    }
    return setup.solver == LiquidSolver::Particles
               ? makeParticleLiquid(setup.domain, pace)
               : makeLatticeLiquid(setup.domain, pace, setup.device);
}

} // namespace

LiquidSimulation::LiquidSimulation(LiquidSetup setup)
    : setup_(std::move(setup)),
      ticksInFrame_(static_cast<int>(std::ceil(setup_.frameSeconds / longestTickSeconds))),
      tickSeconds_(setup_.frameSeconds / static_cast<float>(ticksInFrame_)),
      liquid_(liquidOf(setup_, tickSeconds_)),
      controller_(setup_.domain, setup_.targets) {
    const int last = domain().cells.counts[0] - 1;
    const std::vector<Voxel> wet = domain().wetCellsAt(last);
    if (domain().discharge == 0 || wet.empty()) {
        return;
    }
    std::set<int> across;
    for (const Voxel voxel : wet) {
        across.insert(voxel[1]);
    }
    const auto width = static_cast<float>(across.size());
    const float depth = static_cast<float>(wet.size()) / width * domain().cellSize;
    const int firstGauged = 2 * (last / 2 + 1 - gaugedBlocks);
    const auto gaugedCells = static_cast<float>(last + 1 - firstGauged);
    restingVolume_ = volumeAtOutlet(liquid_->blocks());
    restingSpeed_ = domain().speedThrough(last);
    // Flather's condition: water leaves faster by what a long wave of its extra height carries.
    speedPerVolume_ =
        std::sqrt(earthGravity / depth) * cellsInBlock * domain().cellSize / (width * gaugedCells);
}

float LiquidSimulation::volumeAtOutlet(const VolumeFractions& blocks) const {
    const Lattice lattice = domain().cells.halved();
    float volume = 0;
    lattice.forEachIn({lattice.counts[0] - gaugedBlocks, 0, 0}, lattice.counts,
                      [&](int block, Voxel) { volume += blocks[block].fraction; });
    return volume;
}

void LiquidSimulation::follow(const LiquidSimulation& coarser) {
    controller_.follow(coarser.domain().cells.halved(), coarser.liquid().blocks());
}

void LiquidSimulation::direct() {
    if (restingSpeed_ == 0 && controller_.isIdle()) {
        return;
    }
    const VolumeFractions blocks = liquid_->blocks();
    const float wanted =
        restingSpeed_ + speedPerVolume_ * (volumeAtOutlet(blocks) - restingVolume_);
    outletSpeed_ = std::clamp(wanted, 0.2F * restingSpeed_, std::max(3 * restingSpeed_, 2.0F));
    if (!controller_.isIdle()) {
        liquid_->setPulls(controller_.pullsOn(blocks, 1.0 * ticksDone_ * tickSeconds_));
    }
}

void LiquidSimulation::tick() {
    liquid_->advance(outletSpeed_);
    ++ticksDone_;
}

void LiquidSimulation::advanceFrame(const std::stop_token& stop) {
    for (int done = 0; done < ticksInFrame_; ++done) {
        throwIfStopped(stop);
        direct();
        tick();
    }
}

void LiquidSimulation::save(ByteWriter& writer) const {
    writer.write(ticksDone_);
    liquid_->save(writer);
}

void LiquidSimulation::restore(ByteReader& reader) {
    reader.read(ticksDone_);
    liquid_->restore(reader);
}

} // namespace thalweg
