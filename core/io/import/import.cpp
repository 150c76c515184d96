#include "import/import.h"

#include "base/error.h"
#include "base/text.h"
#include "document/edits.h"
#include "document/project_file.h"
#include "geometry/polyline.h"
#include "geometry/segment_index.h"
#include "gis/longitudes.h"
#include "import/area_attributes.h"
#include "import/attributes.h"
#include "import/line_heights.h"
#include "import/placement.h"
#include "import/reimport.h"
#include "import/surroundings.h"
#include "import/terrain_checks.h"
#include "import/topology.h"
#include "import/unmeasured_water.h"
#include "mesh_files/mesh_file.h"
#include "mesh_files/mesh_ground.h"
#include "network/reach_graph.h"
#include "nodes/node_types.h"
#include "project/river_edits.h"
#include "project/wiring.h"
#include "repair/clipping.h"
#include "repair/repair.h"

namespace thalweg {
namespace {

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

constexpr double usualGapMetres = 10;

struct Draft {
    std::vector<Reach> reaches;
    std::vector<WaterArea> areas;
    std::vector<MeasuredArea> measuredAreas;
    LineHeights lineHeights;
    Topology topology;
    std::vector<std::string> notes;
    Problems problems;
    bool drawnDownstream = true;
    Box terrain; ///< It is empty if there is none.
    int lineCount = 0;
};

void addFeature(Draft& draft, SourceFeature& feature, Reach attributes) {
    attributes.id = feature.lines.empty() ? 0 : ++draft.lineCount;
    if (feature.lines.size() > 1) {
        draft.problems.push_back({"multi-part",
                                  fmt::format("Took the {} parts of {} as lines of their own.",
                                              feature.lines.size(), describe(attributes)),
                                  feature.lines.front().front(), true});
    }
    for (std::size_t part = 0; part < feature.lines.size(); ++part) {
        draft.lineHeights.add(feature.lines[part], feature.lineHeights[part]);
        draft.reaches.push_back(attributes);
        draft.reaches.back().points = std::move(feature.lines[part]);
    }
    for (Polygon& polygon : feature.polygons) {
        if (attributes.discharge || attributes.depth) {
            draft.measuredAreas.push_back(
                {SegmentIndex(edgesOf(polygon)), attributes.discharge, attributes.depth});
        }
        draft.areas.push_back({static_cast<int>(draft.areas.size()) + 1, attributes.name,
                               std::move(polygon), feature.areaClass.areaKind});
    }
}

void addLayer(Draft& draft, SourceLayer layer, const ImportOptions& options, ImportSurvey& survey) {
    std::vector<std::string> picked;
    std::vector<Reach> attributes = readAttributes(layer, options, picked, survey, draft.problems);
    const std::size_t reachesBefore = draft.reaches.size();
    const std::size_t areasBefore = draft.areas.size();
    for (std::size_t row = 0; row < attributes.size(); ++row) {
        if (!layer.features[row].lines.empty()) {
            draft.topology.add(layer, layer.features[row], draft.lineCount + 1);
        }
        addFeature(draft, layer.features[row], std::move(attributes[row]));
    }
    for (std::size_t index = reachesBefore; options.reverseLines && index < draft.reaches.size();
         ++index) {
        std::ranges::reverse(draft.reaches[index].points);
    }
    std::vector<std::string> found;
    if (draft.reaches.size() > reachesBefore) {
        found.push_back(counted(draft.reaches.size() - reachesBefore, "centre line"));
        draft.drawnDownstream = draft.drawnDownstream && layer.downstreamSchema;
        if (layer.downstreamSchema) {
            found.back() += fmt::format(" of {}, drawn downstream", *layer.downstreamSchema);
        }
    }
    if (draft.areas.size() > areasBefore) {
        found.push_back(counted(draft.areas.size() - areasBefore, "water area"));
    }
    if (layer.skipped > 0) {
        picked.push_back(
            fmt::format("left out {} features that are not open water", layer.skipped));
    }
    const auto added = std::span(draft.reaches).subspan(reachesBefore);
    if (const auto culverts = std::ranges::count_if(added, &Reach::culvert); culverts > 0) {
        picked.push_back(fmt::format("{} culverts, which are not drawn", culverts));
    }
    if (layer.shapeless > 0) {
        picked.push_back(
            fmt::format("left out {} features with no geometry that can be read", layer.shapeless));
    }
    const auto isSized = [](const Reach& reach) {
        return reach.discharge || reach.width;
    };
    if (!added.empty() && std::ranges::none_of(added, isSized) && !layer.numberColumns.empty()) {
        picked.push_back(
            "no discharge or width was found, so both are estimated (if one of the columns " +
            printable(joined(layer.numberColumns)) +
            " holds either, choose it with --discharge-field or --width-field)");
    }
    found.insert(found.end(), picked.begin(), picked.end());
    draft.notes.push_back(fmt::format(
        "{}: {}.", layer.label, found.empty() ? "nothing in the region" : joined(found, "; ")));
}

/// A line's discharge holds at its downstream end, so of its parts only the last keeps it.
void keepDischargeAtLineEnds(std::vector<Reach>& reaches) {
    const ReachGraph graph = connect(reaches);
    for (int index = 0; index < std::ssize(reaches); ++index) {
        if (std::ranges::any_of(graph.below(index).outflows,
                                [&](int next) { return reaches[next].id == reaches[index].id; })) {
            reaches[index].discharge.reset();
        }
    }
}

/// The first part of each line keeps the line's number, which the repairs' messages use.
void numberReaches(std::vector<Reach>& reaches, int lineCount) {
    std::vector<bool> taken(lineCount + 1);
    taken[0] = true;
    for (Reach& reach : reaches) {
        if (taken[reach.id]) {
            reach.id = ++lineCount;
        } else {
            taken[reach.id] = true;
        }
    }
}

/// Meridians and parallels are curves on the map.
Ring clipRing(const Box& lonLat, const Reprojection& fromLonLat) {
    constexpr int steps = 32;

    Ring ring;
    for (const Segment& side : edgesOf({ringOf(lonLat)})) {
        for (int step = 0; step < steps; ++step) {
            ring.push_back(fromLonLat(side.at(static_cast<double>(step) / steps)));
        }
    }
    return ring;
}

bool isLaidOver(const Document& document, const Node& ground) {
    return std::ranges::any_of(document.nodes, [&](const Node& node) {
        return node.type == &blendNode() && node.inputs.contains("other") &&
               node.inputs.at("other") == ground.id;
    });
}

/// The rivers, and as much of the terrain as lies near them.
Box landOf(const RiverNetwork& network, const Box& terrain) {
    Box land = boundsOf(network);
    const Box near = terrain.intersection(land.grown(norm(land.size())));
    land.add(near.empty() ? Box() : near);
    return land;
}

void repair(Draft& draft, const ImportOptions& options, const Crs& crs) {
    Caches caches;
    std::optional<TerrainTiles> terrain;
    HeightAt ground;
    if (!options.dem.files.empty()) {
        terrain.emplace(openDem(options.placedDem(), crs), caches.tiles);
        requireOverlap(draft.reaches, draft.areas, *terrain, options.dem);
        noteHeights(*terrain, options.dem, draft.notes, draft.problems);
        ground = groundAcrossHoles(*terrain);
        draft.terrain = terrain->bounds();
    } else if (std::ranges::all_of(options.files, isMeshFile)) {
        // A river's own mesh shows which way it falls.
        ground = groundAcrossHoles(
            terrain.emplace(openMeshGround(options.files, options.meshFrame), caches.tiles));
    }
    const bool drawnDownstream = options.direction == Direction::AsDrawn || draft.drawnDownstream;
    const Reprojection fromLonLat(crs.geographic(), crs);
    Openings openings{options.inlets, options.outlets};
    fromLonLat.apply(openings.inlets);
    fromLonLat.apply(openings.outlets);
    const Declarations declarations = options.direction == Direction::Auto
                                          ? draft.topology.apply(draft.reaches, draft.notes)
                                          : Declarations();

    repairNetwork(draft.reaches, draft.areas,
                  {options.direction, drawnDownstream, options.gapTolerance,
                   std::move(draft.lineHeights).finish(ground), openings, declarations},
                  draft.problems);
    keepDischargeAtLineEnds(draft.reaches);
    takeAreaAttributes(draft.reaches, draft.measuredAreas);
    sizeMinorBranches(draft.reaches, declarations);
    sizeBareAreas(draft.reaches, draft.problems);
    if (options.clip) {
        clipNetwork(draft.reaches, draft.areas, clipRing(*options.clip, fromLonLat),
                    draft.problems);
    }
    numberReaches(draft.reaches, draft.lineCount);
}

} // namespace

bool isProject(const std::filesystem::path& path) {
    return lowered(toText(path.extension())) == projectExtension;
}

Document importFiles(const ImportOptions& options) {
    ImportSurvey unused;
    return importFiles(options, unused);
}

Document importFiles(const ImportOptions& options, ImportSurvey& survey) {
    if (options.files.empty()) {
        const DemSettings dem = options.placedDem();
        return withBedOf(withUsualNode(setDem(makeDocument(workingCrsOf(dem).text(), nullptr), dem),
                                       extractNode()),
                         options);
    }
    Draft draft;
    auto [layers, surroundings] = readSourceLayers(options, draft.notes, survey);
    survey.crsName = layers.front().crs.name();
    const Crs crs = placeLayers(layers, options, draft.problems);
    // A layer that cannot say where it is lies where the first of the rivers do.
    for (SourceLayer& layer : surroundings) {
        if (layer.crs.isNone() || options.overridesCrs ||
            (layer.crs.isGeographic() && !fitsLonLat(layer.bounds()))) {
            layer.crs = layers.front().crs;
        }
    }
    for (SourceLayer& layer : layers) {
        addLayer(draft, std::move(layer), options, survey);
    }
    repair(draft, options, crs);
    if (draft.reaches.empty() && draft.areas.empty()) {
        throw Error(
            "{}: {}.", toText(options.files.front()),
            options.clip
                ? "no river is in that region. Check --clip, which is WEST SOUTH EAST NORTH in "
                  "degrees"
                : "its lines have no length and its polygons no area. Check its CRS and its unit");
    }
    RiverNetwork network = makeNetwork(std::move(draft.reaches), std::move(draft.areas));
    addSurroundings(std::move(surroundings), crs, landOf(network, draft.terrain),
                    options.gapTolerance.value_or(usualGapMetres), network, draft.notes);
    Document document =
        makeDocument(crs.text(), std::make_shared<RiverData>(std::move(network),
                                                             ImportRecord{std::move(draft.notes),
                                                                          std::move(draft.problems),
                                                                          recordOf(options)}));
    document = setParameter(std::move(document), "rivers", "files", absolutePaths(options.files));
    document = withBedOf(std::move(document), options);
    if (std::ranges::any_of(options.files, isMeshFile)) {
        document.origin = {options.meshFrame.origin, options.meshFrame.height};
    }
    if (options.dem.files.empty() && std::ranges::all_of(options.files, isMeshFile)) {
        // The water then lies at the height of its own mesh.
        return setDem(std::move(document), {.files = options.files, .frame = options.meshFrame});
    }
    return options.dem.files.empty() ? document : setDem(std::move(document), options.placedDem());
}

Document withBedOf(Document document, const ImportOptions& options) {
    const std::string id = riversNodeOf(document).id;
    return options.bed.empty() ? document
                               : setParameter(std::move(document), id, "bed", options.bed);
}

Document setDem(Document document, const DemSettings& dem) {
    if (dem.isMesh() && !document.origin) {
        document.origin = {dem.frame.origin, dem.frame.height};
    }
    const Node terrain = makeTerrainNode(unusedId(document, terrainNode()), dem);
    // A DEM that was laid over other ground is not the project's own.
    const auto old = std::ranges::find_if(document.nodes, [&](const Node& node) {
        return node.type == &terrainNode() && (dem.files.empty() || !isLaidOver(document, node));
    });
    if (old != document.nodes.end()) {
        const std::string id = old->id;
        for (const auto& [name, value] : terrain.parameters) {
            // With no files, it amends the DEM that is there.
            if (!dem.files.empty() || value != terrainNode().parameter(name).defaultValue) {
                document = setParameter(std::move(document), id, name, value);
            }
        }
        return document;
    }
    if (dem.files.empty()) {
        throw UsageError("There is no DEM for --dem-unit, --dem-size, --dem-height or "
                         "--dem-encoding. Give one with --dem.");
    }
    if (const Node* plain = activeNode(document, plainNode())) {
        const std::string id = plain->id;
        return removeNode(replaceSource(addNode(std::move(document), terrain), id, terrain.id), id);
    }
    if (const Node* fractal = activeNode(document, fractalNode())) {
        const std::string id = fractal->id;
        return connectNodes(addNode(std::move(document), terrain), terrain.id, id, "terrain");
    }
    return withGround(std::move(document), terrain);
}

} // namespace thalweg
