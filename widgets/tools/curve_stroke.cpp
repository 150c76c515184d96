#include "tools/curve_stroke.h"

#include "project/paint_edits.h"

namespace thalweg {

Gesture curveStroke(Session& session, const QString& title, Point start, double radius, double step,
                    std::function<Document(const Document&, const Polyline&)> edit) {
    const auto curve = std::make_shared<Polyline>(1, start);
    const auto move = [=, &session, change = std::move(edit)](const Pointer& pointer,
                                                              Marks& marks) {
        if (distance(curve->back(), pointer.map) >= step && curve->size() < mostStrokePoints) {
            curve->push_back(pointer.map);
            session.preview([&](const Document& document) { return change(document, *curve); });
        }
        markArrow(*curve, radius / 2, Ink::Selected, marks);
        marks.addCircle(pointer.map, radius, Ink::Selected);
    };
    return {.title = title, .move = move, .followsGround = true};
}

void markArrow(const Polyline& curve, double size, Ink ink, Marks& marks) {
    marks.lines.push_back({curve, ink});
    if (curve.size() > 1) {
        const Point back = unit(curve[curve.size() - 2] - curve.back()) * size;
        const Point base = curve.back() + back;
        marks.lines.push_back(
            {{base + leftOf(back) / 2, curve.back(), base - leftOf(back) / 2}, ink});
    }
}

} // namespace thalweg
