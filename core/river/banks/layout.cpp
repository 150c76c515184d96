#include "banks/layout.h"

#include "banks/area_overlaps.h"
#include "banks/cells.h"
#include "banks/channel_bars.h"
#include "banks/clearance.h"
#include "banks/dams.h"
#include "banks/obstruction.h"
#include "banks/planform.h"
#include "banks/structure_rows.h"
#include "banks/terminal_lakes.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "geometry/polyline.h"

namespace thalweg {
namespace {

void requireManageable(const Hydraulics& hydraulics) {
    double stations = 0;
    for (std::size_t reach = 0; reach < hydraulics.flows.size(); ++reach) {
        stations +=
            lengthOf(hydraulics.network.reaches[reach]->points) / hydraulics.flows[reach].width;
    }
    if (!(stations <= mostStations)) {
        throw Error(
            "The rivers are {:.3g} times as long as they are wide, and the limit is {:.0e}. "
            "Check the width unit, or import a smaller region.",
            stations, mostStations);
    }
}

MappedWater mappedWaterOf(const RiverNetwork& network) {
    std::vector<Polygon> polygons;
    for (const auto& area : network.areas) {
        if (area->kind != AreaKind::Island) {
            polygons.push_back(area->polygon);
        }
    }
    return MappedWater(polygons);
}

/// Gives each course its natural forms, if there is a design, and its mapped banks.
void shapeCourses(const Hydraulics& hydraulics, const ChannelDesign* design,
                  const MappedWater& water, Courses& courses, const std::stop_token& stop) {
    const auto tributaries = tributariesOf(courses);
    parallelFor(courses.size(), stop, [&](std::size_t index) {
        Course& course = courses[index];
        markMappedWater(course, water);
        if (design != nullptr) {
            shapePlanform(hydraulics, *design, water, tributaries[index], course);
        }
        applyMappedBanks(course, water);
        if (design != nullptr) {
            settlePlanform(course);
            addBrushedBars(*design, course);
        }
    });
}

void markEndsAndJunctions(Courses& courses) {
    for (Course& course : courses) {
        course.stations.front().crowded = course.stations.back().crowded = true;
        for (Station& station : course.stations) {
            station.crowded = station.crowded || station.spring != 0;
        }
        for (const auto& host : {course.leaves, course.joins}) {
            if (host) {
                courses[host->course].stations[host->station].crowded = true;
            }
        }
    }
}

/// For each course, the widths that overlaps keep clear of a junction, for its rounded corners.
std::vector<double> overlapMargins(const Courses& courses, double rounding) {
    constexpr double roomForSetRounding = 2.2;
    std::vector margins(courses.size(), std::max(1.0, 1.2 * rounding));
    for (std::size_t number = 0; number < courses.size(); ++number) {
        const Course& course = courses[number];
        for (const auto& [host, end] :
             {std::pair(course.leaves, 0), std::pair(course.joins, course.last())}) {
            if (host) {
                const Station& mouth = course.stations[end];
                const double own = roomForSetRounding * std::ranges::max(mouth.rounding);
                const double hostWidth = courses[host->course].stations[host->station].width;
                margins[number] = std::max(margins[number], own);
                margins[host->course] =
                    std::max(margins[host->course], own * mouth.width / hostWidth);
            }
        }
    }
    return margins;
}

std::vector<std::optional<Span>> spansOfReaches(const Courses& courses, std::size_t reachCount) {
    std::vector<std::optional<Span>> spans(reachCount);
    for (int number = 0; number < std::ssize(courses); ++number) {
        for (int index = 1, first = 0; index <= courses[number].last(); ++index) {
            if (const Station& station = courses[number].stations[index]; station.endsReach) {
                spans[station.reach] = {number, std::exchange(first, index), index};
            }
        }
    }
    return spans;
}

/// For each area, the spans that lie in it or merge with it.
std::vector<std::vector<Span>> visitorsOf(const MappedWater& water, const Courses& courses,
                                          const std::vector<std::vector<Contact>>& merges) {
    std::vector<std::vector<Span>> visitors(water.areas().size());
    for (int number = 0; number < std::ssize(courses); ++number) {
        const std::vector<Station>& stations = courses[number].stations;
        std::vector<std::pair<int, int>> visits; // Area and interval.
        for (int interval = 0; interval < courses[number].last(); ++interval) {
            for (const int area : {stations[interval].area, stations[interval + 1].area}) {
                if (area >= 0) {
                    visits.emplace_back(area, interval);
                }
            }
        }
        for (const Contact& contact : merges[number]) {
            if (contact.otherCourse < 0) {
                visits.emplace_back(contact.otherInterval, contact.interval);
            }
        }
        std::ranges::sort(visits);
        for (const auto& [area, interval] : visits) {
            std::vector<Span>& spans = visitors[area];
            if (spans.empty() || spans.back().course != number || spans.back().last < interval) {
                spans.push_back({number, interval, interval});
            }
            spans.back().last = interval + 1;
        }
    }
    return visitors;
}

} // namespace

std::optional<StationRef> BankLayout::nearestInterval(Point point, double range) const {
    std::optional<StationRef> nearest;
    double nearestDistance = infinity;
    for (const int cell : cellBounds.touching(boxAround(point, range))) {
        for (const Span& span : cells[cell].spans) {
            for (int index = span.first; index < span.last; ++index) {
                const double apart = courses[span.course].interval(index).distanceTo(point);
                if (apart < nearestDistance) {
                    nearest = {span.course, index};
                    nearestDistance = apart;
                }
            }
        }
    }
    return nearest;
}

double BankLayout::longestSection(const Cell& cell) const {
    double longest = 0;
    for (const Span& span : cell.spans) {
        longest = std::max({longest, startsAtSection(span) ? stations(span).front().span() : 0,
                            endsAtSection(span) ? stations(span).back().span() : 0});
    }
    return longest;
}

Box BankLayout::bounds() const {
    Box box;
    for (const Cell& cell : cells) {
        box.add(cell.bounds);
    }
    return box;
}

std::size_t BankLayout::bytes() const {
    std::size_t total = bytesOf(courses, cells) + cellBounds.bytes();
    for (const Course& course : courses) {
        total += bytesOf(course.stations, course.steps);
    }
    for (const Cell& cell : cells) {
        total += bytesOf(cell.spans, cell.neighbours);
        for (const Polygon& area : cell.areas) {
            for (const Ring& ring : area) {
                total += bytesOf(ring);
            }
        }
    }
    return total;
}

BankLayout layOutBanks(const Hydraulics& hydraulics, const BankSettings& settings,
                       const std::stop_token& stop, std::shared_ptr<const ObstacleSet> obstacles) {
    requireManageable(hydraulics);
    BankLayout layout{settings,
                      traceCourses(hydraulics, settings.smoothing, settings.design.get(), stop)};
    Courses& courses = layout.courses;
    const MappedWater water = mappedWaterOf(hydraulics.network);
    shapeCourses(hydraulics, settings.design.get(), water, courses, stop);
    Division division{.merges = keepClearances(courses, water, stop)};
    markEndsAndJunctions(courses);
    markTerminalLakes(hydraulics, courses);
    layout.problems = strayStructures(hydraulics.network, courses);

    const Islands islands(hydraulics.network, courses, layout.problems);
    layout.obstacles = std::move(obstacles);
    layout.dams = findDams(*layout.obstacles, courses, islands);
    markObstructed(courses, *layout.obstacles);
    division.overlaps.resize(courses.size());
    const std::vector<double> margins = overlapMargins(courses, settings.rounding);
    parallelFor(courses.size(), stop, [&](std::size_t index) {
        division.overlaps[index] =
            ribbonOverlaps(courses[index], static_cast<int>(index), margins[index]);
    });
    const auto visitors = visitorsOf(water, courses, division.merges);
    for (std::size_t area = 0; area < visitors.size(); ++area) {
        DividedArea divided = divideArea(water.areas()[area], courses, visitors[area]);
        for (const Span& overlap : divided.overlaps) {
            division.overlaps[overlap.course].push_back(overlap);
        }
        division.areaParts.push_back(std::move(divided.parts));
    }
    formCells(layout, std::move(division), islands, stop);
    layout.ofReaches = spansOfReaches(courses, hydraulics.flows.size());
    return layout;
}

} // namespace thalweg
