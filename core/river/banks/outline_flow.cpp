#include "banks/outline_flow.h"

#include "banks/terminal_lakes.h"

#include <numeric>

namespace thalweg {
namespace {

/// An inlet or outlet is made of edges that face along the river within about 50°.
constexpr double leastFacing = 0.65;
/// Mapped water this many times wider than its river is a lake, which the river need not cross.
constexpr double lakeWidths = 6;
/// The bed adds at most this fraction of a river's discharge in each width of its length.
constexpr double greatestBedGain = 0.08;

/// One of the ways in which water comes through an outline's edge.
using Passage = double OutlineVertex::*;

class FlowPlacer {
public:
    FlowPlacer(Outline& outline, const CellLines& lines)
        : outline_(outline), lines_(lines), edges_(edgesOf(outline.polygonRings())) {
        for (int ring = 0; ring < std::ssize(outline.rings); ++ring) {
            firstEdges_.push_back(static_cast<int>(vertices_.size()));
            perimeters_.push_back(perimeterOf(outline.rings[ring].points()));
            for (OutlineVertex& vertex : outline.rings[ring].vertices) {
                vertices_.push_back(&vertex);
                ringOfEdge_.push_back(ring);
            }
        }
    }

    /// Opens an inlet, or an outlet if `inflow` is negative. `inner` is the station next to `end`.
    void addRiverEnd(const Station& end, const Station& inner, double inflow) {
        const Point outward = unit(end.centre - inner.centre);
        const double span = std::max(end.span(), inner.span());
        const double setback = 0.5 * distance(end.centre, inner.centre);

        const double range = span > lakeWidths * end.width ? end.width : std::max(span, end.width);
        const SegmentHit hit =
            shoreAhead(end.centre - outward * setback, outward, span, setback + range);
        const std::vector<int> opening =
            hit ? facingEdges(hit, outward, range) : std::vector<int>();
        if (opening.empty()) {
            // A lake is fed or drained all round its shore, and mostly near the river's end.
            constexpr double fractionOfWholeShore = 0.02;
            const double allRound = end.area >= 0 ? fractionOfWholeShore * inflow : 0;
            spreadEvenly(shoreEdges(), allRound);
            addSpring(end.centre, end.width, inflow - allRound);
            return;
        }
        open(opening, inflow);
    }

    /// A point source has no stream function, so its water seeps in along the nearest shore.
    void addSpring(Point position, double width, double inflow,
                   Passage passage = &OutlineVertex::inflow) {
        std::vector<int> shore = shoreEdges();
        const auto apart = [&](int edge) {
            return edges_[edge].distanceTo(position);
        };
        if (shore.empty() || inflow == 0) {
            return;
        }
        const double range = 2 * (apart(std::ranges::min(shore, {}, apart)) + width);
        std::erase_if(shore, [&](int edge) { return apart(edge) >= range; });
        spread(shore, inflow, passage,
               [&](int edge) { return 1 - std::pow(apart(edge) / range, 2); });
    }

    /// Each river's current fades from where it enters, wherever the lines meet or end.
    void addEvaporation(const std::vector<const Station*>& entries, double discharge) {
        constexpr double leastDischarge = 1e-12;
        double total = 0;
        for (const Station* entry : entries) {
            total += entry->discharge + leastDischarge;
        }
        for (const Station* entry : entries) {
            addSpring(entry->centre, entry->width,
                      -discharge * (entry->discharge + leastDischarge) / total,
                      &OutlineVertex::evaporation);
        }
    }

    /// Opens a pond's shore at the point farthest from where the course enters it.
    void addOverflow(const Ring& pond, std::span<const Station> stations) {
        const Station& end = stations.back();
        const Station& mouth = *std::ranges::find(stations, end.area, &Station::area);
        const Point farthest =
            std::ranges::max(pond, {}, [&](Point point) { return distance(point, mouth.centre); });
        std::vector<int> opening = shoreEdges();
        std::erase_if(opening,
                      [&](int edge) { return edges_[edge].distanceTo(farthest) > end.width / 2; });
        open(opening, -end.discharge);
    }

