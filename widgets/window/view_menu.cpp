#include "window/menus.h"

#include "tools/selected_items.h"

#include "support/controls.h"

#include <QActionGroup>
#include <QComboBox>
#include <QDockWidget>
#include <QMenu>
#include <QToolBar>

namespace thalweg {
namespace {

void frameSelection(const Session& session, Viewport& viewport) {
    const Box box = boundsOf(session.document(), selectedItems(session));
    box.empty() ? viewport.frameAll() : viewport.frame(box.grown(10));
}

void addCameraCommands(QMenu& menu, const MenuContext& context) {
    Viewport& viewport = context.workspace.viewport();
    auto* modes = new QActionGroup(&menu);
    for (const auto& [command, mode] :
         {std::pair(Command{"&Map", {"1"}, "map"}, ViewMode::Top),
          std::pair(Command{"&3D", {"2"}, "orbit"}, ViewMode::Orbit),
          std::pair(Command{"&Walk", {"9"}, "walk"}, ViewMode::Walk)}) {
        QAction* action =
            addCommand(menu, command, [&, chosen = mode] { viewport.setMode(chosen); });
        action->setCheckable(true);
        modes->addAction(action);
        QObject::connect(&viewport, &Stage::cameraChanged, action, [&, action, own = mode] {
            action->setChecked(viewport.camera().mode == own);
        });
    }
    context.bar.addActions(modes->actions());
    context.bar.addAction(
        addCommand(menu, {"Show &everything", {"Home"}, "fit"}, [&] { viewport.frameAll(); }));
    addCommand(menu, {"Show the &selection", {"F"}},
               [&, &session = context.session] { frameSelection(session, viewport); });
    const auto zoom = [&viewport](double factor) {
        Camera camera = viewport.camera();
        camera.zoom(factor, viewport.camera().target);
        viewport.setCamera(camera);
    };
    addCommand(menu, {"Zoom &in", {"+"}}, [zoom] { zoom(0.7); })->setShortcuts({{"+"}, {"="}});
    addCommand(menu, {"Zoom &out", {"-"}}, [zoom] { zoom(1 / 0.7); });
    menu.addSeparator();
    addBookmarkCommands(menu, context);
}

/// A box in the toolbar and entries in the menu, whose keys are a modifier and a number.
template <typename Choice>
void addChoice(QMenu& menu, const MenuContext& context, Choice Display::* setting,
               const QStringList& names, const QString& modifier, const QString& tip) {
    Viewport& viewport = context.workspace.viewport();
    QComboBox* choice = makeComboBox();
    choice->addItems(names);
    choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    choice->setFocusPolicy(Qt::NoFocus);
    choice->setToolTip(tip);
    context.bar.addWidget(choice);

    auto* group = new QActionGroup(&menu);
    for (int index = 0; index < choice->count(); ++index) {
        const Command command{choice->itemText(index), modifier + QString("+%1").arg(index + 1)};
        group->addAction(addCommand(menu, command, [=] { choice->setCurrentIndex(index); }))
            ->setCheckable(true);
    }
    group->actions().constFirst()->setChecked(true);
    QObject::connect(choice, &QComboBox::currentIndexChanged, &viewport,
                     [&, group, setting](int index) {
                         group->actions().at(index)->setChecked(true);
                         Display display = viewport.display();
                         display.*setting = static_cast<Choice>(index);
                         viewport.setDisplay(display);
                     });
}

void addShadings(QMenu& menu, const MenuContext& context) {
    addChoice(menu, context, &Display::shading,
              {"Natural", "Speed", "Depth", "Distance to bank", "Froude number"}, "Ctrl",
              "What the water's colour shows");
}

void addSurfaces(QMenu& menu, const MenuContext& context) {
    addChoice(menu, context, &Display::surface, {"Flow map", "Sprites", "Patches"}, "Alt",
              "What carries the ripples. Engines use the flow map.");
}

void addOverlays(QMenu& menu, const MenuContext& context) {
    Viewport& viewport = context.workspace.viewport();
    const auto add = [&](const Command& command, bool Display::* shows) {
        QAction* action = addCommand(menu, command, [&viewport, shows] {
            Display display = viewport.display();
            display.*shows = !(display.*shows);
            viewport.setDisplay(display);
        });
        action->setCheckable(true);
        action->setChecked(viewport.display().*shows);
        if (!command.icon.isEmpty()) {
            context.bar.addAction(action);
        }
    };
    add({"Only what an engine gets", {"0"}, "engine"}, &Display::showsExportOnly);
    add({"Streamlines", {"3"}, "streamlines"}, &Display::showsStreamlines);
    add({"Arrows", {"4"}, "arrows"}, &Display::showsArrows);
    add({"Floats", {"5"}, "floats"}, &Display::showsFloats);
    add({"Discharges", {"6"}, "labels"}, &Display::showsDischarges);
    add({"Picture", {"7"}}, &Display::showsPicture);
    add({"Contours", {"8"}}, &Display::showsContours);
    add({"Scale bar"}, &Display::showsScaleBar);
}

} // namespace

void fillViewMenu(QMenu& menu, const MenuContext& context) {
    Workspace& workspace = context.workspace;
    for (const auto add : {addCameraCommands, addShadings, addSurfaces, addOverlays}) {
        add(menu, context);
        menu.addSeparator();
        context.bar.addSeparator();
    }
    QAction* play = addCommand(menu, {"&Animate the water", {"P"}, "play"}, [] {});
    play->setCheckable(true);
    play->setChecked(true);
    QObject::connect(play, &QAction::toggled, &workspace.viewport(), &Stage::setPlaying);
    context.bar.addAction(play);
    QMenu* panels = menu.addMenu("&Panels");
    for (const QDockWidget* dock : workspace.findChildren<QDockWidget*>()) {
        panels->addAction(dock->toggleViewAction());
    }
    panels->addSeparator();
    addCommand(*panels, {"Reset the layout"}, [&] { workspace.resetLayout(); });
}

} // namespace thalweg
