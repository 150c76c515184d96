#include "samples/samples.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "document/project_file.h"
#include "gis/raster_writer.h"
#include "gis/vector_writer.h"
#include "import/import.h"
#include "project/project_origin.h"
#include "samples/landscape.h"

namespace thalweg {
namespace {

struct Sample {
    std::string name;
    Landscape (*generate)();
    Document (*furnish)(Document) = nullptr;
    Document (*make)(const RunObserver&,
                     const std::stop_token&) = nullptr; ///< In place of those two.
};

const std::vector<Sample> samples{{"valley", generateValley},
                                  {"mountain", generateMountain, furnishMountain},
                                  {"lowland", generateLowland, furnishLowland},
                                  {"rapids", generateRapids, furnishRapids},
                                  {.name = "badlands", .make = makeBadlands},
                                  {"eddies", generateEddies, furnishEddies},
                                  {"waterfall", generateWaterfall, furnishWaterfall}};

FieldValue valueOf(std::optional<double> number) {
    return number ? FieldValue(*number) : FieldValue();
}

void writeRivers(const std::vector<Reach>& reaches, const Crs& crs,
                 const std::filesystem::path& path) {
    const bool hasDepths = reaches.front().depth.has_value();
    std::vector<Column> columns{{"name", ""}, {"discharge", 0.0}, {"width", 0.0}, {"depth", 0.0}};
    columns.resize(hasDepths ? 4 : 3);
    VectorWriter writer(path, crs);
    writer.beginLayer("rivers", GeometryKind::Lines, columns);
    for (const Reach& reach : reaches) {
        std::vector<FieldValue> values{reach.name, valueOf(reach.discharge), *reach.width,
                                       valueOf(reach.depth)};
        values.resize(columns.size());
        writer.add(reach.points, values);
    }
    writer.finish();
}

void writeLake(const Polygon& lake, const Crs& crs, const std::filesystem::path& path) {
    VectorWriter writer(path, crs);
    writer.beginLayer("lakes", GeometryKind::Polygons, {{"name", ""}, {"type", ""}});
    writer.add(lake, {"Lake", "lake"});
    writer.finish();
}

Document importedSample(const Sample& sample, const std::filesystem::path& folder) {
    const std::string& name = sample.name;
    const Landscape landscape = sample.generate();
    const Crs crs = Crs::parse(sampleCrs);
    ImportOptions options{.files = {folder / (name + "_rivers.shp")},
                          .dem = {.files = {folder / (name + "_dem.tif")}}};
    writeRivers(landscape.reaches, crs, options.files[0]);
    if (!landscape.lake.empty()) {
        writeLake(landscape.lake, crs, options.files.emplace_back(folder / (name + "_lakes.shp")));
    }
    writeGeoTiff(options.dem.files[0], {landscape.window, crs, {"height"}, "m"}, landscape.heights);
    const Document document = importFiles(options);
    return sample.furnish != nullptr ? sample.furnish(document) : document;
}

} // namespace

std::vector<std::string> sampleNames() {
    std::vector<std::string> names(samples.size());
    std::ranges::transform(samples, names.begin(), &Sample::name);
    return names;
}

std::filesystem::path writeSample(const std::string& name, const std::filesystem::path& folder,
                                  const RunObserver& observer, const std::stop_token& stop) {
    const auto sample = std::ranges::find(samples, name, &Sample::name);
    if (sample == samples.end()) {
        throw UsageError("There is no sample \"{}\". Choose from {}.", printable(name),
                         joined(sampleNames()));
    }
    std::filesystem::path project = folder / (name + std::string(projectExtension));
    std::error_code failure;
    if (std::filesystem::exists(project, failure)) {
        throw Error("{}: it is there already, and may hold your changes. Delete it, or choose "
                    "another folder with -o.",
                    toText(project));
    }
    makeFolder(folder);
    Document document = withOrigin(sample->make != nullptr ? sample->make(observer, stop)
                                                           : importedSample(*sample, folder));
    Evaluator evaluator;
    saveProject(withRunsUpTo(std::move(document), "export", lacksRun, evaluator, observer, stop),
                project);
    return project;
}

} // namespace thalweg
