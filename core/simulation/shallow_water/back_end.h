#pragma once

#include "gpu/compute.h"

#include <algorithm>
#include <cmath>

namespace thalweg::shallowWater {

using std::ceil;
using std::max;
#define INLINE inline
#include "shallow_water/layout.glsl"
#undef INLINE

/// Where the cells are. The grid is padded with walls, and only its blocks are ever visited. They
/// cover every cell that is open or touches an open one.
struct Layout {
    /// The number of walls to the north, west and south. There are more to the east.
    static constexpr int rim = 2;

    /// `bed` has the size of the rasters, and is not finite at walls.
    Layout(int columnCount, int rowCount, std::span<const float> bed, double cellSize);

    int columns = 0;
    int rows = 0;
    Grid grid{};
    std::vector<int> blocks; ///< The first cell of each block, in order.
    std::vector<int>
        firstBlocks; ///< Where each row begins in `blocks`, the rim's too, and the end.
};

/// Holds the arrays and runs the steps. A packed plane has only the cells of the blocks, in order.
class BackEnd {
public:
    virtual ~BackEnd() = default;

    virtual std::string name() const = 0;
    /// Takes steps until the clock has no time left, and returns it.
    virtual Clock run(Clock clock) = 0;
    virtual void readWater(std::span<float> packed) = 0;
    virtual void writeWater(std::span<const float> packed) = 0;
    virtual void writeAcceleration(std::span<const float> packed) = 0;
};

/// The layout must outlive a back end. The planes of `ground` are not packed.
std::unique_ptr<BackEnd> cpuBackEnd(const Layout& layout, std::vector<float> ground);
/// Throws `GpuUnavailable`.
std::unique_ptr<BackEnd> gpuBackEnd(const Layout& layout, std::span<const float> ground,
                                    bool allowsSoftware);

} // namespace thalweg::shallowWater
