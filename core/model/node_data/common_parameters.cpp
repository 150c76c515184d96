#include "node_data/common_parameters.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "node_data/geometry_json.h"

namespace thalweg {

Parameter extentParameter(const std::string& help) {
    return {.name = "extent",
            .defaultValue = Numbers(),
            .least = -farthestCoordinateMetres,
            .greatest = farthestCoordinateMetres,
            .help = "The region is a rectangle, given as XMIN, YMIN, XMAX, YMAX in the project's "
                    "coordinates. " +
                    help,
            .count = 4,
            .label = "Region"};
}

std::optional<Box> extentOf(const Node& node) {
    const auto& numbers = node.get<Numbers>("extent");
    if (numbers.empty()) {
        return std::nullopt;
    }
    const Box extent{{numbers[0], numbers[1]}, {numbers[2], numbers[3]}};
    if (extent.size().x <= 0 || extent.size().y <= 0) {
        throw UsageError("The extent has no area. Give XMIN YMIN XMAX YMAX, in that order.");
    }
    return extent;
}

Parameter cellSizeParameter(const std::string& help) {
    return {.name = "cell_size",
            .defaultValue = 0.0,
            .unit = "m",
            .least = 0.01,
            .greatest = 1e4,
            .help = help,
            .zeroMeans = "automatic"};
}

Parameter seedParameter(double usual, const std::string& help) {
    return {.name = "seed", .defaultValue = usual, .greatest = 1e6, .help = help, .isWhole = true};
}

double numberOr(const Node& node, const std::string& parameter, double automatic) {
    const double given = node.get<double>(parameter);
    return given > 0 ? given : automatic;
}

Parameter meshAxesParameter(std::string name) {
    return {.name = std::move(name),
            .defaultValue = MeshFrame().axes,
            .help = "This says which way the mesh's axes point: y-up, z-up, blender, godot, "
                    "threejs, unity, unreal, or the directions of X, Y and Z, such as "
                    "east,north,up. A unit may follow, as in z-up,cm."};
}

DemSettings demOf(const Node& terrain, const ProjectOrigin& origin) {
    return {terrain.get<Paths>("files"),
            terrain.get<double>("height_unit"),
            terrain.get<double>("size"),
            terrain.get<double>("height_range"),
            heightEncodingNamed(terrain.get<std::string>("encoding")),
            terrain.get<std::string>("size_spans") == "samples",
            {terrain.get<std::string>("mesh_axes"), origin.position, origin.height}};
}

Paths absolutePaths(Paths files) {
    for (std::filesystem::path& file : files) {
        file = resolvedPath(file);
    }
    return files;
}

Parameter reachesParameter(const std::string& predicate) {
    return {.name = "reaches",
            .defaultValue = "",
            .help = "List the names or numbers of the reaches that " + predicate +
                    ". Separate them with commas, or leave this empty for all reaches."};
}

std::optional<std::set<int>> reachIdsOf(const Node& node, const RiverNetwork& network,
                                        Problems& problems) {
    if (node.get<std::string>("reaches").empty()) {
        return std::nullopt;
    }
    std::set<int> ids;
    for (const std::string& name : splitAtCommas(node.get<std::string>("reaches"))) {
        bool isFound = false;
        for (const auto& reach : network.reaches) {
            if (lowered(reach->name) == lowered(name) || std::to_string(reach->id) == name) {
                ids.insert(reach->id);
                isFound = true;
            }
        }
        if (!isFound && !network.reaches.empty()) {
            problems.push_back(
                {"unknown-reach",
                 fmt::format("Node {} is for reach \"{}\", but no reach has that name or number.",
                             node.id, printable(name)),
                 boundsOf(network).centre()});
        }
    }
    return ids;
}

Parameter colourParameter(const std::string& name, const std::string& help) {
    return {.name = name,
            .defaultValue = Numbers(),
            .least = 0,
            .greatest = 1,
            .help = help,
            .count = 3,
            .isColour = true};
}

Problem hiddenProblem(const std::string& things, Point place) {
    return {"hidden",
            "Some " + things + " are hidden, so exports leave them out. Show them in the Outliner.",
            place};
}

} // namespace thalweg
