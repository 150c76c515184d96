#include "project/engine_level.h"

#include "base/reason.h"
#include "base/text.h"
#include "document/edits.h"
#include "document/json_file.h"
#include "editing/line_change.h"
#include "geometry/polyline.h"
#include "network/hydraulics.h"
#include "node_data/geometry_json.h"
#include "nodes/node_types.h"
#include "project/mesh_edits.h"
#include "project/river_edits.h"
#include "project/wiring.h"

#include "editing/reach_surgery.h"
#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

constexpr std::size_t mostPathPoints = 20'000;

Polyline pathOnMap(const Json& points, const Document& document) {
    constexpr double leastStepMetres = 0.2;
    if (points.size() > mostPathPoints) {
        throw Error("It has {} points, and the limit is {}. Simplify it.", points.size(),
                    mostPathPoints);
    }
    const Point origin = document.origin.value_or(ProjectOrigin()).position;
    Polyline line;
    for (const auto [east, up, south] : points.get<std::vector<std::array<double, 3>>>()) {
        const Point point = pointFromJson({origin.x + east, origin.y - south});
        if (line.empty() || distance(line.back(), point) > leastStepMetres) {
            line.push_back(point);
        }
    }
    if (line.size() < 2) {
        throw Error("It has no length, seen from above. Give it two points or more.");
    }
    return line;
}

struct NearestReach {
    std::string node;
    std::shared_ptr<const Reach> reach;
    std::size_t index = 0;
    double metres = infinity;
};

/// Returns the reach whose mean distance from some points is least.
NearestReach reachNearest(const Document& document, const Polyline& points) {
    NearestReach nearest;
    for (const Node* node : activeNodes(document, riversNode())) {
        const auto& reaches = dataOf<RiverData>(node).network().reaches;
        for (std::size_t index = 0; index < reaches.size(); ++index) {
            double metres = 0;
            for (const Point point : points) {
                metres += distanceToLine(reaches[index]->points, point) /
                          static_cast<double>(points.size());
            }
            if (metres < nearest.metres) {
                nearest = {node->id, reaches[index], index, metres};
            }
        }
    }
    return nearest;
}

Document withMovedPath(const Document& document, const Polyline& was, const Polyline& now) {
    constexpr double farthestLengths = 0.2;
    if (const Node* meander = activeNode(document, meanderNode());
        meander != nullptr && !meander->isBypassed) {
        throw Error("Node {} would move it again. Move this river in Thalweg, or bypass that node.",
                    meander->id);
    }
    const MeasuredLine old(was);
    const NearestReach nearest =
        reachNearest(document, {old.pointAt(0.05 * old.length()), midpointOf(was),
                                old.pointAt(0.95 * old.length())});
    if (nearest.metres > std::max(anchorRangeMetres, farthestLengths * lengthOf(was))) {
        throw Error("The project no longer has its river. Export again, and then move the path.");
    }
    const Polyline points = changedLike(nearest.reach->points, was, now);
    return points == nearest.reach->points ? document
                                           : editRivers(withFocus(document, nearest.node),
                                                        Reroute{anchorOf(*nearest.reach), points});
}

/// If a path ends in a river's water or touches it, cuts it back to where it gets there, puts that
/// river's node in focus, and returns the place on it.
std::optional<Anchor> joinEnd(Polyline& points, Document& document) {
    constexpr double marginMetres = 3;
    constexpr double stepMetres = 1;
    const NearestReach nearest = reachNearest(document, {points.back()});
    if (!nearest.reach) {
        return std::nullopt;
    }
    const RiverNetwork& network = dataOf<RiverData>(&document.node(nearest.node)).network();
    const double reachMetres =
        solveHydraulics(network).flows[nearest.index].width / 2 + marginMetres;
    if (nearest.metres > reachMetres) {
        return std::nullopt;
    }
    const MeasuredLine line(points);
    double along = line.length();
    while (along > line.length() / 2 &&
           distanceToLine(nearest.reach->points, line.pointAt(along - stepMetres)) < reachMetres) {
        along -= stepMetres;
    }
    points = line.between(0, along);
    document = withFocus(std::move(document), nearest.node);
    return anchorNear(*nearest.reach, points.back());
}

