#include "window/exchange.h"

#include "base/reason.h"
#include "dialogs/export_dialog.h"
#include "dialogs/export_run.h"
#include "dialogs/import_dialog.h"
#include "dialogs/mesh_dialog.h"
#include "document/edits.h"
#include "import/reimport.h"
#include "import/rock_import.h"
#include "mesh_files/mesh_file.h"
#include "nodes/node_types.h"
#include "project/river_edits.h"
#include "project/wiring.h"
#include "support/qt_text.h"

#include <QFileDialog>

namespace thalweg {
namespace {

const QString rasterPatterns = "*.tif *.tiff *.vrt *.img *.asc *.hgt *.png *.jpg *.jpeg *.jp2";
const QString rasterFilter = "Rasters (" + rasterPatterns + ");;All files (*)";
const QString meshPatterns = "*.glb *.gltf *.obj *.ply *.stl";
const QString gisFilter = "GIS files (*.shp *.zip *.gpkg *.geojson *.json *.kml *.kmz *.csv *.osm "
                          "*.pbf *.gdbtable " +
                          rasterPatterns + ' ' + meshPatterns + ");;All files (*)";

} // namespace

Paths Exchange::choose(const QString& title, const QString& filter) const {
    const QStringList files =
        QFileDialog::getOpenFileNames(&window_, title, project_.folder(), filter);
    if (!files.empty()) {
        ProjectFiles::rememberFolderOf(files.front());
    }
    return pathsOf(files);
}

void Exchange::chooseAndImport() {
    take(choose("Import rivers and terrain", gisFilter), false);
}

void Exchange::chooseHeightmap() {
    ImportPlan plan;
    for (const auto& file : choose("Start from a heightmap",
                                   "Heightmaps (" + rasterPatterns + " *.exr *.raw *.r16 *.r32 " +
                                       meshPatterns + ");;All files (*)")) {
        plan.add(file, FileUse::Terrain);
    }
    if (!plan.files().empty()) {
        importNew(std::move(plan));
    }
}

void Exchange::take(const Paths& files, bool mayJoin) {
    if (const auto project = std::ranges::find_if(files, isProject); project != files.end()) {
        project_.open(*project);
        return;
    }
    if (mayJoin && std::ranges::any_of(files, isMeshFile)) {
        addMeshes(files);
        return;
    }
    ImportPlan plan;
    if (files.empty() ||
        !tryModal(&window_, "Reading", [&](const JobContext&) { plan.addGuessing(files); })) {
        return;
    }
    if (mayJoin && plan.options.files.empty() && !plan.files().empty()) {
        addBackdrops(plan);
    } else {
        importNew(std::move(plan));
    }
}

void Exchange::importNew(ImportPlan plan) {
    ImportDialog dialog(std::move(plan), {}, &window_);
    if (dialog.exec() == QDialog::Accepted && project_.mayClose()) {
        project_.adopt(dialog.document(), {}, true);
    }
}

void Exchange::importIntoProject(const QString& title, const std::function<ImportPlan()>& plan) {
    try {
        ImportDialog dialog(plan(), session_.document(), &window_);
        if (dialog.exec() == QDialog::Accepted) {
            session_.apply(title, [&](const Document&) { return dialog.document(); });
            session_.select({.node = riversNodeOf(dialog.document()).id});
        }
    } catch (const std::exception& error) {
        showError(&window_, "Importing failed", toQt(reasonOf(error)));
    }
}

void Exchange::importAgain() {
    importIntoProject("Import again",
                      [&] { return ImportPlan{importOptionsOf(session_.document())}; });
}

void Exchange::chooseMoreRivers() {
    if (const Paths files = choose("Add rivers", gisFilter); !files.empty()) {
        importIntoProject("Add rivers", [&] {
            ImportPlan plan{{.dem = importOptionsOf(session_.document()).dem}, {}, true};
            plan.addGuessing(files);
            return plan;
        });
    }
}

void Exchange::chooseDemOver() {
    const Paths files = choose("Lay terrain over the project's own", rasterFilter);
    const std::string id = unusedId(session_.document(), blendNode());
    if (!files.empty() && session_.apply("Lay terrain over", [&](Document document) {
            return withDemOver(std::move(document), {.files = files});
        })) {
        session_.select({.node = id});
    }
}

void Exchange::chooseBackdrop(FileUse use) {
    ImportPlan plan;
    for (const auto& file :
         choose(use == FileUse::Terrain ? "Add terrain" : "Add a picture", rasterFilter)) {
        plan.add(file, use);
    }
    addBackdrops(plan);
}

void Exchange::chooseRocks() {
    const Paths files = choose("Add rocks: points with a radius, or polygons", gisFilter);
    if (std::ranges::any_of(files, isMeshFile)) {
        addMeshes(files);
        return;
    }
    Document document = session_.document();
    const auto read = [&](const JobContext&) {
        for (const std::filesystem::path& file : files) {
            document = importRocks(document, file);
        }
    };
    if (!files.empty() && tryModal(&window_, "Reading", read)) {
        session_.apply("Add rocks", [&](const Document&) { return document; });
    }
}

void Exchange::chooseMeshes() {
    addMeshes(choose("Add meshes", "Meshes (" + meshPatterns + ");;All files (*)"));
}

void Exchange::addMeshes(const Paths& files) {
    // A mesh often comes with its materials and textures.
    Paths meshes;
    std::ranges::copy_if(files, std::back_inserter(meshes), isMeshFile);
    if (files.empty()) {
        return;
    }
    MeshDialog dialog(meshes.empty() ? files : meshes, session_.document(), &window_);
    if (dialog.exec() == QDialog::Accepted) {
        session_.apply("Add meshes", [&](const Document&) { return dialog.document(); });
    }
}

void Exchange::addBackdrops(const ImportPlan& plan) {
    Document document = session_.document();
    if (tryModal(&window_, "Reading",
                 [&](const JobContext&) { document = withBackdrops(document, plan); })) {
        const bool isTerrain = !plan.options.dem.files.empty();
        session_.apply(isTerrain ? "Add terrain" : "Add picture",
                       [&](const Document&) { return document; });
        if (!plan.files().empty()) {
            session_.select(
                {.node = document.nodeOfType(isTerrain ? terrainNode() : imageNode()).id});
        }
    }
}

void Exchange::locateDem() {
    const MissingDem dem = missingDemOf(session_.document());
    const Paths& missing = dem.files;
    const Paths found =
        missing.empty() ? Paths()
                        : choose("Locate " + pathText(missing.front().filename()), rasterFilter);
    if (found.empty()) {
        return;
    }
    const Node& terrain = *dem.node;
    Paths files = terrain.get<Paths>("files");
    for (std::filesystem::path& file : files) {
        const std::filesystem::path beside = found.front().parent_path() / file.filename();
        if (std::ranges::count(missing, file) > 0 && QFileInfo::exists(pathText(beside))) {
            file = beside;
        } else if (file == missing.front()) {
            file = found.front();
        }
    }
    session_.apply("Locate terrain", [&](Document document) {
        return setParameter(std::move(document), terrain.id, "files", files);
    });
}

std::optional<QString> Exchange::exportAgain(const Box& view) {
    const ExportChoice last = lastExportOf(session_);
    const QString folder = lastExportFolder(session_, session_.document(), last);
    if (!folder.isEmpty()) {
        return exportTo(pathOf(folder), last, session_, &window_);
    }
    exportMaps(view);
    return std::nullopt;
}

void Exchange::exportMaps(const Box& view) {
    if (activeNode(session_.document(), exportNode()) == nullptr) {
        showError(&window_, "Nothing to export",
                  "The project has no export node. Add one in the graph, and wire water to it.");
        return;
    }
    ExportDialog(session_, view, &window_).exec();
}

} // namespace thalweg
