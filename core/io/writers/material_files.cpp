#include "writers/material_files.h"

#include "document/json_file.h"
#include "look/ground_textures.h"
#include "look/material_parameters.h"
#include "look/water_patterns.h"
#include "writers/scatter_files.h"

#include <QRegularExpression>
#include <fmt/format.h>

namespace thalweg {
namespace {

/// The shared shaders use only what GLSL and HLSL have in common, apart from these names.
std::string asHlsl(const std::string& glsl) {
    return QString::fromStdString(glsl)
        .replace(QRegularExpression(R"(\bvec([234])\b)"), R"(float\1)")
        .replace(QRegularExpression(R"(\bmix\()"), "lerp(")
        .replace(QRegularExpression(R"(\bfract\()"), "frac(")
        .replace(QRegularExpression(R"(\batan\()"), "atan2(")
        .toStdString();
}

std::vector<Raster> channelsOf(const TilingImage& image) {
    return {image.channel(0), image.channel(1), image.channel(2), image.channel(3)};
}

/// Returns a ground texture's normal map, with green up, and its roughness as alpha.
std::vector<Raster> normalsOf(const TilingImage& image) {
    constexpr float roughness = 0.9F;
    const Raster heights = image.channel(3);
    std::vector normals(4, Raster(image.side, image.side, roughness));
    for (int row = 0; row < image.side; ++row) {
        for (int column = 0; column < image.side; ++column) {
            const Point slope =
                Point{wrapped(heights, column + 1, row) - wrapped(heights, column - 1, row),
                      wrapped(heights, column, row - 1) - wrapped(heights, column, row + 1)} *
                (groundReliefPerSide * image.side / 2);
            const std::array normal{-slope.x, -slope.y, 1.0};
            for (std::size_t axis = 0; axis < normal.size(); ++axis) {
                normals[axis].at(column, row) =
                    static_cast<float>(0.5 + normal[axis] / (2 * std::sqrt(1 + dot(slope, slope))));
            }
        }
    }
    return normals;
}

struct MaterialImage {
    std::string file;
    std::function<const TilingImage&()> source;
    decltype(&channelsOf) convert = channelsOf;
};

Json jsonOfParameters(const ExportJob& job, Json& manifest, BedForm bed) {
    const auto [x, y, height] = job.origin();
    const bool hasTrees = manifest.contains("props") && !job.look().isStandIn;
    Json list = Json::array();
    for (const auto& [name, kind, value, greatest, group] :
         materialParametersOf(job.look(), {job.ripples().front().size,
                                           job.text("advection") == "adaptive",
                                           bed == BedForm::Heightmap,
                                           hasTrees ? usualTreeRangeMetres : 0,
                                           {x, y},
                                           height})) {
        Json entry{{"name", name}, {"group", group}};
        if (kind == MaterialParameter::Kind::Number) {
            entry.update({{"number", value[0]}, {"greatest", std::max(greatest, value[0])}});
        } else {
            entry[kind == MaterialParameter::Kind::Rgb ? "colour" : "vector"] = value;
        }
        list.push_back(std::move(entry));
    }
    return list;
}

} // namespace

void writeMaterial(ExportJob& job, BedForm bed) {
    const RiverLook& look = job.look();
    Json entry{{"parameters", jsonOfParameters(job, job.manifest(), bed)},
               {"textures",
                {{"patterns", "patterns.png"}, {"noise", "noise.png"}, {"waves", "waves.png"}}}};
    std::vector<MaterialImage> images{{"patterns.png", waterPatterns}, {"noise.png", groundNoise}};
    for (std::size_t number = 0; number < groundLayerNames.size(); ++number) {
        const auto source = [&look, number]() -> const TilingImage& {
            return look.textureOf(static_cast<GroundLayer>(number));
        };
        const std::string stem = std::string("ground/") + groundLayerNames.at(number);
        images.insert(images.end(),
                      {{stem + ".png", source}, {stem + "_normal.png", source, normalsOf}});
        entry["ground"].push_back({{"name", groundLayerNames.at(number)},
                                   {"colour", stem + ".png"},
                                   {"normal", stem + "_normal.png"},
                                   {"metres", groundLayerMetres.at(number) * look.textureScale}});
    }
    for (const GroundLayer layer : shadedLayers) {
        entry["textures"][fmt::format("{}_texture", nameOf(layer))] =
            fmt::format("ground/{}.png", nameOf(layer));
    }
    for (std::size_t water = 0; water < RiverLook::mostWaters; ++water) {
        const bool isOwn = water < look.waters.size() && look.waters[water].bed;
        const std::string file =
            isOwn ? "ground/bed" + suffixOfWater(water) + ".png" : "ground/gravel.png";
        entry["textures"]["bed_texture" + suffixOfWater(water)] = file;
        if (isOwn) {
            images.push_back({file, [&look, water]() -> const TilingImage& {
                                  return look.bedOf(water);
                              }});
        }
    }
    job.forEach(images.size(), [&](std::size_t index) {
        const auto& [file, source, convert] = images[index];
        if (const Key key = hashOf(source().pixels); !job.keep(file, key)) {
            writeImage(job.path(file, key), convert(source()), ImageFormat::Png8);
        }
        return [] {
        };
    });
    job.manifest()["look"] = std::move(entry);
}

Fillings shaderFillings(const ExportJob& job, const EngineScene& scene, ShaderLanguage language,
                        Green waves) {
    const Fillings constants{{"PIXEL_SIZE", fmt::format("{:.6f}", job.grid().pixelSize)},
                             {"NORTHWARD_GREEN", waves == Green::Up ? "1.0" : "-1.0"},
                             {"HAS_LOOKS", job.look().waters.size() > 1 ? "1.0" : "0.0"}};
    const auto shared = [&](std::initializer_list<std::string> names) {
        std::string text;
        for (const std::string& name : names) {
            text += filledIn(":/exported/" + name + ".glsl", constants) + "\n";
        }
        return text;
    };
    Fillings fillings{
        {"DAYLIGHT", materialUniforms() + "\n" +
                         shared({"material_types", "samplers_daylight", "material_daylight"})},
        {"WATER", shared({"samplers_water", "flow"}) + scene.eddyFunctions + "\n" +
                      shared({"material_surface", "material_water", "material_spot"})},
        {"SCENERY", shared({"engine_view", "material_scenery"})},
        {"GROUND", shared({"samplers_ground", "material_ground"})},
        {"FALL", shared({"falls", "material_fall"})},
        {"PLAIN_FALL", shared({"falls", "material_fall", "plain_fall"})},
        {"IN_FALL", fallBoxFunction(job, scene.origin)},
        {"PLACING_FUNCTIONS", shared({"particle_placing"})},
        {"PARTICLE_FUNCTIONS", shared({"flow", "falls", "particles"})}};
    if (language == ShaderLanguage::Hlsl) {
        for (auto& [name, text] : fillings) {
            text = asHlsl(text);
        }
    }
    fillings.insert(constants.begin(), constants.end());
    return fillings;
}

} // namespace thalweg
