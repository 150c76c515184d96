#include "window/commands.h"

#include "base/error.h"

#include <QMenu>
#include <QSettings>

namespace thalweg {
namespace {

constexpr const char* usualKeysProperty = "usualKeys";
constexpr const char* chosenKeysSetting = "keys";

QString withoutMnemonic(QString text) {
    return text.replace("&&", "\n").remove('&').replace('\n', '&');
}

void collectCommands(const QWidget& menu, const ListedCommand& parent,
                     std::vector<ListedCommand>& found) {
    for (QAction* action : menu.actions()) {
        const bool isAvailable = parent.isAvailable && action->isEnabled();
        if (action->menu() != nullptr) {
            const QString lead = parent.menu.isEmpty() ? QString() : parent.menu + " ▸ ";
            collectCommands(*action->menu(),
                            {action, lead + withoutMnemonic(action->text()), isAvailable}, found);
        } else if (!action->isSeparator()) {
            found.push_back({action, parent.menu, isAvailable});
        }
    }
}

void saveKeysOf(const ListedCommand& command) {
    QVariantMap chosen = QSettings().value(chosenKeysSetting).toMap();
    chosen[command.id()] = QKeySequence::listToString(command.action->shortcuts());
    QSettings().setValue(chosenKeysSetting, chosen);
}

} // namespace

QString ListedCommand::title() const {
    return withoutMnemonic(action->text());
}

QString ListedCommand::id() const {
    return menu + " ▸ " + (action->objectName().isEmpty() ? title() : action->objectName());
}

std::vector<ListedCommand> commandsOf(const QMenuBar& menus) {
    std::vector<ListedCommand> found;
    collectCommands(menus, {}, found);
    return found;
}

void setKeys(QAction& action, const QList<QKeySequence>& keys) {
    action.setShortcuts(keys);
    if (!action.objectName().isEmpty()) {
        action.setToolTip(
            keys.empty() ? action.objectName()
                         : QString("%1 (%2)").arg(action.objectName(),
                                                  keys.front().toString(QKeySequence::NativeText)));
    }
}

void applyChosenKeys(const QMenuBar& menus) {
    const QVariantMap chosen = QSettings().value(chosenKeysSetting).toMap();
    for (const ListedCommand& command : commandsOf(menus)) {
        command.action->setProperty(usualKeysProperty,
                                    QVariant::fromValue(command.action->shortcuts()));
        if (chosen.contains(command.id())) {
            QList<QKeySequence> keys =
                QKeySequence::listFromString(chosen[command.id()].toString());
            keys.removeAll(QKeySequence());
            setKeys(*command.action, keys);
        }
    }
}

QString chooseKey(const QMenuBar& menus, const ListedCommand& command, const QKeySequence& key) {
    static const QList<QKeySequence> viewKeys{
        Qt::Key_Escape, Qt::Key_Return, Qt::Key_Enter, Qt::Key_Space,       Qt::Key_Left,
        Qt::Key_Right,  Qt::Key_Up,     Qt::Key_Down,  Qt::Key_BracketLeft, Qt::Key_BracketRight};
    if (viewKeys.contains(key)) {
        throw Error("The view needs {} for itself. Choose another key.",
                    key.toString().toStdString());
    }
    QString loser;
    for (const ListedCommand& other : commandsOf(menus)) {
        if (QList<QKeySequence> keys = other.action->shortcuts();
            other.action != command.action && keys.removeAll(key) > 0) {
            setKeys(*other.action, keys);
            saveKeysOf(other);
            loser = other.title();
        }
    }
    setKeys(*command.action, key.isEmpty() ? QList<QKeySequence>() : QList{key});
    saveKeysOf(command);
    return loser;
}

void resetKeys(const QMenuBar& menus) {
    QSettings().remove(chosenKeysSetting);
    for (const ListedCommand& command : commandsOf(menus)) {
        setKeys(*command.action,
                command.action->property(usualKeysProperty).value<QList<QKeySequence>>());
    }
}

} // namespace thalweg
