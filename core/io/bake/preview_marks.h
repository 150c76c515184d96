#pragma once

// What is drawn over the preview's pixels.

#include "flow/velocity.h"

#include <QRgb>

class QPainter;

namespace thalweg {

inline constexpr double thinRiverPixels = 2.5;
inline constexpr int legendRows = 56;

/// From deep blue for still water (0) to pale yellow for the fastest (1).
QRgb speedColour(double fraction);

inline double meanSpeedAt(const Station& station) {
    return station.discharge / (station.span() * station.depth);
}

/// Lines for the rivers that are too thin to show as pixels.
void drawThinRivers(QPainter& painter, const BankLayout& layout, const Window& window,
                    double topSpeed);

/// Short streamlines on open water, and arrowheads along rivers too narrow for those.
void drawArrows(QPainter& painter, const BankLayout& layout, const FlowRasters& flow,
                const Window& window, double topSpeed);

/// Fills `legendRows` under the map.
void drawLegend(QPainter& painter, const Window& window, double topSpeed);

} // namespace thalweg
