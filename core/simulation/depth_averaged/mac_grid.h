#pragma once

#include "depth_averaged/poisson.h"

#include <span>

namespace thalweg {

/// The water at one node of a grid.
struct GridSample {
    double distance = 0; ///< Metres to the nearest bank, and negative on land.
    double depth = 0;
    /// The given velocity of the water, or that of a rough wall.
    Point velocity;
    /// How readily the water departs from the given velocity; at 0 it is fixed.
    double freedom = 0;
    /// A rough wall is no-slip, and any other is free-slip.
    bool isRough = false;
};

/// Water on a staggered grid. Its nodes are the centres of a window's pixels, and each is the
/// north-west corner of the cell that has its index. Velocities are on the faces: eastward on a
/// cell's west face, and southward on its north face.
struct MacGrid {
    /// This many nodes are stored round the free water. The window must have room for them.
    static constexpr int margin = 3;

    /// All the free water must be in `parts`. Where it is only a few cells wide, it is held as
    /// given.
    MacGrid(const Window& nodes, std::span<const PixelRect> parts,
            const std::function<GridSample(int column, int row)>& gridSampleAt);

    /// Returns the offset of a face's middle from its node, in columns and rows.
    static Point offsetOf(int axis) { return axis == 0 ? Point{0, 0.5} : Point{0.5, 0}; }
    Faces faces() const { return {grid->field(), grid->field()}; }
    std::size_t bytes() const;

    Window window;
    std::shared_ptr<const SparseGrid> grid;
    int wetCells = 0; ///< The number of cells whose water is free.

    Field distance; ///< The distance to the nearest bank at each node, in cells.

    Faces depth;   ///< The depth of the wet part of each face.
    Faces opening; ///< The mean depth over the whole face.
    Faces given;
    Faces freedom;
    Faces clearance; ///< The distance from a face's middle to the nearest bank, in cells.
    Faces roughness; ///< 1 inside a rough wall, and otherwise 0.
};

/// The pressure projection. It makes a change of velocity conserve water by the least correction,
/// which is greatest where the water is most free.
class Projection {
public:
    explicit Projection(std::shared_ptr<const MacGrid> macGrid);

    /// The change must be 0 wherever the freedom is. Returns the number of iterations.
    int apply(Faces& change, double tolerance);
    /// Returns the last pressures, whose gradient times the freedom was taken off the change.
    const Field& pressures() const { return pressures_; }

private:
    std::shared_ptr<const MacGrid> macGrid_;
    Poisson poisson_;
    Field gains_;
    Field pressures_;
};

/// For each face, the discharge per metre that a unit difference of pressure drives through it.
Faces conductancesOf(const MacGrid& macGrid);

/// Fills in the discharge per metre that each cell gains.
void measureGains(const MacGrid& macGrid, const Faces& velocity, Field& gains);

/// At the nodes, the mean of the two faces that meet there.
Faces atNodes(const SparseGrid& grid, const Faces& velocity);

} // namespace thalweg
