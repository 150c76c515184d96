#pragma once

#include "window/engine_link.h"
#include "window/exchange.h"
#include "window/workspace.h"

class QStackedWidget;

namespace thalweg {

/// The editor: a start page until there is a project, and then the workspace.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Session& session() { return session_; }
    ProjectFiles& project() { return project_; }
    Exchange& exchange() { return exchange_; }
    Viewport& viewport() const { return workspace_->viewport(); }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addMenus();
    void setHasProject(bool hasProject);
    void closeProject();
    void showTitle();

    Session session_;
    ProjectFiles project_;
    Exchange exchange_;
    EngineLink link_{session_, this};
    QStackedWidget* pages_;
    Workspace* workspace_;
    QList<QAction*> projectActions_;
    bool hasProject_ = false;
};

} // namespace thalweg
