#include "project/ground_edits.h"

#include "document/edits.h"
#include "drainage/hollows.h"
#include "drainage/valley_floor.h"
#include "editing/loose_end_join.h"
#include "editing/shores.h"
#include "editing/structures.h"
#include "geometry/polyline.h"
#include "level/level_doubts.h"
#include "network/hydraulic_geometry.h"
#include "network/loose_ends.h"
#include "nodes/node_types.h"
#include "project/river_edits.h"
#include "project/wiring.h"
#include "values/values.h"

namespace thalweg {
namespace {

/// A lake that is filled to its spill point stays this far under that, so as not to leak.
constexpr double spillMarginMetres = 0.03;

std::optional<GroundSurvey> surveyOf(const Document& document, Evaluator& evaluator) {
    constexpr double coarsestMetres = 5;
    const Node* node = groundNodeOf(document);
    if (node == nullptr) {
        return std::nullopt;
    }
    const auto terrain = evaluator.evaluate<Terrain>(document, *node);
    const double pixel = std::min(terrain->ground.grid().pixelSize, terrain->ground.layerSpacing());
    return GroundSurvey{[terrain, heightAt = TerrainTiles::Sampler(terrain->ground)](
                            Point point) mutable { return heightAt(point); },
                        terrain->ground.bounds(),
                        std::max(std::min(pixel, coarsestMetres), pixel / 3)};
}

GroundSurvey requireSurvey(const Document& document, Evaluator& evaluator) {
    if (auto survey = surveyOf(document, evaluator)) {
        return std::move(*survey);
    }
    throw Error("There is no terrain. Add a DEM or a fractal first.");
}

/// The discharge and the size of one of the document's reaches.
ReachFlow flowOfReach(const Document& document, int reach, Evaluator& evaluator) {
    const auto rivers = evaluator.evaluate<Rivers>(document, riversNodeOf(document));
    SizeSettings sizes = rivers->sizes;
    sizes.stage = 1;
    return solveHydraulics(*rivers->network, {}, sizes).flows[reach];
}

/// A line across the valley, out to where the ground is above a level. Upstream is on its left.
Segment damWallAt(const GroundSurvey& ground, Point centre, Point downstream, double level) {
    constexpr double longestWingMetres = 1500;
    const auto wingEnd = [&](Point aside) {
        double length = 2 * ground.spacing;
        while (length < longestWingMetres && ground.heightAt(centre + aside * length) < level) {
            length += ground.spacing;
        }
        return centre + aside * (length + 3 * ground.spacing);
    };
    return {wingEnd(-leftOf(downstream)), wingEnd(leftOf(downstream))};
}

bool runsOffGround(const Polygon& lake, const GroundSurvey& ground) {
    const Box inner = ground.bounds.grown(-2 * ground.spacing);
    return !std::ranges::all_of(lake.front(), [&](Point point) { return inner.contains(point); });
}

FloodArea floodBehindDam(const GroundSurvey& ground, const MeasuredLine& line, double along,
                         const ReachFlow& flow, double height) {
    constexpr double wallSetbackMetres = 1.5;
    const Point downstream = unit(line.pointAt(std::min(along + flow.width, line.length())) -
                                  line.pointAt(std::max(along - flow.width, 0.0)));
    const Point centre = line.pointAt(along) - downstream * wallSetbackMetres;
    const double level = ground.heightAt(centre) - flow.depth + height +
                         1.5 * criticalDepth(flow.discharge.out / flow.width);
    const Point inside = centre - downstream * (2 * ground.spacing);
    const auto lake =
        lakeRound(ground, inside, level, damWallAt(ground, centre, downstream, level));
    if (!lake || contains(*lake, centre + downstream * (20 * ground.spacing)) ||
        runsOffGround(*lake, ground)) {
        throw Error("The valley there cannot hold a lake behind a dam of {:g} m. Make the dam {}, "
                    "or build a weir, which raises the banks.",
                    height, level > ground.heightAt(inside) ? "lower" : "higher");
    }
    return {.at = inside, .rings = *lake, .level = level, .dam = line.pointAt(along)};
}

/// The lowest place in a lake, from which it can be filled to any level.
Point deepestIn(const Polygon& lake, const GroundSurvey& ground) {
    constexpr int samplesAcross = 60;
    const SegmentIndex shore(edgesOf(lake));
    const Box box = shore.bounds();
    Point deepest = lake.front().front();
    double lowest = infinity;
    for (int row = 0; row < samplesAcross; ++row) {
        for (int column = 0; column < samplesAcross; ++column) {
            const Point point =
                box.low +
                Point{(column + 0.5) * box.size().x, (row + 0.5) * box.size().y} / samplesAcross;
            if (shore.encloses(point) && ground.heightAt(point) < lowest) {
                lowest = ground.heightAt(point);
                deepest = point;
            }
        }
    }
    return deepest;
}

} // namespace

Document withFilledLake(Document document, Point at, std::optional<double> level,
                        Evaluator& evaluator) {
    const GroundSurvey ground = requireSurvey(document, evaluator);
    const double height = ground.heightAt(at);
    if (std::isnan(height)) {
        throw Error("The terrain has no height there. Choose a point in a hollow.");
    }
    const double spill = spillLevel(ground, at) - spillMarginMetres;
    if (spill <= height) {
        throw Error(
            "There is no hollow there: water would run away. Choose a lower point, or build "
            "a dam.");
    }
    if (level && (*level > spill + spillMarginMetres || *level < height)) {
        throw Error(
            "The hollow there can be filled to between {:.2f} and {:.2f} m, where it spills "
            "over.",
            height, spill + spillMarginMetres);
    }
    const double chosen = std::min(level.value_or(spill), spill);
    const auto lake = lakeRound(ground, at, chosen);
    if (!lake) {
        throw Error("A lake there would be too small for the terrain's detail. Raise its level.");
    }
    return editRivers(std::move(document), FloodArea{at, *lake, chosen});
}

Document withLakeUpTo(Document document, Point shore, Evaluator& evaluator) {
    const GroundSurvey ground = requireSurvey(document, evaluator);
    const auto heightOf = [&](Point point) {
        return std::fmin(ground.heightAt(point), infinity);
    };
    const double step = 2 * ground.spacing;
    const Point lower = std::ranges::min({shore + Point{step, 0}, shore - Point{step, 0},
                                          shore + Point{0, step}, shore - Point{0, step}},
                                         {}, heightOf);
    return withFilledLake(std::move(document), lower, ground.heightAt(shore), evaluator);
}

Document withSea(Document document, Point at, double level, Evaluator& evaluator) {
    const GroundSurvey ground = requireSurvey(document, evaluator);
    const auto sea = seaRound(ground, at, level);
    if (!sea) {
        throw Error(
            "No sea at {:g} m would cover that point and have a shore. Choose a point whose "
            "ground is lower than that, on a terrain that has edges.",
            level);
    }
    return editRivers(std::move(document), FloodArea{at, *sea, level, true});
}

Document withLakeDescribed(Document document, DescribeLake edit, Evaluator& evaluator) {
    const RiverNetwork network = riversOf(document).network();
    const int index = lakeNear(network, edit.at, anchorRangeMetres);
    if (index < 0 || !network.areas[index]->followsGround || !(edit.level || edit.clearsLevel)) {
        return editRivers(std::move(document), edit);
    }
    const WaterArea& lake = *network.areas[index];
    if (lake.dam) {
        throw Error("A dam holds that lake. Change the dam's height instead.");
    }
    const std::optional<double> level = std::exchange(edit.level, std::nullopt);
    edit.clearsLevel = false;
    document = editRivers(std::move(document), edit);
    const Point at = deepestIn(lake.polygon, requireSurvey(document, evaluator));
    return lake.kind == AreaKind::Sea
               ? withSea(std::move(document), at, level.value_or(0), evaluator)
               : withFilledLake(std::move(document), at, level, evaluator);
}

Document withStructure(Document document, StructureKind kind, const Anchor& at,
                       std::optional<double> height, Evaluator& evaluator) {
    document = editRivers(std::move(document), structureEdit(kind, at, height));
    const auto ground =
        kind == StructureKind::Dam && height ? surveyOf(document, evaluator) : std::nullopt;
    if (!ground) {
        return document;
    }
    const RiverNetwork& network = riversOf(document).network();
    const ReachPlace place = locate(network, at);
    const FloodArea reservoir =
        floodBehindDam(*ground, MeasuredLine(network.reaches[place.reach]->points), place.along,
                       flowOfReach(document, place.reach, evaluator), *height);
    return editRivers(std::move(document), reservoir);
}

Document withStructureReplaced(Document document, Point old, StructureKind kind, const Anchor& at,
                               std::optional<double> height, Evaluator& evaluator) {
    const RiverNetwork before = riversOf(document).network();
    document = withStructure(editRivers(std::move(document), DeleteStructure{old}), kind, at,
                             height, evaluator);
    if (const std::string& name = before.structures[requireStructure(before, old)].name;
        !name.empty()) {
        document =
            editRivers(std::move(document), LabelParts{.structures = {at.point}, .title = name});
    }
    const int lake = reservoirOf(before, old);
    if (lake < 0 || kind != StructureKind::Dam || !height) {
        return document;
    }
    const WaterArea& was = *before.areas[lake];
    const Point shore = riversOf(document).network().areas.back()->polygon.front().front();
    return editRivers(std::move(document),
                      DescribeLake{.at = shore, .title = was.name, .depth = was.depth});
}

Document withReachInValley(Document document, Point at, Evaluator& evaluator) {
    const GroundSurvey ground = requireSurvey(document, evaluator);
    const Hydraulics rivers = solveHydraulics(riversOf(document).network());
    const auto& reaches = rivers.network.reaches;
    const auto nearest = std::ranges::min_element(
        reaches, {}, [&](const auto& reach) { return distanceToLine(reach->points, at); });
    if (nearest == reaches.end() || distanceToLine((*nearest)->points, at) > anchorRangeMetres) {
        throw Error("No river runs within {:g} m of there.", anchorRangeMetres);
    }
    const auto index = static_cast<int>(nearest - reaches.begin());
    // A branch leaves its junction to the larger river.
    const auto isBranch = [&](const std::vector<int>& siblings) {
        return std::ranges::any_of(siblings, [&](int other) {
            return rivers.flows[other].discharge.out > rivers.flows[index].discharge.out;
        });
    };
    const double width = rivers.flows[index].width;
    const Reroute edit{anchorOf(**nearest),
                       alongValleyFloor((*nearest)->points, ground.heightAt,
                                        valleyRange(width, 3 * ground.spacing),
                                        std::max(2 * ground.spacing, width),
                                        {isBranch(rivers.graph.above(index).outflows),
                                         isBranch(rivers.graph.below(index).inflows)})};
    return editRivers(std::move(document), edit);
}

Document withHydraulics(Document document) {
    for (const Document before = document; const Node& node : before.nodes) {
        if (node.type == &levelNode()) {
            document = setParameter(std::move(document), node.id, "hydraulics", "on");
        }
    }
    return document;
}

bool hasHydraulics(const Document& document) {
    return std::ranges::none_of(document.nodes, [](const Node& node) {
        return node.type == &levelNode() && node.get<std::string>("hydraulics") == "off";
    });
}

const char* cureNameOf(const Problem& problem) {
    static const std::map<std::string, const char*> names{{looseEndKind, "Join"},
                                                          {offValleyKind, "Move to valley"},
                                                          {farFromGroundKind, "Move to valley"},
                                                          {belowSeaLevelKind, "Add sea"},
                                                          {emptyDamKind, "Fill"},
                                                          {needsHydraulicsKind, "Turn on"}};
    return names.contains(problem.kind) ? names.at(problem.kind) : nullptr;
}

Document cured(Document document, const Problem& problem, Evaluator& evaluator) {
    if (problem.kind == looseEndKind) {
        const HandEdit edit = joinOfLooseEnd(riversOf(document).network(), problem.location);
        return editRivers(std::move(document), edit);
    }
    if (problem.kind == emptyDamKind) {
        const RiverNetwork network = riversOf(document).network();
        const int dam = structureNear(network, problem.location, anchorRangeMetres);
        const auto river = std::ranges::min_element(network.reaches, {}, [&](const auto& reach) {
            return distanceToLine(reach->points, problem.location);
        });
        if (dam < 0 || river == network.reaches.end()) {
            throw Error("That dam belongs to another rivers node. Select that node first.");
        }
        return withStructure(std::move(document), StructureKind::Dam,
                             anchorNear(**river, problem.location), network.structures[dam].height,
                             evaluator);
    }
    if (problem.kind == belowSeaLevelKind) {
        return withSea(std::move(document), problem.location, 0, evaluator);
    }
    return problem.kind == needsHydraulicsKind
               ? withHydraulics(std::move(document))
               : withReachInValley(std::move(document), problem.location, evaluator);
}

} // namespace thalweg
