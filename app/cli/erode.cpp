#include "erode.h"

#include "documents.h"

#include "base/cancellation.h"
#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "document/edits.h"
#include "document/scratch_folder.h"
#include "gis/raster_writer.h"
#include "import/import.h"
#include "nodes/node_types.h"
#include "setups/ground_grid.h"
#include "values/values.h"

namespace thalweg {
namespace {

/// A raster among the sources is the DEM.
Arguments withDemNamed(Arguments arguments) {
    ImportOptions& import = arguments.sources.import;
    if (import.dem.files.empty() && std::ranges::none_of(import.files, isProject)) {
        import.dem.files = std::exchange(import.files, {});
    }
    return arguments;
}

/// A project keeps its own size of cell.
Document documentToErode(const Arguments& arguments, Evaluator& evaluator) {
    Document document = withAddedNodes(openSources(arguments.sources), arguments.sources);
    const bool isNew = activeNode(document, erosionNode()) == nullptr;
    document = isNew ? withUsualNode(std::move(document), erosionNode()) : document;
    document = withSettings(withFlags(std::move(document), arguments), arguments.sources);
    checkReruns(document, arguments.sources);
    const std::string id = editableNode(document, erosionNode());
    if (isNew && document.node(id).get<double>("cell_size") == 0) {
        const Node& ground = document.node(document.node(id).inputs.at("terrain"));
        const double pixel = evaluator.evaluate<Terrain>(document, ground)->ground.grid().pixelSize;
        document = setParameter(std::move(document), id, "cell_size", pixel);
    }
    return withEdits(std::move(document), arguments.sources);
}

std::filesystem::path mapFileOf(const std::filesystem::path& output, const std::string& name) {
    return (output.parent_path() / output.stem()) += "_" + name + ".tif";
}

void requireTiff(const Arguments& arguments) {
    const std::string extension = lowered(toText(arguments.output.extension()));
    if (extension != ".tif" && extension != ".tiff") {
        throw UsageError(
            "The output is a GeoTIFF, so its name must end in .tif, and \"{}\" does not.",
            toText(arguments.output));
    }
}

/// It fails now, and not after a long run.
void requireWritable(const std::filesystem::path& output) {
    if (std::filesystem::is_directory(output)) {
        throw Error("{}: cannot be written, since it is a folder. Choose another name with -o.",
                    toText(output));
    }
    const ScratchFolder trial(output);
}

void requireDemKept(const Document& document, const std::filesystem::path& output) {
    Paths files;
    for (const Node* terrain : activeNodes(document, terrainNode())) {
        std::ranges::copy(terrain->get<Paths>("files"), std::back_inserter(files));
    }
    for (const std::filesystem::path& file : files) {
        if (std::error_code missing; std::filesystem::equivalent(file, output, missing)) {
            throw Error("{}: that would replace the DEM itself. Choose another name with -o.",
                        toText(output));
        }
    }
}

} // namespace

void runErode(const Arguments& arguments, const std::stop_token& stop) {
    const std::filesystem::path& output = arguments.output;
    requireTiff(arguments);
    Evaluator evaluator;
    Document document = documentToErode(withDemNamed(arguments), evaluator);
    requireDemKept(document, output);
    requireWritable(output);
    const std::string id = activeNode(document, erosionNode())->id;
    const auto isDue = [&](const NodeContext& context) {
        return context.node.id == id || lacksRun(context) ||
               std::ranges::count(arguments.sources.reruns, context.node.id) > 0;
    };
    document = withRunsUpTo(std::move(document), id, isDue, evaluator, printingObserver(), stop);

    const auto terrain = evaluator.evaluate<Terrain>(document, document.node(id), stop);
    const Window window = document.node(id).run->window;
    std::map<std::filesystem::path, std::pair<std::string, Raster>> files{
        {output, {"height", heightsIn(terrain->ground, window, stop)}}};
    for (const char* name : Terrain::Erosion::mapNames) {
        if (arguments.writesMaps) {
            requireDemKept(document, mapFileOf(output, name));
            files[mapFileOf(output, name)] = {name, terrain->erosion->map(name, window)};
        }
    }
    // Files are written there and then moved, so that none is ever half there.
    const ScratchFolder scratch(output);
    const std::filesystem::path& folder = scratch.path();
    for (const auto& [file, map] : files) {
        writeGeoTiff(folder / file.filename(),
                     {window, Crs::parse(document.crs), {map.first}, "m", true}, map.second);
        throwIfStopped(stop);
    }
    for (const auto& [file, map] : files) {
        replaceFile(folder / file.filename(), file);
        fmt::print("Wrote {}: {} by {} pixels of {:g} m.\n", toText(file), window.columns,
                   window.rows, window.pixelSize);
    }
}

} // namespace thalweg
