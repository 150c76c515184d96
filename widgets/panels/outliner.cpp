#include "panels/outliner.h"

#include "support/theme.h"
#include "tools/selected_items.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace thalweg {
namespace {

constexpr int pathRole = Qt::UserRole;

class ReadOnlyDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* /*parent*/, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& /*index*/) const override {
        return nullptr;
    }
};

/// A click on an eye or a lock leaves the selection as it is.
class OutlineTree : public QTreeWidget {
protected:
    QItemSelectionModel::SelectionFlags selectionCommand(const QModelIndex& index,
                                                         const QEvent* event) const override {
        return index.column() >= Outliner::EyeColumn ? QItemSelectionModel::NoUpdate
                                                     : QTreeWidget::selectionCommand(index, event);
    }
};

bool holdsAll(const Items& whole, const Items& part) {
    return !part.empty() && std::ranges::includes(whole.reaches, part.reaches) &&
           std::ranges::includes(whole.areas, part.areas) &&
           std::ranges::includes(whole.structures, part.structures) &&
           std::ranges::includes(whole.obstacles, part.obstacles) &&
           std::ranges::includes(whole.nodes, part.nodes);
}

void showToggles(QTreeWidgetItem& line, const OutlineRow& row) {
    static const std::array eyes{iconNamed("shown"), iconNamed("hidden")};
    static const std::array locks{iconNamed("unlocked"), iconNamed("locked")};
    if (row.canHide) {
        line.setIcon(Outliner::EyeColumn, eyes.at(row.toggles.isHidden ? 1 : 0));
        line.setToolTip(Outliner::EyeColumn,
                        "Hide or show. What is hidden is left out of exports too.");
    }
    line.setIcon(Outliner::LockColumn, locks.at(row.toggles.isLocked ? 1 : 0));
    line.setToolTip(Outliner::LockColumn, "Lock or unlock. No tool can change what is locked.");
}

} // namespace

Outliner::Outliner(Session& session)
    : session_(session), search_(new QLineEdit), tree_(new OutlineTree) {
    search_->setObjectName("search");
    search_->setPlaceholderText("Search by name");
    search_->setClearButtonEnabled(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 0);
    layout->addWidget(search_);
    layout->addWidget(tree_);
    setUpTree();

    // A line may be in the middle of the signal that changes the document.
    untilRebuilt_.setSingleShot(true);
    untilRebuilt_.callOnTimeout(this, &Outliner::rebuild);
    connect(&session, &Session::documentChanged, &untilRebuilt_, qOverload<>(&QTimer::start));
    connect(search_, &QLineEdit::textChanged, &untilRebuilt_, qOverload<>(&QTimer::start));
    connect(&session, &Session::selectionChanged, this, &Outliner::showSelection);
    connect(&session, &Session::opened, search_, &QLineEdit::clear);
}

void Outliner::setUpTree() {
    constexpr int togglePixels = 26;
    tree_->setObjectName("outline");
    tree_->setColumnCount(ColumnCount);
    tree_->setHeaderHidden(true);
    tree_->setIndentation(12);
    tree_->setUniformRowHeights(true);
    tree_->setExpandsOnDoubleClick(false);
    tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    tree_->setEditTriggers(QAbstractItemView::SelectedClicked);
    QHeaderView& header = *tree_->header();
    header.setStretchLastSection(false);
    header.setMinimumSectionSize(togglePixels);
    header.setDefaultSectionSize(togglePixels);
    header.setSectionResizeMode(TitleColumn, QHeaderView::Stretch);
    header.setSectionResizeMode(DetailColumn, QHeaderView::ResizeToContents);
    for (const int column : {DetailColumn, EyeColumn, LockColumn}) {
        tree_->setItemDelegateForColumn(column, new ReadOnlyDelegate(tree_));
    }
    connect(tree_, &QTreeWidget::itemSelectionChanged, this, &Outliner::takeSelection);
    connect(tree_, &QTreeWidget::itemChanged, this,
            [this](const QTreeWidgetItem* line) { rename(*line); });
    connect(tree_, &QTreeWidget::itemClicked, this,
            [this](const QTreeWidgetItem* line, int column) { toggle(*rows_.at(line), column); });
    connect(tree_, &QTreeWidget::itemDoubleClicked, this,
            [this](const QTreeWidgetItem* line, int column) {
                const Items items = column < EyeColumn && !untilRebuilt_.isActive()
                                        ? rows_.at(line)->items
                                        : Items();
                if (const Box box = boundsOf(session_.document(), items); !box.empty()) {
                    Q_EMIT frameWanted(box);
                }
            });
    const auto noteFolding = [this](const QTreeWidgetItem* line) {
        isOpen_[line->data(TitleColumn, pathRole).toString()] = line->isExpanded();
    };
    connect(tree_, &QTreeWidget::itemExpanded, this, noteFolding);
    connect(tree_, &QTreeWidget::itemCollapsed, this, noteFolding);
}

