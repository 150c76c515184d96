#pragma once

#include "tools/toolbox.h"

namespace thalweg {

/// Holds the tools, tells clicks from drags, and gives them to the one that is in use.
class ToolDriver : public QObject {
    Q_OBJECT

public:
    ToolDriver(Session& session, ToolHost& host);

    const Tools& tools() const { return tools_; }
    Tool& tool() const { return *tool_; }
    void use(Tool& tool);

    void press(const Pointer& pointer);
    void move(const Pointer& pointer);
    void release(const Pointer& pointer);
    void doubleClick(const Pointer& pointer);
    /// As a click of the Select tool does, unless what is there is selected already.
    void selectAt(const Pointer& pointer);
    void leave() { hover_.reset(); }
    /// It is nothing while the pointer is outside the view.
    const std::optional<Pointer>& hover() const { return hover_; }

    /// Drops the drag, or else what the tool has begun, or else the selection.
    void escape();
    void scaleRadius(double factor);

    /// The height on which the pointer moves during a drag, unless it keeps to the ground.
    std::optional<double> dragLevel() const;

    /// The selection, and the feedback of the tool or its drag.
    Marks marks() const;

Q_SIGNALS:
    void toolChanged();
    void optionsChanged();

private:
    void dropGesture();
    void markSelection(Marks& marks) const;

    Session& session_;
    Tools tools_;
    Tool* tool_;
    std::optional<Pointer> hover_;
    std::optional<Pointer> pressed_;
    std::optional<Gesture> gesture_;
    Marks gestureMarks_;
};

} // namespace thalweg
