#pragma once

#include "overlays/overlays.h"
#include "session/session.h"
#include "tools/marks.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QLabel;

namespace thalweg {

class SceneCanvas;

/// Shows a session through a camera, with the water moving. It takes no input.
class Stage : public QWidget {
    Q_OBJECT

public:
    explicit Stage(Session& session);

    const Camera& camera() const { return view_.camera; }
    void setCamera(const Camera& camera);
    void setMode(ViewMode mode);
    void frame(const Box& box);
    void frameAll();
    /// Saves the camera, so that the project next opens with this view.
    void rememberView() const;

    const Display& display() const { return view_.display; }
    void setDisplay(const Display& display);
    /// While paused, it draws only when something changes.
    void setPlaying(bool isPlaying);

    const SceneView& view() const { return view_; }
    // These show a short message over the map.
    void showRefusal(const QString& text) { showToast(text, "#7a2e26"); }
    void showNews(const QString& text) { showToast(text, "#1f566e"); }

Q_SIGNALS:
    void cameraChanged();

protected:
    /// Returns the marks to draw, in map coordinates.
    virtual Marks marks() const = 0;
    void updateMarks();
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showToast(const QString& text, const char* colour);
    void addCanvas();
    void takeNews();
    /// Tells the workers the size of the export's pixels, while only an export's contents are
    /// shown.
    void followExport();
    /// Keeps a walk's eye over the ground, which is known better as its tiles arrive.
    void keepFooting();
    void requestDrawing();
    void draw();

    Session& session_;
    SceneView view_;
    Overlays overlays_;
    std::optional<Marks> screenMarks_;
    SceneCanvas* canvas_ = nullptr; ///< Null without OpenGL.
    QWidget* glass_;                ///< It lies over the canvas, and QPainter draws on it.
    QLabel* toast_;
    QTimer toastTimer_;
    QTimer drawTimer_;
    QElapsedTimer sinceDrawn_;
    int drawMilliseconds_ = 0;
    bool isPlaying_ = true;
    Box bareHome_;
    bool isFramed_ = false;
    bool hasOrbited_ = false;
};

} // namespace thalweg
