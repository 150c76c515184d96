#pragma once

#include "tools/tool_driver.h"
#include "viewport/stage.h"

class QSinglePointEvent;

namespace thalweg {

class ValuePrompt;

/// Gives the mouse and the keys to the camera or to the tool in use.
class Viewport : public Stage, public ToolHost {
    Q_OBJECT

public:
    explicit Viewport(Session& session);

    ToolDriver& driver() { return driver_; }
    /// Draws a ring round a place, until the next click.
    void pointOut(Point place);

    std::optional<Point> toPixel(Point point) const override { return view().toPixel(point); }
    Box nearView() const override;
    void refreshMarks() override { updateMarks(); }
    void ask(Point place, const Parameter& parameter, double value,
             std::function<void(double)> take) override;

Q_SIGNALS:
    /// The place is empty when the pointer has left the viewport.
    void pointedAt(std::optional<thalweg::Point> place);
    void menuWanted(QPoint screenPosition);

protected:
    Marks marks() const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    /// A drag of the camera.
    struct Travel {
        Qt::MouseButton button = Qt::NoButton;
        bool turns = false;
        Position grip;
        Point lastPixel;
        double pixels = 0; ///< How far it has gone.
    };

    Pointer pointerOf(const QSinglePointEvent& event) const;
    void travelTo(Travel& travel, Point pixel);
    void step(Point pixels);
    void showCursor();

    Session& session_;
    ToolDriver driver_;
    ValuePrompt* prompt_;
    std::optional<Travel> travel_;
    std::optional<Point> pointedOut_;
    bool holdsSpace_ = false;
    /// This is reset when a project opens, so a double click begun on the start page is ignored.
    bool wasClicked_ = false;
};

} // namespace thalweg
