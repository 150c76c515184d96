#include "import/reimport.h"

#include "base/error.h"
#include "base/text.h"
#include "document/edits.h"
#include "import/import.h"
#include "nodes/node_types.h"
#include "project/mesh_edits.h"
#include "project/river_edits.h"
#include "project/wiring.h"

#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

using Record = std::map<std::string, std::string>;

constexpr std::array<std::pair<const char*, ColumnOption ImportOptions::*>, 3> columnOptions{
    {{"discharge", &ImportOptions::discharge},
     {"width", &ImportOptions::width},
     {"depth", &ImportOptions::depth}}};

std::string textOf(const Polyline& points) {
    Numbers numbers;
    for (const Point point : points) {
        numbers.insert(numbers.end(), {point.x, point.y});
    }
    return toText(numbers);
}

Polyline pointsOf(const std::string& name, const std::string& text) {
    const Parameter list{name, Numbers(), "", -farthestCoordinateMetres, farthestCoordinateMetres};
    const auto numbers = std::get<Numbers>(list.parse(text));
    Polyline points;
    for (std::size_t index = 1; index < numbers.size(); index += 2) {
        points.push_back({numbers[index - 1], numbers[index]});
    }
    return points;
}

ImportOptions optionsFrom(Record record) {
    ImportOptions options{.overridesCrs = !record["crs_overrides"].empty(),
                          .direction =
                              record["direction"].empty() ? Direction::Auto : Direction::AsDrawn,
                          .reverseLines = record["direction"] == "reversed",
                          .gapTolerance = toNumber(record["gap_tolerance"]),
                          .inlets = pointsOf("inlets", record["inlets"]),
                          .outlets = pointsOf("outlets", record["outlets"])};
    for (int number = 1; record.contains(fmt::format("layer_{}", number)); ++number) {
        options.layers.push_back(record[fmt::format("layer_{}", number)]);
    }
    for (const auto& [name, member] : columnOptions) {
        options.*
            member = {record[fmt::format("{}_field", name)], record[fmt::format("{}_unit", name)]};
    }
    options.codePage = record["encoding"];
    options.meshFrame.axes = record["mesh_axes"].empty() ? MeshFrame().axes : record["mesh_axes"];
    if (!record["crs"].empty()) {
        options.crs = Crs::parse(record["crs"]);
    }
    if (!record["decimal_mark"].empty()) {
        options.decimalMark = record["decimal_mark"].front();
    }
    if (const Polyline corners = pointsOf("clip", record["clip"]); !corners.empty()) {
        options.clip = boundsOf(corners);
    }
    return options;
}

} // namespace

Record recordOf(const ImportOptions& options) {
    const char* direction = options.direction == Direction::Auto ? ""
                            : options.reverseLines               ? "reversed"
                                                                 : "as-drawn";
    Record record{
        {"direction", direction},
        {"crs_overrides", options.overridesCrs ? "yes" : ""},
        {"gap_tolerance", options.gapTolerance ? toText(*options.gapTolerance) : ""},
        {"decimal_mark", options.decimalMark ? std::string(1, *options.decimalMark) : ""},
        {"clip", options.clip ? textOf({options.clip->low, options.clip->high}) : ""},
        {"encoding", options.codePage},
        {"mesh_axes", options.meshFrame.axes == MeshFrame().axes ? "" : options.meshFrame.axes},
        {"inlets", textOf(options.inlets)},
        {"outlets", textOf(options.outlets)}};
    if (options.crs) {
        record["crs"] = options.crs->isNone() ? "none" : options.crs->text();
    }
    for (std::size_t index = 0; index < options.layers.size(); ++index) {
        record[fmt::format("layer_{}", index + 1)] = options.layers[index];
    }
    for (const auto& [name, member] : columnOptions) {
        record[fmt::format("{}_field", name)] = (options.*member).field;
        record[fmt::format("{}_unit", name)] = (options.*member).unit;
    }
    std::erase_if(record, [](const auto& entry) { return entry.second.empty(); });
    return record;
}

ImportOptions amended(const ImportOptions& old, const ImportOptions& changes) {
    Record record = recordOf(changes);
    record.merge(recordOf(old));
    ImportOptions options = optionsFrom(record);
    options.bed = changes.bed;
    options.layers = changes.layers.empty() ? old.layers : changes.layers;
    return options;
}

ImportOptions importOptionsOf(const Document& document) {
    ImportOptions options = optionsFrom(riversOf(document).record().options);
    options.files = riversNodeOf(document).get<Paths>("files");
    options.bed = riversNodeOf(document).get<std::string>("bed");
    if (const Node* terrain = document.findOfType(terrainNode());
        terrain != nullptr && missingDemOf(document).node == nullptr) {
        options.dem = demOf(*terrain, document.origin.value_or(ProjectOrigin()));
    }
    options.meshFrame = meshFrameOf(document, options.dem.isMesh() ? options.dem.frame.axes
                                                                   : options.meshFrame.axes);
    return options;
}

Document reimport(Document document, ImportOptions options, ImportSurvey& survey) {
    if (options.files.empty()) {
        throw Error(
            "The project's rivers were not imported from any file. Name the files to read.");
    }
    options.workingCrs = Crs::parse(document.crs);
    options.meshFrame = meshFrameOf(document, options.meshFrame.axes);
    const Document fresh = importFiles(options, survey);
    const auto rivers =
        riversOf(document).onOtherNetwork(riversOf(fresh).network(), riversOf(fresh).record());
    const std::string id = riversNodeOf(document).id;
    document.origin = document.origin ? document.origin : fresh.origin;
    document = setParameter(std::move(document), id, "files", riversNodeOf(fresh).value("files"));
    return withBedOf(setData(std::move(document), id, rivers), options);
}

Document withMoreRivers(Document document, const ImportOptions& options, ImportSurvey& survey) {
    if (riversNodeOf(document).data) {
        const std::string id = unusedId(document, riversNode());
        document = withFocus(withUsualNode(std::move(document), mergeNode()), id);
    }
    return reimport(std::move(document), options, survey);
}

} // namespace thalweg
