#pragma once

#include "bake/presets.h"
#include "dialogs/export_run.h"
#include "support/jobs.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QListWidget;
class QTabWidget;

namespace thalweg {

class MapView;
class ParameterForm;
class PictureBox;

/// Chooses an engine and a region, bakes, and shows a picture of what was written. Its settings are
/// those of an export node, and stay in the project when it closes.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// The document must have an export node. `view` is offered as the extent.
    ExportDialog(Session& session, const Box& view, QWidget* parent);

    void done(int result) override;

private:
    QWidget* makeSettings();
    QWidget* makePresetList();
    QWidget* makeNodeChoice();
    QWidget* makePictures(const Box& view);
    void choose(const ExportChoice& choice);
    void set(const std::string& name, const ParameterValue& value);
    void setExtent(const Box& box);
    void refresh();
    void estimate();
    /// Returns false if a locked node has refused them.
    bool keepSettings();
    void bakeNow();

    Session& session_;
    Document document_; ///< It has the settings, which the session gets on export or on closing.
    Presets presets_;
    LatestJob job_;
    LatestJob mapJob_;
    ExportChoice choice_;
    QListWidget* presetList_;
    QLineEdit* folder_;
    ParameterForm* form_;
    QLabel* presetSummary_;
    QLabel* status_;
    QTabWidget* pictures_;
    MapView* map_;
    PictureBox* preview_;
    QPushButton* export_ = nullptr;
    QPushButton* reveal_ = nullptr;
};

} // namespace thalweg
