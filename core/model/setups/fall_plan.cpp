#include "setups/fall_plan.h"

#include "base/error.h"
#include "base/text.h"
#include "base/two_digits.h"
#include "evaluator/runs.h"
#include "free_surface/isosurface.h"
#include "node_data/common_parameters.h"

namespace thalweg {
namespace {

constexpr double previewWetCells = 25'000;
constexpr double previewCells = 1'500'000;
/// The lattice's arrays are numbered with 32 bits.
constexpr double mostDomainCells = 1e8;
/// In all the frames, as vertex-animation textures hold.
constexpr double mostFrameVertices = 16e6;
/// The ends, and the water that eases into them.
constexpr double leastCellsAlong = 24;

/// The tank, its surface's field and its froth, with their copies.
constexpr double fieldBytesPerCell = 90;
constexpr double latticeBytesPerCell = 220;
/// With its neighbours, and room for the water to rise by half.
constexpr double bytesPerParticle = 800;
constexpr double savedBytesPerWetCell = 200;

} // namespace

FallPlan::FallPlan(const NodeContext& context)
    : context_(context),
      site_(context),
      targets_(context, site_),
      isFine_(context.text("quality") == "fine"),
      box_(site_.plan()) {
    const double top = std::max(site_.highestLevel(), targets_.top()) + context.number("headroom");
    box_.size[2] = top - site_.lowestGround();
    const double fitting =
        std::max(std::cbrt(site_.waterVolume() / previewWetCells),
                 std::cbrt(box_.size[0] * box_.size[1] * box_.size[2] / previewCells));
    previewCell_ = numberOr(context.node, "cell_size", roundedUpToTwoDigits(fitting));

    // The samples may have missed the very bottom.
    box_.floor = static_cast<float>(site_.lowestGround() - 3 * previewCell_);
    box_.size[2] = top - box_.floor;
    for (double& side : box_.size) {
        side = 2 * previewCell_ * std::max(2.0, std::ceil(side / (2 * previewCell_)));
    }
}

Key FallPlan::key() const {
    // A longer run goes on from a shorter one, the meshes count by their contents, and the other
    // two do not change the water.
    return hashOf(keyWithoutRun(context_.node, {"frames", "target", "memory", "device"}),
                  site_.key(), targets_.key());
}

FallPlan::Cost FallPlan::costAt(double cell) const {
    constexpr double verticesPerSquare = 1.8;
    const double cells = box_.size[0] * box_.size[1] * box_.size[2] / std::pow(cell, 3);
    const double wetCells = site_.waterVolume() / std::pow(cell, 3);
    const double frames = std::max(context_.number("frames") - context_.number("settling"), 1.0);
    const double frameBytes =
        frames * packedBytesPerVertex * verticesPerSquare * site_.surfaceArea() / (cell * cell);
    const double solver = context_.text("solver") == "sph" ? wetCells * bytesPerParticle
                                                           : cells * latticeBytesPerCell;
    const double working = (solver + cells * fieldBytesPerCell) * (followsPreview() ? 9.0 / 8 : 1);
    if (cells > mostDomainCells || frameBytes > mostFrameVertices * packedBytesPerVertex) {
        return {infinity, infinity};
    }
    // Saving a run copies its frames twice.
    return {working + 3 * frameBytes, 2 * (frameBytes + wetCells * savedBytesPerWetCell)};
}

void FallPlan::requireFit(std::optional<double> freeDisk) const {
    const std::string& id = context_.node.id;
    if (context_.number("frames") <= context_.number("settling")) {
        throw Error(
            "Node {} would spend all its frames settling. Give it more frames, or less settling.",
            id);
    }
    if (box_.size[0] < leastCellsAlong * cellSize()) {
        throw Error("Node {} is under {:g} cells of {:.2g} m long. Give it a longer line, or a "
                    "smaller cell_size.",
                    id, leastCellsAlong, cellSize());
    }
    const auto fits = [&](const Cost& cost) {
        return cost.memory <= 1e9 * context_.number("memory") &&
               cost.disk <= freeDisk.value_or(infinity);
    };
    if (fits(cost())) {
        return;
    }
    double cell = previewCell_;
    const double scale = isFine_ ? 0.5 : 1;
    // Water needs a few cells of depth.
    const double largest = std::min(box_.size[0] / leastCellsAlong,
                                    site_.waterVolume() / (box_.size[0] * box_.size[1]) / 2) /
                           scale;
    while (cell <= largest && !fits(costAt(cell * scale))) {
        cell = roundedUpToTwoDigits(cell * 1.01);
    }
    const std::string cause =
        std::isinf(cost().memory)
            ? "has over 100 million cells, or over 16 million vertices in its frames"
            : fmt::format(
                  "needs {:.2g} GB of memory and {:.2g} GB of disk, and has {:g} GB and {:.3g} GB",
                  cost().memory / 1e9, cost().disk / 1e9, context_.number("memory"),
                  freeDisk.value_or(infinity) / 1e9);
    const std::string cure = cell <= largest ? fmt::format("A cell_size of {:g} m would fit", cell)
                                             : "Give it a smaller box or more memory";
    throw Error("Node {} {}. {}, or choose fewer frames.", id, cause, cure);
}

LiquidSetup FallPlan::setup(bool isPreview) const {
    SimulationDomain domain = site_.domainIn(box_, isPreview ? previewCell_ : cellSize());
    ControlTargets targets = targets_.in(box_, domain);
    return {std::move(domain), std::move(targets),
            context_.text("solver") == "sph" ? LiquidSolver::Particles : LiquidSolver::Lattice,
            deviceNamed(context_.text("device")),
            static_cast<float>(1 / context_.number("frame_rate"))};
}

} // namespace thalweg
