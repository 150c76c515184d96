#include "setups/fall_targets.h"

#include "base/angles.h"
#include "base/error.h"
#include "base/text.h"
#include "geometry/polyline.h"
#include "mesh_files/mesh_file.h"
#include "node_data/guides.h"

namespace thalweg {
namespace {

constexpr double usualAimSpeed = 3;

Vector3 withHeight(Point point, double height) {
    return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(height)};
}

/// A guide is drawn on the map. It lies in the water until that drops away, and then flies.
ControlPath flightAlong(const Guide& guide, const FallSite& site, const FallBox& box,
                        double cellSize) {
    const MeasuredLine line(guide.points);
    const double speed = guide.speed > 0 ? guide.speed : usualAimSpeed;
    const double seconds = cellSize / 4 / speed;
    ControlPath path{.radius = static_cast<float>(guide.radius)};
    double height = -infinity;
    double rise = 0;
    for (int step = 0; step * seconds * speed <= line.length(); ++step) {
        const double along = step * seconds * speed;
        const Point own = box.toOwn(line.pointAt(along));
        if (!box.contains(line.pointAt(along))) {
            continue;
        }
        const double floor = site.levelNear(own) - cellSize;
        rise -= earthGravity * seconds;
        height += rise * seconds;
        if (height <= floor) {
            height = floor;
            rise = 0;
        }
        const Point ahead = line.directionAt(along) * speed;
        path.points.push_back(withHeight(own, height - box.floor));
        path.velocities.push_back(withHeight({dot(box.axis, ahead), cross(box.axis, ahead)}, rise));
    }
    return path;
}

} // namespace

std::size_t FallTargets::Meshes::bytes() const {
    std::size_t sum = 0;
    for (const PlacedMesh& mesh : all) {
        sum += mesh.asset->bytes();
    }
    return sum;
}

FallTargets::Meshes FallTargets::read(const Node& node) {
    Meshes meshes;
    for (const std::filesystem::path& file : node.get<Paths>("target")) {
        const PlacedMesh& mesh = meshes.all.emplace_back(
            readMeshAsset(file, {node.get<std::string>("target_up") + "-up"}));
        const MeshBounds own = mesh.bounds();
        meshes.bounds.plan.add(own.plan);
        meshes.bounds.bottom = std::min(meshes.bounds.bottom, own.bottom);
        meshes.bounds.top = std::max(meshes.bounds.top, own.top);
        meshes.key = hashOf(meshes.key, mesh.basis, mesh.asset->positions, mesh.asset->triangles);
    }
    if (!(meshes.bounds.size().z > 0)) {
        throw Error("The target of node {} has no height. Check its target_up.", node.id);
    }
    return meshes;
}

FallTargets::FallTargets(const NodeContext& context, const FallSite& site)
    : context_(context), site_(site) {
    const Node& node = context.node;
    if (node.get<Paths>("target").empty()) {
        return;
    }
    const Key files = hashOf("target meshes", toText(node.value("target")), keyOfFiles(node),
                             context.text("target_up"));
    meshes_ = context.caches.shapes.make(files, [&] { return read(node); });
    key_ = meshes_->key;
    const auto& at = node.get<Numbers>("target_at");
    const FallBox& plan = site.plan();
    foot_ = at.empty() ? Point{0.72 * plan.size[0], plan.size[1] / 2} : plan.toOwn({at[0], at[1]});
    base_ = site.levelNear(foot_) + context.number("target_lift");
    top_ = base_ + context.number("target_height");
    scale_ = context.number("target_height") / meshes_->bounds.size().z;
}

std::vector<Vector3> FallTargets::placed(const PlacedMesh& mesh, const FallBox& box) const {
    const Point middle = meshes_->bounds.plan.centre();
    // A model faces south, once its z is up. It is turned to face downstream.
    const Point turn = directionAt((90 - context_.number("target_turn")) * radiansPerDegree);
    std::vector<Vector3> vertices;
    for (int vertex = 0; vertex < std::ssize(mesh.asset->positions); ++vertex) {
        const Point own = foot_ + turnedTo(turn, (mesh.placeOf(vertex) - middle) * scale_);
        if (!Box{{}, {box.size[0], box.size[1]}}.contains(own)) {
            throw Error("The target of node {} reaches out of its box. Move it, make it less high, "
                        "or make the box larger.",
                        context_.node.id);
        }
        const double rise = mesh.heightOf(vertex) - meshes_->bounds.bottom;
        vertices.push_back(withHeight(own, base_ + rise * scale_ - box.floor));
    }
    return vertices;
}

ControlTargets FallTargets::in(const FallBox& box, const SimulationDomain& domain) const {
    constexpr float mostOpenFraction = 0.05F; // A scan's small holes do no harm.
    ControlTargets targets{.secondsEach = static_cast<float>(1 / context_.number("target_rate")),
                           .attraction = static_cast<float>(context_.number("attraction")),
                           .steering = static_cast<float>(context_.number("steering")),
                           .keepsDetail = context_.text("control") == "low-pass"};
    for (const Guide& guide : guidesOf(context_.node).all) {
        targets.paths.push_back(flightAlong(guide, site_, box, domain.cellSize));
    }
    const auto& files = context_.node.get<Paths>("target");
    for (std::size_t number = 0; number < files.size(); ++number) {
        const PlacedMesh& mesh = meshes_->all[number];
        const TargetShape& targetShape = targets.targetShapes.emplace_back(
            targetShapeOf(placed(mesh, box), mesh.asset->triangles, domain));
        if (targetShape.openFraction > mostOpenFraction) {
            throw Error("{}: it is not closed, so it has no inside to fill. Close its holes, and "
                        "make its faces point outwards.",
                        toText(files[number]));
        }
        if (std::ranges::none_of(targetShape.fractions,
                                 [](float fraction) { return fraction >= 0.5F; })) {
            throw Error("{}: no part of it is two cells of {:.2g} m thick and clear of the ground. "
                        "Give it a greater target_height, or a smaller cell_size.",
                        toText(files[number]), domain.cellSize);
        }
    }
    return targets;
}

} // namespace thalweg
