#include "window/workspace.h"

#include "panels/inspector.h"
#include "panels/node_graph.h"
#include "panels/outliner.h"
#include "panels/problem_list.h"
#include "panels/profile_panel.h"
#include "panels/tool_panel.h"
#include "support/controls.h"
#include "window/notice_bar.h"

#include <QDockWidget>
#include <QScrollArea>
#include <QSettings>
#include <QToolBar>
#include <QUndoView>
#include <QVBoxLayout>

namespace thalweg {
namespace {

constexpr double problemViewMetres = 100;

} // namespace

Workspace::Workspace(Session& session, Exchange& exchange)
    : viewport_(new Viewport(session)), outliner_(new Outliner(session)) {
    setWindowFlags(Qt::Widget);
    setDockOptions(AllowTabbedDocks | AllowNestedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::South);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    auto* centre = new QWidget;
    auto* column = new QVBoxLayout(centre);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeNoticeBar(session, exchange));
    column->addWidget(viewport_, 1);
    setCentralWidget(centre);
    addPanels(session);
}

QDockWidget* Workspace::addDock(const QString& name, QWidget* panel, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(name);
    dock->setObjectName(name);
    dock->setWidget(panel);
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
    addDockWidget(area, dock);
    return dock;
}

void Workspace::addPanels(Session& session) {
    auto* problemList = new ProblemList(session);
    auto* steps = new QUndoView(&session.history());
    steps->setEmptyLabel("As it was opened");
    const auto right = Qt::RightDockWidgetArea;
    QDockWidget* tool =
        addDock("Tool", scrolling(makeToolPanel(viewport_->driver(), session)), right);
    QDockWidget* inspector = addDock("Inspector", scrolling(new Inspector(session)), right);
    const auto bottom = Qt::BottomDockWidgetArea;
    QDockWidget* nodes = addDock("Nodes", new NodeGraph(session), bottom);
    QDockWidget* problems = addDock("Problems", problemList, bottom);
    QDockWidget* profile = addDock("Long profile", new ProfilePanel(session), bottom);
    tabifyDockWidget(nodes, profile);
    tabifyDockWidget(profile, problems);
    tabifyDockWidget(problems, addDock("History", steps, bottom));
    nodes->raise();
    QDockWidget* outliner = addDock("Outliner", outliner_, Qt::LeftDockWidgetArea);
    outliner_->setMinimumWidth(230);
    inspector->setMinimumWidth(320);
    resizeDocks({outliner, tool}, {230, 330}, Qt::Horizontal);
    connect(outliner_, &Outliner::frameWanted, viewport_,
            [this](const Box& box) { viewport_->frame(box.grown(10)); });
    resizeDocks({tool, inspector, nodes}, {290, 530, 215}, Qt::Vertical);

    connect(problemList, &ProblemList::countChanged, problems, [problems](int doubts) {
        problems->setWindowTitle(doubts > 0 ? QString("Problems (%1)").arg(doubts) : "Problems");
    });
    connect(problemList, &ProblemList::problemChosen, viewport_, [this](Point location) {
        viewport_->frame(boxAround(location, problemViewMetres));
        viewport_->pointOut(location);
    });
}

Outliner& Workspace::raiseOutliner() const {
    outliner_->parentWidget()->show();
    outliner_->parentWidget()->raise();
    return *outliner_;
}

QToolBar* Workspace::addBar(const QString& name, Qt::ToolBarArea area) {
    auto* bar = new QToolBar(name);
    bar->setObjectName(name);
    bar->setMovable(false);
    addToolBar(area, bar);
    return bar;
}

void Workspace::restoreLayout() {
    firstLayout_ = saveState();
    if (const QByteArray saved = QSettings().value("layout").toByteArray(); !saved.isEmpty()) {
        restoreState(saved);
    }
}

void Workspace::saveLayout() const {
    QSettings().setValue("layout", saveState());
}

void Workspace::resetLayout() {
    restoreState(firstLayout_);
}

} // namespace thalweg
