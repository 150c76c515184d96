#include "panels/node_commands.h"
#include "panels/outliner.h"
#include "support/theme.h"
#include "tools/selected_items.h"
#include "window/menus.h"

#include <QMenu>
#include <QToolBar>

namespace thalweg {
namespace {

void selectAll(Session& session) {
    Selection all;
    for (const auto& reach : session.map().network().reaches) {
        if (reach->toggles == Toggles()) {
            all.reaches.insert(reach->id);
        }
    }
    session.select(std::move(all));
}

/// Takes back the last point of a sketch, and returns whether there was one.
bool retractSketch(Viewport& viewport) {
    viewport.refreshMarks();
    return viewport.driver().tool().retract();
}

void deleteWhatIsSelected(Session& session, Viewport& viewport) {
    const Selection& selection = session.selection();
    const Items items = selectedItems(session);
    const bool isOfWholes = !items.empty() && selection.points.empty() &&
                            (!viewport.hasFocus() || !selection.others.empty());
    if (!selection.node.empty() && selection.others.empty() && !viewport.hasFocus()) {
        deleteSelectedNode(session);
    } else if (isOfWholes) {
        if (session.apply("Delete", [&](Document document) {
                return withoutItems(std::move(document), items);
            })) {
            session.select({});
        }
    } else if (!retractSketch(viewport)) {
        viewport.driver().tool().erase();
    }
}

void addHistoryCommands(QMenu& menu, const MenuContext& context) {
    Session& session = context.session;
    QAction* undo = addCommand(menu, {"&Undo", QKeySequence::Undo, "undo"},
                               [&session, &viewport = context.workspace.viewport()] {
                                   if (!retractSketch(viewport)) {
                                       session.history().undo();
                                   }
                               });
    QObject::connect(&session.history(), &QUndoStack::undoTextChanged, undo,
                     [undo](const QString& step) { undo->setText("&Undo " + step); });
    QAction* redo = session.history().createRedoAction(&menu, "&Redo");
    redo->setObjectName("Redo");
    redo->setShortcuts({{"Ctrl+Shift+Z"}, {"Ctrl+Y"}});
    redo->setIcon(iconNamed("redo"));
    menu.addAction(redo);
    context.bar.addActions({undo, redo});
    context.bar.addSeparator();
}

void addClipboardCommands(QMenu& menu, const MenuContext& context) {
    Session& session = context.session;
    Viewport& viewport = context.workspace.viewport();
    addCommand(menu, {"Cu&t", QKeySequence::Cut}, [&] {
        if (copySelection(session)) {
            session.apply("Cut", [&](Document document) {
                const Items items = withCompanions(document, selectedItems(session));
                return withoutItems(std::move(document), items);
            });
        }
    });
    addCommand(menu, {"&Copy", QKeySequence::Copy}, [&] { copySelection(session); });
    addCommand(menu, {"&Paste", QKeySequence::Paste}, [&] {
        const std::optional<Pointer>& pointer = viewport.driver().hover();
        pasteClipboard(session, pointer ? pointer->map : viewport.camera().target.map);
    });
    addCommand(menu, {"Paste &in place", {"Ctrl+Shift+V"}},
               [&] { pasteClipboard(session, std::nullopt); });
    addCommand(menu, {"Dup&licate", {"Ctrl+D"}}, [&] { duplicateSelection(session); });
    addCommand(menu, {"&Delete", QKeySequence::Delete}, [&] {
        deleteWhatIsSelected(session, viewport);
    })->setShortcuts({Qt::Key_Delete, Qt::Key_Backspace});
}

void addOutlinerCommands(QMenu& menu, const MenuContext& context) {
    Session& session = context.session;
    Workspace& workspace = context.workspace;
    addCommand(menu, {"Re&name", {"F2"}}, [&] { workspace.raiseOutliner().beginRenaming(); });
    addCommand(menu, {"&Hide", {"Ctrl+H"}},
               [&] { labelItems(session, "Hide", selectedItems(session), {.isHidden = true}); });
    addCommand(menu, {"Loc&k", {"Ctrl+L"}},
               [&] { labelItems(session, "Lock", selectedItems(session), {.isLocked = true}); });
    addCommand(menu, {"&Find in the Outliner", QKeySequence::Find},
               [&] { workspace.raiseOutliner().beginSearch(); });
}

} // namespace

void fillEditMenu(QMenu& menu, const MenuContext& context) {
    Session& session = context.session;
    for (const auto add : {addHistoryCommands, addClipboardCommands, addOutlinerCommands}) {
        add(menu, context);
        menu.addSeparator();
    }
    addCommand(menu, {"Select &all", QKeySequence::SelectAll}, [&] { selectAll(session); });
    addCommand(menu, {"&Select none", {"Ctrl+Shift+A"}}, [&] { session.select({}); });
    menu.addSeparator();
    addNodeTypes(*menu.addMenu("Add n&ode"), session);
    addCommand(menu, {"&Bypass node", {"Ctrl+B"}}, [&] { toggleSelectedBypass(session); });
}

} // namespace thalweg
