#include "scene/drawn_masonry.h"

namespace thalweg {
namespace {

Triangles numberedQuads(std::size_t count) {
    Triangles quads;
    for (std::uint32_t first = 0; first < 4 * count; first += 4) {
        for (std::uint32_t corner = first; corner < first + 4; ++corner) {
            quads.corners.push_back({static_cast<float>(corner), 0, 0});
        }
        quads.indices.insert(quads.indices.end(),
                             {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    return quads;
}

} // namespace

void DrawnMasonry::setShaders(const QStringList& waterFiles) {
    mesh_.setShaders({"scene.glsl", "placing.glsl", "masonry.vert"},
                     waterFiles + QStringList{"masonry.frag"});
}

void DrawnMasonry::update(const SceneView& view) {
    const World* world = view.frame->world.get();
    const Position& target = view.camera.target;
    std::vector<std::array<Vec4, 2>> vertices;
    // With no terrain, the view lays all water flat.
    const bool isShown = world != nullptr && (world->terrain || view.camera.isTop());
    for (const Masonry& masonry :
         isShown ? std::span(*world->masonry) : std::span<const Masonry>()) {
        const auto add = [&](const BuiltFace& face, bool isWater) {
            const Point velocity = unit(face[3].position - face[0].position) * masonry.speed;
            for (const auto& [position, height] : face) {
                vertices.push_back({toVec4(position - target.map, height - target.height,
                                           isWater ? masonry.depth : 0),
                                    toVec4(velocity, isWater ? 3 : 2, 0)});
            }
        };
        for (const BuiltFace& face : masonry.faces) {
            add(face, false);
        }
        for (const BuiltFace& face : masonry.water) {
            add(face, true);
        }
    }
    if (vertices.size() / 4 != faceCount_ && !vertices.empty()) {
        faceCount_ = vertices.size() / 4;
        mesh_.setTriangles(numberedQuads(faceCount_));
    }
    mesh_.setInstanceCount(vertices.empty() ? 0 : 1);
    inputs_.setBlock("MasonryVertices", vertices);
    inputs_.set("masonryColour",
                QVector3D(Masonry::colour[0], Masonry::colour[1], Masonry::colour[2]));
}

} // namespace thalweg
