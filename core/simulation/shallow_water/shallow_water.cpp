#include "shallow_water/shallow_water.h"

#include "base/cancellation.h"
#include "base/gravity.h"
#include "base/parallel.h"
#include "shallow_water/back_end.h"

namespace thalweg {
namespace shallowWater {
namespace {

/// The fraction of a cell that the waves along both axes together may cross in a step.
constexpr double courantNumber = 0.8;
/// Steps stay short enough for still films to gather speed over several of them.
constexpr float leastWaveMetresPerSecond = 1;
/// At this rate a hold is complete in any step, and its arithmetic is still finite.
constexpr float greatestHoldPerSecond = 1e15F;
/// The clock counts in floats, so it is given only this many steps' time at once.
constexpr double stepsInBatch = 50;
constexpr int rowsInTask = 64;

using Water = std::array<float, waterPlanes>;

float valueOrZero(const Raster& raster, int pixel) {
    return !raster.values.empty() && std::isfinite(raster.values[pixel]) ? raster.values[pixel] : 0;
}

Water waterOf(const ShallowWaterState& state, int pixel) {
    const float depth = std::max(valueOrZero(state.depth, pixel), 0.0F);
    if (depth < dryMetres) {
        return {depth, 0, 0};
    }
    const float east = valueOrZero(state.flux[0], pixel);
    const float south = valueOrZero(state.flux[1], pixel);
    const float fastest = greatestFroude * std::sqrt(standardGravity * depth);
    const float divisor = std::max({depth, std::abs(east) / fastest, std::abs(south) / fastest});
    return {depth, east / divisor, south / divisor};
}

float waveSpeedOfWater(const Water& water) {
    const auto [depth, east, south] = water;
    return std::abs(east) + std::abs(south) + 2 * std::sqrt(standardGravity * depth);
}

void checkSize(const Raster& raster, const char* name, const Layout& layout) {
    if (!raster.values.empty() &&
        (raster.columns != layout.columns || raster.rows != layout.rows)) {
        throw Error("The shallow water's {} has {} by {} cells, but its bed has {} by {}.", name,
                    raster.columns, raster.rows, layout.columns, layout.rows);
    }
}

void checkSizes(const ShallowWaterState& state, const Layout& layout) {
    checkSize(state.depth, "depth", layout);
    checkSize(state.flux[0], "flux", layout);
    checkSize(state.flux[1], "flux", layout);
}

Layout checkedLayoutOf(const ShallowWaterSetup& setup) {
    const Raster& bed = setup.bed;
    if (!std::isfinite(setup.cellSize) || setup.cellSize <= 0) {
        throw Error("The shallow water's cell size is {}, but must be positive.", setup.cellSize);
    }
    if (bed.values.size() > ShallowWaterSetup::mostCells) {
        throw Error("The shallow water has too many cells, {} by {}. Use larger ones.", bed.columns,
                    bed.rows);
    }
    Layout layout(bed.columns, bed.rows, bed.values, setup.cellSize);
    if (layout.blocks.empty()) {
        throw Error("The shallow water has no cell with a bed.");
    }
    checkSizes(setup.start, layout);
    checkSize(setup.roughness, "roughness", layout);
    checkSize(setup.supply, "supply", layout);
    checkSize(setup.levelHold, "level hold", layout);
    checkSize(setup.fluxHold, "flux hold", layout);
    return layout;
}

std::vector<float> groundOf(const ShallowWaterSetup& setup, const Layout& layout) {
    const int planeSize = layout.grid.planeSize;
    std::vector<float> ground(groundPlanes * planeSize);
    std::fill_n(&ground[bedPlane * planeSize], planeSize, wallMetres);
    for (int pixel = 0; pixel < std::ssize(setup.bed.values); ++pixel) {
        if (!std::isfinite(setup.bed.values[pixel])) {
            continue;
        }
        const int row = pixel / layout.columns + Layout::rim;
        float* cell = &ground[row * layout.grid.stride + pixel % layout.columns + Layout::rim];
        const Water start = waterOf(setup.start, pixel);
        for (int plane = 0; plane < waterPlanes; ++plane) {
            cell[plane * planeSize] = start[plane];
        }
        const float roughness = valueOrZero(setup.roughness, pixel);
        cell[bedPlane * planeSize] = setup.bed.values[pixel];
        cell[dragPlane * planeSize] = standardGravity * roughness * roughness;
        cell[supplyPlane * planeSize] = valueOrZero(setup.supply, pixel);
        cell[levelHoldPlane * planeSize] =
            std::clamp(valueOrZero(setup.levelHold, pixel), 0.0F, greatestHoldPerSecond);
        cell[fluxHoldPlane * planeSize] =
            std::clamp(valueOrZero(setup.fluxHold, pixel), 0.0F, greatestHoldPerSecond);
    }
    return ground;
}

/// Returns a clock that allows for the waves that the sources could make in one step.
Clock clockOf(const ShallowWaterSetup& setup) {
    Clock clock{.slowestWave = leastWaveMetresPerSecond,
                .reachMetres = static_cast<float>(courantNumber * setup.cellSize)};
    for (int pixel = 0; pixel < std::ssize(setup.bed.values); ++pixel) {
        const float supply = std::max(valueOrZero(setup.supply, pixel), 0.0F);
        if (std::isfinite(setup.bed.values[pixel]) &&
            (supply > 0 || valueOrZero(setup.levelHold, pixel) > 0 ||
             valueOrZero(setup.fluxHold, pixel) > 0)) {
            // This is the wave speed of the depth that a dry cell gains in a step at that speed.
            const float filling = std::cbrt(4 * standardGravity * supply * clock.reachMetres);
            clock.slowestWave = std::max(
                {clock.slowestWave, filling, waveSpeedOfWater(waterOf(setup.start, pixel))});
        }
    }
    return clock;
}

} // namespace
} // namespace shallowWater

struct ShallowWater::Run {
    /// A run of open cells, in the rasters and in a packed plane.
    struct Stretch {
        int pixel;
        int packed;
        int count;
    };

