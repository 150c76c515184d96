#include "prims.h"

#include "materials.h"
#include "writers/scatter_files.h"

#include <Eigen/Geometry>
#include <QFloat16>
#include <fmt/format.h>

namespace thalweg::usd {
namespace {

using Vectors = std::vector<std::array<float, 3>>;

Value extentOf(const Vectors& points, float margin = 0) {
    Vectors corners(2);
    for (std::size_t axis = 0; axis < 3 && !points.empty(); ++axis) {
        const auto [low, high] =
            std::ranges::minmax(points, {}, [&](const auto& point) { return point[axis]; });
        corners[0][axis] = low[axis] - margin;
        corners[1][axis] = high[axis] + margin;
    }
    return array(Type::Float3, corners);
}

/// A prim's name must be an identifier, so a user's own name is given as an attribute.
Prim& addNumbered(Prim& parent, const char* stem, const std::string& type,
                  const std::string& name) {
    Prim& prim = parent.addChild(fmt::format("{}_{}", stem, parent.children.size() + 1), type);
    prim.addPrimvar("name", "string", {Type::String, {name}}, "constant");
    return prim;
}

/// Adds the attributes of a mesh that stays as it is, or of one with several frames.
void addGeometry(Prim& prim, std::span<const Mesh> frames) {
    const auto each = [&](const auto& valueOf) {
        Value all{Type::TimeSamples};
        std::ranges::transform(frames, std::back_inserter(all.samples), valueOf);
        return frames.size() == 1 ? all.samples.front() : all;
    };
    const auto vectors = [&](Vectors Mesh::* member) {
        return each([&](const Mesh& mesh) { return array(Type::Float3, mesh.*member); });
    };
    prim.addUniform("subdivisionScheme", "token", token("none"));
    prim.addAttribute("points", "point3f[]", vectors(&Mesh::positions));
    prim.addAttribute("extent", "float3[]",
                      each([](const Mesh& mesh) { return extentOf(mesh.positions); }));
    prim.addAttribute("normals", "normal3f[]", vectors(&Mesh::normals))["interpolation"] =
        token("vertex");
    prim.addAttribute("faceVertexIndices", "int[]",
                      each([](const Mesh& mesh) { return array(Type::Int, mesh.indices); }));
    prim.addAttribute("faceVertexCounts", "int[]", each([](const Mesh& mesh) {
                          return array(Type::Int, std::vector(mesh.indices.size() / 3, 3));
                      }));
    if (!frames.front().colours.empty()) {
        prim.addPrimvar("displayColor", "color3f[]", vectors(&Mesh::colours));
    }
    bindMaterial(prim, frames.front().isWater() ? "Water" : "Solid");
}

/// The transforms of a point instancer.
struct Instances {
    /// A shear in the axes, which USD's instancer cannot hold, is lost.
    void add(const std::array<float, 3>& position, const Eigen::Matrix3f& axes) {
        Eigen::Vector3f lengths = axes.colwise().norm();
        lengths.x() *= axes.determinant() < 0 ? -1 : 1;
        const Eigen::Quaternionf turn =
            Eigen::Quaternionf(axes * lengths.cwiseInverse().asDiagonal()).normalized();
        positions.push_back(position);
        scales.push_back({lengths.x(), lengths.y(), lengths.z()});
        turns.push_back(
            {qfloat16(turn.x()), qfloat16(turn.y()), qfloat16(turn.z()), qfloat16(turn.w())});
    }

    void write(Prim& instancer, Mesh prototype) const {
        prototype.name = "Model";
        Prim& model = addMesh(instancer.addChild("Prototypes", "Scope"), prototype);
        model.addUniform("doubleSided", "bool", scalar(Type::Bool, true));
        instancer.addRelationship("prototypes", {model.path});
        instancer.addAttribute("protoIndices", "int[]",
                               array(Type::Int, std::vector(positions.size(), 0)));
        instancer.addAttribute("positions", "point3f[]", array(Type::Float3, positions));
        instancer.addAttribute("orientations", "quath[]", array(Type::HalfQuaternion, turns));
        instancer.addAttribute("scales", "float3[]", array(Type::Float3, scales));
    }

