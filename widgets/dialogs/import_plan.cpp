#include "dialogs/import_plan.h"

#include "base/error.h"
#include "document/edits.h"
#include "gis/map_image.h"
#include "import/placement.h"
#include "import/reimport.h"
#include "nodes/node_types.h"
#include "project/mesh_edits.h"
#include "project/river_edits.h"
#include "project/wiring.h"

namespace thalweg {
namespace {

void requireNear(const Box& rivers, const Box& raster) {
    if (!rivers.empty() && !rivers.grown(norm(raster.size())).touches(raster)) {
        throw Error("It lies {:.0f} km from the project's rivers. Check its CRS, or import it as a "
                    "new project.",
                    distance(rivers.centre(), raster.centre()) / 1000);
    }
}

Crs workingCrsOfPicture(const std::filesystem::path& picture) {
    return workingCrsOf({.files = {picture}, .encoding = HeightEncoding::Plain});
}

Document withPicture(Document document, const Paths& pictures) {
    if (pictures.size() > 1) {
        throw Error(
            "One picture can be shown at a time. Remove the others, or join them in a VRT.");
    }
    if (pictures.empty()) {
        return document;
    }
    requireNear(boundsOf(riversOf(document).network()),
                MapImage(pictures.front(), Crs::parse(document.crs)).bounds());
    if (document.findOfType(imageNode()) == nullptr) {
        const std::string id = unusedId(document, imageNode());
        document = addNode(std::move(document), {.id = id, .type = &imageNode()});
    }
    const std::string id = document.nodeOfType(imageNode()).id;
    return setParameter(std::move(document), id, "file", absolutePaths(pictures));
}

} // namespace

void ImportPlan::add(const std::filesystem::path& file, FileUse use) {
    remove(file);
    Paths& rasters = use == FileUse::Terrain ? options.dem.files : pictures;
    (use == FileUse::Rivers ? options.files : rasters).push_back(file);
}

void ImportPlan::remove(const std::filesystem::path& file) {
    for (Paths* list : {&options.files, &options.dem.files, &pictures}) {
        std::erase(*list, file);
    }
}

void ImportPlan::addGuessing(const Paths& files) {
    for (const std::filesystem::path& picked : files) {
        if (const std::filesystem::path file = mainFileOf(picked); !file.empty()) {
            add(file, guessUse(file));
        }
    }
}

std::vector<std::pair<std::filesystem::path, FileUse>> ImportPlan::files() const {
    std::vector<std::pair<std::filesystem::path, FileUse>> all;
    for (const auto& [list, use] : {std::pair(&options.files, FileUse::Rivers),
                                    std::pair(&options.dem.files, FileUse::Terrain),
                                    std::pair(&pictures, FileUse::Picture)}) {
        for (const std::filesystem::path& file : *list) {
            all.emplace_back(file, use);
        }
    }
    return all;
}

Document withBackdrops(Document document, const ImportPlan& plan) {
    const Box rivers = boundsOf(riversOf(document).network());
    ImportOptions options = plan.options;
    options.meshFrame = meshFrameOf(document, options.meshFrame.axes);
    const DemSettings dem = options.placedDem();
    if (rivers.empty() && document.crs.empty() && (!dem.files.empty() || !plan.pictures.empty())) {
        document.crs =
            (dem.files.empty() ? workingCrsOfPicture(plan.pictures.front()) : workingCrsOf(dem))
                .text();
    }
    if (!dem.files.empty()) {
        requireNear(rivers, openDem(dem, Crs::parse(document.crs))->bounds());
        document = withBedOf(setDem(std::move(document), dem), plan.options);
    }
    return withPicture(std::move(document), plan.pictures);
}

Document carryOut(const ImportPlan& plan, const std::optional<Document>& project,
                  ImportSurvey& survey) {
    if (project) {
        return withBackdrops(plan.addsRivers ? withMoreRivers(*project, plan.options, survey)
                                             : reimport(*project, plan.options, survey),
                             plan);
    }
    if (!plan.options.files.empty()) {
        return withPicture(importFiles(plan.options, survey), plan.pictures);
    }
    if (!plan.options.dem.files.empty()) {
        Document document = importFiles(plan.options, survey);
        Evaluator evaluator;
        try {
            if (plan.findsRivers) {
                document =
                    withFoundRivers(document, document.nodeOfType(extractNode()).id, evaluator);
            }
        } catch (const NoRivers&) {
            // They can be drawn.
        }
        return withPicture(std::move(document), plan.pictures);
    }
    const Crs crs = workingCrsOfPicture(plan.pictures.at(0));
    return withPicture(makeDocument(crs.text(), nullptr), plan.pictures);
}

} // namespace thalweg
