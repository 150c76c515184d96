#include "writers/scatter_files.h"

#include "base/text.h"
#include "document/json_file.h"
#include "scatter/props.h"
#include "writers/glb_builder.h"

#include <fmt/ranges.h>

namespace thalweg {
namespace {

/// Instances are listed by these squares, each of which has one tile of the bed's textures.
constexpr PixelGrid propSquares{{}, 16};
constexpr int bedTileSide = 512;
constexpr float tallestBedMetres = 2;

const std::vector<std::string> propColumns{"x",       "y",       "z",   "turn",  "scale_x",
                                           "scale_y", "scale_z", "red", "green", "blue"};
using PropRow = std::array<float, 10>;

GridIndex propSquareOf(const ExportInstance& instance, const PixelGrid& squares = propSquares) {
    return {std::llround(std::floor(-instance.position.y / squares.pixelSize)),
            std::llround(std::floor(instance.position.x / squares.pixelSize))};
}

PropKind kindOf(const ExportProps& props) {
    return static_cast<PropKind>(std::ranges::find(propNames, props.name) - propNames.begin());
}

/// What is seen from farther off is grouped in larger squares, so that an engine has few groups.
PixelGrid groupingOf(PropKind kind) {
    if (isTree(kind)) {
        return {{}, 4 * propSquares.pixelSize};
    }
    return {{}, (kind <= PropKind::Reeds ? 1 : 2) * propSquares.pixelSize};
}

PropRow propRowOf(const ExportInstance& instance, const Origin& origin) {
    const auto [x, y, z] = origin.toScene(instance.position, instance.height);
    const auto [along, aside, up] = instance.scales;
    const auto [red, green, blue] = instance.colour;
    return {x,     y,   z,     static_cast<float>(std::atan2(instance.axis.y, instance.axis.x)),
            along, up,  aside, red,
            green, blue};
}

Mesh meshOfProp(const ExportProps& props, std::size_t level) {
    const ExportModel& model = props.levels[level];
    Mesh mesh{.name = fmt::format("{}_{}", props.name, level), .colours = model.colours};
    for (std::size_t vertex = 0; vertex < model.positions.size(); ++vertex) {
        const auto [x, y, z] = model.positions[vertex];
        const auto [ahead, left, up] = model.normals[vertex];
        mesh.positions.push_back({x, z, -y});
        mesh.normals.push_back({ahead, up, -left});
    }
    for (const auto& triangle : model.triangles) {
        mesh.indices.insert(mesh.indices.end(), triangle.begin(), triangle.end());
    }
    return mesh;
}

GlbBuilder builderForProps() {
    GlbBuilder builder;
    const std::size_t material = builder.addMaterial("prop", {1, 1, 1, 1}, 0.8);
    builder.json["materials"][material]["doubleSided"] = true;
    return builder;
}

void writePropModels(ExportJob& job, const std::vector<ExportProps>& all) {
    GlbBuilder builder = builderForProps();
    for (const ExportProps& props : all) {
        for (std::size_t level = 0; level < props.levels.size(); ++level) {
            const Mesh mesh = meshOfProp(props, level);
            builder.addNode({{"name", mesh.name}, {"mesh", builder.addMesh(mesh, 0)}});
        }
    }
    writeBytes(job, "props.glb", builder.finish());
}

QByteArray instancedGlbOf(const std::vector<ExportProps>& all, const Origin& origin) {
    constexpr const char* extension = "EXT_mesh_gpu_instancing";
    GlbBuilder builder = builderForProps();
    builder.json["extensionsUsed"] = Json::array({extension});
    for (const ExportProps& props : all) {
        std::vector<std::array<float, 3>> places;
        std::vector<std::array<float, 4>> turns;
        std::vector<std::array<float, 3>> scales;
        std::vector<std::array<float, 3>> colours;
        for (const ExportInstance& instance : props.instances) {
            const auto [x, y, z, turn, along, up, aside, red, green, blue] =
                propRowOf(instance, origin);
            places.push_back({x, y, z});
            turns.push_back({0, std::sin(turn / 2), 0, std::cos(turn / 2)});
            scales.push_back({along, up, aside});
            colours.push_back({red, green, blue});
        }
        const Json attributes{{"TRANSLATION", builder.addVectors(places)},
                              {"ROTATION", builder.addVectors(turns)},
                              {"SCALE", builder.addVectors(scales)},
                              {"_COLOR_0", builder.addVectors(colours)}};
        builder.addNode({{"name", props.name},
                         {"mesh", builder.addMesh(meshOfProp(props, 0), 0)},
                         {"extensions", {{extension, {{"attributes", attributes}}}}}});
    }
    return builder.finish();
}

std::string csvOfProps(const std::vector<ExportProps>& all, const Origin& origin) {
    std::string text = "kind," + joined(propColumns, ",") + "\n";
    for (const ExportProps& props : all) {
        for (const ExportInstance& instance : props.instances) {
            text +=
                fmt::format("{},{:.3f}\n", props.name, fmt::join(propRowOf(instance, origin), ","));
        }
    }
    return text;
}

/// Writes the instances and their heights over the water, and returns each run of one kind in one
/// square.
Json writeBinaryProps(ExportJob& job, const std::vector<ExportProps>& all, const Origin& origin) {
    Json groups;
    std::vector<PropRow> rows;
    std::vector<float> overWater;
    for (const ExportProps& props : all) {
        const PixelGrid grouping = groupingOf(kindOf(props));
        std::map<GridIndex, std::vector<const ExportInstance*>> squares;
        for (const ExportInstance& instance : props.instances) {
            squares[propSquareOf(instance, grouping)].push_back(&instance);
        }
        for (const auto& [square, some] : squares) {
            const Point middle = grouping.window(tileRect(square, 1)).bounds().centre();
            groups.push_back({{"kind", props.name},
                              {"first", rows.size()},
                              {"count", some.size()},
                              {"centre", origin.toScene(middle, some.front()->height)}});
            for (const ExportInstance* instance : some) {
                rows.push_back(propRowOf(*instance, origin));
                overWater.push_back(instance->overWater);
            }
        }
    }
    writeBytes(job, "props.bin", bytesOf(std::span(std::as_const(rows))));
    writeBytes(job, "props_over_water.bin", bytesOf(std::span(std::as_const(overWater))));
    return groups;
}

void writeBedTile(ExportJob& job, const Window& window, const std::array<std::string, 2>& names,
                  Key key) {
    std::vector<Raster> picture = job.bedPicture(window);
    for (Raster& channel : std::span(picture).first(3)) {
        for (float& value : channel.values) {
            value = std::pow(value, 1 / 2.2F);
        }
    }
    writeImage(job.path(names[0], key), std::span(picture).first(4), ImageFormat::Png8);

    std::vector relief{picture[4], picture[5], picture[6], picture[6]};
    for (std::size_t pixel = 0; pixel < picture[6].values.size(); ++pixel) {
        const Point tilt{picture[4].values[pixel], picture[5].values[pixel]};
        const std::array normal{tilt.x, tilt.y, std::sqrt(std::max(1 - dot(tilt, tilt), 0.0))};
        for (std::size_t axis = 0; axis < normal.size(); ++axis) {
            relief[axis].values[pixel] = static_cast<float>(normal[axis] + 1) / 2;
        }
        relief[3].values[pixel] = std::min(picture[6].values[pixel] / tallestBedMetres, 1.0F);
    }
    writeImage(job.path(names[1], key), relief, ImageFormat::Png16);
}

void writeBedTextures(ExportJob& job, const std::vector<ExportProps>& all) {
    std::map<GridIndex, Key> contents;
    for (const ExportProps& props : all) {
        for (const auto& instance : props.instances) {
            contents[propSquareOf(instance)] +=
                hashOf(instance.position, instance.axis, instance.scales, instance.colour);
        }
    }
    const std::vector<std::pair<GridIndex, Key>> squares(contents.begin(), contents.end());
    Json bed{{"height_range", {0, tallestBedMetres}}};
    job.forEach(squares.size(), [&](std::size_t index) {
        const GridIndex square = squares[index].first;
        const Window window = PixelGrid{{}, propSquares.pixelSize / bedTileSide}.window(
            tileRect(square, bedTileSide));
        Key key = 0;
        for (const GridIndex near : tileRect(square, 1).grown(1).tiles(1)) {
            key += contents.contains(near) ? contents.at(near) : 0;
        }
        const std::string suffix = fmt::format("_{}_{}.png", square.column, -square.row - 1);
        const std::array names{"bed/colour" + suffix, "bed/relief" + suffix};
        if (!job.keep(names[0], key) || !job.keep(names[1], key)) {
            writeBedTile(job, window, names, key);
        }
        return [&bed, names, window] {
            bed["tiles"].push_back(
                {{"colour", names[0]}, {"relief", names[1]}, {"extent", jsonOf(window.bounds())}});
        };
    });
    job.manifest()["bed_textures"] = std::move(bed);
}

} // namespace

void writeProps(ExportJob& job, const Origin& origin, PropList list) {
    std::vector<ExportProps> all = job.props(regionOf(job));
    if (all.empty()) {
        return;
    }
    writePropModels(job, all);
    Json entry{{"models", "props.glb"}};
    if (list == PropList::Binary) {
        entry.update({{"instances", "props.bin"},
                      {"columns", propColumns},
                      {"over_water", "props_over_water.bin"},
                      {"groups", writeBinaryProps(job, all, origin)}});
    } else if (list == PropList::Csv) {
        entry["instances"] = "props.csv";
        writeBytes(job, "props.csv", csvOfProps(all, origin));
    } else {
        entry["instances"] = "props_placed.glb";
        writeBytes(job, "props_placed.glb", instancedGlbOf(all, origin));
    }
    job.manifest()["props"] = std::move(entry);
    // The bed's textures show only what is small.
    std::erase_if(all, [](const ExportProps& props) { return kindOf(props) >= PropKind::Boulder; });
    if (all.empty() || !job.hasBedPicture()) {
        return;
    }
    if (job.thinsProps(regionOf(job))) {
        job.warn("The textures in bed/ show every pebble and plant, so they are left out too.");
    } else {
        writeBedTextures(job, all);
    }
}

} // namespace thalweg
