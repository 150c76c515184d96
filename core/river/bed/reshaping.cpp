#include "bed/reshaping.h"

#include "bed/seepage.h"

namespace thalweg {
namespace {

/// Where the depth is free, the corners have this bowl, from which a middle may go up or down.
constexpr double freeBowl = 0.7;

BedNode bedNodeOf(const Bed& bed, std::size_t triangle, int node) {
    const Barycentric at = Quadratic::node(node);
    const Triangle& corners = bed.mesh.triangles[triangle];
    return {.position = positionIn(bed.mesh.corners(triangle), at),
            .vertices = {corners[node % 3], corners[node < 3 ? node : (node + 1) % 3]},
            .depth = bed.depthAt(triangle, at),
            .relativeDepth = bed.crossSection.depthAt(bed.depths[triangle].bowl[node])};
}

} // namespace

void reshapeBed(Bed& bed, const Outline& outline, const std::function<void(BedNode&)>& reshape) {
    const MeshNodes<2> numbers(bed.mesh);
    std::vector<std::optional<BedNode>> nodes(numbers.count());
    bed.isGround.resize(bed.mesh.vertices.size());
    for (std::size_t triangle = 0; triangle < bed.depths.size(); ++triangle) {
        TriangleDepth depth = bed.depths[triangle];
        for (int local = 0; local < Quadratic::nodeCount; ++local) {
            std::optional<BedNode>& node = nodes[numbers.of(triangle)[local]];
            if (!node) {
                reshape(node.emplace(bedNodeOf(bed, triangle, local)));
            }
            const auto metres = static_cast<float>(node->depth);
            float& bowl = depth.bowl[local];
            if (local < 3) {
                bowl = static_cast<float>(mix(bowl, freeBowl, node->freedom));
                depth.meanDepths[local] = metres / bed.crossSection.depthAt(bowl);
                bed.isGround[node->vertices[0]] = node->isGround;
            } else {
                const float mean =
                    (depth.meanDepths[local - 3] + depth.meanDepths[(local - 2) % 3]);
                bowl = bed.crossSection.bowlFor(2 * metres / mean);
            }
        }
        bed.depths[triangle] = depth;
    }
    bed.seepage = seepageOver(bed, outline);
}

} // namespace thalweg
