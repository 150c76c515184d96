#include "banks/terminal_lakes.h"

namespace thalweg {
namespace {

/// Water that is narrower than this many widths of its river is not a lake.
constexpr double leastLakeWidths = 2;
/// A line may end this many widths outside its lake.
constexpr double shortfallWidths = 0.3;
/// A line that ends within this many widths of the shore ahead leaves the lake there.
constexpr double outletWidths = 1;
/// Maps often leave out the pipe or sluice that drains a pond smaller than this.
constexpr double leastLakeSquareMetres = 2000;

Outlet outletOf(const Hydraulics& hydraulics, const Course& course) {
    const Station& end = course.stations.back();
    if (end.area < 0 || !hydraulics.graph.below(end.reach).isOutlet()) {
        return Outlet::Channel;
    }
    const Point ahead = unit(course.interval(course.last() - 1).vector());
    const Point probe = end.centre + ahead * (shortfallWidths * end.width);
    const WaterArea* lake = waterAreaAt(hydraulics.network, probe);
    if (lake == nullptr || lake->kind == AreaKind::River) {
        return Outlet::Channel;
    }
    if (lake->kind == AreaKind::Sea) {
        return Outlet::LakeSurface;
    }
    const double area = areaOf(lake->polygon);
    const Ring& shore = lake->polygon.front();
    if (4 * area / perimeterOf(shore) < leastLakeWidths * end.width ||
        SegmentIndex(edgesOf({shore})).cast(probe, ahead).distance <
            (outletWidths - shortfallWidths) * end.width) {
        return Outlet::Channel;
    }
    return area < leastLakeSquareMetres ? Outlet::PondOverflow : Outlet::LakeSurface;
}

} // namespace

void markTerminalLakes(const Hydraulics& hydraulics, Courses& courses) {
    for (Course& course : courses) {
        course.outlet = outletOf(hydraulics, course);
    }
}

const Polygon& lakeAt(const Cell& cell, Point point) {
    return *std::ranges::min_element(cell.areas, {}, [&](const Polygon& area) {
        return contains(area, point) ? 0 : distanceToRing(area.front(), point);
    });
}

std::vector<const Polygon*> terminalLakesOf(const BankLayout& layout, const Cell& cell) {
    std::vector<const Polygon*> lakes;
    for (const Span& span : cell.spans) {
        if (layout.outletOf(span) == Outlet::LakeSurface && !cell.areas.empty()) {
            const Polygon* lake = &lakeAt(cell, layout.stations(span).back().centre);
            if (std::ranges::count(lakes, lake) == 0) {
                lakes.push_back(lake);
            }
        }
    }
    return lakes;
}

} // namespace thalweg
