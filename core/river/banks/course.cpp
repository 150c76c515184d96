#include "banks/course.h"

#include "banks/smooth_channel.h"
#include "banks/structure_rows.h"
#include "base/easing.h"
#include "base/parallel.h"

namespace thalweg {
namespace {

/// The two drawn reaches with most water at a junction, which one course runs through.
struct MainStem {
    int inflow = -1;
    int outflow = -1;

    bool exists() const { return inflow >= 0 && outflow >= 0; }
};

/// Rounds away the noise that summing from the start of a course leaves in the last bits, so
/// that an edit upstream does not change the cache keys of everything downstream.
double settled(double value) {
    constexpr double stepsPerMetre = 65536;
    return std::round(value * stepsPerMetre) / stepsPerMetre;
}

Point settled(Point point) {
    return {settled(point.x), settled(point.y)};
}

double settledRatio(double value) {
    return static_cast<float>(value);
}

int largestDrawn(const Hydraulics& hydraulics, const std::vector<int>& reaches) {
    const auto size = [&](int reach) {
        return std::pair(hydraulics.flows[reach].discharge.out, hydraulics.flows[reach].width);
    };
    int largest = -1;
    for (const int reach : reaches) {
        if (!hydraulics.network.reaches[reach]->culvert &&
            (largest < 0 || size(reach) > size(largest))) {
            largest = reach;
        }
    }
    return largest;
}

std::vector<std::vector<int>> chainReaches(const Hydraulics& hydraulics,
                                           const std::vector<MainStem>& stems) {
    const ReachGraph& graph = hydraulics.graph;
    std::vector<std::vector<int>> chains;
    for (int first = 0; first < std::ssize(graph.starts); ++first) {
        const MainStem above = stems[graph.starts[first]];
        if (hydraulics.network.reaches[first]->culvert ||
            (above.exists() && above.outflow == first)) {
            continue;
        }
        std::vector<int>& chain = chains.emplace_back(1, first);
        for (MainStem below = stems[graph.ends[first]];
             below.exists() && below.inflow == chain.back();
             below = stems[graph.ends[chain.back()]]) {
            chain.push_back(below.outflow);
        }
    }
    return chains;
}

SmoothChannel channelOf(const Hydraulics& hydraulics, const std::vector<int>& chain,
                        double smoothing) {
    Polyline points{hydraulics.network.reaches[chain.front()]->points.front()};
    std::vector<ChannelPart> parts;
    for (const int reach : chain) {
        const Reach& drawn = *hydraulics.network.reaches[reach];
        points.insert(points.end(), drawn.points.begin() + 1, drawn.points.end());
        parts.push_back({static_cast<int>(points.size()) - 1, hydraulics.flows[reach].width,
                         hydraulics.flows[reach].depth, drawn.bankOffsets});
    }
    return {std::move(points), std::move(parts), smoothing};
}

double culvertInflow(const Hydraulics& hydraulics, const Junction& junction) {
    double inflow = 0;
    for (const int reach : junction.inflows) {
        inflow +=
            hydraulics.network.reaches[reach]->culvert ? hydraulics.flows[reach].discharge.out : 0;
    }
    for (const int reach : junction.outflows) {
        inflow -=
            hydraulics.network.reaches[reach]->culvert ? hydraulics.flows[reach].discharge.in : 0;
    }
    return inflow;
}

/// A bank that was moved by hand takes the centre half as far, so the deep line stays mid-channel.
Station crossSectionAt(const SmoothChannel& channel, double along) {
    const Shaping shaping = channel.shapingAt(along);
    const double plainWidth = channel.widthAt(along) * std::exp(shaping.width);
    Station station{
        .centre = settled(channel.centreAt(along)),
        .width = settledRatio(plainWidth * std::max(shaping.openFraction(), leastOpenFraction / 2)),
        .depth = settledRatio(channel.depthAt(along) * std::exp(shaping.depth)),
        .plainWidth = static_cast<float>(plainWidth),
        .shift = static_cast<float>(plainWidth * (shaping.left - shaping.right) / 2),
        .deepening = static_cast<float>(std::exp(shaping.depth))};
    station.form.scale = static_cast<float>(channel.widthAt(along));
    if (station.shift != 0) {
        station.leftward = settled(leftOf(channel.directionAt(along)));
        station.centre += settled(station.leftward * station.shift);
    }
    return station;
}

/// The longest that an interval of a reach may be. A surveyed bed may have a sill anywhere, and a
/// natural one has pools and riffles.
struct StationSpacing {
    const Hydraulics& hydraulics;
    int reach = 0;
    const ChannelDesign* design = nullptr;

