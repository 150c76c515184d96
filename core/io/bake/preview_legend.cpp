#include "bake/export_frame.h"
#include "bake/preview_marks.h"
#include "base/text.h"

#include <QLinearGradient>
#include <QPainter>

namespace thalweg {
namespace {

/// Qt's fonts need a graphical application, so the legend has letters of its own. Each is a list
/// of strokes, whose points are two digits: across, and then down. The baseline is at 7.
const std::map<char, std::string> letterStrokes{{'0', "103041463717060110"},
                                                {'1', "112027"},
                                                {'2', "01103041420747"},
                                                {'3', "01103041423323334446371706"},
                                                {'4', "37300545"},
                                                {'5', "400003334446371706"},
                                                {'6', "30100106173746443303"},
                                                {'7', "004017"},
                                                {'8', "13020110304142331304061737464433"},
                                                {'9', "17374641301001031444"},
                                                {'.', "2627"},
                                                {'-', "0444"},
                                                {'+', "0444,2226"},
                                                {'/', "1730"},
                                                {'d', "4047170603123243"},
                                                {'e', "044443321203061747"},
                                                {'h', "0007,0312324347"},
                                                {'i', "2021,2327"},
                                                {'k', "0007,320537"},
                                                {'m', "0702324347,2227"},
                                                {'n', "0207,0312324347"},
                                                {'o', "123243463717060312"},
                                                {'p', "0902324346371706"},
                                                {'r', "1217,14223242"},
                                                {'s', "4212031435463707"},
                                                {'t', "1016273746,0232"},
                                                {'u', "0206173746,4247"},
                                                {' ', ""}};

constexpr double letterUnitPixels = 1.5;
constexpr double letterStepPixels = 9;

/// Writes under a bar. `place` is 0 at its left end, and 1 at its right.
void drawLabel(QPainter& painter, const QRectF& bar, double place, const std::string& text) {
    const double width = letterStepPixels * static_cast<double>(text.size()) - 2 * letterUnitPixels;
    QPointF corner(std::round(bar.left() + place * (bar.width() - width)) + 0.5,
                   bar.bottom() + 8.5);
    for (const char letter : text) {
        for (const std::string& stroke : splitAtCommas(letterStrokes.at(letter))) {
            QPolygonF line;
            for (std::size_t digit = 0; digit + 1 < stroke.size(); digit += 2) {
                line << corner + letterUnitPixels *
                                     QPointF(stroke[digit] - '0', stroke[digit + 1] - '0');
            }
            painter.drawPolyline(line);
        }
        corner.rx() += letterStepPixels;
    }
}

} // namespace

void drawLegend(QPainter& painter, const Window& window, double topSpeed) {
    constexpr double margin = 24;
    constexpr double barPixels = 240;
    const QColor ink(226, 228, 230);
    painter.fillRect(0, window.rows, window.columns, legendRows, QColor(20, 22, 24));
    painter.setPen(QPen(ink, 1.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));

    const QRectF ramp(margin, window.rows + 14, barPixels, 12);
    QLinearGradient colours(ramp.topLeft(), ramp.topRight());
    for (const double fraction : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        colours.setColorAt(fraction, speedColour(fraction));
    }
    painter.fillRect(ramp, colours);
    drawLabel(painter, ramp, 0, "0");
    drawLabel(painter, ramp, 0.5, "speed");
    drawLabel(painter, ramp, 1, fmt::format("{:g} m/s", topSpeed));

    const double metres = roundedUp(0.7 * barPixels * window.pixelSize);
    const QRectF scale(window.columns - margin - metres / window.pixelSize, window.rows + 21,
                       metres / window.pixelSize, 5);
    painter.fillRect(scale, ink);
    drawLabel(painter, scale, 0, "north is up");
    drawLabel(painter, scale, 1,
              metres < 1000 ? fmt::format("{:g} m", metres)
                            : fmt::format("{:g} km", metres / 1000));
}

} // namespace thalweg
