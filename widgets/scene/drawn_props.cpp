#include "scene/drawn_props.h"

#include "base/easing.h"
#include "look/material_parameters.h"
#include "scene/shader_files.h"

namespace thalweg {
namespace {

constexpr int batchCount = static_cast<int>(propNames.size()) * propDetailLevels;
/// The shader has room for this many.
constexpr int mostBatches = 32;
static_assert(batchCount <= mostBatches);

using PropBatches = std::array<std::vector<std::array<Vec4, 4>>, batchCount>;

Vec4 widened(const std::array<float, 3>& vector, float fourth = 0) {
    return {vector[0], vector[1], vector[2], fourth};
}

/// Returns the least sizes on the screen of a kind's first two levels.
std::array<double, 2> levelPixelsOf(PropKind kind) {
    if (kind >= PropKind::Shrub) {
        return {150, 55};
    }
    return isStone(kind) ? std::array{24.0, 8.0} : std::array{70.0, 22.0};
}

void addToBatches(const Prop& prop, const Lens& lens, PropBatches& batches) {
    const Camera& camera = lens.camera();
    const double size = isStone(prop.kind) ? 2 * prop.scales[0] : prop.scales[2];
    const auto [across, ahead] = lens.toView({prop.position, prop.height + prop.scales[2] / 2});
    const double metresPerPixel = lens.metresPerPixelAt({prop.position, prop.height});
    const double pixels = size / metresPerPixel;
    if (pixels <= propPixels[0] || ahead < -size ||
        std::abs(across.x) - 1.5 * size > camera.size.x / 2 * metresPerPixel) {
        return;
    }
    const auto level = std::ranges::count_if(levelPixelsOf(prop.kind),
                                             [&](double least) { return pixels < least; });
    double fraction = smootherStep((pixels - propPixels[0]) / (propPixels[1] - propPixels[0]));
    if (isTree(prop.kind)) {
        // Trees sink away where the painted woods take over.
        fraction *= smootherStep(8 - 8 * std::hypot(norm(across), ahead) / usualTreeRangeMetres);
    }
    const auto scaled = [&](int axis) {
        return static_cast<float>(fraction * prop.scales.at(axis));
    };
    const float sway = isStone(prop.kind) || isTree(prop.kind) ? 0 : 0.04F;
    if (fraction > 0) {
        batches.at(static_cast<int>(prop.kind) * propDetailLevels + level)
            .push_back({toVec4(prop.position - camera.target.map, prop.axis.x, prop.axis.y),
                        {scaled(0), scaled(1), scaled(2), prop.overSurface},
                        widened(prop.colour, sway),
                        toVec4({prop.height - camera.target.height, prop.overWater},
                               isTree(prop.kind) ? 0 : 1, 0)});
    }
}

PropBatches batchesIn(const SceneView& view) {
    PropBatches batches;
    const Lens lens(view.camera);
    const auto add = [&](const std::shared_ptr<const Props>& props) {
        if (props && view.display.shading == Shading::Natural) {
            std::ranges::for_each(props->all,
                                  [&](const Prop& prop) { addToBatches(prop, lens, batches); });
        }
    };
    for (const auto& [index, square] : view.frame->scatter.squares) {
        add(square.pebbles);
        add(square.plants);
    }
    if (!view.frame->world || view.frame->world->water->meshes->boulders.empty()) {
        std::ranges::for_each(view.frame->scatter.boulders, add);
    }
    for (const auto& [index, plants] : view.frame->scatter.woods) {
        add(view.camera.isTop() ? nullptr : plants);
    }
    return batches;
}

} // namespace

ShadedMesh& DrawnProps::meshOf(int batch) {
    const auto [entry, isNew] = batches_.try_emplace(batch, engine_.scene());
    if (!isNew) {
        return entry->second;
    }
    const auto kind = static_cast<PropKind>(batch / propDetailLevels);
    const PropModel& model = modelOf(kind, batch % propDetailLevels);
    Triangles triangles;
    for (std::size_t vertex = 0; vertex < model.positions.size(); ++vertex) {
        triangles.corners.push_back(
            {static_cast<float>(vertices_.size()), static_cast<float>(batch), 0});
        vertices_.push_back({widened(model.positions[vertex]), widened(model.normals[vertex]),
                             widened(model.colours[vertex])});
    }
    for (const auto& triangle : model.triangles) {
        triangles.indices.insert(triangles.indices.end(), triangle.begin(), triangle.end());
    }
    entry->second.setShaders(tileVertexFiles() + QStringList{"prop.vert"},
                             landFiles() +
                                 QStringList{isStone(kind) ? "stone.frag" : "foliage.frag"});
    entry->second.setTriangles(triangles);
    if (!isStone(kind)) {
        entry->second.showBothSides();
    }
    engine_.inputs().setBlock("PropVertices", vertices_);
    engine_.expectNewShaders();
    return entry->second;
}

void DrawnProps::prepare(const SceneView& view) {
    props_.clear();
    counts_.clear();
    for (const auto& batch : batchesIn(view)) {
        props_.insert(props_.end(), batch.begin(), batch.end());
        counts_.push_back(batch.size());
    }
}

void DrawnProps::update() {
    std::vector<Vec4> firsts(mostBatches);
    std::size_t first = 0;
    for (int batch = 0; batch < batchCount; ++batch) {
        firsts[batch][0] = static_cast<float>(first);
        first += counts_[batch];
        if (counts_[batch] > 0 || batches_.contains(batch)) {
            meshOf(batch).setInstanceCount(counts_[batch]);
        }
    }
    engine_.inputs().setBlock("Props", props_);
    engine_.inputs().setBlock("PropBatches", firsts);
}

} // namespace thalweg
