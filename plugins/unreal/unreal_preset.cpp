#include "base/error.h"
#include "writers/currents_file.h"
#include "writers/engine_scene.h"
#include "writers/ground_cover.h"
#include "writers/material_files.h"
#include "writers/scatter_files.h"
#include "writers/splines.h"

#include <QObject>
#include <QRegularExpression>

namespace thalweg {
namespace {

constexpr double unitsPerMetre = 100;
/// Metres that a landscape's 16 bits span at a Z scale of 100.
constexpr double heightSpanMetres = 512;

const std::map<int, int> landscapeSides{{513, 505}, {1025, 1009}, {2049, 2017}, {4097, 4033}};

/// Returns the settings to import it with, in words.
std::string writeLandscape(ExportJob& job, const Heightmap& map, const Origin& origin) {
    // The middle of the range is 32768, and its top would be 65536.
    Raster values = map.fractions();
    for (float& value : values.values) {
        value *= 65536.0F / 65535;
    }
    writeImage(job.path("heightmap.png"), {&values, 1}, ImageFormat::Png16);
    writeGroundMask(job, map, "wetness");
    writeGroundMask(job, map, "bed");
    writeGroundWeights(job, map);

    const double across = unitsPerMetre * map.spacing();
    const double upwards = unitsPerMetre * (map.range[1] - map.range[0]) / heightSpanMetres;
    const double west = unitsPerMetre * (map.bounds.low.x - origin.map.x);
    const double north = unitsPerMetre * (origin.map.y - map.bounds.high.y);
    const double height = unitsPerMetre * (mix(map.range[0], map.range[1], 0.5) - origin.elevation);
    Json entry = map.describe("heightmap.png");
    entry.update({{"scale", {across, across, upwards}}, {"location", {west, north, height}}});
    job.manifest()["heightmap"] = entry;
    return fmt::format(
        "In Landscape mode, import `heightmap.png` with the scale X = Y = {:.5f}, Z = "
        "{:.5f}. Then give the\nlandscape the location X = {:.1f}, Y = {:.1f}, Z = {:.1f}. "
        "The files in `weights` are its layers, whose\ntextures are in `ground`. `wetness.png` and "
        "`bed.png` are masks for your own painting.",
        across, upwards, west, north, height);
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
Fillings customNodeFillings(const ExportJob& job, const EngineScene& scene) {
    const Fillings shared = shaderFillings(job, scene, ShaderLanguage::Hlsl, Green::Down);
    QString members = QString::fromStdString(shared.at("DAYLIGHT") + shared.at("WATER"));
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
    return {{"TYPES", types.toStdString()},
            {"MEMBERS", members.remove(type).remove("uniform ").toStdString()},
            {"INPUTS", inputs.toStdString()},
            {"PIXEL_SIZE", shared.at("PIXEL_SIZE")}};
}

void writeAll(ExportJob& job) {
    const auto map = heightmapOf(job, landscapeSides.at(job.terrainSide()));
    const EngineScene scene = writeEngineWater(job, waterIn(job, map));
    writeScatter(job, scene.origin, PropList::Csv);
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

    Fillings fillings = customNodeFillings(job, scene);
    fillings["LANDSCAPE"] =
        map ? writeLandscape(job, *map, scene.origin) : "The project has no terrain.";
    fillings["SIDE"] = fmt::format("{:.4f}", job.square().bounds().size().x);
    const Point centre = job.square().bounds().centre() - scene.origin.map;
    fillings["CENTRE"] = fmt::format("{:.4f}, {:.4f}", centre.x, -centre.y);
    writeTemplates(job, ":/unreal", fillings);
}

} // namespace

class UnrealPreset : public QObject, public Exporter {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID THALWEG_EXPORTER_IID FILE "unreal.json")
    Q_INTERFACES(thalweg::Exporter)

public:
    void write(ExportJob& job) const override { writeAll(job); }
    /// One material then covers all the water.
    bool needsSingleTexture() const override { return true; }
};

} // namespace thalweg

#include "unreal_preset.moc"
