#include "panels/node_graph.h"

#include "document/edits.h"
#include "panels/node_commands.h"
#include "panels/node_drawing.h"
#include "support/qt_text.h"
#include "support/theme.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace thalweg {
namespace {

constexpr double margin = 16;
constexpr double dragUnits = 3;
constexpr double leastScale = 0.3;
constexpr double leastFittedScale = 0.45;
constexpr double greatestScale = 2.5;

} // namespace

NodeGraph::NodeGraph(Session& session) : session_(session) {
    setFocusPolicy(Qt::ClickFocus);
    setMouseTracking(true);
    setMinimumHeight(100);
    connect(&session, &Session::selectionChanged, this, [this] { update(); });
    connect(&session, &Session::documentChanged, this, [this] {
        drag_.reset();
        update();
    });
    connect(&session, &Session::opened, this, [this] { view_.reset(); });
}

QTransform NodeGraph::toPixels() const {
    if (view_) {
        return *view_;
    }
    const QRectF bounds =
        boundsOf(layOutNodes(session_.document())).adjusted(-margin, -margin, margin, margin);
    // Any smaller, and the titles could not be read. The user pans to see the rest.
    const double scale = std::clamp(std::min(width() / bounds.width(), height() / bounds.height()),
                                    leastFittedScale, 1.0);
    return QTransform::fromTranslate(width() / 2.0, height() / 2.0)
        .scale(scale, scale)
        .translate(-bounds.center().x(), -bounds.center().y());
}

bool NodeGraph::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const NodeBoxes boxes = layOutNodes(session_.document());
    const NodeBox* box = boxAt(boxes, toGraph(help->pos()));
    const QString text = box != nullptr ? plainHelp(box->node->type->help)
                                        : "Right-click to add a node. Drag from a dot to wire it.";
    QToolTip::showText(help->globalPos(), plainTip(text), this);
    return true;
}

void NodeGraph::paintEvent(QPaintEvent* /*event*/) {
    Document shown = session_.document();
    if (drag_ && drag_->lifted) {
        shown = disconnectInput(std::move(shown), drag_->lifted->node, drag_->lifted->input);
    }
    NodeBoxes boxes = layOutNodes(session_.document());
    for (NodeBox& box : boxes) {
        box.node = &shown.node(box.node->id);
        if (drag_ && drag_->kind == Drag::Kind::Node && drag_->node == box.node->id) {
            box.corner += drag_->shift;
        }
    }
    QPainter painter(this);
    painter.fillRect(rect(), colours::well);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setTransform(toPixels());
    drawNodes(painter, boxes, session_.selection().node);
    if (drag_ && drag_->kind == Drag::Kind::Wire) {
        const NodeBox& source = boxOf(boxes, drag_->node);
        drawWire(painter, source.outputPort(), drag_->start + drag_->shift,
                 source.node->type->output);
    }
}

void NodeGraph::mousePressEvent(QMouseEvent* event) {
    const NodeBoxes boxes = layOutNodes(session_.document());
    const QPointF point = toGraph(event->position());
    const NodeBox* box = boxAt(boxes, point);
    const std::optional<InputPort> port = inputAt(boxes, point);
    if (event->button() == Qt::RightButton) {
        return;
    }
    drag_ = Drag{.start = point};
    if (event->button() != Qt::LeftButton) {
        return;
    }
    if (const NodeBox* source = outputAt(boxes, point)) {
        drag_ = Drag{Drag::Kind::Wire, source->node->id, {}, point};
    } else if (port && session_.document().node(port->node).inputs.contains(port->input)) {
        drag_ = Drag{Drag::Kind::Wire, session_.document().node(port->node).inputs.at(port->input),
                     port, point};
    } else if (box != nullptr) {
        drag_ = Drag{Drag::Kind::Node, box->node->id, {}, point};
        session_.select({.node = box->node->id});
    }
}

void NodeGraph::mouseMoveEvent(QMouseEvent* event) {
    const QPointF point = toGraph(event->position());
    if (!drag_) {
        const NodeBoxes boxes = layOutNodes(session_.document());
        const bool isOnPort = outputAt(boxes, point) != nullptr || inputAt(boxes, point);
        setCursor(isOnPort ? Qt::CrossCursor : Qt::ArrowCursor);
        return;
    }
    drag_->shift = point - drag_->start;
    if (drag_->kind == Drag::Kind::View) {
        view_ = toPixels().translate(drag_->shift.x(), drag_->shift.y());
    }
    update();
}

void NodeGraph::dropWire(const Drag& drag) {
    const auto target = inputAt(layOutNodes(session_.document()), drag.start + drag.shift);
    session_.apply(target ? "Wire nodes" : "Remove wire", [&](Document document) {
        if (drag.lifted) {
            document = disconnectInput(std::move(document), drag.lifted->node, drag.lifted->input);
        }
        return target ? connectNodes(std::move(document), drag.node, target->node, target->input)
                      : document;
    });
}

void NodeGraph::mouseReleaseEvent(QMouseEvent* /*event*/) {
    const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
    update();
    if (!drag || drag->shift.manhattanLength() < dragUnits) {
        return;
    }
    if (drag->kind == Drag::Kind::Wire) {
        dropWire(*drag);
    } else if (drag->kind == Drag::Kind::Node) {
        view_ = toPixels();
        const QPointF corner = boxOf(layOutNodes(session_.document()), drag->node).corner;
        session_.apply("Move node", [&](Document document) {
            return placeNode(std::move(document), drag->node, fromQt(corner + drag->shift));
        });
    }
}

void NodeGraph::wheelEvent(QWheelEvent* event) {
    const double scale = toPixels().m11();
    const double wanted = scale * std::pow(1.001, event->angleDelta().y());
    const double factor = std::clamp(wanted, std::min(scale, leastScale), greatestScale) / scale;
    const QPointF fixed = toGraph(event->position());
    view_ = toPixels()
                .translate(fixed.x(), fixed.y())
                .scale(factor, factor)
                .translate(-fixed.x(), -fixed.y());
    update();
}

void NodeGraph::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        drag_.reset();
        update();
    } else {
        event->ignore();
    }
}

void NodeGraph::contextMenuEvent(QContextMenuEvent* event) {
    const NodeBoxes boxes = layOutNodes(session_.document());
    const QPointF point = toGraph(event->pos());
    const NodeBox* box = boxAt(boxes, point);
    session_.select({.node = box != nullptr ? box->node->id : ""});
    QMenu menu(this);
    if (box == nullptr) {
        addNodeTypes(*menu.addMenu("Add node"), session_, fromQt(point));
    } else {
        addNodeTypes(*menu.addMenu("Add node after"), session_);
        QAction* bypass =
            menu.addAction("Bypass", this, [this] { toggleSelectedBypass(session_); });
        bypass->setCheckable(true);
        bypass->setChecked(box->node->isBypassed);
        bypass->setEnabled(box->node->type->passedInput() != nullptr);
        menu.addAction("Delete", this, [this] { deleteSelectedNode(session_); });
    }
    menu.addSeparator();
    menu.addAction("Tidy and fit", this, [this] {
        view_.reset();
        tidyNodes(session_);
        update();
    });
    menu.exec(event->globalPos());
}

} // namespace thalweg