    void addSeepage() {
        std::vector<std::vector<int>> shores(lines_.runs().size());
        for (const int edge : shoreEdges()) {
            shores[lines_.placeBeside(edges_[edge].at(0.5)).run].push_back(edge);
        }
        for (std::size_t run = 0; run < shores.size(); ++run) {
            const auto stations = lines_.runs()[run].stations;
            const Gain gain = gainAlong(stations);
            const Station& middle = stations[stations.size() / 2];
            for (const auto& [inflow, passage] :
                 {std::pair(gain.throughBanks, &OutlineVertex::inflow),
                  std::pair(gain.throughBed, &OutlineVertex::seepage)}) {
                if (lengthOf(shores[run]) > std::max(middle.width, lengthOf(stations) / 2)) {
                    spreadEvenly(shores[run], inflow, passage);
                } else {
                    addSpring(middle.centre, middle.width, inflow, passage);
                }
            }
        }
    }

    /// A step in the rate of inflow along a shore would leave a crease in the flow beside it.
    void blurInflow() {
        constexpr int passes = 12;
        const std::vector<int> shore = shoreEdges();
        const auto rateOf = [&](int edge) {
            return vertices_[edge]->inflow / edges_[edge].length();
        };
        for (int pass = 0; pass < passes; ++pass) {
            std::vector<std::tuple<int, int, double>> transfers;
            for (const int edge : shore) {
                const int first = firstEdges_[ringOfEdge_[edge]];
                const auto count = std::ssize(outline_.rings[ringOfEdge_[edge]].vertices);
                const int next = edge + 1 - first == count ? first : edge + 1;
                const double length = std::min(edges_[edge].length(), edges_[next].length());
                if (vertices_[next]->isShore() && length > 0) {
                    transfers.emplace_back(edge, next, (rateOf(edge) - rateOf(next)) * length / 3);
                }
            }
            for (const auto& [from, to, inflow] : transfers) {
                vertices_[from]->inflow -= inflow;
                vertices_[to]->inflow += inflow;
            }
        }
    }

    /// If water that should have merged did not, each sheet of it must still balance by itself.
    void balanceSheets() {
        std::vector<double> surplus(outline_.rings.size());
        std::vector<std::vector<int>> shores(outline_.rings.size());
        for (int edge = 0; edge < std::ssize(vertices_); ++edge) {
            surplus[outline_.rings[ringOfEdge_[edge]].outer] += vertices_[edge]->totalInflow();
        }
        for (const int edge : shoreEdges()) {
            shores[ringOfEdge_[edge]].push_back(edge);
        }
        for (std::size_t ring = 0; ring < shores.size(); ++ring) {
            spreadEvenly(shores[ring], -surplus[ring]);
        }
    }

    void addGauges() {
        std::vector<std::pair<double, Gauge>> rated;
        for (const CellLines::Run& run : lines_.runs()) {
            if (outline_.rings.size() == 1 || !run.stations.back().onLoop) {
                continue;
            }
            // An island much smaller than the arm lies within it, and is left to the solver.
            std::pair<double, Gauge> best{lengthOf(run.stations) / 2, {}};
            for (int interval = 0; interval + 1 < std::ssize(run.stations); ++interval) {
                if (const auto gauge = gaugeAt(run, interval); gauge.first > best.first) {
                    best = gauge;
                }
            }
            if (best.second.section.length() > 0) {
                rated.push_back(best);
            }
        }
        std::ranges::stable_sort(rated, std::greater(),
                                 [](const auto& entry) { return entry.first; });
        for (const auto& entry : rated) {
            outline_.gauges.push_back(entry.second);
        }
    }

private:
    static double lengthOf(std::span<const Station> stations) {
        return stations.back().along - stations.front().along;
    }

    double lengthOf(const std::vector<int>& edges) const {
        return std::accumulate(edges.begin(), edges.end(), 0.0,
                               [&](double sum, int edge) { return sum + edges_[edge].length(); });
    }

