#pragma once

#include "nodes/node_types.h"
#include "session/session.h"
#include "tools/marks.h"

namespace thalweg {

struct Pointer {
    static constexpr double hitPixels = 11;

    Point pixel;
    Point map;
    double height = 0;
    double metresPerPixel = 1;
    Qt::KeyboardModifiers modifiers;

    /// Metres within which it takes hold of a handle or a line.
    double hitRange() const { return hitPixels * metresPerPixel; }
    bool holdsShift() const { return modifiers.testFlag(Qt::ShiftModifier); }
    bool holdsControl() const { return modifiers.testFlag(Qt::ControlModifier); }
    bool snaps() const { return !holdsControl(); }
};

/// One drag. What it has previewed when the button is released becomes one undo step.
struct Gesture {
    QString title;
    /// Previews the drag so far, and adds its feedback to empty marks.
    std::function<void(const Pointer&, Marks&)> move;
    /// May be empty. It is called on release, before the preview is committed.
    std::function<void(const Pointer&)> finish;
    /// The pointer keeps to the ground, and not to the level at which it was pressed.
    bool followsGround = false;
    /// The tool's own marks stay on show beside the drag's.
    bool keepsToolMarks = false;
};

/// What a tool needs of the view that it works in.
class ToolHost {
public:
    virtual ~ToolHost() = default;
    virtual std::optional<Point> toPixel(Point point) const = 0;
    virtual Box nearView() const = 0;
    virtual void refreshMarks() = 0;
    /// Lets the user type a number beside a place.
    virtual void ask(Point place, const Parameter& parameter, double value,
                     std::function<void(double)> take) = 0;
};

struct ToolInfo {
    QString name; ///< Also that of its icon, in lower case.
    QString shortcut;
    QString hint;
    std::vector<Parameter> options;
    QString eraseTitle; ///< For a button that does as the Delete key does.
};

/// Turns what the pointer does into edits. It knows nothing of windows or of drawing.
class Tool {
public:
    /// `edited` is the type of node that it changes, or null if it changes none.
    Tool(Session& session, ToolHost& host, ToolInfo info, const NodeType* edited = &riversNode());
    virtual ~Tool() = default;

    const ToolInfo& info() const { return info_; }
    /// These are those of its info, but that "asset" lists the project's own, and is left out if it
    /// has none.
    std::vector<Parameter> options() const;
    const NodeType* editedType() const { return editedType_; }
    /// It is null if the next edit would add a node.
    virtual const Node* editedNode() const;
    const ParameterValue& option(const std::string& name) const { return options_.at(name); }
    void setOption(const std::string& name, ParameterValue value);
    void scaleRadius(double factor, const Pointer& pointer);

    /// Between drags. There is no pointer while it is outside the view.
    virtual void mark(const std::optional<Pointer>& pointer, Marks& marks) const = 0;

    virtual std::optional<Gesture> grab(const Pointer& pointer) = 0;
    virtual void click(const Pointer& /*pointer*/) {}
    virtual void doubleClick(const Pointer& /*pointer*/) {}
    /// The Enter key.
    virtual void confirm() {}
    /// The Delete key.
    virtual void erase();
    /// Takes back the last point of a sketch. Returns whether there was one.
    virtual bool retract() { return false; }
    /// Drops what was begun. Returns whether there was anything.
    virtual bool cancel() { return false; }

protected:
    Session& session() const { return session_; }
    ToolHost& host() const { return host_; }
    double number(const std::string& name) const { return std::get<double>(option(name)); }
    const std::string& text(const std::string& name) const {
        return std::get<std::string>(option(name));
    }
    /// The option made by `radiusOption`, in metres.
    double radius(const Pointer& pointer) const;
    /// The same for a small brush: half as large while it goes by the zoom.
    double smallRadius(const Pointer& pointer) const;
    /// Returns the assets that the option made by `assetOption` stands for.
    std::vector<PlacedMesh> chosenAssets() const;

    /// The centre line under the pointer, or that of the water under it.
    std::optional<ReachHit> riverAt(const Pointer& pointer) const;
    /// As `riverAt`, but an end of a reach if one is near.
    std::optional<ReachHit> snapToRiver(const Pointer& pointer) const;
    void markCentreLines(Marks& marks) const;

private:
    Session& session_;
    ToolHost& host_;
    ToolInfo info_;
    const NodeType* editedType_;
    std::map<std::string, ParameterValue> options_;
};

Parameter radiusOption(std::string help);
Parameter assetOption();

} // namespace thalweg
