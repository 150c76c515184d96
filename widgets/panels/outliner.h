#pragma once

#include "panels/outline_rows.h"
#include "session/session.h"

#include <QTimer>
#include <QWidget>

class QLineEdit;
class QTreeWidget;
class QTreeWidgetItem;

namespace thalweg {

/// Lists all that is in the project, to find, select, rename, hide and lock.
class Outliner : public QWidget {
    Q_OBJECT

public:
    enum Column { TitleColumn, DetailColumn, EyeColumn, LockColumn, ColumnCount };

    explicit Outliner(Session& session);

    /// Lets the user type over the title of the first selected row.
    void beginRenaming();
    void beginSearch();

Q_SIGNALS:
    void frameWanted(thalweg::Box box);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void setUpTree();
    void rebuild();
    void addLine(QTreeWidgetItem& parent, const OutlineRow& row, const QString& parentPath);
    void showSelection();
    void takeSelection();
    void toggle(const OutlineRow& row, int column);
    void rename(const QTreeWidgetItem& line);

    Session& session_;
    QLineEdit* search_;
    QTreeWidget* tree_;
    QTimer untilRebuilt_;
    std::vector<OutlineRow> groups_;
    std::map<const QTreeWidgetItem*, const OutlineRow*> rows_;
    std::map<QString, bool>
        isOpen_; ///< It has the paths of the rows that the user has opened or closed.
    bool isSelecting_ = false;
};

} // namespace thalweg