    /// Casts a ray to the shore, passing through any obstacle in its way.
    SegmentHit castToShore(Point origin, Point direction) const {
        constexpr double beyondMetres = 1e-6;
        SegmentHit hit = edges_.cast(origin, direction);
        while (hit && vertices_[hit.segment]->isOnObstacle) {
            const double passed = hit.distance + beyondMetres;
            hit = edges_.cast(origin + direction * passed, direction);
            hit.distance += passed;
        }
        return hit;
    }

    /// Finds the shore ahead of a river's end, within `range`. Obstacles may hide the middle of the
    /// end or shut it in a pocket, so among them rays are cast all across, for the largest water.
    SegmentHit shoreAhead(Point origin, Point outward, double span, double range) const {
        constexpr int raysEachSide = 8;
        const bool hasObstacles = std::ranges::any_of(vertices_, &OutlineVertex::isOnObstacle);
        SegmentHit best;
        for (int ray = 0; ray <= (hasObstacles ? 2 * raysEachSide : 0); ++ray) {
            const int steps = ray % 2 == 0 ? ray / 2 : -1 - ray / 2;
            const SegmentHit hit = castToShore(
                origin + leftOf(outward) * (0.47 * span * steps / raysEachSide), outward);
            if (hit && hit.distance < range && (ray == 0 || faces(hit.segment, outward)) &&
                (!best ||
                 perimeters_[ringOfEdge_[hit.segment]] > perimeters_[ringOfEdge_[best.segment]])) {
                best = hit;
            }
        }
        return best;
    }

    bool faces(int edge, Point outward) const {
        return cross(outward, unit(edges_[edge].vector())) >= leastFacing;
    }

    /// Returns the bank edges of outer rings. Inflow from an island would make ψ many-valued.
    std::vector<int> shoreEdges() const {
        std::vector<int> shore;
        for (int edge = 0; edge < std::ssize(vertices_); ++edge) {
            const int ring = ringOfEdge_[edge];
            if (outline_.rings[ring].outer == ring && vertices_[edge]->isShore()) {
                shore.push_back(edge);
            }
        }
        return shore;
    }

    template <typename Weight>
    void spread(const std::vector<int>& edges, double inflow, Passage passage, Weight weight) {
        double total = 0;
        for (const int edge : edges) {
            total += weight(edge) * edges_[edge].length();
        }
        for (const int edge : edges) {
            vertices_[edge]->*passage += inflow * weight(edge) * edges_[edge].length() / total;
        }
    }

    void spreadEvenly(const std::vector<int>& edges, double inflow,
                      Passage passage = &OutlineVertex::inflow) {
        spread(edges, inflow, passage, [](int) { return 1.0; });
    }

    void open(const std::vector<int>& edges, double inflow) {
        spreadEvenly(edges, inflow);
        for (const int edge : edges) {
            vertices_[edge]->kind = EdgeKind::Open;
        }
    }

    std::vector<int> facingEdges(const SegmentHit& hit, Point outward, double span) const {
        const Point centre = edges_[hit.segment].at(hit.fraction);
        const int ring = ringOfEdge_[hit.segment];
        const int count = static_cast<int>(outline_.rings[ring].vertices.size());
        std::vector<int> facing;
        // The walk goes forwards and then backwards, and at most once round the ring in all.
        int left = count;
        for (const int step : {1, -1}) {
            for (int index = hit.segment - firstEdges_[ring] + std::min(step, 0); left > 0;
                 index += step, --left) {
                const int edge = firstEdges_[ring] + (index + count) % count;
                if (vertices_[edge]->isOnObstacle) {
                    continue;
                }
                if (!faces(edge, outward) || edges_[edge].distanceTo(centre) > span ||
                    vertices_[edge]->kind == EdgeKind::Section) {
                    break;
                }
                facing.push_back(edge);
            }
        }
        return facing;
    }

