#pragma once

#include "base/box.h"
#include "dialogs/import_plan.h"
#include "support/jobs.h"

#include <QDialog>

class QLabel;
class QPlainTextEdit;

namespace thalweg {

class ImportForm;
class MapView;

/// Imports in the background at every change, and shows the outcome before it is accepted.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// With a project, it imports into that.
    ImportDialog(ImportPlan plan, std::optional<Document> project, QWidget* parent);

    /// Once it has been accepted.
    const Document& document() const { return document_; }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Outcome;

    QLayout* makeCropBar();
    void crop(const Box& box);
    void start();
    void showOutcome(const Outcome& outcome);

    std::optional<Document> project_;
    Document document_;
    LatestJob job_;
    ImportForm* form_;
    MapView* map_;
    QPlainTextEdit* report_;
    QPushButton* accept_ = nullptr;
    QLabel* hint_ = nullptr;
    QPushButton* toTerrain_ = nullptr;
    QPushButton* toEverything_ = nullptr;
};

} // namespace thalweg