    explicit Run(const ShallowWaterSetup& setup)
        : layout(shallowWater::checkedLayoutOf(setup)),
          clock(shallowWater::clockOf(setup)),
          packed(shallowWater::waterPlanes * layout.grid.packedSize) {
        constexpr int rim = shallowWater::Layout::rim;
        for (int index = 0; index < layout.grid.packedSize; ++index) {
            const int cell =
                layout.blocks[index / shallowWater::blockCells] + index % shallowWater::blockCells;
            const int column = cell % layout.grid.stride - rim;
            const int row = cell / layout.grid.stride - rim;
            if (column < 0 || column >= layout.columns || row < 0 || row >= layout.rows ||
                !std::isfinite(setup.bed.at(column, row))) {
                continue;
            }
            // A wall of some block lies between two stretches, so they never touch when packed.
            if (stretches.empty() || stretches.back().packed + stretches.back().count != index) {
                stretches.push_back({row * layout.columns + column, index, 0});
            }
            ++stretches.back().count;
        }
    }

    /// Calls `work` on all threads, with each open cell's place in the rasters and in `packed`.
    template <typename Work>
    void forEachOpenCell(Work work) {
        const std::size_t tasks = layout.rows / shallowWater::rowsInTask + 1;
        parallelFor(tasks, {}, [&](std::size_t task) {
            const std::size_t end = stretches.size() * (task + 1) / tasks;
            for (std::size_t index = stretches.size() * task / tasks; index < end; ++index) {
                const Stretch stretch = stretches[index];
                for (int along = 0; along < stretch.count; ++along) {
                    work(stretch.pixel + along, &packed[stretch.packed + along]);
                }
            }
        });
    }