    /// Returns a gauge and its rating: the shorter of the two shores' lengths, or 0 if unusable.
    std::pair<double, Gauge> gaugeAt(const CellLines::Run& run, int interval) const {
        const int own = run.firstInterval + interval;
        const Point centre = lines_.centres()[own].at(0.5);
        const Point leftward = leftOf(unit(lines_.centres()[own].vector()));
        const SegmentHit left = castToShore(centre, leftward);
        const SegmentHit right = castToShore(centre, -leftward);
        const auto isClear = [&](const SegmentHit& hit, Point direction) {
            return hit && vertices_[hit.segment]->kind == EdgeKind::Bank &&
                   cross(direction, edges_[hit.segment].vector()) > 0 &&
                   lines_.centres().cast(centre, direction, own).distance > hit.distance;
        };
        if (!isClear(left, leftward) || !isClear(right, -leftward) ||
            ringOfEdge_[left.segment] == ringOfEdge_[right.segment]) {
            return {};
        }
        const Gauge gauge{{centre + leftward * left.distance, centre - leftward * right.distance},
                          run.stations[interval].discharge +
                              run.stations[interval + 1].seepage / 2};
        return {std::min(perimeters_[ringOfEdge_[left.segment]],
                         perimeters_[ringOfEdge_[right.segment]]),
                gauge};
    }

    Outline& outline_;
    const CellLines& lines_;
    SegmentIndex edges_;
    std::vector<OutlineVertex*> vertices_; ///< The vertex that starts each edge.
    std::vector<int> ringOfEdge_;
    std::vector<int> firstEdges_;
    std::vector<double> perimeters_;
};

/// The stations at which water comes into a cell.
std::vector<const Station*> entriesOf(const BankLayout& layout, const Cell& cell) {
    std::vector<const Station*> entries;
    for (const Span& span : cell.spans) {
        if (layout.startsAtSection(span) || !layout.courses[span.course].leaves) {
            entries.push_back(&layout.stations(span).front());
        }
    }
    return entries;
}

} // namespace

Gain gainAlong(std::span<const Station> stations) {
    Gain gain;
    for (std::size_t index = 1; index < stations.size(); ++index) {
        const Station& from = stations[index - 1];
        const Station& to = stations[index];
        const double widths = (to.along - from.along) / std::max(from.span(), from.width);
        const double throughBed = std::min(to.seepage, greatestBedGain * from.discharge * widths);
        gain.throughBed += throughBed;
        gain.throughBanks += to.seepage - throughBed;
    }
    return gain;
}

void addFlows(Outline& outline, const BankLayout& layout, const Cell& cell,
              const CellLines& lines) {
    FlowPlacer placer(outline, lines);
    std::vector<Segment> lakeShores;
    for (const Polygon* lake : terminalLakesOf(layout, cell)) {
        std::ranges::copy(edgesOf(*lake), std::back_inserter(lakeShores));
    }
    outline.terminalLake = SegmentIndex(std::move(lakeShores));
    for (const Span& span : cell.spans) {
        const Course& course = layout.courses[span.course];
        const auto stations = layout.stations(span);
        if (span.first == 0 && !course.leaves) {
            placer.addRiverEnd(stations.front(), stations[1], stations.front().discharge);
        }
        const Station& end = stations.back();
        if (const auto outlet = layout.outletOf(span); outlet == Outlet::LakeSurface) {
            placer.addEvaporation(entriesOf(layout, cell), end.discharge);
        } else if (outlet == Outlet::PondOverflow && !cell.areas.empty()) {
            placer.addOverflow(lakeAt(cell, end.centre).front(), stations);
        } else if (outlet) {
            placer.addRiverEnd(end, stations[stations.size() - 2], -end.discharge);
        }
        for (const Station& station : stations) {
            if (station.spring != 0) {
                placer.addSpring(station.centre, station.width, station.spring);
            }
        }
    }
    placer.addSeepage();
    if (lines.runs().size() > 1) {
        placer.blurInflow();
    }
    placer.balanceSheets();
    placer.addGauges();
}

} // namespace thalweg
