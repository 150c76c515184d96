#include "banks/centre_lines.h"

namespace thalweg {
namespace {

/// A reach that has its own banks for this fraction of its length is measured only there, because a
/// section near a creek's mouth would measure the lake that it enters.
constexpr double leastRibbonFraction = 0.1;

double meanWidth(std::span<const Station> stations) {
    std::array<double, 2> lengths{}; // In mapped water, and between its own banks.
    std::array<double, 2> areas{};
    for (std::size_t index = 1; index < stations.size(); ++index) {
        const Station& first = stations[index - 1];
        const Station& second = stations[index];
        const int kind = first.hasOwnBanks && second.hasOwnBanks ? 1 : 0;
        lengths[kind] += second.along - first.along;
        areas[kind] += (second.along - first.along) * (first.span() + second.span()) / 2;
    }
    const int kind = lengths[1] > leastRibbonFraction * (lengths[0] + lengths[1]) ? 1 : 0;
    const double mean = areas[kind] / lengths[kind];
    // A reach that is shorter than the mapped water is wide does not run along that water.
    return lengths[kind] > 0 && (kind == 1 || lengths[kind] > mean) ? mean : stations.front().width;
}

} // namespace

std::vector<CentreLine> centreLines(const Hydraulics& hydraulics, const BankLayout& layout) {
    const ReachGraph& graph = hydraulics.graph;
    std::vector<CentreLine> lines(graph.starts.size());
    std::vector<Point> junctions(graph.junctions.size());
    std::ranges::transform(graph.junctions, junctions.begin(), &Junction::position);
    for (const Course& course : layout.courses) {
        for (auto first = course.stations.begin(); first + 1 != course.stations.end();) {
            const auto last =
                std::ranges::find(first + 1, course.stations.end(), true, &Station::endsReach);
            CentreLine& line = lines[last->reach];
            std::ranges::transform(first, last + 1, std::back_inserter(line.points),
                                   &Station::centre);
            line.width = meanWidth({first, last + 1});
            junctions[graph.starts[last->reach]] = first->centre;
            junctions[graph.ends[last->reach]] = last->centre;
            first = last;
        }
    }
    for (std::size_t reach = 0; reach < lines.size(); ++reach) {
        if (hydraulics.network.reaches[reach]->culvert) {
            lines[reach] = {hydraulics.network.reaches[reach]->points,
                            hydraulics.flows[reach].width};
        }
        lines[reach].points.front() = junctions[graph.starts[reach]];
        lines[reach].points.back() = junctions[graph.ends[reach]];
    }
    return lines;
}

} // namespace thalweg
