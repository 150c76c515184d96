#pragma once

#include "dialogs/import_plan.h"
#include "window/project_files.h"

namespace thalweg {

/// Brings files into the session's project, and takes maps out of it.
class Exchange {
public:
    Exchange(Session& session, ProjectFiles& project, QWidget& window)
        : session_(session), project_(project), window_(window) {}

    void chooseAndImport();
    void chooseHeightmap();
    void importNew(ImportPlan plan);
    void importAgain();
    void chooseMoreRivers();
    void chooseDemOver();
    void chooseBackdrop(FileUse use);
    void chooseRocks();
    void chooseMeshes();
    /// Opens a project, or imports GIS files. Meshes, terrain or a picture alone join the open
    /// project, if `mayJoin`.
    void take(const Paths& files, bool mayJoin);
    /// Asks where the first missing file of the DEM is, and looks for the others beside it.
    void locateDem();
    void exportMaps(const Box& view);
    /// To the same folder, with no dialog. Gives a report if it did so.
    std::optional<QString> exportAgain(const Box& view);

private:
    Paths choose(const QString& title, const QString& filter) const;
    void importIntoProject(const QString& title, const std::function<ImportPlan()>& plan);
    void addBackdrops(const ImportPlan& plan);
    void addMeshes(const Paths& files);

    Session& session_;
    ProjectFiles& project_;
    QWidget& window_;
};

} // namespace thalweg