    shallowWater::Layout layout;
    shallowWater::Clock clock;
    std::vector<float> packed; ///< Planes on their way to or from the back end. Walls are 0.
    std::vector<Stretch> stretches;
    std::string fallback;
    std::unique_ptr<shallowWater::BackEnd> backEnd;
};

ShallowWater::ShallowWater(const ShallowWaterSetup& setup, Device device)
    : run_(std::make_unique<Run>(setup)) {
    std::vector<float> ground = shallowWater::groundOf(setup, run_->layout);
    try {
        if (device == Device::Gpu || (device == Device::Automatic && hasGpu())) {
            run_->backEnd = gpuBackEnd(run_->layout, ground, device == Device::Gpu);
        }
    } catch (const GpuUnavailable& cause) {
        run_->fallback = std::string(cause.what()) + " The processor is used instead.";
    }
    if (!run_->backEnd) {
        run_->backEnd = cpuBackEnd(run_->layout, std::move(ground));
    }
    setState(setup.start);
}

ShallowWater::ShallowWater(ShallowWater&&) noexcept = default;
ShallowWater& ShallowWater::operator=(ShallowWater&&) noexcept = default;
ShallowWater::~ShallowWater() = default;

std::string ShallowWater::deviceName() const {
    return run_->backEnd->name();
}

const std::string& ShallowWater::fallback() const {
    return run_->fallback;
}

void ShallowWater::setAcceleration(const std::array<Raster, 2>& acceleration) {
    for (const Raster& component : acceleration) {
        shallowWater::checkSize(component, "acceleration", run_->layout);
    }
    const int planeSize = run_->layout.grid.packedSize;
    run_->forEachOpenCell([&](int pixel, float* packed) {
        packed[0] = shallowWater::valueOrZero(acceleration[0], pixel);
        packed[planeSize] = shallowWater::valueOrZero(acceleration[1], pixel);
    });
    run_->backEnd->writeAcceleration(
        std::span(run_->packed).first(shallowWater::accelerationPlanes * planeSize));
}

int ShallowWater::advance(double seconds, const std::stop_token& stop) {
    if (!std::isfinite(seconds)) {
        throw Error("The shallow water cannot advance by {} seconds.", seconds);
    }
    shallowWater::Clock& clock = run_->clock;
    clock.steps = 0;
    for (double left = seconds; left > 0;) {
        throwIfStopped(stop);
        const double longest = shallowWater::stepsInBatch * clock.reachMetres /
                               std::max(clock.fastestWave, clock.slowestWave);
        const double batch = left / std::ceil(left / longest);
        clock.secondsLeft = static_cast<float>(batch);
        clock = run_->backEnd->run(clock);
        if (!std::isfinite(clock.fastestWave)) {
            throw Error("The shallow-water simulation became unstable: its speed is no longer "
                        "finite. Check the forces on it.");
        }
        left -= batch;
    }
    return clock.steps;
}

ShallowWaterState ShallowWater::state() {
    run_->backEnd->readWater(run_->packed);
    ShallowWaterState state;
    const std::array rasters{&state.depth, &state.flux.front(), &state.flux.back()};
    parallelFor(rasters.size(), {}, [&](std::size_t plane) {
        *rasters[plane] = Raster(run_->layout.columns, run_->layout.rows);
    });
    const int planeSize = run_->layout.grid.packedSize;
    run_->forEachOpenCell([&](int pixel, const float* packed) {
        const float depth = packed[shallowWater::depthPlane * planeSize];
        state.depth.values[pixel] = depth;
        state.flux[0].values[pixel] = depth * packed[shallowWater::eastPlane * planeSize];
        state.flux[1].values[pixel] = depth * packed[shallowWater::southPlane * planeSize];
    });
    return state;
}

void ShallowWater::setState(const ShallowWaterState& state) {
    shallowWater::checkSizes(state, run_->layout);
    const int planeSize = run_->layout.grid.packedSize;
    float fastest = 0;
    for (const auto [pixel, packed, count] : run_->stretches) {
        for (int along = 0; along < count; ++along) {
            const shallowWater::Water water = shallowWater::waterOf(state, pixel + along);
            for (int plane = 0; plane < shallowWater::waterPlanes; ++plane) {
                run_->packed[plane * planeSize + packed + along] = water[plane];
            }
            fastest = std::max(fastest, shallowWater::waveSpeedOfWater(water));
        }
    }
    run_->clock.fastestWave = fastest;
    run_->backEnd->writeWater(run_->packed);
}

} // namespace thalweg
