#include "crate.h"
#include "document/json_file.h"
#include "materials.h"
#include "prims.h"
#include "writers/engine_scene.h"
#include "writers/plain_water.h"
#include "writers/splines.h"

#include "writers/noise_maps.h"
#include <QObject>

namespace thalweg {
namespace {

using usd::Prim;
using usd::Type;

void addSurfaces(ExportJob& job, const Origin& origin, Prim& root) {
    const ExportMesh water = waterIn(job);
    Model model = plainWaterOf(job, water, origin);
    addGround(job, water, origin, ObstacleMeshes::Separate, model);
    for (const ExportRevetment& revetment : job.revetments(regionOf(job))) {
        model.push_back(revetmentMeshOf(revetment, origin));
        model.back().name = "wattle_" + std::to_string(model.size());
    }
    for (const Mesh& mesh : model) {
        if (!mesh.indices.empty()) {
            usd::addMesh(root, mesh);
        }
    }
}

/// Each frame of a waterfall is one time code.
void addFalls(ExportJob& job, const Origin& origin, Prim& layer) {
    const std::vector<ExportFall> falls = job.falls(regionOf(job));
    if (falls.empty()) {
        return;
    }
    Prim& scope = layer.children.front().addChild("Falls", "Scope");
    for (const ExportFall& fall : falls) {
        usd::addFall(scope, fall, origin, job.look());
    }
    const double frames = std::ranges::max(falls, {}, &ExportFall::frames).frames;
    layer.fields.insert(
        {{"startTimeCode", usd::scalar(Type::Double, 1.0)},
         {"endTimeCode", usd::scalar(Type::Double, frames)},
         {"timeCodesPerSecond", usd::scalar(Type::Double, falls.front().framesInSecond)}});
}

void addInstancers(ExportJob& job, const Origin& origin, Prim& root) {
    Prim& props = root.addChild("Props", "Scope");
    for (const ExportProps& kind : job.props(regionOf(job))) {
        usd::addProps(props, kind, origin);
    }
    Prim& assets = root.addChild("Assets", "Scope");
    for (const ExportAsset& asset : job.assets(regionOf(job))) {
        usd::addAsset(assets, asset, origin);
    }
}

void writeStage(ExportJob& job) {
    const Origin origin = placeOrigin(job);
    const Box square = job.square().bounds();
    Prim layer{.fields = {{"defaultPrim", usd::token("River")},
                          {"upAxis", usd::token("Y")},
                          {"metersPerUnit", usd::scalar(Type::Double, 1.0)}}};
    Prim& root = layer.addChild("River", "Xform");
    root.fields["kind"] = usd::token("component");
    root.addAttribute("thalweg:origin", "double3", usd::scalar(Type::Double3, job.origin()));
    root.addAttribute("thalweg:crs", "string", usd::Value{Type::String, {job.crs()}});
    usd::addMaterials(root, static_cast<float>(square.size().x / job.ripples().front().size));
    addSurfaces(job, origin, root);
    addFalls(job, origin, layer);
    addInstancers(job, origin, root);
    Prim& lines = root.addChild("CentreLines", "Scope");
    for (const ExportReach& reach : splinesOf(job, Lakes::Crossed)) {
        usd::addCentreLine(lines, reach, origin);
    }
    writeBytes(job, "river.usdc", usd::encodeCrate(layer));
    writeWaterColour(job);
    writeWaves(job, "waves.png", Green::Up);
    const Json flow =
        writeSquare(job, {"flow", {"east", "north", "depth", "foam"}, ImageFormat::ExrHalf});
    job.manifest().update({{"stage", "river.usdc"}, {"uv_extent", jsonOf(square)}, {"flow", flow}});
    writeTemplates(job, ":/usd");
}

} // namespace

class UsdPreset : public QObject, public Exporter {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID THALWEG_EXPORTER_IID FILE "usd.json")
    Q_INTERFACES(thalweg::Exporter)

public:
    void write(ExportJob& job) const override { writeStage(job); }
    ExportPlan plan(const ExportJob& /*job*/) const override {
        return {.textureBytes = 9, .hasWaterMesh = true, .hasTerrainMesh = true, .hasProps = true};
    }
};

} // namespace thalweg

#include "usd_preset.moc"
