#include "window/menus.h"

#include "dialogs/origin_dialog.h"
#include "nodes/node_types.h"
#include "panels/node_commands.h"
#include "project/ground_edits.h"
#include "support/qt_text.h"
#include "support/theme.h"
#include "tools/reach_pins.h"
#include "tools/selection_edits.h"
#include "window/command_dialogs.h"
#include "window/commands.h"
#include "window/manual.h"

#include <QActionGroup>
#include <QCoreApplication>
#include <QMenu>
#include <QMessageBox>
#include <QToolBar>

namespace thalweg {
namespace {

void addRecentMenu(QMenu& menu, ProjectFiles& project) {
    QMenu* recent = menu.addMenu("Open &recent");
    QObject::connect(&menu, &QMenu::aboutToShow, recent, [recent, &project] {
        recent->clear();
        for (const QString& file : ProjectFiles::recent()) {
            recent->addAction(QString(file).replace("&", "&&"), &project,
                              [&project, file] { project.open(pathOf(file)); });
        }
        recent->setEnabled(!recent->isEmpty());
    });
}

QAction* addLiveExport(QMenu& menu, const MenuContext& context) {
    EngineLink& link = context.link;
    Viewport& viewport = context.workspace.viewport();
    QAction* action = addCommand(menu, {"Export on every &change", {"Shift+F5"}},
                                 [&, &exchange = context.exchange] {
                                     const bool isWanted = !link.isLive();
                                     link.setLive(isWanted);
                                     if (isWanted && !link.isLive()) {
                                         exchange.exportMaps(viewport.nearView());
                                         link.setLive(true);
                                     }
                                 });
    action->setCheckable(true);
    QObject::connect(&link, &EngineLink::liveChanged, action, &QAction::setChecked);
    QObject::connect(&link, &EngineLink::failed, &viewport, &Stage::showRefusal);
    QObject::connect(&link, &EngineLink::exported, &viewport,
                     [&] { viewport.showNews("Exported."); });
    QObject::connect(&link, &EngineLink::levelTaken, &viewport,
                     [&] { viewport.showNews("Took the paths and rocks that the engine sent."); });
    return action;
}

constexpr const char* controlsText = R"(<table cellspacing=6>
<tr><td><b>Pan</b></td><td>Middle drag, Space and drag, or the arrow keys</td></tr>
<tr><td><b>Zoom</b></td><td>The wheel</td></tr>
<tr><td><b>Orbit</b></td><td>Right drag, or Alt and drag, in the 3D view</td></tr>
<tr><td><b>Brush size</b></td><td>[ and ]</td></tr>
<tr><td><b>No snapping</b></td><td>Hold Ctrl</td></tr>
<tr><td><b>Cancel</b></td><td>Esc</td></tr>
<tr><td><b>Tools</b></td><td>Each says how it is used in the Tool panel</td></tr>
</table>)";

} // namespace

QAction* addCommand(QMenu& menu, const Command& command, const std::function<void()>& act) {
    QAction* action = menu.addAction(command.text, command.keys, &menu, act);
    action->setObjectName(QString(command.text).remove('&').remove("…"));
    if (!command.icon.isEmpty()) {
        action->setIcon(iconNamed(command.icon));
    }
    setKeys(*action, action->shortcuts());
    return action;
}

QList<QAction*> fillFileMenu(QMenu& menu, const MenuContext& context) {
    Session& session = context.session;
    ProjectFiles& project = context.project;
    Exchange& exchange = context.exchange;
    Viewport& viewport = context.workspace.viewport();
    addCommand(menu, {"&New", QKeySequence::New, "new"}, [&] { project.startEmpty(); });
    QAction* open =
        addCommand(menu, {"&Open…", QKeySequence::Open, "open"}, [&] { project.chooseAndOpen(); });
    addRecentMenu(menu, project);
    QAction* save =
        addCommand(menu, {"&Save", QKeySequence::Save, "save"}, [&] { project.save(); });
    QList<QAction*> forProject{save};
    forProject << addCommand(menu, {"Save &as…", {"Ctrl+Shift+S"}}, [&] { project.saveAs(); });
    menu.addSeparator();
    QAction* import = addCommand(menu, {"&Import GIS files…", {"Ctrl+I"}, "import"},
                                 [&] { exchange.chooseAndImport(); });
    addCommand(menu, {"Start from a hei&ghtmap…"}, [&] { exchange.chooseHeightmap(); });
    forProject << addCommand(menu, {"Import the rivers again…", {"Ctrl+Shift+I"}},
                             [&] { exchange.importAgain(); });
    forProject << addCommand(menu, {"Add ri&vers…"}, [&] { exchange.chooseMoreRivers(); });
    forProject << addCommand(menu, {"Add &terrain…"},
                             [&] { exchange.chooseBackdrop(FileUse::Terrain); });
    forProject << addCommand(menu, {"&Lay terrain over…"}, [&] { exchange.chooseDemOver(); });
    forProject << addCommand(menu, {"Add roc&ks…"}, [&] { exchange.chooseRocks(); });
    forProject << addCommand(menu, {"Add &meshes…"}, [&] { exchange.chooseMeshes(); });
    forProject << addCommand(menu, {"Add a &picture to trace…"},
                             [&] { exchange.chooseBackdrop(FileUse::Picture); });
    menu.addSeparator();
    forProject << addCommand(menu, {"Set t&he origin…"}, [&] {
        askForOrigin(session, viewport.nearView().centre(), viewport.window());
    });
    forProject << addCommand(menu, {"&Export…", {"Ctrl+E"}, "export"},
                             [&] { exchange.exportMaps(viewport.nearView()); });
    context.bar.addActions({open, save, import, forProject.back()});
    forProject << addCommand(menu, {"E&xport again", {"F5"}}, [&] {
        if (const auto report = exchange.exportAgain(viewport.nearView())) {
            viewport.showNews(*report);
        }
    });
    forProject << addLiveExport(menu, context);
    menu.addSeparator();
    context.bar.addSeparator();
    return forProject;
}

