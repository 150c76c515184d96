#include "bake/export_masonry.h"

#include "region_effects/masonry.h"
#include "region_effects/revetments.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

void addFace(const BuiltFace& face, ExportShape& shape) {
    const Point first = face[2].position - face[0].position;
    const Point second = face[3].position - face[1].position;
    const Point flat = leftOf(second * (face[2].height - face[0].height) -
                              first * (face[3].height - face[1].height));
    const double up = cross(first, second);
    const double length = std::max(std::hypot(norm(flat), up), 1e-12);
    const auto start = static_cast<int>(shape.positions.size());
    for (const auto& [position, height] : face) {
        const Point offset = position - shape.origin;
        shape.positions.push_back({static_cast<float>(offset.x), static_cast<float>(offset.y),
                                   static_cast<float>(height)});
        shape.normals.push_back({static_cast<float>(flat.x / length),
                                 static_cast<float>(flat.y / length),
                                 static_cast<float>(up / length)});
    }
    shape.triangles.push_back({start, start + 1, start + 2});
    shape.triangles.push_back({start, start + 2, start + 3});
}

void addStrip(const Revetment& strip, ExportRevetment& mesh) {
    const auto floats = [](Point flat, double up) {
        return ExportShape::Vector{static_cast<float>(flat.x), static_cast<float>(flat.y),
                                   static_cast<float>(up)};
    };
    const auto rails = static_cast<int>(strip.rails().size());
    for (const Revetment::Post& post : strip.posts) {
        for (int rail = 0; rail < rails; ++rail) {
            const Revetment::Corner corner = strip.cornerAt(post, rail);
            const auto own = static_cast<int>(mesh.positions.size());
            mesh.positions.push_back(floats(corner.position - mesh.origin, corner.height));
            mesh.normals.push_back(floats(corner.outwards, corner.upwards));
            mesh.uvs.push_back(
                {static_cast<float>(corner.stitches.x), static_cast<float>(corner.stitches.y)});
            if (rail > 0 && &post != strip.posts.data()) {
                mesh.triangles.push_back({own - 1, own - 1 - rails, own - rails});
                mesh.triangles.push_back({own - 1, own - rails, own});
            }
        }
    }
}

} // namespace

std::vector<ExportShape> exportMasonry(const Scene& scene, const Box& box) {
    std::vector<ExportShape> shapes;
    for (int number = 0; const Masonry& masonry : masonryOf(*scene.water, scene.terrain.get())) {
        ExportShape shape{.name = fmt::format("{}_{}", masonry.name, ++number),
                          .origin = masonry.bounds.centre(),
                          .colour = Masonry::colour};
        if (masonry.bounds.touches(box)) {
            for (const BuiltFace& face : masonry.faces) {
                addFace(face, shape);
            }
            shapes.push_back(std::move(shape));
        }
    }
    return shapes;
}

std::vector<ExportDeck> exportDecks(const Scene& scene, const Box& box) {
    std::vector<ExportDeck> decks;
    for (const Masonry& masonry : masonryOf(*scene.water, scene.terrain.get())) {
        if (masonry.water.empty() || !masonry.bounds.touches(box)) {
            continue;
        }
        ExportDeck& deck = decks.emplace_back(masonry.source);
        for (const BuiltFace& face : masonry.water) {
            const Point velocity = unit(face[3].position - face[0].position) * masonry.speed;
            std::ranges::transform(
                face, deck.quads.emplace_back().begin(), [&](const BuiltCorner& corner) {
                    return ExportVertex{corner.position, corner.height, masonry.depth, velocity};
                });
        }
    }
    return decks;
}

std::vector<ExportRevetment> exportRevetments(const Scene& scene, const Box& box) {
    std::vector<ExportRevetment> meshes;
    const Wattle* last = nullptr;
    for (const Revetment& strip : revetmentsOf(*scene.water, *scene.caches)) {
        if (std::ranges::none_of(strip.posts, [&](const Revetment::Post& post) {
                return box.contains(post.position);
            })) {
            continue;
        }
        if (std::exchange(last, strip.wattle.get()) != strip.wattle.get()) {
            ExportRevetment& mesh = meshes.emplace_back();
            mesh.name = fmt::format("wattle_{}", meshes.size());
            mesh.origin = strip.posts.front().position;
            mesh.weave = weaveNames.at(static_cast<int>(last->weave));
            std::ranges::transform(last->colour, mesh.colour.begin(),
                                   [](double value) { return static_cast<float>(value); });
        }
        addStrip(strip, meshes.back());
    }
    return meshes;
}

} // namespace thalweg
