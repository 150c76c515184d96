#include "banks/cells.h"

#include "banks/obstruction.h"
#include "base/disjoint_sets.h"
#include "base/parallel.h"

namespace thalweg {
namespace {

/// Spans and area parts, numbered in one series with the spans first.
class Members {
public:
    Members(const Courses& courses, Division& division) {
        for (int number = 0; number < std::ssize(courses); ++number) {
            firstSpans_.push_back(static_cast<int>(spans.size()));
            std::ranges::sort(division.overlaps[number], {}, &Span::first);
            int first = 0;
            for (const Span& overlap : division.overlaps[number]) {
                spans.push_back({number, first, overlap.first});
                spans.push_back(overlap);
                first = overlap.last;
            }
            spans.push_back({number, first, courses[number].last()});
        }
        firstSpans_.push_back(static_cast<int>(spans.size()));
        for (std::vector<Polygon>& ofArea : division.areaParts) {
            firstParts_.push_back(static_cast<int>(parts.size()));
            std::ranges::move(ofArea, std::back_inserter(parts));
        }
        firstParts_.push_back(static_cast<int>(parts.size()));
        for (const Polygon& part : parts) {
            partBounds_.push_back(boundsOf(part.front()));
        }
    }

    /// Bodies and overlaps alternate along a course.
    bool isOverlap(int span) const { return (span - firstSpans_[spans[span].course]) % 2 == 1; }

    int spanOf(StationRef interval) const {
        const auto after = std::ranges::upper_bound(
            spans.begin() + firstSpans_[interval.course],
            spans.begin() + firstSpans_[interval.course + 1], interval.station, {}, &Span::first);
        return static_cast<int>(after - spans.begin()) - 1;
    }

    /// The part of an area that holds a point, or failing that is nearest to it.
    int partAt(int area, Point point, double range) const {
        int nearest = firstParts_[area];
        double nearestDistance = infinity;
        const int end = firstParts_[area + 1] - nearest > 1 ? firstParts_[area + 1] : nearest;
        for (int part = firstParts_[area]; part < end; ++part) {
            if (!partBounds_[part].grown(range).contains(point)) {
                continue;
            }
            const Ring& shore = parts[part].front();
            const double apart = encloses(shore, point) ? -1 : distanceToRing(shore, point);
            if (apart < nearestDistance) {
                nearest = part;
                nearestDistance = apart;
            }
        }
        return static_cast<int>(spans.size()) + nearest;
    }

