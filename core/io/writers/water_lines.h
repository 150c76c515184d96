#pragma once

// The lines of a water mesh that the exported ground must agree with.

#include "bake/exporter.h"

namespace thalweg {

struct WaterPoint {
    Point pixel; ///< Columns and rows of a heightmap, whose samples are at whole numbers.
    double level = 0;
    double depth = 0;
    double speed = 0;
};

using WaterEdge = std::array<WaterPoint, 2>;

struct WaterLines {
    /// The mesh's boundary. Each edge starts where another ends.
    std::vector<WaterEdge> shore;
    /// Points in open water: the inner vertices, and the middles of edges from shore to shore.
    std::vector<WaterPoint> offshore;
    /// The edges between inner vertices.
    std::vector<WaterEdge> inner;
};

/// Returns the lines of a water mesh, clipped to a box in a window's pixel coordinates.
WaterLines waterLinesOf(const ExportMesh& water, const Window& window, const Box& pixels);

/// Where an edge crosses the sides and the diagonals of a heightmap's cells. The ground is straight
/// between these, whichever way an engine splits its cells into triangles.
std::vector<WaterPoint> cellCrossingsOf(const WaterEdge& edge);

/// The north-west sample of the cell that holds a point, in a heightmap.
inline GridIndex cellHolding(Point pixel, const Raster& heights) {
    return {.row = std::clamp(static_cast<int>(pixel.y), 0, heights.rows - 2),
            .column = std::clamp(static_cast<int>(pixel.x), 0, heights.columns - 2)};
}

} // namespace thalweg
