#include "scene/drawn_masonry.h"

#include "scene/shader_files.h"

namespace thalweg {

void DrawnMasonry::setShaders(const QStringList& waterFiles) {
    stone_.setShaders({"scene.glsl", "masonry.vert"}, landFiles() + QStringList{"masonry.frag"});
    water_.setShaders({"scene.glsl", "masonry.vert"}, waterFiles + QStringList{"aqueduct.frag"});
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
        stone_.setTriangles(numberedQuads(faceCount_));
        water_.setTriangles(numberedQuads(faceCount_));
    }
    stone_.setInstanceCount(vertices.empty() ? 0 : 1);
    water_.setInstanceCount(
        std::ranges::any_of(vertices, [](const auto& vertex) { return vertex[0][3] > 0; }) ? 1 : 0);
    inputs_.setBlock("MasonryVertices", vertices);
    inputs_.set("masonryColour",
                QVector3D(Masonry::colour[0], Masonry::colour[1], Masonry::colour[2]));
}

} // namespace thalweg
