#include "dialogs/import_dialog.h"

#include "base/cancellation.h"
#include "base/reason.h"
#include "dialogs/import_form.h"
#include "dialogs/map_preview.h"
#include "dialogs/picture_box.h"
#include "geometry/polyline.h"
#include "project/river_edits.h"
#include "support/controls.h"
#include "support/qt_text.h"

#include <QDialogButtonBox>
#include <QDropEvent>
#include <QGridLayout>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>

namespace thalweg {
namespace {

QString reportOn(const Document& document) {
    const RiverData& rivers = riversOf(document);
    const Problems& problems = rivers.record().problems;
    double metres = 0;
    for (const auto& reach : rivers.network().reaches) {
        metres += lengthOf(reach->points);
    }
    const auto repairs = std::ranges::count_if(problems, &Problem::repaired);
    QStringList lines{QString("Reaches: %1 (%2).  Water areas: %3.  Repairs: %4.  Doubts: %5.")
                          .arg(rivers.network().reaches.size())
                          .arg(measured(metres / 1000, "km"))
                          .arg(rivers.network().areas.size())
                          .arg(repairs)
                          .arg(std::ssize(problems) - repairs),
                      "The project's CRS: " + toQt(Crs::parse(document.crs).name())};
    for (const std::string& note : rivers.record().sources) {
        lines.append(inFormTerms(toQt(note)));
    }
    constexpr std::size_t mostListed = 5;
    for (const Problem& problem :
         std::span(problems).first(std::min(mostListed, problems.size()))) {
        lines.append(inFormTerms(toQt(problem.message)));
    }
    if (problems.size() > mostListed) {
        lines.append("The Problems panel will list the rest.");
    }
    return lines.join('\n');
}

} // namespace

struct ImportDialog::Outcome {
    Document document;
    ImportSurvey survey;
    QImage map;
    QString report;
    QString error;
};

ImportDialog::ImportDialog(ImportPlan plan, std::optional<Document> project, QWidget* parent)
    : QDialog(parent),
      project_(std::move(project)),
      job_([this](const QString& reason) { map_->setMessage(reason); }),
      form_(new ImportForm(std::move(plan))),
      map_(new PictureBox),
      report_(new QPlainTextEdit) {
    setWindowTitle(project_ && !form_->plan().addsRivers ? "Import the rivers again" : "Import");
    setAcceptDrops(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    accept_ = buttons->addButton("Import", QDialogButtonBox::AcceptRole);
    accept_->setObjectName("import");
    accept_->setDefault(true);
    report_->setReadOnly(true);
    report_->setFrameShape(QFrame::NoFrame);
    report_->setFixedHeight(7 * fontMetrics().lineSpacing());
    QScrollArea* left = scrolling(form_);
    left->setFixedWidth(29 * fontMetrics().height());

    auto* layout = new QGridLayout(this);
    layout->addWidget(left, 0, 0, 2, 1);
    layout->addWidget(map_, 0, 1);
    layout->addWidget(report_, 1, 1);
    layout->addWidget(buttons, 2, 0, 1, 2);
    resizeWithinScreen(*this, {1140, 740});
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(form_, &ImportForm::planChanged, this, &ImportDialog::start);
    start();
}

void ImportDialog::start() {
    accept_->setEnabled(false);
    report_->clear();
    if (form_->plan().files().empty()) {
        job_.cancel();
        map_->setPicture({});
        map_->setMessage("Drop river lines, water areas, terrain or an aerial picture here.");
        return;
    }
    map_->setMessage("Reading…");
    job_.start([this, plan = form_->plan(), project = project_](const std::stop_token& stop) {
        Outcome outcome;
        try {
            outcome.document = carryOut(plan, project, outcome.survey);
            throwIfStopped(stop);
            outcome.map = sketchMap(outcome.document, {1000, 840});
            outcome.report = reportOn(outcome.document);
        } catch (const std::exception& error) {
            outcome.error = inFormTerms(toQt(reasonOf(error)));
        }
        return [this, outcome] {
            showOutcome(outcome);
        };
    });
}

void ImportDialog::showOutcome(const Outcome& outcome) {
    document_ = outcome.document;
    form_->showSurvey(outcome.survey);
    map_->setPicture(outcome.map);
    map_->setMessage(outcome.error);
    report_->setPlainText(outcome.report);
    accept_->setEnabled(outcome.error.isEmpty());
}

void ImportDialog::keyPressEvent(QKeyEvent* event) {
    if (!endsTyping(*this, *event)) {
        QDialog::keyPressEvent(event);
    }
}

void ImportDialog::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!droppedFiles(*event).empty());
}

void ImportDialog::dropEvent(QDropEvent* event) {
    form_->addFiles(droppedFiles(*event));
}

} // namespace thalweg