void fillRiverMenu(QMenu& menu, const MenuContext& context) {
    Session& session = context.session;
    const auto add = [&](const Command& command, void (*edit)(Session&)) {
        addCommand(menu, command, [&session, edit] { edit(session); });
    };
    add({"&Split", {"S"}}, splitSelection);
    add({"&Join", {"J"}}, joinSelection);
    add({"&Reverse", {"R"}}, reverseSelection);
    add({"&Detach from junction", {"Shift+D"}}, detachSelection);
    add({"Reset &banks"}, resetSelectedBanks);
    add({"Simplify to a &curve"}, simplifySelection);
    add({"Reset &tangents"}, resetSelectedTangents);
    add({"&Meander"}, meanderSelection);
    add({"&Unpin discharge"}, unpinSelection);
    add({"De&lete selection"}, deleteSelection);
    const auto refresh = [&menu, &session] {
        for (QAction* action : menu.actions()) {
            action->setEnabled(!session.selection().reaches.empty());
        }
        menu.actions().constLast()->setEnabled(
            !session.selection().reaches.empty() || session.selection().shore ||
            session.selection().structure || !session.selection().obstacles.empty());
    };
    refresh();
    QObject::connect(&session, &Session::selectionChanged, &menu, refresh);
    QObject::connect(&context.workspace.viewport(), &Viewport::menuWanted, &menu,
                     [&menu](QPoint position) { menu.popup(position); });
}

void fillTerrainMenu(QMenu& menu, const MenuContext& context) {
    Session& session = context.session;
    addCommand(menu, {"Add a &fractal"}, [&] { addUsualNode(session, fractalNode()); });
    addCommand(menu, {"&Erode"}, [&] { runNode(session, erosionNode()); });
    addCommand(menu, {"Find &rivers"},
               [&session, &window = context.workspace] { findRivers(session, &window); });
    menu.addSeparator();
    QAction* hydraulics = addCommand(menu, {"Turn on &hydraulics"},
                                     [&] { session.apply("Turn on hydraulics", withHydraulics); });
    const auto refresh = [hydraulics, &session] {
        hydraulics->setEnabled(!hasHydraulics(session.document()));
    };
    refresh();
    QObject::connect(&session, &Session::documentChanged, hydraulics, refresh);
}

void fillToolMenu(QMenu& menu, const MenuContext& context) {
    Viewport& viewport = context.workspace.viewport();
    ToolDriver& driver = viewport.driver();
    // Two columns hold every tool on a small screen.
    std::array<QToolBar*, 2> bars{};
    for (QToolBar*& bar : bars) {
        bar = context.workspace.addBar(&bar == bars.data() ? "Tools" : "More tools",
                                       Qt::LeftToolBarArea);
        bar->setIconSize({26, 26});
        context.workspace.addToolBarBreak(Qt::LeftToolBarArea);
    }
    auto* group = new QActionGroup(&menu);
    for (const auto& each : driver.tools()) {
        Tool& tool = *each;
        const ToolInfo& info = tool.info();
        QAction* action = addCommand(menu, {info.name, info.shortcut, info.name.toLower()}, [&] {
            driver.use(tool);
            viewport.setFocus();
        });
        action->setCheckable(true);
        action->setChecked(&driver.tool() == &tool);
        group->addAction(action);
        bars.at(2 * (&each - driver.tools().data()) / driver.tools().size())->addAction(action);
        QObject::connect(&driver, &ToolDriver::toolChanged, action,
                         [action, &driver, &tool] { action->setChecked(&driver.tool() == &tool); });
    }
}

void fillHelpMenu(QMenu& menu, QMainWindow& window) {
    addCommand(menu, {"&Manual", QKeySequence::HelpContents}, [&] { showManual(window); });
    addCommand(menu, {"&Find a command…", {"Ctrl+K"}}, [&] { searchCommands(window); });
    addCommand(menu, {"Change the &keys…"}, [&] { changeKeys(window); });
    addCommand(menu, {"Mo&use and keys"},
               [&] { QMessageBox::information(&window, "Mouse and keys", controlsText); });
    addCommand(menu, {"&About Thalweg"}, [&] {
        QMessageBox::about(&window, "About Thalweg",
                           "Thalweg " + QCoreApplication::applicationVersion() +
                               "\nRivers that fork, join and conserve water.");
    });
}

} // namespace thalweg