/// A path that has been sent before is the reach of its name, and its joined ends stay as they are.
Document withResentPath(Document document, const Reach& reach, Polyline points) {
    const RiverNetwork& network = riversOf(document).network();
    for (const auto& [end, own] : {std::pair(&points.front(), reach.points.front()),
                                   {&points.back(), reach.points.back()}}) {
        *end = countEndsAt(network, own) > 1 ? own : *end;
    }
    return editRivers(std::move(document), Reroute{anchorOf(reach), std::move(points)});
}

Document withNewPath(Document document, const Json& path, const Polyline& points) {
    if (const NearestReach same = reachNearest(document, {midpointOf(points)});
        same.metres < anchorRangeMetres && !same.reach->name.empty() &&
        same.reach->name == path.value("name", "")) {
        return withResentPath(withFocus(std::move(document), same.node), *same.reach, points);
    }
    const auto given = [&](const char* name) {
        return path.value(name, 0.0) != 0 ? std::optional(path.at(name).get<double>())
                                          : std::nullopt;
    };
    DrawReach draw{.points = points, .discharge = given("discharge"), .width = given("width")};
    for (std::optional<Anchor>* junction : {&draw.to, &draw.from}) {
        *junction = joinEnd(draw.points, document);
        std::ranges::reverse(draw.points);
    }
    document = editRivers(std::move(document), draw);
    const Anchor drawn = anchorOf(*reachNearest(document, {midpointOf(points)}).reach);
    return editRivers(std::move(document),
                      DescribeReaches{.reaches = {drawn}, .title = path.value("name", "")});
}

/// The meshes that came from the same folder before are replaced.
Document withSentRocks(Document document, const Json& name, const std::filesystem::path& folder) {
    const Paths files = name.is_null()
                            ? Paths()
                            : absolutePaths({folder / toPath(name.get<std::string>()).filename()});
    for (const Document before = document; const Node* node : activeNodes(before, meshesNode())) {
        const auto& own = node->get<Paths>("files");
        if (own != files && own.size() == 1 && own.front().parent_path() == folder) {
            document = removeNode(std::move(document), node->id);
        }
    }
    return files.empty() ? document
                         : withMeshes(std::move(document), files, "scene", MeshFrame().axes);
}

Document withPath(const Document& document, const Json& path) {
    try {
        const Polyline points = pathOnMap(path.at("points"), document);
        Document changed =
            path.contains("was")
                ? withMovedPath(document, pathOnMap(path.at("was"), document), points)
                : withNewPath(document, path, points);
        changed.focus = document.focus;
        return changed;
    } catch (const Error& error) {
        throw Error("The path \"{}\": {}", printable(path.value("name", "")), error.what());
    }
}

} // namespace

Document withEngineLevel(Document document, const std::filesystem::path& file) {
    const Json level = readJsonFile(file);
    document.origin = document.origin.value_or(ProjectOrigin());
    try {
        // A new path may end on one that has been moved, so those come first.
        for (const bool isMoved : {true, false}) {
            for (const Json& path : level.at("paths").get_ref<const Json::array_t&>()) {
                document = path.contains("was") == isMoved ? withPath(document, path) : document;
            }
        }
        return level.contains("rocks") ? withSentRocks(std::move(document), level.at("rocks"),
                                                       absolutePaths({file}).front().parent_path())
                                       : document;
    } catch (const Error& error) {
        throw Error("{}: {}", toText(file), error.what());
    } catch (const Json::exception& error) {
        throw Error("{}: it lacks a field, or has one of the wrong type: {}", toText(file),
                    reasonOf(error));
    }
}

} // namespace thalweg
