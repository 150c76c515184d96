#include "depth_averaged/shallow_flow.h"

#include "base/gravity.h"
#include "depth_averaged/shallow_setup.h"

namespace thalweg {
namespace {

/// Water breaks where it deepens at more than this Froude number.
constexpr float breakingFroude = 0.9F;

bool isOpenCell(const Raster& freedom, int column, int row) {
    return column >= 0 && row >= 0 && column < freedom.columns && row < freedom.rows &&
           freedom.at(column, row) > 0;
}

float breakingIn(const ShallowWaterState& state, const Raster& freedom, int column, int row,
                 double cellSize) {
    const float depth = std::max(state.depth.at(column, row), 1e-3F);
    float deepening = 0;
    float squaredSpeed = 0;
    for (const int axis : {0, 1}) {
        const float speed = state.flux[axis].at(column, row) / depth;
        const int step = speed > 0 ? 1 : -1;
        const std::array next{column + step * (1 - axis), row + step * axis};
        squaredSpeed += speed * speed;
        if (isOpenCell(freedom, next[0], next[1])) {
            const float ahead = state.depth.at(next[0], next[1]);
            deepening += std::abs(speed) * (ahead - depth) / std::max(ahead, depth);
        }
    }
    const bool isFast = squaredSpeed > breakingFroude * breakingFroude * standardGravity * depth;
    return isFast ? std::max(0.0F, deepening / static_cast<float>(cellSize)) : 0;
}

} // namespace

ShallowFlow::ShallowFlow(std::shared_ptr<const MacGrid> macGrid,
                         const ShallowFlowSettings& settings)
    : macGrid_(std::move(macGrid)),
      timeStep_(settings.timeStep),
      device_(settings.device),
      setup_(std::make_shared<ShallowSetup>(shallowSetupOf(*macGrid_, settings.bedAt))),
      solver_(std::make_shared<ShallowWater>(setup_->water, device_)),
      state_(setup_->water.start),
      velocity_(macGrid_->given),
      change_(macGrid_->faces()),
      surface_{macGrid_->grid->field(), macGrid_->grid->field()} {
    solver_->setAcceleration(setup_->drive);
    if (settings.steering.strength > 0) {
        steering_.emplace(macGrid_, settings.steering);
    }
}

std::unique_ptr<SteppedFlow> ShallowFlow::fork() const {
    auto other = std::make_unique<ShallowFlow>(*this);
    other->solver_ = std::make_shared<ShallowWater>(setup_->water, device_);
    other->solver_->setState(state_);
    other->solver_->setAcceleration(setup_->drive);
    other->steps_ = 0;
    return other;
}

void ShallowFlow::step() {
    if (steering_ && steps_++ % Steering::stepsPerUpdate == 0) {
        steer();
    }
    solver_->advance(timeStep_);
    state_ = solver_->state();
    readFaces();
    readSurface();
}

/// Turns the change of velocity that the control would make in a step into an acceleration.
void ShallowFlow::steer() {
    steering_->update(velocity_);
    Faces pulled = velocity_;
    steering_->apply(pulled);
    std::array<Raster, 2> acceleration = setup_->drive;
    macGrid_->grid->forEachPlace([&](int index, int column, int row) {
        for (int axis = 0; axis < 2 && isOpenCell(setup_->freedom, column, row); ++axis) {
            acceleration[axis].at(column, row) +=
                static_cast<float>((pulled[axis][index] - velocity_[axis][index]) / timeStep_);
        }
    });
    solver_->setAcceleration(acceleration);
}

/// A face takes the change of flux in the cells on its two sides, over the depth that was given.
void ShallowFlow::readFaces() {
    const MacGrid& grid = *macGrid_;
    grid.grid->forEachChunk([&](const SparseGrid::Chunk& chunk) {
        for (int lane = 0; lane < SparseGrid::chunkSize; ++lane) {
            const int index = chunk.at + lane;
            for (const int axis : {0, 1}) {
                float flux = 0;
                for (int back = 0; back < 2 && grid.freedom[axis][index] > 0; ++back) {
                    const int column = chunk.column + lane - back * (1 - axis);
                    const int row = chunk.row - back * axis;
                    if (isOpenCell(setup_->freedom, column, row)) {
                        flux += state_.flux[axis].at(column, row) -
                                setup_->water.start.flux[axis].at(column, row);
                    }
                }
                change_[axis][index] =
                    flux == 0 ? 0
                              : grid.freedom[axis][index] * flux / (2 * grid.depth[axis][index]);
                velocity_[axis][index] = grid.given[axis][index] + change_[axis][index];
            }
        }
    });
}

/// A node takes the mean of the cells round it. Its rise fades with their freedom, to leave no
/// seam.
void ShallowFlow::readSurface() {
    const Raster& freedom = setup_->freedom;
    macGrid_->grid->forEachChunk([&](const SparseGrid::Chunk& chunk) {
        for (int lane = 0; lane < SparseGrid::chunkSize; ++lane) {
            float rise = 0;
            float count = 0;
            for (int corner = 0; corner < 4; ++corner) {
                const int column = chunk.column + lane - corner % 2;
                const int row = chunk.row - corner / 2;
                if (isOpenCell(freedom, column, row)) {
                    rise += freedom.at(column, row) * (state_.depth.at(column, row) -
                                                       setup_->water.start.depth.at(column, row));
                    ++count;
                }
            }
            const int column = chunk.column + lane;
            surface_.rise[chunk.at + lane] = rise / std::max(count, 1.0F);
            surface_.breaking[chunk.at + lane] =
                isOpenCell(freedom, column, chunk.row)
                    ? breakingIn(state_, freedom, column, chunk.row, setup_->water.cellSize)
                    : 0;
        }
    });
}

} // namespace thalweg
