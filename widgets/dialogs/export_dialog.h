#pragma once

#include "bake/presets.h"
#include "dialogs/export_run.h"
#include "support/jobs.h"

#include <QDialog>

class QLabel;
class QLineEdit;

namespace thalweg {

class ParameterForm;
class PictureBox;

/// Sets an export node's parameters, bakes, and shows the preview of what was written.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// The document must have an export node. `view` is offered as the extent.
    ExportDialog(Session& session, const Box& view, QWidget* parent);

private:
    QWidget* makeSettings(const Box& view);
    QWidget* makeNodeChoice();
    void choose(const ExportChoice& choice);
    void set(const std::string& name, const ParameterValue& value);
    void refresh();
    void bakeNow();

    Session& session_;
    Document document_; ///< With the settings, which the session gets with the export.
    Presets presets_;
    LatestJob job_;
    ExportChoice choice_;
    QLineEdit* folder_;
    ParameterForm* form_;
    QLabel* presetSummary_;
    QLabel* status_;
    PictureBox* preview_;
    QPushButton* export_ = nullptr;
    QPushButton* reveal_ = nullptr;
};

} // namespace thalweg