    std::vector<Span> spans;
    std::vector<Polygon> parts;

private:
    std::vector<int> firstSpans_;
    std::vector<int> firstParts_;
    std::vector<Box> partBounds_;
};

void joinMappedWater(const BankLayout& layout, const Members& members, DisjointSets& sets) {
    for (int number = 0; number < std::ssize(members.spans); ++number) {
        const Span& span = members.spans[number];
        // A station on a section lies between two parts, so it cannot tell which to join.
        const int first = span.first + (layout.startsAtSection(span) ? 1 : 0);
        const int last = span.last - (layout.endsAtSection(span) ? 1 : 0);
        int previousArea = -1;
        for (int index = first; index <= last; ++index) {
            const Station& station = layout.station(span.course, index);
            if (station.area >= 0 && station.area != previousArea) {
                sets.join(number, members.partAt(station.area, station.centre, station.width));
            }
            previousArea = station.area;
        }
    }
}

void joinMerging(const BankLayout& layout, const Division& division, const Members& members,
                 DisjointSets& sets) {
    for (int number = 0; number < std::ssize(layout.courses); ++number) {
        const Course& course = layout.courses[number];
        if (course.leaves) {
            sets.join(members.spanOf({number, 0}), members.spanOf(*course.leaves));
        }
        if (course.joins) {
            sets.join(members.spanOf({number, course.last()}), members.spanOf(*course.joins));
        }
        for (const Contact& contact : division.merges[number]) {
            sets.join(
                members.spanOf({number, contact.interval}),
                contact.otherCourse < 0
                    ? members.partAt(contact.otherInterval, contact.link.end, contact.halfWidths)
                    : members.spanOf({contact.otherCourse, contact.otherInterval}));
        }
    }
}

Key keyOf(Key key, const Station& station) {
    const std::array numbers{station.centre.x,   station.centre.y, station.leftward.x,
                             station.leftward.y, station.toLeft,   station.toRight,
                             station.width,      station.depth,    station.discharge,
                             station.seepage,    station.spring};
    const std::array flags{station.hasOwnBanks, station.endsReach, station.onLoop,
                           station.depthIsGiven, station.area >= 0};
    return hashOf(key, numbers, flags, station.rounding);
}

/// The bounds of the bars beside a natural station, of its rough banks, and of a rounded end.
Box naturalBoundsOf(const Station& station, bool isEnd) {
    const double spare = (isEnd && station.hasOwnBanks ? 0.45 : 0.05) * station.span() +
                         beachWidthFor(station.form.scale);
    return Segment{station.left() + station.leftward * station.form.bars[0],
                   station.right() - station.leftward * station.form.bars[1]}
        .bounds()
        .grown(spare);
}

/// Notes a cell's natural forms. A cell that has none keeps its key.
void noteChannelForms(const BankLayout& layout, const ChannelDesign& design, Cell& cell) {
    Key key = 0;
    cell.isNatural = !cell.areas.empty() && design.settings().naturalness > 0;
    cell.bounds = cell.bounds.grown(cell.isNatural ? beachWidthFor(infinity) : 0);
    for (const Span& span : cell.spans) {
        const Course& course = layout.courses[span.course];
        for (int index = span.first; index <= span.last; ++index) {
            const Station& station = course.stations[index];
            key = hashOf(key, station.form);
            cell.isNatural = cell.isNatural || !station.form.isPlain();
            if (!station.form.isPlain() && station.span() < 3 * station.width) {
                cell.bounds.add(naturalBoundsOf(station, index == 0 || index == course.last()));
            }
        }
        for (const ChannelBar& bar : course.bars) {
            if (bar.station > span.first && bar.station < span.last) {
                key = hashOf(key, cell.bars.emplace_back(bar.shore));
            }
        }
    }
    cell.dabs = design.dabsTouching(cell.bounds);
    if (!cell.dabs.empty() || cell.isNatural) {
        cell.isNatural = true;
        cell.key = hashOf(cell.key, key, cell.dabs, design.settings());
    }
}

void summarise(const BankLayout& layout, const Islands& islands, Cell& cell) {
    cell.isStrip = cell.spans.size() == 1 && cell.areas.empty();
    cell.key = hashOf(layout.settings.rounding);
    for (const Span& span : cell.spans) {
        const Course& course = layout.courses[span.course];
        cell.key =
            hashOf(cell.key, layout.startsAtSection(span), layout.endsAtSection(span),
                   span.first == 0 && course.leaves, span.last == course.last() && course.joins);
        // Cached simulations are matched by these keys, so an ordinary outlet leaves the key alone.
        if (const auto outlet = layout.outletOf(span); outlet && outlet != Outlet::Channel) {
            cell.key = hashOf(cell.key, *outlet);
        }
        for (const Station& station : layout.stations(span)) {
            cell.key = keyOf(cell.key, station);
            cell.key += station.hasFineSection ? 1 : 0;
            cell.isStrip = cell.isStrip && !station.crowded && !station.hasFineSection;
            cell.widest = std::max(cell.widest, station.span());
            cell.bounds.add(station.hasOwnBanks ? station.section().bounds() : Box());
        }
    }
    for (const Polygon& area : cell.areas) {
        cell.bounds.add(boundsOf(area.front()));
        cell.widest = std::max(cell.widest, 4 * areaOf(area) / perimeterOf(area.front()));
        for (const Ring& ring : area) {
            cell.key = hashOf(cell.key, ring);
        }
    }
    if (!cell.isStrip && !cell.isOverlap) {
        cell.islands = islands.touching(cell.bounds);
    }
    for (const Ring& island : cell.islands) {
        cell.key = hashOf(cell.key, island);
    }
    if (layout.settings.design) {
        noteChannelForms(layout, *layout.settings.design, cell);
    }
    cell.bareKey = cell.key;
    assignObstacles(layout, cell);
    for (const auto& obstacle : cell.obstacles) {
        cell.key = hashOf(cell.key, obstacle->waterline);
        cell.isStrip = false;
    }
    cell.key = hashOf(cell.key, cell.isStrip);
}

} // namespace

void formCells(BankLayout& layout, Division division, const Islands& islands,
               const std::stop_token& stop) {
    Members members(layout.courses, division);
    const auto spanCount = std::ssize(members.spans);
    DisjointSets sets(members.spans.size() + members.parts.size());
    joinMappedWater(layout, members, sets);
    joinMerging(layout, division, members, sets);

    std::vector<int> cellOfSpan(spanCount);
    for (const std::vector<int>& group : sets.groups()) {
        Cell cell;
        for (const int member : group) {
            if (member < spanCount) {
                cellOfSpan[member] = static_cast<int>(layout.cells.size());
                cell.spans.push_back(members.spans[member]);
            } else {
                cell.areas.push_back(std::move(members.parts[member - spanCount]));
            }
        }
        cell.isOverlap = cell.spans.size() == 1 && members.isOverlap(group.front());
        layout.cells.push_back(std::move(cell));
    }
    for (int span = 0; span < spanCount; ++span) {
        if (Cell& cell = layout.cells[cellOfSpan[span]]; cell.isOverlap) {
            cell.neighbours = {cellOfSpan[span - 1], cellOfSpan[span + 1]};
            for (const int body : cell.neighbours) {
                layout.cells[body].neighbours.push_back(cellOfSpan[span]);
            }
        }
    }
    std::vector<Box> bounds(layout.cells.size());
    parallelFor(layout.cells.size(), stop, [&](std::size_t index) {
        summarise(layout, islands, layout.cells[index]);
        bounds[index] = layout.cells[index].bounds;
    });
    layout.cellBounds = BoxIndex(bounds);
}

} // namespace thalweg
