#pragma once

#include "bake/bake.h"
#include "bake/export_assets.h"
#include "bake/export_effects.h"
#include "bake/export_estimate.h"
#include "bake/export_frame.h"
#include "bake/export_masonry.h"
#include "bake/export_scatter.h"
#include "bake/export_vectors.h"
#include "bake/staging.h"
#include "bake/water_spool.h"
#include "base/error.h"
#include "base/text.h"
#include "fields/point_currents.h"
#include "fields/surface_tiles.h"
#include "gis/dem_rewriting.h"
#include "values/water_source.h"

namespace thalweg {

/// Serves a scene to a preset. All that it is given must outlive it.
class ExportHost : public ExportJob {
public:
    ExportHost(const Scene& scene, const ExportFrame& frame, const ProjectOrigin& origin,
               ExportShard shard, Staging& staging, const BakeObserver& observer,
               const std::stop_token& stop);

    void makeDraft() { manifest_["draft"] = isDraft_ = true; }
    /// Progress follows an estimate's stages from now on.
    void follow(const ExportEstimate& estimate) { estimate_ = estimate; }

    std::string crs() const override { return scene_.crs; }
    PixelGrid grid() const override { return frame_.grid; }
    PixelRect extent() const override { return frame_.extent; }
    ExportArea square() const override { return frame_.square; }
    int terrainSide() const override { return terrainSideOf(frame_, scene_.settings); }
    double terrainSpacing() const override { return terrainSpacingOf(scene_); }
    Box waterBounds() const override { return scene_.water->field.layout().bounds(); }
    Paths files(const std::string& name) const override { return valueOf<Paths>(name); }
    std::optional<ExportSource> terrainSource() const override;
    std::vector<std::string> writeTerrainSource(const Raster& change) override;
    void expect(ExportStage stage, double fraction) override;
    double setting(const std::string& name) const override { return valueOf<double>(name); }
    std::string text(const std::string& name) const override;
    Numbers numbers(const std::string& name) const override { return valueOf<Numbers>(name); }
    double maxSpeed() override;
    double maxDepth() override;
    std::array<double, 2> levelRange() const override { return levelRangeOf(*scene_.water); }
    std::vector<ExportTile> wetTiles(int size) const override;
    std::vector<GridIndex> imageTiles(int size) const override;
    bool hasMap(const std::string& name) const override;
    std::vector<Raster> maps(const std::vector<std::string>& names,
                             const ExportArea& area) const override;
    Key keyOf(const std::vector<std::string>& names, const ExportArea& area) const override;
    ResultCache& cache() const override { return scene_.caches->exports; }
    void forEach(std::size_t count, const std::function<OrderedStep(std::size_t)>& work) override;
    std::vector<ExportReach> reaches() const override { return exportReaches(*scene_.water); }
    std::vector<ExportLake> lakes() const override { return exportLakes(*scene_.water); }
    std::vector<Polygon> waterPolygons() const override {
        return scene_.water->field.waterPolygons(stop_);
    }
    ExportMesh waterMesh(const Box& box) const override {
        ExportMesh mesh = exportMesh(*scene_.water, box, *scene_.caches, stop_);
        mesh.decks = exportDecks(scene_, box);
        return mesh;
    }
    std::vector<std::optional<Point>> currentsAt(const Polyline& points) const override {
        return thalweg::currentsAt(scene_.water->field, points, stop_);
    }
    std::filesystem::path folder() const override { return staging_.folder(); }
    bool keep(const std::string& name, Key key) override { return staging_.keep(name, key); }
    std::filesystem::path path(const std::string& name, Key key) override {
        return staging_.path(name, key);
    }
    void begin(const std::string& name, const std::string& text) override {
        staging_.begin(name, text);
    }
    Json& manifest() override { return manifest_; }
    void warn(const std::string& message) override { observer_.warn(message); }

    std::vector<ExportShape> obstacles(const Box& box) const override {
        std::vector<ExportShape> shapes = exportObstacles(source_, scene_.terrain.get(), box);
        std::ranges::move(exportMasonry(scene_, box), std::back_inserter(shapes));
        return shapes;
    }
    std::vector<ExportCrest> crests(const Box& box) const override {
        return exportCrests(source_, box);
    }
    ExportShape crestSheet(const Box& box) const override { return exportCrestSheet(source_, box); }
    std::vector<ExportRipples> ripples() const override;
    const RiverLook& look() const override { return *scene_.water->look; }
    std::vector<ExportRevetment> revetments(const Box& box) const override {
        return exportRevetments(scene_, box);
    }
    ExportArea erodedArea() const override;
    std::vector<ExportEddies> eddies(const Box& box) const override {
        return exportEddies(source_, box);
    }
    std::vector<ExportFall> falls(const Box& box) const override {
        return exportFalls(source_, box);
    }
    ExportParticles particles(const Box& box) override {
        return exportParticles(scene_, box, *this, stop_);
    }
    std::vector<ExportProps> props(const Box& box, PropForm form) override {
        return exportProps(scene_, box, form, *this, stop_);
    }
    std::vector<ExportAsset> assets(const Box& box) override {
        return exportAssets(scene_, box, *this, stop_);
    }
    std::vector<Raster> bedPicture(const Window& window) const override {
        return exportBedPicture(scene_, window, stop_);
    }

    bool isDraft() const override { return isDraft_; }
    ExportShard shard() const override { return shard_; }
    std::array<double, 3> origin() const override {
        return {origin_.position.x, origin_.position.y, origin_.height};
    }
    bool isGroundCarved() const override { return scene_.terrain && scene_.terrain->carving; }
    bool hasBedPicture() const override {
        return !scene_.water->scatter.pebbles.empty() || !scene_.water->scatter.plants.empty();
    }
    bool thinsProps(const Box& box) const override { return hasTooManyProps(scene_, box, stop_); }

private:
    struct Extremes {
        double speed = 0;
        double depth = 0;

        static std::size_t bytes() { return 256; }
    };

    template <typename Value>
    Value valueOf(const std::string& name) const {
        const auto found = scene_.settings.all.find(name);
        if (found == scene_.settings.all.end() || !std::holds_alternative<Value>(found->second)) {
            throw Error("The preset asked for a setting \"{}\" that this Thalweg lacks. Update "
                        "Thalweg.",
                        name);
        }
        return std::get<Value>(found->second);
    }

    FlowTiles flowOn(const PixelGrid& pixels) const;
    SurfaceTiles surfaceOn(const PixelGrid& pixels) const {
        return {source_, pixels, *scene_.caches, Sampling::Map};
    }
    bool isErosionMap(const std::string& name) const;

    std::vector<GridIndex> tilesNearWater(int size, GridIndex origin, int marginPixels) const;
    const Extremes& extremes();

    const Scene& scene_;
    WaterSource source_;
    ExportFrame frame_;
    ProjectOrigin origin_;
    ExportShard shard_;
    Staging& staging_;
    WaterSpool spool_;
    const BakeObserver& observer_;
    std::stop_token stop_;
    Json manifest_;
    std::optional<Extremes> extremes_;
    ExportEstimate estimate_;
    double progress_ = 0;
    double stageEnd_ = 1; ///< The progress at which the current stage ends.
    bool hasBegunStage_ = false;
    bool isDraft_ = false;
};

} // namespace thalweg
