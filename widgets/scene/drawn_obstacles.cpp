#include "scene/drawn_obstacles.h"

#include "base/angles.h"
#include "scene/shader_files.h"

#include <Qt3DCore/QEntity>
#include <Qt3DRender/QAbstractTexture>

namespace thalweg {
namespace {

constexpr double largeRadiusPixels = 14;
constexpr int smallStride = 3;

Triangles solidGrid(int stride) {
    Triangles grid =
        plainGrid((SolidGrid::finestColumns - 1) / stride, (SolidGrid::finestRings - 1) / stride);
    for (auto& [column, ring, isSmall] : grid.corners) {
        column = std::round(column * (SolidGrid::finestColumns - 1));
        ring = std::round((1 - ring) * (SolidGrid::finestRings - 1));
        isSmall = stride > 1 ? 1 : 0;
    }
    return grid;
}

} // namespace

DrawnObstacles::DrawnObstacles(OffscreenEngine& engine)
    : inputs_(engine.inputs()),
      solids_(engine.scene(), ShownObstacle::pixels),
      large_(engine.scene()),
      small_(engine.scene()) {
    for (ShadedMesh* mesh : {&large_, &small_}) {
        mesh->setShaders({"scene.glsl", "obstacle.vert"},
                         landFiles() + QStringList{"obstacle.frag"});
        mesh->setTriangles(solidGrid(mesh == &large_ ? 1 : smallStride));
    }
}

void DrawnObstacles::update(const SceneView& view) {
    ShownObstacles all = view.frame->obstacles;
    std::erase_if(all, [](const ShownObstacle& shown) { return !shown.solid; });
    TileAtlas::Tiles pages(all.size());
    std::ranges::transform(all, pages.begin(), &ShownObstacle::solid);
    solids_.hold(pages);

    std::array<std::vector<std::array<Vec4, 3>>, 2> lists;
    const Position& target = view.camera.target;
    for (const ShownObstacle& shown : all) {
        const PlacedObstacle& obstacle = *shown.obstacle;
        const auto [red, green, blue] = colourOf(obstacle.solid);
        lists[shown.radiusPixels(view.camera) > largeRadiusPixels ? 0 : 1].push_back(
            {toVec4(obstacle.position - target.map, shown.height - target.height,
                    solids_.pageOf(*shown.solid)),
             toVec4(directionOfHeading(obstacle.heading), obstacle.radius,
                    roughnessOf(obstacle.solid)),
             {red, green, blue, 1}});
    }
    large_.setInstanceCount(lists[0].size());
    small_.setInstanceCount(lists[1].size());
    inputs_.set("firstSmallObstacle", static_cast<int>(lists[0].size()));
    lists[0].insert(lists[0].end(), lists[1].begin(), lists[1].end());
    inputs_.setBlock("Obstacles", lists[0]);
    inputs_.set("solids", QVariant::fromValue(solids_.texture()));
}

} // namespace thalweg
