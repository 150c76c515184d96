#pragma once

#include "window/engine_link.h"
#include "window/exchange.h"
#include "window/workspace.h"

class QMenu;

namespace thalweg {

/// What the menus act on, and the bar on which the commonest commands are repeated.
struct MenuContext {
    Session& session;
    ProjectFiles& project;
    Exchange& exchange;
    EngineLink& link;
    Workspace& workspace;
    QToolBar& bar;
};

struct Command {
    QString text;
    QKeySequence keys;
    QString icon;
};

/// The action's object name is its text, less any ampersand and ellipsis.
QAction* addCommand(QMenu& menu, const Command& command, const std::function<void()>& act);

/// Returns the actions that need an open project.
QList<QAction*> fillFileMenu(QMenu& menu, const MenuContext& context);
void fillEditMenu(QMenu& menu, const MenuContext& context);
void fillRiverMenu(QMenu& menu, const MenuContext& context);
void fillTerrainMenu(QMenu& menu, const MenuContext& context);
void fillToolMenu(QMenu& menu, const MenuContext& context);
void fillViewMenu(QMenu& menu, const MenuContext& context);
void addBookmarkCommands(QMenu& menu, const MenuContext& context);
void fillHelpMenu(QMenu& menu, QMainWindow& window);

} // namespace thalweg
