#include "editing/bank_strokes.h"

#include "editing/brush.h"
#include "geometry/polyline.h"

#include <algorithm>
#include <map>

namespace thalweg {
namespace {

/// A bank cannot follow an offset of a smaller radius than this.
constexpr double leastRadiusWidths = 0.5;
constexpr double leastAmount = 1e-4;

Point bankOf(const Station& station, int side) {
    return side == 0 ? station.centre : side > 0 ? station.left() : station.right();
}

BankOffsetKind kindOf(int side) {
    return side > 0 ? BankOffsetKind::LeftBank : BankOffsetKind::RightBank;
}

/// With a spacing that is a power of two, a stroke's offsets land on earlier ones and merge.
double latticeSpacing(double wanted) {
    return std::exp2(std::round(std::log2(wanted)));
}

/// An offset extends two lattice steps each way, so they sum to twice their amount; hence the half.
BankOffsetDab latticeDab(const CourseRuler& ruler, double place, double spacing,
                         BankOffsetKind kind, double amount) {
    return {ruler.anchorAt(place), kind, 2 * spacing, amount / 2};
}

/// Where a ray from inside a polygon first meets its shore.
Point shoreTowards(const Polygon& polygon, Point from, Point direction) {
    const Segment ray{from, from + direction * norm(boundsOf(polygon.front()).size())};
    double nearest = 1;
    for (const Segment& edge : edgesOf(polygon)) {
        nearest = std::min(nearest, crossingFraction(ray, edge).value_or(1));
    }
    return ray.at(nearest);
}

void brushCourse(const CourseRuler& ruler, double from, double to, const BrushShores& stroke,
                 AddBankOffsets& edit) {
    const double width = ruler.stationAt((from + to) / 2).width;
    const double spacing =
        latticeSpacing(std::max(brushSpacing(stroke.radius), leastRadiusWidths * width / 2));
    const double first = std::floor(from / spacing);
    std::vector<Station> stations;
    for (int step = 0; (first + step - 1) * spacing < to; ++step) {
        stations.push_back(ruler.stationAt((first + step) * spacing));
    }
    // A push takes only the bank that it began beside, or a wide brush would drag the whole river.
    const Station start = ruler.stationAt(ruler.placeNearest(stroke.path.front()));
    const int nearSide = dot(stroke.path.front() - start.centre, start.leftward) >= 0 ? 1 : -1;
    for (const int side : stroke.smooths ? std::vector{1, -1} : std::vector{nearSide}) {
        Polyline bank(stations.size());
        std::ranges::transform(stations, bank.begin(),
                               [&](const Station& station) { return bankOf(station, side); });
        const Polyline moved = brushed(bank, false, stroke.path, stroke.radius, stroke.smooths);
        for (std::size_t step = 0; step < stations.size(); ++step) {
            const Station& station = stations[step];
            const double amount =
                side * dot(moved[step] - bank[step], station.leftward) / station.plainWidth;
            if (station.hasOwnBanks && std::abs(amount) > leastAmount) {
                edit.dabs.push_back(
                    latticeDab(ruler, (first + step) * spacing, spacing, kindOf(side), amount));
            }
        }
    }
}

} // namespace

CourseRuler::CourseRuler(const Hydraulics& hydraulics, const Course& course)
    : hydraulics_(hydraulics), course_(course) {
    double start = 0;
    for (const Station& station : course.stations) {
        places_.push_back(start + station.place);
        start = station.endsReach ? places_.back() : start;
    }
}

int CourseRuler::intervalAt(double place) const {
    return static_cast<int>(std::upper_bound(places_.begin() + 1, places_.end() - 1, place) -
                            places_.begin()) -
           1;
}

double CourseRuler::placeNearest(Point point) const {
    int nearest = 0;
    for (int index = 1; index < course_.last(); ++index) {
        if (course_.interval(index).distanceTo(point) <
            course_.interval(nearest).distanceTo(point)) {
            nearest = index;
        }
    }
    return placeOf(nearest, course_.interval(nearest).nearestFraction(point));
}

Station CourseRuler::stationAt(double place) const {
    const int index = intervalAt(place);
    const double fraction = std::clamp(
        (place - places_[index]) / std::max(places_[index + 1] - places_[index], 1e-9), 0.0, 1.0);
    const Station& before = course_.stations[index];
    Station station = course_.stations[index + 1];
    station.centre = mix(before.centre, station.centre, fraction);
    station.leftward = unit(mix(before.leftward, station.leftward, fraction));
    for (const auto size :
         {&Station::toLeft, &Station::toRight, &Station::width, &Station::depth}) {
        station.*size = mix(before.*size, station.*size, fraction);
    }
    station.plainWidth = static_cast<float>(mix(before.plainWidth, station.plainWidth, fraction));
    return station;
}

Anchor CourseRuler::anchorAt(double place) const {
    const int next = intervalAt(place) + 1;
    const Station& station = course_.stations[next];
    return thalweg::anchorAt(*hydraulics_.network.reaches[station.reach],
                             station.place + place - places_[next]);
}

Polyline CourseRuler::lineBetween(double from, double to, int side) const {
    Polyline line{bankOf(stationAt(from), side)};
    for (int index = intervalAt(from) + 1; index <= intervalAt(to); ++index) {
        line.push_back(bankOf(course_.stations[index], side));
    }
    line.push_back(bankOf(stationAt(to), side));
    return line;
}

std::optional<BankPlace> nearestBank(const Hydraulics& hydraulics, const BankLayout& layout,
                                     Point point, double range) {
    std::optional<BankPlace> nearest;
    int interval = 0;
    for (const int cell : layout.cellBounds.touching(boxAround(point, range))) {
        for (const Span& span : layout.cells[cell].spans) {
            for (int step = 2 * span.first; step < 2 * span.last; ++step) {
                const int side = step % 2 == 0 ? 1 : -1;
                const Station& first = layout.station(span.course, step / 2);
                const Station& second = layout.station(span.course, step / 2 + 1);
                const Segment bank{bankOf(first, side), bankOf(second, side)};
                if (first.hasOwnBanks && second.hasOwnBanks && bank.distanceTo(point) < range) {
                    range = bank.distanceTo(point);
                    interval = step / 2;
                    nearest = {span.course, bank.nearestFraction(point), side,
                               bank.nearestPoint(point)};
                }
            }
        }
    }
    if (nearest) {
        nearest->place = CourseRuler(hydraulics, layout.courses[nearest->course])
                             .placeOf(interval, nearest->place);
    }
    return nearest;
}

AddBankOffsets dragBank(const CourseRuler& ruler, const BankPlace& bank, Point shift,
                        double radius) {
    const Station station = ruler.stationAt(bank.place);
    return {{{ruler.anchorAt(bank.place), kindOf(bank.side),
              std::max(radius, leastRadiusWidths * station.width),
              bank.side * dot(shift, station.leftward) / station.plainWidth}}};
}

AddBankOffsets brushBanks(const Hydraulics& hydraulics, const BankLayout& layout,
                          const BrushShores& stroke) {
    std::map<int, std::pair<int, int>> stretches; // The first and last station, by course.
    for (const int cell : layout.cellBounds.touching(boundsOf(stroke.path).grown(stroke.radius))) {
        for (const Span& span : layout.cells[cell].spans) {
            auto& [first, last] =
                stretches.try_emplace(span.course, span.first, span.last).first->second;
            first = std::min(first, span.first);
            last = std::max(last, span.last);
        }
    }
    AddBankOffsets edit;
    for (const auto& [course, stretch] : stretches) {
        const CourseRuler ruler(hydraulics, layout.courses[course]);
        brushCourse(ruler, ruler.placeOf(stretch.first, 0), ruler.placeOf(stretch.second - 1, 1),
                    stroke, edit);
    }
    return edit;
}

AddBankOffsets sizeStretch(const CourseRuler& ruler, double from, double to, double width,
                           double depth) {
    const auto [first, last] = std::minmax(from, to);
    const double spacing = latticeSpacing(0.6 * std::max(width, ruler.stationAt(from).width));
    AddBankOffsets edit;
    for (auto step = std::llround(std::floor(first / spacing)) - 1; (step - 2) * spacing < last;
         ++step) {
        const double place = step * spacing;
        const Station station = ruler.stationAt(place);
        if (width > 0 && station.hasOwnBanks) {
            edit.dabs.push_back(latticeDab(ruler, place, spacing, BankOffsetKind::Width,
                                           std::log(width / station.width)));
        }
        if (depth > 0) {
            edit.dabs.push_back(latticeDab(ruler, place, spacing, BankOffsetKind::Depth,
                                           std::log(depth / station.depth)));
        }
    }
    return edit;
}

std::vector<HandEdit> sizeShores(const RiverNetwork& network, const CourseRuler& ruler, double from,
                                 double to, double width) {
    const auto [first, last] = std::minmax(from, to);
    const double spacing = 0.6 * std::max(width, ruler.stationAt(from).span());
    const auto steps = static_cast<int>(std::ceil((last - first) / spacing));
    std::vector<HandEdit> edits;
    for (int step = 0; step <= steps && width > 0; ++step) {
        const Station station = ruler.stationAt(first + step * spacing);
        const WaterArea* area =
            station.hasOwnBanks ? nullptr : waterAreaAt(network, station.centre);
        if (area == nullptr) {
            continue;
        }
        const auto left = shoreTowards(area->polygon, station.centre, station.leftward);
        const auto right = shoreTowards(area->polygon, station.centre, -station.leftward);
        const Point outwards = station.leftward * ((width - distance(left, right)) / 2);
        edits.emplace_back(DragShore{left, left + outwards, spacing});
        edits.emplace_back(DragShore{right, right - outwards, spacing});
    }
    return edits;
}

} // namespace thalweg