void Outliner::showEvent(QShowEvent* /*event*/) {
    rebuild();
}

void Outliner::rebuild() {
    const QSignalBlocker quiet(tree_);
    const int scrolled = tree_->verticalScrollBar()->value();
    untilRebuilt_.stop();
    tree_->clear();
    rows_.clear();
    groups_ =
        isVisible() ? outlineOf(session_.document(), search_->text()) : std::vector<OutlineRow>();
    for (const OutlineRow& group : groups_) {
        addLine(*tree_->invisibleRootItem(), group, {});
    }
    showSelection();
    tree_->doItemsLayout();
    tree_->verticalScrollBar()->setValue(scrolled);
}

void Outliner::addLine(QTreeWidgetItem& parent, const OutlineRow& row, const QString& parentPath) {
    constexpr std::size_t mostOpenAtFirst = 30;
    const QString path = parentPath + '/' + row.title;
    auto* line = new QTreeWidgetItem(&parent, {row.title, row.detail});
    rows_.emplace(line, &row);
    line->setData(TitleColumn, pathRole, path);
    line->setForeground(DetailColumn, colours::dimText);
    line->setForeground(TitleColumn, row.toggles.isHidden || row.items.empty() ? colours::dimText
                                                                               : colours::text);
    line->setFlags(row.isGroup ? Qt::ItemIsEnabled : line->flags() | Qt::ItemIsEditable);
    QFont font = tree_->font();
    font.setBold(parentPath.isEmpty());
    line->setFont(TitleColumn, font);
    if (!row.items.empty()) {
        showToggles(*line, row);
    }
    for (const OutlineRow& child : row.children) {
        addLine(*line, child, path);
    }
    const bool isSearching = row.isGroup && !search_->text().isEmpty();
    const bool isUsuallyOpen = row.isGroup && row.children.size() <= mostOpenAtFirst;
    line->setExpanded(isSearching || (isOpen_.contains(path) ? isOpen_.at(path) : isUsuallyOpen));
}

void Outliner::showSelection() {
    if (isSelecting_ || untilRebuilt_.isActive()) {
        return;
    }
    const QSignalBlocker quiet(tree_);
    const Items selected = selectedItems(session_);
    for (QTreeWidgetItemIterator line(tree_); *line != nullptr; ++line) {
        const OutlineRow& row = *rows_.at(*line);
        (*line)->setSelected(!row.isGroup && holdsAll(selected, row.items));
    }
    if (const auto lines = tree_->selectedItems();
        !lines.empty() && lines.front()->parent()->isExpanded()) {
        tree_->scrollToItem(lines.front());
    }
}

void Outliner::takeSelection() {
    if (untilRebuilt_.isActive()) {
        return;
    }
    Items items;
    for (const QTreeWidgetItem* line : tree_->selectedItems()) {
        items.add(rows_.at(line)->items);
    }
    const QScopedValueRollback selecting(isSelecting_, true);
    selectItems(session_, items);
}

void Outliner::toggle(const OutlineRow& row, int column) {
    const auto [isHidden, isLocked] = row.toggles;
    if (column == EyeColumn && row.canHide) {
        labelItems(session_, (isHidden ? "Show " : "Hide ") + row.title, row.items,
                   {.isHidden = !isHidden});
    } else if (column == LockColumn) {
        labelItems(session_, (isLocked ? "Unlock " : "Lock ") + row.title, row.items,
                   {.isLocked = !isLocked});
    }
}

void Outliner::rename(const QTreeWidgetItem& line) {
    const OutlineRow& row = *rows_.at(&line);
    if (const QString name = line.text(TitleColumn).trimmed(); name != row.title) {
        labelItems(session_, "Rename " + row.title, row.items, {name.toStdString()});
        untilRebuilt_.start();
    }
}

void Outliner::beginRenaming() {
    rebuild();
    if (QTreeWidgetItem* line =
            *QTreeWidgetItemIterator(tree_, QTreeWidgetItemIterator::Selected)) {
        tree_->scrollToItem(line);
        tree_->editItem(line, TitleColumn);
    } else {
        Q_EMIT session_.refused("Select something in the Outliner to rename it.");
    }
}

void Outliner::beginSearch() {
    search_->setFocus();
    search_->selectAll();
}

} // namespace thalweg
