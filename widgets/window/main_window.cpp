#include "window/main_window.h"

#include "project/wiring.h"
#include "support/controls.h"
#include "support/theme.h"
#include "window/menus.h"
#include "window/start_page.h"
#include "window/status_bar.h"

#include <QCloseEvent>
#include <QMenuBar>

#include "window/commands.h"

#include <QSettings>
#include <QStackedWidget>
#include <QToolBar>

namespace thalweg {

MainWindow::MainWindow()
    : project_(session_, *this),
      exchange_(session_, project_, *this),
      pages_(new QStackedWidget),
      workspace_(new Workspace(session_, exchange_)) {
    setWindowIcon(iconNamed("thalweg"));
    setAcceptDrops(true);
    pages_->addWidget(makeStartPage(project_, exchange_));
    pages_->addWidget(workspace_);
    setCentralWidget(pages_);
    auto* status = new StatusBar(session_);
    setStatusBar(status);
    addMenus();
    if (!restoreGeometry(QSettings().value("geometry").toByteArray())) {
        resizeWithinScreen(*this, {1500, 940});
    }
    workspace_->restoreLayout();
    setHasProject(false);

    connect(&viewport(), &Viewport::pointedAt, status, &StatusBar::showPlace);
    connect(&session_, &Session::opened, this, [this] { setHasProject(true); });
    connect(&session_, &Session::fileStateChanged, this, &MainWindow::showTitle);
    connect(&project_, &ProjectFiles::leaving, &viewport(), &Stage::rememberView);
    connect(&project_, &ProjectFiles::autosaveFailed, this, [this](const QString& reason) {
        viewport().showRefusal("Autosave failed. " + reason);
    });
}

MainWindow::~MainWindow() {
    // They use the session, which would otherwise go first.
    delete menuWidget();
    delete statusBar();
    delete pages_;
    session_.disconnect(this);
}

void MainWindow::addMenus() {
    QToolBar* bar = workspace_->addBar("Commands", Qt::TopToolBarArea);
    bar->setIconSize({22, 22});
    const MenuContext context{session_, project_, exchange_, link_, *workspace_, *bar};
    QMenu& file = *menuBar()->addMenu("&File");
    projectActions_ = fillFileMenu(file, context);
    projectActions_ << addCommand(file, {"&Close project", {"Ctrl+W"}}, [this] { closeProject(); });
    addCommand(file, {"&Quit", {"Ctrl+Q"}}, [this] { close(); });
    for (const auto& [title, fill] :
         {std::pair("&Edit", &fillEditMenu), std::pair("&River", &fillRiverMenu),
          std::pair("Terr&ain", &fillTerrainMenu), std::pair("&Tools", &fillToolMenu),
          std::pair("&View", &fillViewMenu)}) {
        QMenu& menu = *menuBar()->addMenu(title);
        fill(menu, context);
        projectActions_ << menu.menuAction();
    }
    fillHelpMenu(*menuBar()->addMenu("&Help"), *this);
    applyChosenKeys(*menuBar());
}

void MainWindow::setHasProject(bool hasProject) {
    if (hasProject_ && !hasProject) {
        workspace_->saveLayout();
    }
    hasProject_ = hasProject;
    pages_->setCurrentIndex(hasProject ? 1 : 0);
    statusBar()->setVisible(hasProject);
    for (QAction* action : std::as_const(projectActions_)) {
        action->setEnabled(hasProject);
    }
    if (hasProject) {
        viewport().setFocus();
    }
    showTitle();
}

void MainWindow::closeProject() {
    if (project_.mayClose()) {
        session_.open(makeDocument("", nullptr), {}, false);
        setHasProject(false);
    }
}

void MainWindow::showTitle() {
    const QString name = projectName(session_.path()).replace("[*]", "[*][*]");
    setWindowTitle(hasProject_ ? name + "[*] – Thalweg" : "Thalweg[*]");
    setWindowModified(session_.isModified());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(project_.mayClose());
    QSettings().setValue("geometry", saveGeometry());
    if (hasProject_) {
        workspace_->saveLayout();
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!droppedFiles(*event).empty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    // The program that the files came from waits until this returns.
    QTimer::singleShot(
        0, this, [this, files = droppedFiles(*event)] { exchange_.take(files, hasProject_); });
}

} // namespace thalweg
