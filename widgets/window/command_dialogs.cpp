#include "window/command_dialogs.h"

#include "base/error.h"
#include "support/controls.h"
#include "support/qt_text.h"
#include "support/theme.h"
#include "window/commands.h"

#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace thalweg {
namespace {

/// A search field over a list of the commands that match it. Enter counts as a click on the current
/// one, and so presses no button of the dialog.
class CommandList : public QWidget {
public:
    explicit CommandList(std::vector<ListedCommand> commands)
        : commands_(std::move(commands)), search_(new QLineEdit), list_(new QTreeWidget) {
        search_->setObjectName("command");
        search_->setPlaceholderText("Type some of a command's name");
        search_->installEventFilter(this);
        list_->setHeaderLabels({"Command", "Menu", "Key"});
        list_->setRootIsDecorated(false);
        list_->setFocusPolicy(Qt::NoFocus);
        list_->header()->resizeSection(0, 260);
        list_->header()->resizeSection(1, 170);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->addWidget(search_);
        layout->addWidget(list_);
        setFocusProxy(search_);
        connect(search_, &QLineEdit::textChanged, this, &CommandList::filter);
        filter();
    }

    QTreeWidget& list() const { return *list_; }

    const ListedCommand* current() const {
        return list_->currentItem() == nullptr
                   ? nullptr
                   : shown_.at(list_->indexOfTopLevelItem(list_->currentItem()));
    }

    void showKeys() {
        for (int row = 0; row < list_->topLevelItemCount(); ++row) {
            list_->topLevelItem(row)->setText(
                2, shown_.at(row)->action->shortcut().toString(QKeySequence::NativeText));
        }
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const int key =
            event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        if (key == Qt::Key_Return || key == Qt::Key_Enter) {
            Q_EMIT list_->itemClicked(list_->currentItem(), 0);
            return true;
        }
        return (key == Qt::Key_Up || key == Qt::Key_Down) &&
               QCoreApplication::sendEvent(list_, event);
    }

private:
    void filter() {
        const QString typed = search_->text().trimmed();
        const QStringList words = typed.split(' ', Qt::SkipEmptyParts);
        list_->clear();
        shown_.clear();
        for (const ListedCommand& command : commands_) {
            const QString text = command.title() + ' ' + command.menu;
            if (std::ranges::all_of(words, [&](const QString& word) {
                    return text.contains(word, Qt::CaseInsensitive);
                })) {
                shown_.push_back(&command);
            }
        }
        std::ranges::stable_sort(shown_, {}, [&](const ListedCommand* command) {
            return std::pair(command->title().compare(typed, Qt::CaseInsensitive) != 0,
                             !command->title().startsWith(typed, Qt::CaseInsensitive));
        });
        for (const ListedCommand* command : shown_) {
            auto* row = new QTreeWidgetItem(list_, {command->title(), command->menu});
            row->setForeground(1, colours::dimText);
        }
        showKeys();
        list_->setCurrentItem(list_->topLevelItem(0));
    }

    std::vector<ListedCommand> commands_;
    std::vector<const ListedCommand*> shown_;
    QLineEdit* search_;
    QTreeWidget* list_;
};

/// Reports the next key that is pressed in it, at once.
class KeyCatcher : public QLineEdit {
public:
    KeyCatcher() {
        setObjectName("key");
        setReadOnly(true);
        setPlaceholderText("Then press its new key here");
    }

    std::function<void(const QKeySequence&)> onKey;

protected:
    void keyPressEvent(QKeyEvent* event) override {
        const std::array modifiers{Qt::Key_Control, Qt::Key_Shift, Qt::Key_Alt,
                                   Qt::Key_AltGr,   Qt::Key_Meta,  Qt::Key_unknown};
        if (event->key() == Qt::Key_Escape || std::ranges::count(modifiers, event->key()) > 0) {
            event->ignore();
        } else {
            onKey(QKeyCombination(event->modifiers() & ~Qt::KeypadModifier,
                                  static_cast<Qt::Key>(event->key())));
        }
    }
};

} // namespace

void searchCommands(QMainWindow& window) {
    std::vector<ListedCommand> commands = commandsOf(*window.menuBar());
    std::erase_if(commands, [](const ListedCommand& command) { return !command.isAvailable; });
    QDialog dialog(&window);
    dialog.setWindowTitle("Find a command");
    auto* list = new CommandList(std::move(commands));
    (new QVBoxLayout(&dialog))->addWidget(list);
    list->setFocus();
    resizeWithinScreen(dialog, {600, 420});

    QObject::connect(&list->list(), &QTreeWidget::itemClicked, &dialog, &QDialog::accept);
    if (dialog.exec() == QDialog::Accepted && list->current() != nullptr) {
        list->current()->action->trigger();
    }
}

void changeKeys(QMainWindow& window) {
    const QMenuBar& menus = *window.menuBar();
    std::vector<ListedCommand> commands = commandsOf(menus);
    // Recent files and bookmarks come and go, and have no names of their own.
    std::erase_if(commands, [](const ListedCommand& command) {
        return command.action->objectName().isEmpty();
    });
    QDialog dialog(&window);
    dialog.setWindowTitle("Keys");
    auto* list = new CommandList(std::move(commands));
    auto* field = new KeyCatcher;
    QLabel* news = plainLabel("Choose a command in the list.", "dim");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* clear = buttons->addButton("No key", QDialogButtonBox::ActionRole);
    QPushButton* reset = buttons->addButton("Reset all keys", QDialogButtonBox::ResetRole);
    auto* layout = new QVBoxLayout(&dialog);
    for (QWidget* part : std::initializer_list<QWidget*>{list, news, field, buttons}) {
        layout->addWidget(part);
    }
    list->setFocus();
    resizeWithinScreen(dialog, {620, 560});
    const auto give = [=, &menus](const QKeySequence& key) {
        try {
            if (const ListedCommand* command = list->current()) {
                const QString loser = chooseKey(menus, *command, key);
                news->setText(loser.isEmpty() ? "“" + command->title() + "” has been changed."
                                              : "That key has been taken from “" + loser + "”.");
            }
        } catch (const Error& error) {
            news->setText(error.what());
        }
        list->showKeys();
    };
    field->onKey = give;
    QObject::connect(&list->list(), &QTreeWidget::itemClicked, field,
                     qOverload<>(&QWidget::setFocus));
    QObject::connect(clear, &QPushButton::clicked, &dialog, [=] { give({}); });
    QObject::connect(reset, &QPushButton::clicked, &dialog, [=, &menus] {
        resetKeys(menus);
        list->showKeys();
    });
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    dialog.exec();
}

} // namespace thalweg
