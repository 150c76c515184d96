#include "base/error.h"
#include "look/ground_layers.h"
#include "writers/currents_file.h"
#include "writers/engine_scene.h"
#include "writers/material_files.h"
#include "writers/scatter_files.h"
#include "writers/terrain_files.h"

#include "writers/splines.h"
#include <QObject>
#include <fmt/format.h>

namespace thalweg {
namespace {

const TerrainScheme unityTerrain{.needsPowerOfTwo = true};

/// The south row is first, and 65536 would be the top of the range.
QByteArray encodeRaw(const Raster& fractions) {
    std::vector<std::uint16_t> values;
    for (int row = fractions.rows - 1; row >= 0; --row) {
        for (int column = 0; column < fractions.columns; ++column) {
            values.push_back(std::min(std::lround(65536.0 * fractions.at(column, row)), 65535L));
        }
    }
    return bytesOf(std::span(std::as_const(values)));
}

/// It has the weights of up to four layers, in the order of the look's ground.
TerrainFile splatFile(int number) {
    const auto layers = std::span(groundLayerNames)
                            .first(paintedLayerCount)
                            .subspan(4 * static_cast<std::size_t>(number));
    const auto encode = [](std::vector<Raster> weights) {
        weights.resize(4, Raster(weights.front().columns, weights.front().rows));
        return encodeImage(weights, ImageFormat::Png8);
    };
    return {fmt::format("splat_{}", number),
            ".png",
            {layers.begin(), layers.begin() + std::min<std::ptrdiff_t>(std::ssize(layers), 4)},
            encode,
            "heightmap",
            fmt::format("/splats/{}", number)};
}

void writeTerrain(ExportJob& job, FittedGround& ground) {
    const Range range = ground.rangeOver65536();
    const auto raw = [scaled = heightScaler(job, range)](std::vector<Raster> maps) {
        return encodeRaw(scaled(std::move(maps.front())));
    };
    std::vector<TerrainFile> files{{"terrain", ".raw", {"heights"}, raw, "heightmap"}};
    for (int number = 0; 4 * number < paintedLayerCount; ++number) {
        files.push_back(splatFile(number));
    }
    std::ranges::copy(groundMaskFiles(), std::back_inserter(files));
    job.manifest()["heightmap"] = describeHeights(ground.layout(), range);
    writeTerrainFiles(job, ground, files, [&, origin = placeOrigin(job)](const Box& bounds) {
        const Point corner = bounds.low - origin.map;
        return Json{{"position", {corner.x, range[0] - origin.elevation, corner.y}}};
    });
}

/// Unity reads OBJ by itself, and mirrors X to make it left-handed. So it is written half a turn
/// round from glTF's axes, and arrives with X east and Z north.
std::string objOf(const Model& model) {
    std::string text;
    std::size_t first = 1;
    for (const Mesh& mesh : model) {
        text += fmt::format("g {}\n", mesh.name);
        for (std::size_t index = 0; index < mesh.positions.size(); ++index) {
            const auto [east, up, south] = mesh.positions[index];
            text += fmt::format("v {} {} {}\nvt {} {}\n", -east, up, -south, mesh.uvs[index][0],
                                1 - mesh.uvs[index][1]);
            const auto [eastward, upward, southward] = mesh.normals[index];
            text += fmt::format("vn {} {} {}\n", -eastward, upward, -southward);
        }
        for (std::size_t index = 0; index < mesh.indices.size(); index += 3) {
            text +=
                fmt::format("f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", first + mesh.indices[index],
                            first + mesh.indices[index + 1], first + mesh.indices[index + 2]);
        }
        first += mesh.positions.size();
    }
    return text;
}

/// Returns the look as a shader's properties. An HDR colour is taken as linear in any project.
std::string propertiesOf(const Json& look) {
    std::string text;
    std::string group;
    const auto add = [&](const char* attribute, const std::string& name, const std::string& rest) {
        std::string label = name;
        std::ranges::replace(label, '_', ' ');
        label.front() = static_cast<char>(std::toupper(label.front()));
        text += fmt::format("        {}{} (\"{}\", {}\n", attribute, name, label, rest);
    };
    for (const Json& parameter : look["parameters"]) {
        if (parameter["group"] != group) {
            group = parameter["group"];
            text += fmt::format("        [Header({})]\n", group);
        }
        const std::string name = parameter["name"];
        if (name == "adaptive") {
            add("[ToggleUI] ", name,
                fmt::format("Float) = {:g}", parameter["number"].get<double>()));
        } else if (parameter.contains("number")) {
            add("", name,
                fmt::format("Range(0, {:g})) = {:g}", parameter["greatest"].get<double>(),
                            parameter["number"].get<double>()));
        } else {
            const bool isColour = parameter.contains("colour");
            const std::vector<double> three = parameter[isColour ? "colour" : "vector"];
            add(isColour ? "[HDR] " : "", name,
                fmt::format("{}) = ({:.5f}, 1)", isColour ? "Color" : "Vector",
                            fmt::join(three, ", ")));
        }
    }
    for (const auto& [name, file] : look["textures"].items()) {
        if (name.starts_with("bed") || name == "waves" || name == "patterns") {
            add("[NoScaleOffset] ", name, R"(2D) = "grey" {})");
        }
    }
    return text;
}

/// Unity's JSON reader takes no lists of lists, so each line's X, Y and Z follow one another.
void writePaths(ExportJob& job, Origin origin) {
    origin.isLeftHanded = true;
    Json paths = Json::array();
    for (const ExportReach& reach : splinesOf(job, Lakes::Crossed)) {
        std::vector<float> numbers;
        for (std::size_t index = 0; index < reach.points.size(); ++index) {
            std::ranges::copy(origin.toScene(reach.points[index], reach.sections[index].level),
                              std::back_inserter(numbers));
        }
        paths.push_back(
            {{"name", reach.name.empty() ? fmt::format("Reach {}", reach.id) : reach.name},
             {"points", numbers}});
    }
    writeJson(job, "paths.json", {{"paths", paths}});
    job.manifest()["paths"] = "paths.json";
}

/// Each shader has a pass for URP and one for the other pipelines, round the same program.
void writeShaders(ExportJob& job) {
    const auto hidden = [](std::initializer_list<const char*> names, const char* rest) {
        std::string text;
        for (const char* name : names) {
            text += fmt::format("        [HideInInspector] {} (\"\", {}\n", name, rest);
        }
        return text;
    };
    const auto write = [&](const std::string& name, const std::string& properties,
                           const char* queue, const char* state) {
        writeBytes(
            job, "Thalweg" + name + ".shader",
            filledIn(
                ":/unity/parts/template.shader",
                {{"NAME", name}, {"PROPERTIES", properties}, {"QUEUE", queue}, {"STATE", state}}));
    };
    const char* black = R"(2D) = "black" {})";
    const std::string look = propertiesOf(job.manifest()["look"]) +
                             hidden({"water_map", "looks_map"}, black) +
                             hidden({"whitewater_map", "eddy_map"}, R"(2D) = "grey" {})") +
                             hidden({"max_speed", "max_depth"}, "Float) = 1");
    write("Water", look, "Transparent", "ZWrite On");
    write("Fall",
          look +
              hidden({"fall_indices", "fall_positions", "fall_normals", "fall_velocities",
                      "fall_looks"},
                     black) +
              hidden({"box_corner", "box_plan", "film"}, "Vector) = (1, 1, 1, 1)"),
          "Transparent+1", "ZWrite On");
    write("Particles", hidden({"tracks"}, black), "Transparent+2", "ZWrite Off Cull Off");
}

void writeAll(ExportJob& job) {
    job.manifest().update({{"max_speed", job.maxSpeed()}, {"max_depth", job.maxDepth()}});
    // In a gamma-space project, Unity would clamp the negative speeds in an EXR.
    const TextureTiles tiles = writeTextures(job, engineTextureSets(job, ImageFormat::Png16));
    writeScatter(job, PropList::Csv, chosenPropForm(job), true);
    std::optional<FittedGround> ground =
        FittedGround::over(job, terrainLayoutOf(job, unityTerrain));
    if (ground) {
        writeTerrain(job, *ground);
    }
    if (!job.shard().takes(0)) {
        return;
    }
    const EngineScene scene = engineSceneOf(job, tiles, ground ? &*ground : nullptr);
    writeMaterial(job, BedForm::Heightmap);
    if (const Model wattle = writeWattle(job, scene.origin); !wattle.empty()) {
        writeBytes(job, "wattle.obj", objOf(wattle));
    }
    writeBytes(job, "water.obj", objOf(scene.model));
    if (const Model levels = waterLevelsOf(job, scene.model, "water_lods.obj"); !levels.empty()) {
        writeBytes(job, "water_lods.obj", objOf(levels));
    }
    if (const Model obstacles = obstacleModelOf(job, scene.origin, ObstacleMeshes::Merged);
        !obstacles.empty()) {
        writeBytes(job, "obstacles.obj", objOf(obstacles));
        job.manifest()["obstacles"] = "obstacles.obj";
    }
    writeWaves(job, "waves.png", Green::Up);
    writeCurrents(job, "currents.bytes", scene.water, scene.origin);
    Json crest = writeSquare(job, {"crest_flow", {"east", "north", "zero"}});
    crest["strength"] = 2 * job.maxSpeed();
    const Json hdrp =
        writeSquare(job, {"hdrp_current", {"direction_east", "direction_north", "one"}});
    job.manifest().update({{"model", "water.obj"}, {"crest", crest}, {"hdrp", hdrp}});

    Fillings fillings = shaderFillings(job, scene, ShaderLanguage::Hlsl);
    writeShaders(job);
    writePaths(job, scene.origin);
    fillings["SIDE"] = fmt::format("{:g}", job.square().bounds().size().x);
    const Point centre = job.square().bounds().centre() - scene.origin.map;
    fillings["CENTRE"] = fmt::format("X = {:.3f}, Z = {:.3f}", centre.x, centre.y);
    fillings["STRENGTH"] = fmt::format("{:g}", 2 * job.maxSpeed());
    writeTemplates(job, ":/unity/export", fillings);
}

} // namespace

class UnityPreset : public QObject, public Exporter {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID THALWEG_EXPORTER_IID FILE "unity.json")
    Q_INTERFACES(thalweg::Exporter)

public:
    void write(ExportJob& job) const override { writeAll(job); }
    bool canSplit() const override { return true; }
    ExportPlan plan(const ExportJob& job) const override {
        ExportPlan own = enginePlanOf(job);
        own.findsRanges = own.hasTextMeshes = true;
        if (const auto layout = terrainLayoutOf(job, unityTerrain)) {
            own.heights = layout->count();
            own.heightBytes = 2;
            own.hasRawHeights = own.hasGroundWeights = true;
        }
        return own;
    }
};

} // namespace thalweg

#include "unity_preset.moc"
