#include "window/status_bar.h"

#include "gis/crs.h"
#include "support/qt_text.h"

#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace thalweg {
namespace {

constexpr int patienceMilliseconds = 200;
constexpr int progressSteps = 100;

QString readingAt(const TileSet& tiles, Point place) {
    QStringList parts{QString("E %1   N %2").arg(place.x, 0, 'f', 1).arg(place.y, 0, 'f', 1)};
    const std::optional<Point> velocity = tiles.velocityAt(place);
    if (const auto relief = tiles.sample(Layer::Relief, place);
        relief && (*relief)[reliefIsKnown] > 0.5) {
        parts << QString("%1 %2 m")
                     .arg(velocity ? "level" : "height")
                     .arg((*relief)[reliefHeight], 0, 'f', 2);
    }
    if (const auto flow = tiles.sample(Layer::Flow, place); flow && velocity) {
        parts << QString("speed %1 m/s").arg(norm(*velocity), 0, 'f', 2)
              << QString("depth %1 m").arg((*flow)[flowDepth], 0, 'f', 2);
    }
    return parts.join("   ·   ");
}

} // namespace

StatusBar::StatusBar(Session& session)
    : session_(session),
      reading_(new QLabel),
      work_(plainLabel({}, "dim")),
      progress_(new QProgressBar),
      stop_(new QToolButton),
      crs_(plainLabel({}, "dim")) {
    setSizeGripEnabled(false);
    setContentsMargins(6, 0, 6, 0);
    reading_->setObjectName("reading");
    stop_->setObjectName("stop");
    stop_->setAutoRaise(true);
    work_->setWordWrap(false);
    crs_->setWordWrap(false);
    progress_->setFixedSize(140, 8);
    progress_->setTextVisible(false);
    addWidget(reading_, 1);
    for (QWidget* part : std::initializer_list<QWidget*>{work_, progress_, stop_, crs_}) {
        addPermanentWidget(part);
    }
    // The button must not change the bar's height when it appears.
    stop_->setText("Cancel");
    reading_->setMinimumSize(1, stop_->sizeHint().height());

    patience_.setSingleShot(true);
    patience_.callOnTimeout(this, &StatusBar::showWork);
    connect(&session, &Session::newsArrived, this, [this] {
        showPlace(place_);
        if (!session_.live().progress().isBusy()) {
            patience_.stop();
            showWork();
        } else if (!patience_.isActive()) {
            patience_.start(patienceMilliseconds);
        }
    });
    connect(&session, &Session::documentChanged, this, [this] {
        const std::string& crs = session_.document().crs;
        crs_->setText(crs.starts_with("EPSG:") || crs.empty() ? toQt(crs) : "Custom CRS");
    });
    connect(stop_, &QToolButton::clicked, this, [this] {
        session_.isStopped() ? session_.resumeWork() : session_.stopWork();
        showWork();
    });
    showWork();
}

void StatusBar::showPlace(std::optional<Point> place) {
    place_ = place;
    reading_->setText(place ? readingAt(session_.frame()->tiles, *place) : QString());
}

void StatusBar::showWork() {
    const Progress progress = session_.live().progress();
    const bool isStopped = session_.isStopped();
    const char* doing = progress.isSolving ? "Solving the network" : "Computing tiles";
    work_->setText(isStopped ? "Stopped: the view may be out of date" : doing);
    stop_->setText(isStopped ? "Resume" : "Cancel");
    work_->setVisible(isStopped || progress.isBusy());
    stop_->setVisible(isStopped || progress.isBusy());
    progress_->setVisible(!isStopped && progress.isBusy());
    progress_->setMaximum(progress.isDrawing ? progressSteps : 0);
    progress_->setValue(static_cast<int>(progress.fraction * progressSteps));
}

} // namespace thalweg
