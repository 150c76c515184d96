#include "free_surface/isosurface_extraction.h"

namespace thalweg {
namespace {

/// The isovalue is under a half, so that a sheet thinner than a cell still shows.
constexpr float isovalue = 0.3F;

class IsosurfaceExtractor {
public:
    IsosurfaceExtractor(VolumeFractions cells, const std::vector<float>& froth,
                        const SimulationDomain& domain)
        : cells_(std::move(cells)),
          froth_(froth),
          domain_(domain),
          lattice_(domain.cells),
          vertexOfCube_(lattice_.size(), -1) {
        soakSolids();
        lattice_.forEachIn({1, 1, 1},
                           {lattice_.counts[0] - 2, lattice_.counts[1] - 2, lattice_.counts[2] - 2},
                           [&](int cell, Voxel) { addQuadsOf(cell); });
    }

    /// Smooths the mesh by Taubin's two alternating steps, which do not shrink it.
    void smooth() {
        struct Neighbours {
            Vector3 positions;
            float count = 0;
        };
        for (const float fraction : {0.5F, -0.53F, 0.5F, -0.53F}) {
            std::vector<Neighbours> sums(isosurface.vertices.size());
            for (const auto& quad : isosurface.quads) {
                for (int corner = 0; corner < 4; ++corner) {
                    sums[quad[corner]].positions +=
                        positionOf(quad[(corner + 1) % 4]) + positionOf(quad[(corner + 3) % 4]);
                    sums[quad[corner]].count += 2;
                }
            }
            for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
                Vector3& position = isosurface.vertices[vertex].position;
                position += (sums[vertex].positions / sums[vertex].count - position) * fraction;
            }
        }
    }

    /// Makes the surface end on a straight line at each end of the domain.
    void trimEnds() {
        const float margin = unmeshedCells * domain_.cellSize;
        for (Isosurface::Vertex& vertex : isosurface.vertices) {
            vertex.position.x = std::clamp(vertex.position.x, margin, domain_.size().x - margin);
        }
    }

    void shade() {
        for (const auto& quad : isosurface.quads) {
            const Vector3 area = cross(positionOf(quad[2]) - positionOf(quad[0]),
                                       positionOf(quad[3]) - positionOf(quad[1]));
            for (const std::uint32_t vertex : quad) {
                isosurface.vertices[vertex].normal += area;
            }
        }
        for (Isosurface::Vertex& vertex : isosurface.vertices) {
            vertex.normal = norm(vertex.normal) > 1e-9F ? unit(vertex.normal) : Vector3{0, 0, 1};
            vertex.thickness = thicknessBehind(vertex);
        }
    }

    Isosurface isosurface;

private:
    Vector3 positionOf(std::uint32_t vertex) const { return isosurface.vertices[vertex].position; }
    bool isWet(int cell) const { return cells_[cell].fraction > isovalue; }

    /// Extends the water a little way into the solids that it touches, to meet them squarely.
    void soakSolids() {
        const VolumeFractions dry = cells_;
        lattice_.forEach([&](int cell, Voxel voxel) {
            if (!domain_.isSolid(cell) || domain_.clearances[cell] < -2 * domain_.cellSize) {
                return;
            }
            for (int side = 0; side < 6; ++side) {
                Voxel beside = voxel;
                beside[side / 2] += side % 2 == 0 ? 1 : -1;
                const int other = lattice_.indexHolding(centreOf(beside));
                // Water is not extended upwards, or it would climb the bank.
                if (side != 5 && !domain_.isSolid(other) &&
                    dry[other].fraction > cells_[cell].fraction) {
                    cells_[cell] = dry[other];
                }
            }
        });
    }

    void addQuadsOf(int cell) {
        for (int axis = 0; axis < 3; ++axis) {
            const int next = cell + lattice_.strideOf(axis);
            if (isWet(cell) == isWet(next) || isBuried(isWet(cell) ? next : cell)) {
                continue;
            }
            const int right = lattice_.strideOf((axis + 1) % 3);
            const int up = lattice_.strideOf((axis + 2) % 3);
            std::array quad{vertexIn(cell - right - up), vertexIn(cell - up), vertexIn(cell),
                            vertexIn(cell - right)};
            if (isWet(next)) {
                std::ranges::reverse(quad);
            }
            isosurface.quads.push_back(quad);
        }
    }

    bool isBuried(int cell) const { return domain_.clearances[cell] < -0.75F * domain_.cellSize; }

    /// A cube's corners are the centres of eight cells, and it has the index of the first.
    std::uint32_t vertexIn(int cube) {
        if (vertexOfCube_[cube] < 0) {
            vertexOfCube_[cube] = static_cast<int>(isosurface.vertices.size());
            isosurface.vertices.push_back(
                vertexAt(centreOf(lattice_.voxelOf(cube)) + meanCrossingIn(cube)));
        }
        return vertexOfCube_[cube];
    }

    Vector3 meanCrossingIn(int cube) const {
        Vector3 sum;
        float count = 0;
        for (int edge = 0; edge < 12; ++edge) {
            const int axis = edge / 4;
            Voxel corner{};
            corner[(axis + 1) % 3] = edge % 2;
            corner[(axis + 2) % 3] = edge / 2 % 2;
            const int from = cube + lattice_.indexOf(corner);
            const int to = from + lattice_.strideOf(axis);
            if (isWet(from) != isWet(to)) {
                sum += centreOf(corner) - centreOf({});
                sum[axis] += (isovalue - cells_[from].fraction) /
                             (cells_[to].fraction - cells_[from].fraction);
                ++count;
            }
        }
        return sum / count;
    }

    Isosurface::Vertex vertexAt(Vector3 place) const {
        Isosurface::Vertex vertex{place * domain_.cellSize};
        float weights = 1e-6F;
        lattice_.forEachCorner(place, [&](int cell, float weight) {
            if (froth_[cell] >= 0) {
                weight *= cells_[cell].fraction;
                vertex.velocity += cells_[cell].velocity * weight;
                vertex.froth += froth_[cell] * weight;
                weights += weight;
            }
        });
        vertex.velocity = vertex.velocity / weights;
        vertex.froth /= weights;
        return vertex;
    }

    float thicknessBehind(const Isosurface::Vertex& vertex) const {
        constexpr float thickestMetres = 3;
        Vector3 place = vertex.position / domain_.cellSize;
        float cells = 0;
        for (int step = 0; static_cast<float>(step) * domain_.cellSize < thickestMetres; ++step) {
            place = place - vertex.normal * (step == 0 ? 0.5F : 1);
            float fraction = 0;
            float clearance = 0;
            lattice_.forEachCorner(place, [&](int cell, float weight) {
                fraction += weight * cells_[cell].fraction;
                clearance += weight * domain_.clearances[cell];
            });
            const float added = std::min(fraction, 1.0F) *
                                std::clamp(clearance / domain_.cellSize + 0.5F, 0.0F, 1.0F);
            cells += added;
            if (added < 0.05F) {
                break;
            }
        }
        return cells * domain_.cellSize;
    }

    VolumeFractions cells_;
    const std::vector<float>& froth_;
    const SimulationDomain& domain_;
    const Lattice& lattice_;
    std::vector<int> vertexOfCube_;
};

} // namespace

Isosurface isosurfaceOf(VolumeFractions cells, const std::vector<float>& froth,
                        const SimulationDomain& domain) {
    IsosurfaceExtractor extractor(std::move(cells), froth, domain);
    extractor.smooth();
    if (domain.discharge > 0) {
        extractor.trimEnds();
    }
    extractor.shade();
    return std::move(extractor.isosurface);
}

} // namespace thalweg
