#include "writers/model.h"

#include "bake/raised_mesh.h"
#include "geometry/box_index.h"

#include <map>

namespace thalweg {
namespace {

using Corners = std::vector<ExportVertex>;

/// Both directions along an edge give the same bits, so the parts on its two sides meet exactly.
ExportVertex crossing(ExportVertex from, ExportVertex to, double Point::* axis, double bound) {
    if (to.position < from.position) {
        std::swap(from, to);
    }
    const double fraction =
        (bound - from.position.*axis) / (to.position.*axis - from.position.*axis);
    ExportVertex vertex = vertexBetween(from, to, fraction);
    vertex.position.*axis = bound;
    return vertex;
}

/// Keeps what is on the side of `bound` that `sign` points to.
Corners clipped(const Corners& corners, double Point::* axis, double bound, double sign) {
    Corners kept;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const ExportVertex& from = corners[index];
        const ExportVertex& to = corners[(index + 1) % corners.size()];
        if (sign * (from.position.*axis - bound) >= 0) {
            kept.push_back(from);
        }
        if ((from.position.*axis - bound) * (to.position.*axis - bound) < 0) {
            kept.push_back(crossing(from, to, axis, bound));
        }
    }
    return kept;
}

class TileMesher {
public:
    TileMesher(const TextureTile& tile, const Origin& origin)
        : mesh{.name = waterTextures().name + tile.suffix}, tile_(tile), origin_(origin) {}

    void add(Corners corners) {
        for (double Point::* axis : {&Point::x, &Point::y}) {
            corners = clipped(corners, axis, tile_.inner.low.*axis, 1);
            corners = clipped(corners, axis, tile_.inner.high.*axis, -1);
        }
        for (std::size_t last = 2; last < corners.size(); ++last) {
            const std::array fan{numberOf(corners[0]), numberOf(corners[last - 1]),
                                 numberOf(corners[last])};
            if (fan[0] != fan[1] && fan[1] != fan[2] && fan[2] != fan[0]) {
                mesh.indices.insert(mesh.indices.end(), fan.begin(), fan.end());
            }
        }
    }

    void add(const ExportDeck& deck) {
        for (const auto& quad : deck.quads) {
            const auto first = static_cast<std::uint32_t>(mesh.positions.size());
            for (const ExportVertex& vertex : quad) {
                append(vertex, deck.source);
            }
            mesh.indices.insert(mesh.indices.end(),
                                {first, first + 1, first + 2, first, first + 2, first + 3});
        }
    }

    Mesh mesh;

private:
    /// `texel` is the place on the map whose texture it shows.
    void append(const ExportVertex& vertex, Point texel) {
        mesh.positions.push_back(origin_.toScene(vertex.position, vertex.level));
        const double up = 1 / std::sqrt(1 + dot(vertex.slope, vertex.slope));
        mesh.normals.push_back(Origin().toScene(-vertex.slope * up, up));
        mesh.uvs.push_back(uvIn(tile_.area.bounds(), texel));
        mesh.flows.push_back(
            {static_cast<float>(vertex.velocity.x), static_cast<float>(-vertex.velocity.y)});
    }
    std::uint32_t numberOf(const ExportVertex& vertex) {
        const std::array<float, 3> position = origin_.toScene(vertex.position, vertex.level);
        const auto [entry, isNew] =
            numbers_.try_emplace({position[0], position[2]}, mesh.positions.size());
        if (isNew) {
            append(vertex, vertex.position);
        }
        return entry->second;
    }

    const TextureTile& tile_;
    const Origin& origin_;
    std::map<std::pair<float, float>, std::uint32_t> numbers_;
};

} // namespace

Model waterModelOf(const ExportMesh& water, const TextureTiles& tiles, const Origin& origin) {
    std::vector<Box> boxes;
    std::vector<TileMesher> meshers;
    for (const TextureTile& tile : tiles) {
        boxes.push_back(tile.inner);
        meshers.emplace_back(tile, origin);
    }
    const BoxIndex index(boxes);
    for (const auto& [first, second, third] : water.triangles) {
        const Corners corners{water.vertices[first], water.vertices[second], water.vertices[third]};
        const std::array places{corners[0].position, corners[1].position, corners[2].position};
        for (const int tile : index.touching(boundsOf(places))) {
            meshers[tile].add(corners);
        }
    }
    for (const ExportDeck& deck : water.decks) {
        if (const std::vector<int> near = index.touching(boxAround(deck.source, 0));
            !near.empty()) {
            meshers[near.front()].add(deck);
        }
    }
    Model model;
    for (TileMesher& mesher : meshers) {
        if (!mesher.mesh.indices.empty()) {
            model.push_back(std::move(mesher.mesh));
        }
    }
    return model;
}

} // namespace thalweg
