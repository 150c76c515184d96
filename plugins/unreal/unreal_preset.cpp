#include "base/error.h"
#include "writers/currents_file.h"
#include "writers/engine_scene.h"
#include "writers/material_files.h"
#include "writers/scatter_files.h"
#include "writers/splines.h"
#include "writers/terrain_files.h"

#include "effect_quads.h"
#include <QObject>
#include <QRegularExpression>

namespace thalweg {
namespace {

constexpr double unitsPerMetre = 100;
/// Metres that a landscape's 16 bits span at a Z scale of 100.
constexpr double heightSpanMetres = 512;

/// Landscapes have gaps unless their scales are whole numbers.
const TerrainScheme landscape{.sides = {{513, 505}, {1025, 1009}, {2049, 2017}, {4097, 4033}},
                              .spacingStep = 1 / unitsPerMetre,
                              .sectionCells = {63, 127, 255}};

/// The middle of the range is 32768, and its top would be 65536.
QByteArray encodeLandscape(Raster fractions) {
    for (float& value : fractions.values) {
        value *= 65536.0F / 65535;
    }
    return encodeImage({&fractions, 1}, ImageFormat::Png16);
}

Range landscapeRangeOf(const ExportJob& job, const FittedGround& ground) {
    constexpr double stepMetres = heightSpanMetres / unitsPerMetre;
    const auto [low, high] = ground.rangeOver65536();
    const bool isGiven = (ground.layout().source && ground.layout().source->range) ||
                         !job.numbers("height_range").empty();
    return {low, isGiven ? high : low + stepMetres * std::ceil((high - low) / stepMetres)};
}

/// Returns the settings to import it with, in words.
std::string writeLandscape(ExportJob& job, FittedGround& ground) {
    const TerrainLayout& layout = ground.layout();
    const Origin origin = placeOrigin(job);
    const Range range = landscapeRangeOf(job, ground);
    const double span = range[1] - range[0];
    const auto encoderOver = [&](Range own) {
        return [scaled = heightScaler(job, own)](std::vector<Raster> maps) {
            return encodeLandscape(scaled(std::move(maps.front())));
        };
    };
    std::vector<TerrainFile> files{
        {"heightmap", ".png", {"heights"}, encoderOver(range), "heightmap"}};
    for (const auto& more : {groundMaskFiles(), groundWeightFiles()}) {
        std::ranges::copy(more, std::back_inserter(files));
    }
    if (layout.source) {
        files.insert(files.end(), {{"height_change",
                                    ".png",
                                    {"change"},
                                    encoderOver({-span / 2, span / 2}),
                                    "height_change"},
                                   changeMaskFile()});
    }
    const auto rounded = [](double value) {
        return std::round(1e6 * value) / 1e6;
    };
    const double across = rounded(unitsPerMetre * layout.spacing());
    const double upwards = rounded(unitsPerMetre * span / heightSpanMetres);
    const auto locationOf = [&](const Box& bounds) {
        return std::array{unitsPerMetre * (bounds.low.x - origin.map.x),
                          unitsPerMetre * (origin.map.y - bounds.high.y),
                          unitsPerMetre * (range[0] + span / 2 - origin.elevation)};
    };
    const auto [west, north, height] = locationOf(layout.boundsOf(layout.samples));
    job.manifest()["heightmap"] = describeHeights(layout, range);
    job.manifest()["heightmap"].update(
        {{"scale", {across, across, upwards}}, {"location", {west, north, height}}});
    writeTerrainFiles(job, ground, files,
                      [&](const Box& bounds) { return Json{{"location", locationOf(bounds)}}; });
    return fmt::format("In Landscape mode, import {} with the scale X = Y = {}, Z = {}. Then give "
                       "the\nlandscape the location X = {:.1f}, "
                       "Y = {:.1f}, Z = {:.1f}. The files in `weights` are its layers, "
                       "whose\ntextures are in `ground`. `wetness` and `bed` are masks for "
                       "your own painting.{}",
                       layout.isTiled() ? "`heightmap_x0_y0.png` as a tiled image,"
                                        : "`heightmap.png`",
                       across, upwards, west, north, height,
                       layout.source ? " To keep your own landscape, import\n`height_change.png` "
                                       "into an additive edit layer instead."
                                     : "");
}

/// In centimetres, with X east and Y south.
Json inUnits(const Origin& origin, Point point, double level, std::vector<double> more = {}) {
    const auto [east, up, south] = origin.toScene(point, level);
    more.insert(more.begin(), {east, south, up});
    Json values;
    for (const double metres : more) {
        values.push_back(std::lround(unitsPerMetre * metres));
    }
    return values;
}

void writeWaterBodies(ExportJob& job, const Origin& origin) {
    Json rivers = Json::array();
    for (const ExportReach& reach : splinesOf(job, Lakes::LeftOut)) {
        Json points = Json::array();
        for (std::size_t index = 0; index < reach.points.size(); ++index) {
            const ExportSection& section = reach.sections[index];
            points.push_back(inUnits(origin, reach.points[index], section.level,
                                     {section.width, section.depth, section.speed}));
        }
        if (!reach.culvert) {
            rivers.push_back({{"id", reach.id}, {"name", reach.name}, {"points", points}});
        }
    }
    Json lakes = Json::array();
    for (const ExportLake& lake : job.lakes()) {
        constexpr std::size_t mostPoints = 200;
        Json points = Json::array();
        for (std::size_t index = 0; index < lake.shore.size();
             index += 1 + lake.shore.size() / mostPoints) {
            points.push_back(inUnits(origin, lake.shore[index], lake.level));
        }
        if (boundsOf(lake.shore).touches(job.square().bounds())) {
            lakes.push_back({{"name", lake.name}, {"points", points}});
        }
    }
    writeJson(job, "water_bodies.json",
              {{"columns", {"x", "y", "z", "width", "depth", "velocity"}},
               {"rivers", rivers},
               {"lakes", lakes}});
    job.manifest()["water_bodies"] = "water_bodies.json";
}

/// A Custom node can declare functions only as members of a struct. So each uniform becomes a
/// member too, and `@INPUTS@` copies it from the node's input of the same name.
std::string customNodeFunctions(const Fillings& shared, const char* lastPart) {
    QString members =
        QString::fromStdString(shared.at("DAYLIGHT") + shared.at("WATER") + shared.at(lastPart));
    members.replace(QRegularExpression(R"(uniform sampler2D (\w+);)"),
                    "uniform Texture2D \\1;\nuniform SamplerState \\1Sampler;");
    QString inputs;
    for (const auto& match : QRegularExpression(R"(uniform \w+ (\w+);)").globalMatch(members)) {
        inputs += QString("thalweg.%1 = %1;\n").arg(match.captured(1));
    }
    const QRegularExpression type(R"(struct \w+ \{.*?\};\n)",
                                  QRegularExpression::DotMatchesEverythingOption);
    QString types;
    for (const auto& match : type.globalMatch(members)) {
        types += match.captured();
    }
    return filledIn(":/unreal/parts/functions.hlsl",
                    {{"TYPES", types.toStdString()},
                     {"MEMBERS", members.remove(type).remove("uniform ").toStdString()},
                     {"INPUTS", inputs.toStdString()}});
}

void writeAll(ExportJob& job) {
    const TextureTiles tiles = writeTextures(job, engineTextureSets(job));
    writeScatter(job, PropList::Csv, chosenPropForm(job));
    writeEffectQuads(job);
    std::optional<FittedGround> ground = FittedGround::over(job, terrainLayoutOf(job, landscape));
    const std::string landscapeSteps =
        ground ? writeLandscape(job, *ground) : "The project has no terrain.";
    if (!job.shard().takes(0)) {
        return;
    }
    const EngineScene scene = engineSceneOf(job, tiles, ground ? &*ground : nullptr);
    writeWaterLevels(job, scene.model);
    writeWattle(job, scene.origin);
    writeMaterial(job, BedForm::Heightmap);
    writeGlb(job, "water_mesh.glb", scene.model);
    job.manifest()["model"] = "water_mesh.glb";
    if (const Model obstacles = obstacleModelOf(job, scene.origin, ObstacleMeshes::Merged);
        !obstacles.empty()) {
        writeGlb(job, "obstacles.glb", obstacles);
        job.manifest()["obstacles"] = "obstacles.glb";
    }
    writeWaves(job, "waves.png", Green::Down);
    writeCurrents(job, "currents.bin", scene.water, scene.origin);
    writeWaterBodies(job, scene.origin);

    Fillings fillings = shaderFillings(job, scene, ShaderLanguage::Hlsl, Green::Down);
    fillings["WATER_FUNCTIONS"] = customNodeFunctions(fillings, "IN_FALL");
    fillings["FALL_FUNCTIONS"] = customNodeFunctions(fillings, "PLAIN_FALL");
    fillings["LANDSCAPE"] = landscapeSteps;
    fillings["SIDE"] = fmt::format("{:.4f}", job.square().bounds().size().x);
    const Point centre = job.square().bounds().centre() - scene.origin.map;
    fillings["CENTRE"] = fmt::format("{:.4f}, {:.4f}", centre.x, -centre.y);
    writeTemplates(job, ":/unreal/export", fillings);
}

} // namespace

class UnrealPreset : public QObject, public Exporter {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID THALWEG_EXPORTER_IID FILE "unreal.json")
    Q_INTERFACES(thalweg::Exporter)

public:
    void write(ExportJob& job) const override { writeAll(job); }
    bool canSplit() const override { return true; }
    ExportPlan plan(const ExportJob& job) const override {
        ExportPlan own = enginePlanOf(job);
        if (const auto layout = terrainLayoutOf(job, landscape)) {
            own.heights = layout->count();
            own.heightBytes = 2;
            own.hasGroundWeights = true;
        }
        return own;
    }
    /// One material then covers all the water.
    bool needsSingleTexture() const override { return true; }
};

} // namespace thalweg

#include "unreal_preset.moc"
