#pragma once

#include "document/document.h"
#include "support/jobs.h"

#include <QDialog>

class QLabel;

namespace thalweg {

class ParameterForm;
class PictureBox;

/// Asks what some mesh files are for, and shows how they lie with the axes and the unit that are
/// chosen.
class MeshDialog : public QDialog {
    Q_OBJECT

public:
    MeshDialog(Paths files, Document project, QWidget* parent);

    /// The project with the meshes added, once the dialog has been accepted.
    const Document& document() const { return document_; }

private:
    struct Outcome;

    void start();
    void showOutcome(const Outcome& outcome);

    Paths files_;
    Document project_;
    Document document_;
    std::map<std::string, std::string> choices_; ///< The use is empty until it has been guessed.
    LatestJob job_;
    ParameterForm* form_;
    PictureBox* above_;
    PictureBox* front_;
    QLabel* report_;
    QPushButton* accept_ = nullptr;
};

} // namespace thalweg
