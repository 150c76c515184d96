#pragma once

#include "bed/mesh_window.h"
#include "flow/subdomain.h"
#include "network/hydraulic_geometry.h"

namespace thalweg {

enum class Solver { Idw, Harmonic };

struct FlowSettings {
    Solver solver = Solver::Harmonic;
    /// Discharge per metre grows with this power of depth; 1 is potential flow.
    double depthPower = manningPower;
    double idwExponent = 1;
    double idwRadius = 4; ///< In local widths.
};

/// The stream function ψ at the cubic nodes of each triangle of a cell. Discharge per metre is
/// (∂ψ/∂y, −∂ψ/∂x) plus the bed's seepage, so a constant in any triangle makes no difference; one
/// is taken off so that floats can hold a brook beside a river.
using StreamFunction = std::vector<std::array<float, Cubic::nodeCount>>;

/// Solves a subdomain, and returns the stream function over each of its cells, the body first.
std::vector<StreamFunction> solveSubdomain(const Subdomain& subdomain,
                                           const FlowSettings& settings);

/// Solves a window with the former ψ on its rims, and returns ψ over their joined bed.
StreamFunction solveWindow(const MeshWindow& window, const Bed& own, const StreamFunction& former,
                           const FlowSettings& settings);

/// Blends from the upstream subdomain's ψ to the downstream one's, between an overlap's two
/// sections. Since it is ψ that is blended, no water is lost.
StreamFunction blendOverlap(const TriangleMesh& mesh, const std::array<Segment, 2>& sections,
                            const std::vector<Ring>& obstacles, const StreamFunction& upstream,
                            const StreamFunction& downstream);

} // namespace thalweg
