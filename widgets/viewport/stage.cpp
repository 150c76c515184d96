#include "viewport/stage.h"

#include "base/error.h"
#include "support/qt_text.h"
#include "viewport/framing.h"
#include "viewport/kept_camera.h"
#include "viewport/scene_canvas.h"
#include "viewport/screen_marks.h"

#include <QEvent>
#include <QGridLayout>
#include <QLabel>
#include <QPainter>

namespace thalweg {
namespace {

constexpr int frameMilliseconds = 16;
constexpr int toastMilliseconds = 5000;
constexpr double longestStepSeconds = 0.5;

} // namespace

Stage::Stage(Session& session)
    : session_(session),
      view_{.frame = session.frame()},
      glass_(new QWidget),
      toast_(plainLabel({}, "toast")) {
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    addCanvas();
    layout->addWidget(glass_, 0, 0);
    glass_->installEventFilter(this);
    toast_->setParent(this);
    toast_->setObjectName("toast");
    toast_->hide();
    for (QWidget* child : findChildren<QWidget*>()) {
        child->setAttribute(Qt::WA_TransparentForMouseEvents);
    }
    setMinimumSize(320, 240);

    toastTimer_.setSingleShot(true);
    toastTimer_.callOnTimeout(toast_, &QWidget::hide);
    drawTimer_.setSingleShot(true);
    drawTimer_.callOnTimeout(this, &Stage::draw);
    sinceDrawn_.start();
    connect(&session, &Session::newsArrived, this, &Stage::takeNews);
    connect(&session, &Session::worldChanged, this, &Stage::followExport);
    connect(&session, &Session::refused, this, &Stage::showRefusal);
    connect(&session, &Session::heldFrameChanged, this, [this] {
        view_.held = session_.heldFrame();
        requestDrawing();
    });
    connect(&session, &Session::documentChanged, this, [this] {
        // A fresh message, such as why a drag stopped short, stays up after the release.
        if (toastTimer_.remainingTime() < toastMilliseconds / 2) {
            toast_->hide();
        }
    });
    connect(&session, &Session::worldChanged, this, [this] {
        // A project with no rivers is framed again when it gets terrain or an image.
        const auto world = session_.world();
        const bool isBare =
            world && !world->water->focus && world->water->field.layout().cells.empty();
        const Box home =
            isBare && (!world->pictures.empty() || !world->bounds.empty()) ? homeOf(*world) : Box();
        if (const Point size = std::exchange(bareHome_, home).size();
            !home.empty() && home.size() != size && isFramed_) {
            frameAll();
        }
    });
    connect(&session, &Session::opened, this, [this] {
        isFramed_ = hasOrbited_ = false;
        takeNews();
    });
}

void Stage::addCanvas() {
    QWidget* content = nullptr;
    try {
        content = canvas_ = new SceneCanvas;
    } catch (const Error& error) {
        QLabel* message = plainLabel(error.what(), "warning");
        message->setAlignment(Qt::AlignCenter);
        message->setMargin(60);
        content = message;
    }
    static_cast<QGridLayout*>(layout())->addWidget(content, 0, 0);
}

void Stage::setCamera(const Camera& camera) {
    // The centre of an empty box is not a number, and every tool would take its places from there.
    if (!isFinite(camera.target.map) || !std::isfinite(camera.target.height)) {
        return;
    }
    view_.camera = camera;
    view_.camera.size = {1.0 * width(), 1.0 * height()};
    if (isFramed_) {
        session_.live().setCamera(view_.camera);
    }
    updateMarks();
    requestDrawing();
    Q_EMIT cameraChanged();
}

void Stage::setMode(ViewMode mode) {
    if (mode == camera().mode) {
        return;
    }
    Camera next = camera().mode == ViewMode::Walk ? orbitFromWalk(camera())
                                                  : settled(camera(), view_.frame->tiles);
    if (mode != ViewMode::Top && view_.frame->world && !std::exchange(hasOrbited_, true)) {
        next = lookingUpstream(next, *view_.frame->world);
    }
    if (mode == ViewMode::Walk) {
        next.pitch = walkingPitch;
        next = standingAt(next.target.map, next, view_.frame->tiles);
    }
    next.mode = mode;
    setCamera(next);
}

void Stage::frame(const Box& box) {
    setCamera(framed(camera(), box, *view_.frame));
}

void Stage::frameAll() {
    if (view_.frame->world) {
        frame(homeOf(*view_.frame->world));
    }
}

void Stage::rememberView() const {
    if (isFramed_ && view_.frame->world) {
        keepCamera(session_.path(),
                   camera().mode == ViewMode::Walk ? orbitFromWalk(camera()) : camera(),
                   *view_.frame->world);
    }
}

void Stage::setDisplay(const Display& display) {
    view_.display = display;
    followExport();
    requestDrawing();
}

void Stage::followExport() {
    const auto world = session_.world();
    if (!view_.display.showsExportOnly || !world) {
        session_.live().setExportPixel(0);
    } else if (!world->isDraft) {
        session_.live().setExportPixel(exportPixelOf(*world));
    }
}

void Stage::keepFooting() {
    constexpr double noticedMetres = 0.02;
    if (camera().mode == ViewMode::Walk && !session_.isPreviewing()) {
        const Camera standing = settled(camera(), view_.frame->tiles);
        if (std::abs(standing.target.height - camera().target.height) > noticedMetres) {
            setCamera(standing);
        }
    }
}

void Stage::setPlaying(bool isPlaying) {
    isPlaying_ = isPlaying;
    requestDrawing();
}

void Stage::showToast(const QString& text, const char* colour) {
    constexpr int paddingPixels = 36;
    toast_->setStyleSheet(QString("background: %1").arg(colour));
    toast_->setText(text);
    const int wanted = toast_->fontMetrics().horizontalAdvance(text) + paddingPixels;
    const int toastWidth = std::min({wanted, 560, width() - paddingPixels});
    toast_->setGeometry((width() - toastWidth) / 2, 14, toastWidth,
                        toast_->heightForWidth(toastWidth));
    toast_->show();
    toastTimer_.start(toastMilliseconds);
}

void Stage::updateMarks() {
    screenMarks_.reset();
    glass_->update();
}

void Stage::takeNews() {
    if (const auto latest = session_.frame(); latest != view_.frame) {
        view_.frame = latest;
        keepFooting();
        updateMarks();
        requestDrawing();
    }
    if (!isFramed_ && view_.frame->world && isVisible()) {
        isFramed_ = true;
        const auto kept = keptCamera(session_.path(), *view_.frame->world);
        hasOrbited_ = kept && !kept->isTop();
        kept ? setCamera(*kept) : frameAll();
    }
}

void Stage::requestDrawing() {
    // Input must get its turn however long a frame takes.
    const auto rest = static_cast<int>(
        std::max<qint64>(0, std::max(frameMilliseconds - drawMilliseconds_, drawMilliseconds_ / 4) -
                                sinceDrawn_.elapsed()));
    if (!drawTimer_.isActive() || drawTimer_.remainingTime() > rest) {
        drawTimer_.start(rest);
    }
}

void Stage::draw() {
    if (canvas_ == nullptr || !isVisible() || window()->isMinimized()) {
        return;
    }
    if (isPlaying_) {
        const double seconds =
            1e-3 * static_cast<double>(sinceDrawn_.elapsed() + drawMilliseconds_);
        view_.seconds += std::min(seconds, longestStepSeconds);
    }
    sinceDrawn_.restart();
    canvas_->draw(view_);
    drawMilliseconds_ = static_cast<int>(sinceDrawn_.restart());
    glass_->update();
    if (isPlaying_) {
        // Drawing in software takes the workers' processors, so animation gives way to them.
        const bool isWanted = session_.live().progress().isBusy() || !isActiveWindow();
        const int restFactor = canvas_->isSoftware() && isWanted ? 6 : 1;
        drawTimer_.start(
            std::max(frameMilliseconds - drawMilliseconds_, restFactor * drawMilliseconds_));
    }
}

void Stage::resizeEvent(QResizeEvent* /*event*/) {
    setCamera(camera());
}

void Stage::showEvent(QShowEvent* /*event*/) {
    // The call is deferred until the window has laid itself out.
    QTimer::singleShot(0, this, &Stage::takeNews);
    requestDrawing();
}

bool Stage::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::Paint || canvas_ == nullptr || !view_.frame->world) {
        return false;
    }
    if (!screenMarks_) {
        screenMarks_ = onScreen(marks(), view_);
    }
    QPainter painter(glass_);
    overlays_.draw(painter, view_);
    drawMarks(painter, *screenMarks_);
    return true;
}

} // namespace thalweg