    bool isNatural() const {
        return design != nullptr && naturalnessOf(hydraulics, reach, *design) > 0;
    }

    double between(const SmoothChannel& channel, double from, double to) const {
        constexpr double surveyedWidths = 0.3;
        constexpr double naturalWidths = 0.9;
        const ReachFlow& flow = hydraulics.flows[reach];
        if (flow.isSurveyed || design == nullptr) {
            return flow.isSurveyed ? surveyedWidths * flow.width : infinity;
        }
        const bool hasForms =
            isNatural() || (!design->dabs().empty() &&
                            !design
                                 ->dabsTouching(boxAround(channel.centreAt((from + to) / 2),
                                                          to - from + 2 * flow.width))
                                 .empty());
        return hasForms ? naturalWidths * flow.width : infinity;
    }
};

/// Leaves out each sample that lies on the line between its neighbours.
std::vector<double> withoutStraights(const SmoothChannel& channel, double start,
                                     const std::vector<double>& samples) {
    constexpr double straightMetres = 1e-5;
    std::vector<double> kept;
    for (std::size_t index = 0; index + 1 < samples.size(); ++index) {
        const Segment chord{channel.centreAt(index == 0 ? start : samples[index - 1]),
                            channel.centreAt(samples[index + 1])};
        if (chord.distanceTo(channel.centreAt(samples[index])) > straightMetres) {
            kept.push_back(samples[index]);
        }
    }
    kept.push_back(samples.back());
    return kept;
}

/// Divides a stretch between two samples. A long one is straight, and is divided where it crosses
/// the lines of a lattice on the map, so that splitting it does not move its other stations.
void divideStretch(const SmoothChannel& channel, double from, double to, double spacing,
                   std::vector<double>& places) {
    constexpr double longestEvenSteps = 6;
    const double steps = std::ceil(settledRatio((to - from) / spacing));
    const Point start = channel.centreAt(from);
    const Point run = channel.centreAt(to) - start;
    if (steps <= longestEvenSteps || norm(run) < 0.99 * (to - from)) {
        for (int step = 1; step < steps; ++step) {
            places.push_back(mix(from, to, step / steps));
        }
        return;
    }
    const auto axis = std::abs(run.x) >= std::abs(run.y) ? &Point::x : &Point::y;
    const double perMetre = run.*axis / (to - from);
    const double pitch = std::exp2(std::floor(4 * std::log2(spacing * std::abs(perMetre))) / 4);
    const double stride = pitch / std::abs(perMetre);
    const double phase = std::remainder(start.*axis, pitch) / perMetre;
    for (int step = 0; from - phase + step * stride < to - 0.3 * stride; ++step) {
        if (const double offset = step * stride - phase; offset > 0.3 * stride) {
            places.push_back(from + offset);
        }
    }
}

/// The distances of a part's stations.
std::vector<double> stationPlaces(const SmoothChannel& channel, int part,
                                  const StationSpacing& spacing,
                                  const std::vector<StructureRows>& structures) {
    std::vector<double> places;
    const double start = channel.startOf(part);
    const std::vector<double> samples = channel.samples(part);
    for (double last = start; const double place : spacing.isNatural()
                                                       ? withoutStraights(channel, start, samples)
                                                       : samples) {
        divideStretch(channel, last, place, spacing.between(channel, last, place), places);
        places.push_back(last = place);
    }
    for (const StructureRows& rows : structures) {
        const double clearance = rows.places[HeelRow] - rows.places[ApproachRow];
        std::erase_if(places, [&](double place) {
            return place > start + rows.places.front() - clearance &&
                   place < start + rows.places.back() + clearance && place != channel.endOf(part);
        });
    }
    for (const StructureRows& rows : structures) {
        for (const double place : rows.places) {
            places.push_back(start + place);
        }
    }
    std::ranges::sort(places);
    return places;
}

/// Marks a structure's stations, which are among the last that a course has so far.
void markRows(Course& course, const StructureRows& rows, std::span<const double> places,
              double start) {
    const auto before = places.end() - std::ranges::find(places, start + rows.places.front());
    const int first = static_cast<int>(std::ssize(course.stations) - before);
    course.structures.push_back({rows.structure, first});
    for (int row = 0; row < StructureRowCount; ++row) {
        Station& station = course.stations[first + row];
        station.isStructureRow = station.isObstructed = true;
        station.masonry = row >= HeelRow && row <= PlungeRow ? 1 : 0;
    }
}

/// `beyond` are the reaches that carry a course's water on, or bring it.
CourseEnd endAmong(const Hydraulics& hydraulics, const std::vector<int>& beyond) {
    if (beyond.empty() || largestDrawn(hydraulics, beyond) >= 0 ||
        hydraulics.network.reaches[beyond.front()]->toggles.isHidden) {
        return CourseEnd::Free;
    }
    return hydraulics.network.reaches[beyond.front()]->isAqueduct ? CourseEnd::Aqueduct
                                                                  : CourseEnd::Culvert;
}

Course sampleCourse(const Hydraulics& hydraulics, const std::vector<int>& chain, double smoothing,
                    const ChannelDesign* design,
                    const std::vector<std::vector<StructureRows>>& structures) {
    const SmoothChannel channel = channelOf(hydraulics, chain, smoothing);
    const auto stationAt = [&](double along, int part) {
        const Reach& reach = *hydraulics.network.reaches[chain[part]];
        const double place = along - channel.startOf(part);
        const CornerRounding& corners =
            place < channel.endOf(part) - along ? reach.startCorners : reach.endCorners;
        Station station = crossSectionAt(channel, along);
        station.place = static_cast<float>(place);
        station.rounding = {static_cast<float>(corners[0].value_or(-1)),
                            static_cast<float>(corners[1].value_or(-1))};
        station.reach = chain[part];
        station.onLoop = hydraulics.flows[chain[part]].onLoop;
        station.depthIsGiven = reach.depth.has_value();
        station.isSurveyed = hydraulics.flows[chain[part]].isSurveyed;
        return station;
    };
    Course course;
    std::vector<Station>& stations = course.stations;
    stations.push_back(stationAt(0, 0));
    for (int part = 0; part < std::ssize(chain); ++part) {
        const int reach = chain[part];
        const Discharge discharge = hydraulics.flows[reach].discharge;
        const double start = channel.startOf(part);
        stations.back().discharge = discharge.in;
        const std::vector<double> places =
            stationPlaces(channel, part, {hydraulics, reach, design}, structures[reach]);
        for (const double along : places) {
            const double fraction = settledRatio((along - start) / (channel.endOf(part) - start));
            Station station = stationAt(along, part);
            station.discharge = mix(discharge.in, discharge.out, fraction);
            station.seepage = station.discharge - stations.back().discharge;
            stations.push_back(station);
        }
        stations.back().endsReach = true;
        for (const StructureRows& rows : structures[reach]) {
            markRows(course, rows, places, start);
        }
        if (part + 1 < std::ssize(chain)) {
            stations.back().spring = culvertInflow(hydraulics, hydraulics.graph.below(reach));
        }
    }
    stations.shrink_to_fit();
    course.ends = {endAmong(hydraulics, hydraulics.graph.above(chain.front()).inflows),
                   endAmong(hydraulics, hydraulics.graph.below(chain.back()).outflows)};
    return course;
}

/// Smoothing has moved the junction, so the last stretch of a branch is moved to follow it. That
/// stretch also narrows to its host's width, or its square end would stick out of the far bank.
void meetHost(std::vector<Station>& stations, bool atStart, const Station& host) {
    constexpr double falloffWidths = 4;
    constexpr double flare = 0.3;
    std::vector<std::pair<Station*, double>> stretch;
    for (int count = 0; count < std::ssize(stations); ++count) {
        Station& station = stations[atStart ? count : std::ssize(stations) - 1 - count];
        const double apart =
            count == 0
                ? 0
                : stretch.back().second + distance(stretch.back().first->centre, station.centre);
        stretch.emplace_back(&station, apart);
        if (count > 0 && station.endsReach) {
            break;
        }
    }
    const Point shift = host.centre - stretch.front().first->centre;
    const double falloff = std::min(falloffWidths * host.width, stretch.back().second);
    for (const auto& [station, apart] : stretch) {
        if (apart < falloff) {
            station->centre = settled(station->centre + shift * smootherStep(1 - apart / falloff));
            station->width = std::min(station->width, 0.9 * host.width + flare * apart);
        }
    }
}

void attachBranches(Courses& courses, const ReachGraph& graph) {
    std::vector<std::optional<StationRef>> hosts(graph.junctions.size());
    std::vector<Station> hostStations(graph.junctions.size());
    for (int course = 0; course < std::ssize(courses); ++course) {
        for (int index = 1; index < courses[course].last(); ++index) {
            const Station& station = courses[course].stations[index];
            if (station.endsReach) {
                hosts[graph.ends[station.reach]] = {course, index};
                hostStations[graph.ends[station.reach]] = station;
            }
        }
    }
    for (Course& course : courses) {
        const int above = graph.starts[course.stations.front().reach];
        const int below = graph.ends[course.stations.back().reach];
        course.leaves = hosts[above];
        course.joins = hosts[below];
        if (course.leaves) {
            meetHost(course.stations, true, hostStations[above]);
        }
        if (course.joins) {
            meetHost(course.stations, false, hostStations[below]);
        }
    }
}

void spreadBanks(Course& course) {
    // Sections are square to the line as it was drawn, so that moving one bank leaves the other.
    Polyline drawn(course.stations.size());
    std::ranges::transform(course.stations, drawn.begin(), [](const Station& station) {
        return station.centre - settled(station.leftward * station.shift);
    });
    for (int index = 0; index <= course.last(); ++index) {
        const Point before = drawn[std::max(index, 1)] - drawn[std::max(index, 1) - 1];
        const Point after = index < course.last() ? drawn[index + 1] - drawn[index] : before;
        Station& station = course.stations[index];
        // The tangent of the circle through this station and its two neighbours.
        station.leftward = leftOf(unit(unit(before) * norm(after) + unit(after) * norm(before)));
        station.toLeft = station.toRight = station.width / 2;
        // Sums of `settled` numbers are exact, so differences of `along` survive upstream edits.
        station.along = index == 0 ? 0 : course.stations[index - 1].along + settled(norm(before));
    }
}

} // namespace

double naturalnessOf(const Hydraulics& hydraulics, int reach, const ChannelDesign& design) {
    const Reach& own = *hydraulics.network.reaches[reach];
    const ChannelType type =
        own.channelType == ChannelType::Automatic ? design.settings().type : own.channelType;
    return type == ChannelType::Plain || hydraulics.flows[reach].isSurveyed
               ? 0
               : own.naturalness.value_or(design.settings().naturalness);
}

Courses traceCourses(const Hydraulics& hydraulics, double smoothing, const ChannelDesign* design,
                     const std::stop_token& stop) {
    std::vector<MainStem> stems(hydraulics.graph.junctions.size());
    std::ranges::transform(hydraulics.graph.junctions, stems.begin(),
                           [&](const Junction& junction) {
                               return MainStem{largestDrawn(hydraulics, junction.inflows),
                                               largestDrawn(hydraulics, junction.outflows)};
                           });
    const std::vector<std::vector<int>> chains = chainReaches(hydraulics, stems);

    const auto structures = structureRowsOf(hydraulics);
    Courses courses(chains.size());
    parallelFor(chains.size(), stop, [&](std::size_t index) {
        courses[index] = sampleCourse(hydraulics, chains[index], smoothing, design, structures);
    });
    attachBranches(courses, hydraulics.graph);
    parallelFor(courses.size(), stop, [&](std::size_t index) { spreadBanks(courses[index]); });
    return courses;
}

} // namespace thalweg