    Vectors positions;
    Vectors scales;
    std::vector<std::array<qfloat16, 4>> turns;
};

} // namespace

Prim& addMesh(Prim& parent, const Mesh& mesh) {
    Prim& prim = parent.addChild(mesh.name, "Mesh");
    addGeometry(prim, {&mesh, 1});
    if (mesh.isWater()) {
        std::vector<std::array<float, 2>> uvs;
        Vectors velocities;
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            uvs.push_back({mesh.uvs[vertex][0], 1 - mesh.uvs[vertex][1]});
            velocities.push_back({mesh.flows[vertex][0], 0, mesh.flows[vertex][1]});
        }
        prim.addPrimvar("st", "texCoord2f[]", array(Type::Float2, uvs));
        prim.addPrimvar("velocity", "vector3f[]", array(Type::Float3, velocities));
    }
    return prim;
}

void addFall(Prim& parent, const ExportFall& fall, const Origin& origin, const RiverLook& look) {
    std::vector<Mesh> frames(fall.frames);
    parallelFor(frames.size(), {}, [&](std::size_t number) {
        frames[number] = meshOfFrame(fall, static_cast<int>(number), origin, look);
    });
    addGeometry(addNumbered(parent, "fall", "Mesh", fall.name), frames);
}

void addCentreLine(Prim& parent, const ExportReach& reach, const Origin& origin) {
    Vectors points;
    std::map<std::string, std::vector<float>> measures;
    for (std::size_t index = 0; index < reach.points.size(); ++index) {
        const ExportSection& section = reach.sections[index];
        points.push_back(origin.toScene(reach.points[index], section.level));
        for (const auto& [name, value] : {std::pair("riverWidth", section.width),
                                          {"depth", section.depth},
                                          {"speed", section.speed}}) {
            measures[name].push_back(static_cast<float>(value));
        }
    }
    constexpr float drawnMetres = 0.2F;
    Prim& curve = addNumbered(parent, "reach", "BasisCurves", reach.name);
    curve.addUniform("type", "token", token("linear"));
    curve.addUniform("purpose", "token", token("guide"));
    curve.addAttribute("curveVertexCounts", "int[]",
                       array(Type::Int, std::vector{static_cast<int>(points.size())}));
    curve.addAttribute("points", "point3f[]", array(Type::Float3, points));
    curve.addAttribute("extent", "float3[]", extentOf(points, drawnMetres / 2));
    curve.addAttribute("widths", "float[]",
                       array(Type::Float, std::vector{drawnMetres}))["interpolation"] =
        token("constant");
    curve.addPrimvar("discharge", "float",
                     scalar(Type::Float, static_cast<float>(reach.dischargeOut)), "constant");
    for (const auto& [name, values] : measures) {
        curve.addPrimvar(name, "float[]", array(Type::Float, values));
    }
}

void addProps(Prim& parent, const ExportProps& props, const Origin& origin) {
    Instances instances;
    Vectors tints;
    Eigen::Array3f mean = Eigen::Array3f::Zero();
    for (const ExportInstance& instance : props.instances) {
        const auto [along, aside, up] = instance.scales;
        const Eigen::AngleAxisf turn(static_cast<float>(origin.turnTo(instance.axis)),
                                     Eigen::Vector3f::UnitY());
        instances.add(origin.toScene(instance.position, instance.height),
                      turn.toRotationMatrix() * Eigen::Vector3f(along, up, aside).asDiagonal());
        mean += Eigen::Array3f(instance.colour.data()) / static_cast<float>(props.instances.size());
    }
    // A preview surface cannot multiply two colours, so the prototype takes the instances' mean.
    Mesh prototype = meshOfProp(props, 0);
    for (auto& colour : prototype.colours) {
        Eigen::Array3f::Map(colour.data()) *= mean;
    }
    for (const ExportInstance& instance : props.instances) {
        Eigen::Array3f::Map(tints.emplace_back().data()) =
            Eigen::Array3f(instance.colour.data()) / mean.max(1e-6F);
    }
    Prim& instancer = parent.addChild(props.name, "PointInstancer");
    instances.write(instancer, std::move(prototype));
    instancer.addPrimvar("tint", "color3f[]", array(Type::Float3, tints));
}

void addAsset(Prim& parent, const ExportAsset& asset, const Origin& origin) {
    Instances instances;
    for (const ExportPlacement& instance : asset.instances) {
        const auto columns = columnsOf(instance, origin);
        instances.add(columns[3], Eigen::Matrix3f(columns[0].data()));
    }
    instances.write(addNumbered(parent, "asset", "PointInstancer", asset.name), meshOfAsset(asset));
}

} // namespace thalweg::usd
