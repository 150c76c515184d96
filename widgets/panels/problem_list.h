#pragma once

#include "base/problem.h"
#include "session/session.h"

#include <QListView>

namespace thalweg {

/// Every doubt about the document, and then every repair. A doubt that has a cure has a button for
/// it.
class ProblemList : public QListView {
    Q_OBJECT

public:
    explicit ProblemList(Session& session);

Q_SIGNALS:
    void problemChosen(thalweg::Point location);
    void countChanged(int doubts);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Model;

    void refresh();
    void choose(const QModelIndex& index);
    void cure(const QModelIndex& index);

    Session& session_;
    Model* model_;
};

} // namespace thalweg
