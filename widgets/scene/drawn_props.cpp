#include "scene/drawn_props.h"

#include "base/easing.h"

#include <QVector4D>

namespace thalweg {
namespace {

constexpr int bedBatches = static_cast<int>(propNames.size()) * propDetailLevels;
constexpr int batchCount = 2 * bedBatches;
/// The least sizes on the screen of the first two levels, for a stone and for a clump.
constexpr std::array pebbleLevelPixels{24.0, 8.0};
constexpr std::array clumpLevelPixels{70.0, 22.0};

using PropRecord = std::array<Vec4, 3>;
using PropBatches = std::array<std::vector<PropRecord>, batchCount>;

Vec4 widened(const std::array<float, 3>& vector, float fourth = 0) {
    return {vector[0], vector[1], vector[2], fourth};
}

bool isStone(PropKind kind) {
    return kind == PropKind::Pebble || isBoulder(kind);
}

void addToBatches(const Prop& prop, const Lens& lens, PropBatches& batches) {
    const bool isRigid = isStone(prop.kind);
    const double size = isRigid ? 2 * prop.scales[0] : prop.scales[2];
    const double pixels = size / lens.metresPerPixelAt({prop.position, prop.height});
    if (pixels <= propPixels[0]) {
        return;
    }
    const auto level = std::ranges::count_if(isRigid ? pebbleLevelPixels : clumpLevelPixels,
                                             [&](double least) { return pixels < least; });
    const auto fraction = static_cast<float>(
        smootherStep((pixels - propPixels[0]) / (propPixels[1] - propPixels[0])));
    constexpr float sway = 0.04F;
    const PropRecord record{
        toVec4(prop.position - lens.camera().target.map, prop.axis.x, prop.axis.y),
        {fraction * prop.scales[0], fraction * prop.scales[1], fraction * prop.scales[2],
         prop.overSurface},
        widened(prop.colour, isRigid ? 0 : sway)};
    const auto batch = static_cast<int>(prop.kind) * propDetailLevels + level;
    if (prop.overSurface + prop.scales[2] > 0) {
        batches[batch].push_back(record);
    }
    if (isRigid && prop.overSurface < 0) {
        batches[bedBatches + batch].push_back(record);
    }
}

PropBatches batchesIn(const SceneView& view) {
    PropBatches batches;
    const Lens lens(view.camera);
    const auto add = [&](const std::shared_ptr<const Props>& props) {
        if (props && view.look.shading == Shading::Natural) {
            std::ranges::for_each(props->all,
                                  [&](const Prop& prop) { addToBatches(prop, lens, batches); });
        }
    };
    for (const auto& [index, square] : view.frame->scatter.squares) {
        add(square.pebbles);
        add(square.plants);
    }
    std::ranges::for_each(view.frame->scatter.boulders, add);
    return batches;
}

} // namespace

DrawnProps::DrawnProps(OffscreenEngine& engine) : engine_(engine) {
    std::vector<PropRecord> vertices;
    for (int batch = 0; batch < batchCount; ++batch) {
        const bool isBed = batch >= bedBatches;
        const auto kind = static_cast<PropKind>(batch % bedBatches / propDetailLevels);
        const PropModel& model = modelOf(kind, batch % propDetailLevels);
        Triangles triangles;
        for (std::size_t vertex = 0; vertex < model.positions.size(); ++vertex) {
            triangles.corners.push_back(
                {static_cast<float>(vertices.size()), static_cast<float>(batch), 0});
            vertices.push_back({widened(model.positions[vertex]), widened(model.normals[vertex]),
                                widened(model.colours[vertex])});
        }
        for (const auto& triangle : model.triangles) {
            triangles.indices.insert(triangles.indices.end(), triangle.begin(), triangle.end());
            if (!isStone(kind)) {
                triangles.indices.insert(triangles.indices.end(), triangle.rbegin(),
                                         triangle.rend());
            }
        }
        ShadedMesh& mesh = batches_.emplace_back(isBed ? engine.layer(OffscreenEngine::Layer::Bed)
                                                       : engine.scene());
        const char* inAir = isBoulder(kind) ? "boulder.frag" : "prop.frag";
        mesh.setShaders({"scene.glsl", "placing.glsl", "layers.glsl", "prop.vert"},
                        {"scene.glsl", "ground.glsl", "stone.glsl", isBed ? "bed.frag" : inAir});
        mesh.setTriangles(triangles);
    }
    engine.inputs().setBlock("PropVertices", vertices);
}

void DrawnProps::update(const SceneView& view) {
    const PropBatches batches = batchesIn(view);
    std::vector<PropRecord> all;
    QVariantList firsts;
    for (int batch = 0; batch < batchCount; ++batch) {
        firsts.append(static_cast<float>(all.size()));
        all.insert(all.end(), batches[batch].begin(), batches[batch].end());
        batches_[batch].setInstanceCount(batches[batch].size());
    }
    engine_.inputs().setBlock("Props", all);
    engine_.inputs().set("firstProps[0]", firsts);
    engine_.inputs().set("hasBedPicture", !all.empty());
}

} // namespace thalweg
