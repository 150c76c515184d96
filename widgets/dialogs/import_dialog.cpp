#include "dialogs/import_dialog.h"

#include "base/cancellation.h"
#include "base/error.h"
#include "base/reason.h"
#include "dialogs/import_form.h"
#include "dialogs/map_view.h"
#include "geometry/polyline.h"
#include "gis/longitudes.h"
#include "project/river_edits.h"
#include "project/wiring.h"
#include "support/controls.h"
#include "support/qt_text.h"

#include <QDialogButtonBox>
#include <QDropEvent>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QLabel>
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
    QStringList lines{
        QString(
            "Reaches: %1 (%2).  Water areas: %3.  Repairs: %4.  Warnings, marked in orange: %5.")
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

/// When an import fails, as one of too much or too wide does, this shows its files in degrees.
std::shared_ptr<const MapContent> mapToCropOn(const LineSketch& sketch, const DemSettings& dem) {
    const Crs lonLat = sketch.geographic();
    if (lonLat.isNone()) {
        return nullptr;
    }
    auto content = std::make_shared<MapContent>(
        mapContentOf(makeDocument(lonLat.text(), nullptr), sketch.linesIn(lonLat)));
    try {
        if (const DemInfo info = dem.files.empty() ? DemInfo() : inspectDem(dem);
            !info.crs.isNone()) {
            content->terrain = Reprojection(info.crs, lonLat)(info.bounds);
        }
    } catch (const Error&) {
        // The import's own message says what is wrong with the DEM.
    }
    return fitsLonLat(content->bounds) ? content : nullptr;
}

/// It leaves out the lines that a local projection would distort beyond reading.
std::vector<Polyline> linesAround(const Document& document, const LineSketch& sketch) {
    constexpr double farthestMetres = 2.5e6;
    const Box near = boxAround(boundsOf(riversOf(document).network()).centre(), farthestMetres);
    std::vector<Polyline> lines = sketch.linesIn(Crs::parse(document.crs));
    std::erase_if(lines, [&](const Polyline& line) {
        const Box box = boundsOf(line);
        return !near.contains(box.low) || !near.contains(box.high);
    });
    return lines;
}

Ring ringIn(const Crs& crs, const Box& degrees) {
    Ring ring = ringOf(degrees);
    Reprojection(crs.geographic(), crs).apply(ring);
    return ring;
}

} // namespace

struct ImportDialog::Outcome {
    Document document;
    ImportSurvey survey;
    std::shared_ptr<const MapContent> map;
    QString report;
    QString error;
};

ImportDialog::ImportDialog(ImportPlan plan, std::optional<Document> project, QWidget* parent)
    : QDialog(parent),
      project_(std::move(project)),
      job_([this](const QString& reason) { map_->setMessage(reason); }),
      form_(new ImportForm(std::move(plan))),
      map_(new MapView),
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
    layout->addWidget(left, 0, 0, 3, 1);
    layout->addLayout(makeCropBar(), 0, 1);
    layout->addWidget(map_, 1, 1);
    layout->addWidget(report_, 2, 1);
    layout->addWidget(buttons, 3, 0, 1, 2);
    resizeWithinScreen(*this, {1140, 740});
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(form_, &ImportForm::planChanged, this, &ImportDialog::start);
    start();
}

QLayout* ImportDialog::makeCropBar() {
    toTerrain_ = plainButton("Crop to the terrain");
    toTerrain_->setObjectName("cropToTerrain");
    toEverything_ = plainButton("Import everything");
    toEverything_->setObjectName("uncrop");
    QPushButton* fit = plainButton("Fit the map");
    hint_ = plainLabel({}, "dim");
    auto* bar = new QHBoxLayout;
    bar->addWidget(hint_, 1);
    for (QPushButton* button : {toTerrain_, toEverything_, fit}) {
        bar->addWidget(button);
    }
    connect(map_, &MapView::boxDragged, this, &ImportDialog::crop);
    connect(toTerrain_, &QPushButton::clicked, this, [this] { crop(map_->content()->terrain); });
    connect(toEverything_, &QPushButton::clicked, this, [this] { form_->setRegion(std::nullopt); });
    connect(fit, &QPushButton::clicked, this, [this] {
        if (map_->content() != nullptr) {
            map_->frame(map_->content()->bounds);
        }
    });
    return bar;
}

void ImportDialog::crop(const Box& box) {
    const Crs crs = Crs::parse(map_->content()->document.crs);
    if (form_->plan().options.files.empty() || crs.geographic().isNone()) {
        report_->setPlainText(
            "Only river files that have a place on the globe can be cropped here. "
            "To export a part of the project, use the Region tool.");
        return;
    }
    const Box degrees = Reprojection(crs, crs.geographic())(box);
    const auto rounded = [](Point corner) {
        const Point own = nearLongitude(corner, 0);
        return Point{std::round(1e5 * own.x), std::round(1e5 * std::clamp(own.y, -90.0, 90.0))} /
               1e5;
    };
    if (const auto region = regionBetween(rounded(degrees.low), rounded(degrees.high))) {
        form_->setRegion(region);
    }
}

void ImportDialog::start() {
    for (QPushButton* button : {accept_, toTerrain_}) {
        button->setEnabled(false);
    }
    toEverything_->setEnabled(form_->plan().options.clip.has_value());
    hint_->setText(
        QString(form_->plan().options.files.empty() ? "" : "Drag a box to import only that. ") +
        "The wheel zooms, and a right drag pans.");
    report_->clear();
    if (form_->plan().files().empty()) {
        job_.cancel();
        map_->setContent(nullptr);
        map_->setMessage("Drop river lines, water areas, terrain or an aerial picture here.");
        return;
    }
    map_->setMessage("Reading…");
    job_.start([this, plan = form_->plan(), project = project_](const std::stop_token& stop) {
        Outcome outcome{.survey = {.sketch = LineSketch()}};
        try {
            outcome.document = carryOut(plan, project, outcome.survey);
            throwIfStopped(stop);
            const LineSketch& sketch = outcome.survey.sketch.value();
            outcome.map = std::make_shared<MapContent>(mapContentOf(
                outcome.document, plan.options.clip ? linesAround(outcome.document, sketch)
                                                    : std::vector<Polyline>()));
            outcome.report = reportOn(outcome.document);
        } catch (const std::exception& error) {
            outcome.error = inFormTerms(toQt(reasonOf(error)));
            outcome.map = mapToCropOn(outcome.survey.sketch.value(), plan.options.dem);
        }
        outcome.survey.sketch.reset();
        return [this, outcome] {
            showOutcome(outcome);
        };
    });
}

void ImportDialog::showOutcome(const Outcome& outcome) {
    document_ = outcome.document;
    form_->showSurvey(outcome.survey);
    map_->setContent(outcome.map);
    map_->setMessage(outcome.map ? QString() : outcome.error);
    const std::optional<Box>& clip = form_->plan().options.clip;
    map_->setRegion(outcome.map && clip ? ringIn(Crs::parse(outcome.map->document.crs), *clip)
                                        : Ring());
    report_->setPlainText(outcome.error.isEmpty() || !outcome.map ? outcome.report : outcome.error);
    toTerrain_->setEnabled(outcome.map && !outcome.map->terrain.empty() &&
                           !form_->plan().options.files.empty());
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
