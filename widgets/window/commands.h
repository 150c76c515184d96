#pragma once

// The menus' commands as one list, and the keys that the user has given them.

#include <QAction>
#include <QMenuBar>

namespace thalweg {

struct ListedCommand {
    QAction* action = nullptr;
    QString menu; ///< The titles of the menus that lead to it.
    bool isAvailable = true;

    QString title() const;
    /// It names the command in the settings.
    QString id() const;
};

std::vector<ListedCommand> commandsOf(const QMenuBar& menus);

/// Notes each command's usual keys, and then gives it any that the user has chosen instead.
void applyChosenKeys(const QMenuBar& menus);

/// Gives a command a key, or none, and saves that. Returns the title of any command that has lost
/// the key to it. Throws if the view itself needs that key.
QString chooseKey(const QMenuBar& menus, const ListedCommand& command, const QKeySequence& key);

void resetKeys(const QMenuBar& menus);

/// Sets the keys of an action, and names the first in its tooltip.
void setKeys(QAction& action, const QList<QKeySequence>& keys);

} // namespace thalweg
