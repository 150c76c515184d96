#pragma once

#include "bake/job_geometry.h"

#include <functional>

namespace thalweg {

/// Both are in metres.
struct Refinement {
    double tolerance = 0;
    double shortestEdge = 0;
};

/// Adds a rise to the levels of a mesh, and divides the edges that would miss its shape.
void raiseMesh(const std::function<double(Point)>& rise, const Refinement& refinement,
               ExportMesh& mesh);

/// Returns the vertex that lies some fraction of the way from one to another.
ExportVertex vertexBetween(const ExportVertex& from, const ExportVertex& to, double fraction);

} // namespace thalweg
