#include "document/bookmarks.h"
#include "support/qt_text.h"
#include "viewport/framing.h"
#include "window/menus.h"

#include <QInputDialog>
#include <QMenu>

namespace thalweg {
namespace {

void askForBookmark(Session& session, Viewport& viewport) {
    const QString usual = QString("View %1").arg(session.document().bookmarks.size() + 1);
    const QString name = QInputDialog::getText(viewport.window(), "Bookmark this view", "Name",
                                               QLineEdit::Normal, usual);
    if (!name.trimmed().isEmpty()) {
        session.apply("Bookmark the view", [&](Document document) {
            return withBookmark(std::move(document),
                                bookmarkOf(viewport.camera(), name.toStdString()));
        });
    }
}

void showBookmark(Viewport& viewport, const Bookmark& bookmark) {
    viewport.setCamera(cameraOf(bookmark, viewport.camera().size));
    viewport.showNews(toQt(bookmark.name));
}

void listBookmarks(QMenu& going, QMenu& removing, Session& session, Viewport& viewport) {
    for (QMenu* menu : {&going, &removing}) {
        // An entry may be in the middle of the signal that led here.
        for (QAction* entry : menu->actions()) {
            menu->removeAction(entry);
            entry->deleteLater();
        }
        menu->setEnabled(!session.document().bookmarks.empty());
    }
    for (const Bookmark& bookmark : session.document().bookmarks) {
        const QString text = toQt(bookmark.name).replace("&", "&&");
        going.addAction(text, &viewport,
                        [&viewport, bookmark] { showBookmark(viewport, bookmark); });
        removing.addAction(text, &session, [&session, bookmark] {
            session.apply("Remove bookmark", [&](Document document) {
                std::erase(document.bookmarks, bookmark);
                return document;
            });
        });
    }
}

} // namespace

void addBookmarkCommands(QMenu& menu, const MenuContext& context) {
    Session& session = context.session;
    Viewport& viewport = context.workspace.viewport();
    addCommand(menu, {"&Bookmark this view…", {"Ctrl+Shift+B"}},
               [&] { askForBookmark(session, viewport); });
    addCommand(menu, {"&Next bookmark", {"Shift+B"}}, [&, turn = std::size_t()]() mutable {
        if (const auto& all = session.document().bookmarks; !all.empty()) {
            showBookmark(viewport, all[turn++ % all.size()]);
        } else {
            viewport.showNews("There are no bookmarks yet. Choose View ▸ Bookmark this view.");
        }
    });
    QMenu& going = *menu.addMenu("&Go to bookmark");
    QMenu& removing = *menu.addMenu("&Remove bookmark");
    listBookmarks(going, removing, session, viewport);
    QObject::connect(&session, &Session::documentChanged, &menu,
                     [&, listed = std::vector<Bookmark>()]() mutable {
                         if (std::exchange(listed, session.document().bookmarks) !=
                             session.document().bookmarks) {
                             listBookmarks(going, removing, session, viewport);
                         }
                     });
}

} // namespace thalweg
