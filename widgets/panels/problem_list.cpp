#include "panels/problem_list.h"

#include "project/ground_edits.h"
#include "support/qt_text.h"
#include "support/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace thalweg {

namespace {

constexpr int cureRole = Qt::UserRole;
constexpr int rowPaddingPixels = 3;

/// It is at the right of the row, and empty if the row offers no cure.
QRect cureButtonIn(const QRect& row, const QModelIndex& index, const QFontMetrics& font) {
    const QString cure = index.data(cureRole).toString();
    const int width = cure.isEmpty() ? 0 : font.horizontalAdvance("  " + cure + "  ");
    return {row.right() + 1 - width, row.top(), width, row.height()};
}

class ProblemDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const QRect button = cureButtonIn(option.rect, index, option.fontMetrics);
        QStyleOptionViewItem message = option;
        message.rect.setRight(button.left() - 1);
        QStyledItemDelegate::paint(painter, message, index);
        if (!button.isEmpty()) {
            painter->fillRect(button.adjusted(0, 1, 0, -1), colours::raised);
            painter->setPen(colours::water);
            painter->drawText(button, Qt::AlignCenter, index.data(cureRole).toString());
        }
    }

    /// A row takes the width of the list, so that its button stays in view.
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return {0, QStyledItemDelegate::sizeHint(option, index).height() + 2 * rowPaddingPixels};
    }
};

} // namespace

class ProblemList::Model : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    const Problems& problems() const { return problems_; }

    void setProblems(Problems problems) {
        beginResetModel();
        problems_ = std::move(problems);
        endResetModel();
    }

    int rowCount(const QModelIndex& /*parent*/) const override {
        return static_cast<int>(problems_.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const Problem& problem = problems_[index.row()];
        switch (role) {
        case Qt::DisplayRole:
            return inFormTerms(toQt(problem.message));
        case Qt::ToolTipRole:
            return plainTip(inFormTerms(toQt(problem.message)));
        case Qt::DecorationRole:
            return problem.repaired ? repaired_ : doubt_;
        case cureRole:
            return QString(cureNameOf(problem));
        default:
            return {};
        }
    }

private:
    Problems problems_;
    QIcon repaired_ = iconNamed("repaired");
    QIcon doubt_ = iconNamed("warning");
};

ProblemList::ProblemList(Session& session) : session_(session), model_(new Model(this)) {
    setModel(model_);
    setItemDelegate(new ProblemDelegate(this));
    // Qt draws an icon twice, with and without the padding that a style sheet gives its row.
    setStyleSheet("QListView::item { padding: 0; }");
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&session, &Session::worldChanged, this, &ProblemList::refresh);
    connect(this, &QListView::clicked, this, &ProblemList::choose);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& chosen) { choose(chosen.indexes().value(0)); });
}

void ProblemList::choose(const QModelIndex& index) {
    if (index.isValid()) {
        Q_EMIT problemChosen(model_->problems()[index.row()].location);
    }
}

void ProblemList::refresh() {
    const auto world = session_.world();
    Problems problems = world ? world->water->problems : Problems();
    const auto repairs =
        std::ranges::stable_partition(problems, std::logical_not(), &Problem::repaired);
    Q_EMIT countChanged(static_cast<int>(problems.size() - repairs.size()));
    if (problems != model_->problems()) {
        model_->setProblems(std::move(problems));
    }
}

void ProblemList::mouseReleaseEvent(QMouseEvent* event) {
    const QModelIndex index = indexAt(event->pos());
    QListView::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton &&
        cureButtonIn(visualRect(index), index, fontMetrics()).contains(event->pos())) {
        cure(index);
    }
}

void ProblemList::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isEnter && !currentIndex().data(cureRole).toString().isEmpty()) {
        cure(currentIndex());
    } else {
        QListView::keyPressEvent(event);
    }
}

void ProblemList::cure(const QModelIndex& index) {
    const Problem problem = model_->problems()[index.row()];
    session_.apply(cureNameOf(problem), [&](Document document) {
        return cured(std::move(document), problem, *session_.evaluator());
    });
}

void ProblemList::paintEvent(QPaintEvent* event) {
    QListView::paintEvent(event);
    if (model_->problems().empty()) {
        QPainter painter(viewport());
        painter.setPen(colours::dimText);
        painter.drawText(viewport()->rect(), Qt::AlignCenter, "No problems.");
    }
}

} // namespace thalweg
