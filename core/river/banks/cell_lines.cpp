#include "banks/cell_lines.h"

namespace thalweg {

CellLines::CellLines(const BankLayout& layout, const Cell& cell) : layout_(layout) {
    std::vector<Segment> centres;
    for (const Span& span : cell.spans) {
        const Course& course = layout.courses[span.course];
        int first = span.first;
        for (int interval = span.first; interval < span.last; ++interval) {
            places_.push_back({static_cast<int>(runs_.size()), {span.course, interval}});
            centres.push_back(course.interval(interval));
            if (course.stations[interval + 1].endsReach || interval + 1 == span.last) {
                runs_.push_back({layout.stations({span.course, first, interval + 1}),
                                 static_cast<int>(centres.size()) - (interval + 1 - first)});
                first = interval + 1;
            }
        }
        for (const Station& station : layout.stations(span)) {
            narrowest_ = std::min(narrowest_, station.width);
            widest_ = std::max(widest_, station.width);
        }
    }
    centres_ = SegmentIndex(std::move(centres));
}

double CellLines::widthAt(int interval, double fraction) const {
    const auto [course, station] = places_[interval].interval;
    return mix(layout_.station(course, station).width, layout_.station(course, station + 1).width,
               fraction);
}

CellLines::Place CellLines::placeBeside(Point point) const {
    const SegmentHit nearest = centres_.nearest(point);
    const double nearestHalfWidth = widthAt(nearest.segment, nearest.fraction) / 2;
    Place best = places_[nearest.segment];
    best.fraction = nearest.fraction;
    double bestGap = nearest.distance - nearestHalfWidth;
    for (const int interval : centres_.touching(boxAround(point, bestGap + widest_ / 2))) {
        const double fraction = centres_[interval].nearestFraction(point);
        const double gap =
            distance(point, centres_[interval].at(fraction)) - widthAt(interval, fraction) / 2;
        if (gap < bestGap) {
            bestGap = gap;
            best = places_[interval];
            best.fraction = fraction;
        }
    }
    return best;
}

Station CellLines::stationBeside(Point point) const {
    const Place place = placeBeside(point);
    Station station = layout_.station(place.interval.course, place.interval.station);
    const Station& next = layout_.station(place.interval.course, place.interval.station + 1);
    station.width = mix(station.width, next.width, place.fraction);
    station.depth = mix(station.depth, next.depth, place.fraction);
    return station;
}

std::optional<double> CellLines::roundingAt(Point point) const {
    constexpr double onBankWidths = 0.05;
    for (const int interval : centres_.touching(boxAround(point, widest_))) {
        const auto [course, index] = places_[interval].interval;
        const Station& first = layout_.station(course, index);
        const Station& second = layout_.station(course, index + 1);
        const std::array banks{Segment{first.left(), second.left()},
                               Segment{first.right(), second.right()}};
        for (const int side : {0, 1}) {
            // A spillway leaves its lake between square walls.
            const double rounding = second.isStructureRow ? 0 : second.rounding[side];
            if (rounding >= 0 && banks[side].distanceTo(point) < onBankWidths * second.width) {
                return rounding;
            }
        }
    }
    return std::nullopt;
}

double CellLines::narrowestAt(Point point) const {
    constexpr double withinWidths = 0.6;
    double narrowest = stationBeside(point).width;
    for (const int interval : centres_.touching(boxAround(point, withinWidths * narrowest))) {
        const double width = widthAt(interval, centres_[interval].nearestFraction(point));
        if (centres_[interval].distanceTo(point) < withinWidths * width) {
            narrowest = std::min(narrowest, width);
        }
    }
    return narrowest;
}

bool CellLines::isOnStructure(const Place& place, Point point) const {
    constexpr double beyondBanks = 1.2;
    const Station& from = stationAt(place);
    const Station& to = stationAt(place, 1);
    const double aside = dot(point - from.centre, from.leftward);
    const int side = aside > 0 ? 1 : -1;
    return from.isStructureRow && to.isStructureRow &&
           std::abs(aside) < beyondBanks * std::max(from.halfWidth(side), to.halfWidth(side));
}

} // namespace thalweg
