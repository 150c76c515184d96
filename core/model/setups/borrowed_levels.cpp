#include "setups/borrowed_levels.h"

namespace thalweg {
namespace {

/// The metres along its own reach of each station of a span. The first belongs to the reach above.
std::vector<double> placesAlong(const BankLayout& layout, const Span& span) {
    std::vector<double> places;
    for (const Station& station : layout.stations(span)) {
        places.push_back(places.empty() ? 0 : station.place);
    }
    return places;
}

/// The places of a span's ends, and between them those of its structures' rows.
std::vector<double> knotsAlong(const BankLayout& layout, const Span& span) {
    std::vector<double> knots{0};
    for (const Station& station : layout.stations(span).subspan(1)) {
        if (station.isStructureRow || station.endsReach) {
            knots.push_back(station.place);
        }
    }
    return knots;
}

/// Returns the position of a value in a rising list, as an index and a fraction beyond it.
std::pair<int, double> positionAmong(const std::vector<double>& places, double place) {
    const auto next = std::ranges::lower_bound(places.begin() + 1, places.end() - 1, place);
    return {static_cast<int>(next - places.begin()) - 1,
            std::clamp((place - next[-1]) / std::max(*next - next[-1], 1e-9), 0.0, 1.0)};
}

/// For each station of one span, its position among those of another along the same reach.
std::vector<std::pair<int, double>> positionsIn(const BankLayout& solved, const Span& source,
                                                const BankLayout& other, const Span& target) {
    std::vector<double> from = knotsAlong(other, target);
    std::vector<double> to = knotsAlong(solved, source);
    if (from.size() != to.size()) {
        from = {0, from.back()};
        to = {0, to.back()};
    }
    const std::vector<double> places = placesAlong(solved, source);
    std::vector<std::pair<int, double>> positions;
    for (const double place : placesAlong(other, target)) {
        const auto [knot, fraction] = positionAmong(from, place);
        positions.push_back(positionAmong(places, mix(to[knot], to[knot + 1], fraction)));
    }
    return positions;
}

/// The flow at a position, with the losses and the jump of the way there from the position before.
StationFlow flowBetween(std::span<const StationFlow> flows, std::pair<int, double> before,
                        std::pair<int, double> position) {
    const auto [index, fraction] = position;
    StationFlow flow = flows[index + 1];
    for (float StationFlow::* member : {&StationFlow::depth, &StationFlow::width,
                                        &StationFlow::manningN, &StationFlow::sculpted}) {
        flow.*member =
            static_cast<float>(mix(flows[index].*member, flows[index + 1].*member, fraction));
    }
    flow.loss = flow.jumpLoss = 0;
    const double start = before.first + before.second;
    const double end = index + fraction;
    for (int interval = before.first; interval <= index; ++interval) {
        const StationFlow& own = flows[interval + 1];
        const double passed =
            std::min<double>(interval + 1, end) - std::max<double>(interval, start);
        flow.loss += static_cast<float>(passed * own.loss);
        if (const double jump = interval + std::clamp(own.jumpFraction, 1e-3F, 0.999F);
            own.jumpLoss > flow.jumpLoss && jump > start && jump <= end) {
            flow.jumpLoss = own.jumpLoss;
            flow.jumpFraction = static_cast<float>((jump - start) / (end - start));
        }
    }
    return flow;
}

} // namespace

WaterLevels borrowLevels(const BankLayout& solved, const WaterLevels& levels,
                         const BankLayout& other, const std::vector<int>& reaches) {
    WaterLevels borrowed;
    for (const Course& course : other.courses) {
        borrowed.ofStations.emplace_back(course.stations.size());
        if (!levels.flows.empty()) {
            borrowed.flows.emplace_back(course.stations.size());
        }
    }
    for (std::size_t reach = 0; reach < other.ofReaches.size(); ++reach) {
        if (!other.ofReaches[reach]) {
            continue;
        }
        const Span& target = *other.ofReaches[reach];
        const Span& source = *solved.ofReaches[reaches.empty() ? reach : reaches[reach]];
        const auto positions = positionsIn(solved, source, other, target);
        for (int step = target.first > 0 ? 1 : 0; step < std::ssize(positions); ++step) {
            const auto [index, fraction] = positions[step];
            const double* ends = &levels.ofStations[source.course][source.first + index];
            borrowed.ofStations[target.course][target.first + step] =
                mix(ends[0], ends[1], fraction);
            if (!levels.flows.empty()) {
                borrowed.flows[target.course][target.first + step] =
                    flowBetween(std::span(levels.flows[source.course]).subspan(source.first),
                                positions[std::max(step - 1, 0)], positions[step]);
            }
        }
    }
    std::vector<Box> bounds;
    for (const int pool : levels.poolBounds.touching(other.bounds())) {
        borrowed.pools.push_back(levels.pools[pool]);
        bounds.push_back(borrowed.pools.back().edges.bounds());
    }
    borrowed.poolBounds = BoxIndex(bounds);
    borrowed.setLedges(levels.ledgesTouching(other.bounds()));
    return borrowed;
}

} // namespace thalweg
