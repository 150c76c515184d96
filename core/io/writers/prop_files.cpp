#include "writers/scatter_files.h"

#include "base/text.h"
#include "scatter/props.h"
#include "writers/glb_builder.h"

#include <fmt/ranges.h>

namespace thalweg {
namespace {

/// Instances are listed by these squares.
constexpr PixelGrid propSquares{{}, 16};

const std::vector<std::string> propColumns{"x",       "y",       "z",   "turn",  "scale_x",
                                           "scale_y", "scale_z", "red", "green", "blue"};
using PropRow = std::array<float, 10>;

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
    return {x,   y,     z,   static_cast<float>(origin.turnTo(instance.axis)), along, up, aside,
            red, green, blue};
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
    Json groups = Json::array();
    std::vector<PropRow> rows;
    std::vector<float> overWater;
    for (const ExportProps& props : all) {
        const PixelGrid grouping = groupingOf(kindOf(props));
        std::map<GridIndex, std::vector<const ExportInstance*>> squares;
        for (const ExportInstance& instance : props.instances) {
            squares[grouping.holding(instance.position)].push_back(&instance);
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

} // namespace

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

PropForm chosenPropForm(const JobLayout& job) {
    const std::string name = job.text("props");
    return name == "instances"   ? PropForm::Instances
           : name == "densities" ? PropForm::Densities
                                 : PropForm::Automatic;
}

void writeProps(ExportJob& job, const Origin& origin, PropList list, PropForm form) {
    std::vector<ExportProps> all = job.props(regionOf(job), form);
    if (all.empty()) {
        return;
    }
    writePropModels(job, all);
    writeDensities(job, origin, all, list != PropList::Binary);
    std::erase_if(all, [](const ExportProps& props) { return props.instances.empty(); });
    Json entry{{"models", "props.glb"}};
    if (list == PropList::Binary) {
        entry.update({{"instances", "props.bin"},
                      {"columns", propColumns},
                      {"over_water", "props_over_water.bin"},
                      {"groups", writeBinaryProps(job, all, origin)}});
    } else if (list == PropList::Csv) {
        entry["instances"] = "props.csv";
        writeBytes(job, "props.csv", csvOfProps(all, origin));
    } else if (!all.empty()) {
        entry["instances"] = "props_placed.glb";
        writeBytes(job, "props_placed.glb", instancedGlbOf(all, origin));
    }
    job.manifest()["props"] = std::move(entry);
}

} // namespace thalweg
