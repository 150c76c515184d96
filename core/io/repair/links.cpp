#include "repair/links.h"

#include "geometry/polyline.h"

namespace thalweg {

namespace {

/// Two lines that both end, or both start, at a sharp angle are two rivers cut off at a junction.
bool isWithinRun(const std::vector<Reach>& reaches, const ReachGraph& graph, int number) {
    const Junction& junction = graph.junctions[number];
    if (junction.degree() != 2 || junction.isPlain()) {
        return junction.isPlain();
    }
    const auto heading = [&](int reach) {
        const MeasuredLine line(reaches[reach].points);
        const double span = std::min(line.length() / 2, headingMetres);
        return unit(line.pointAt(junction.isOutlet() ? line.length() - span : span) -
                    junction.position);
    };
    const std::vector<int> pair = graph.reachesAt(number);
    return dot(heading(pair[0]), heading(pair[1])) < 0.3;
}

} // namespace

std::vector<Link> linksOf(const std::vector<Reach>& reaches, const ReachGraph& graph) {
    std::vector<Link> links;
    std::vector<bool> used(reaches.size());
    const auto follow = [&](int junction, int reach) {
        Link link{.junctions = {junction}, .points = {graph.junctions[junction].position}};
        while (!used[reach]) {
            used[reach] = true;
            const Polyline& points = reaches[reach].points;
            link.parts.push_back({reach, graph.starts[reach] == junction});
            if (link.parts.back().forward) {
                link.points.insert(link.points.end(), points.begin() + 1, points.end());
            } else {
                link.points.insert(link.points.end(), points.rbegin() + 1, points.rend());
            }
            junction = graph.otherEnd(reach, junction);
            if (const std::vector<int> next = graph.reachesAt(junction);
                isWithinRun(reaches, graph, junction)) {
                reach = next[0] + next[1] - reach;
            }
        }
        link.junctions[1] = junction;
        links.push_back(std::move(link));
    };
    // The second round finds rings, which have no real junction.
    for (const bool onlyRealJunctions : {true, false}) {
        for (int junction = 0; junction < std::ssize(graph.junctions); ++junction) {
            for (const int reach : graph.reachesAt(junction)) {
                if (!used[reach] &&
                    (!onlyRealJunctions || !isWithinRun(reaches, graph, junction))) {
                    follow(junction, reach);
                }
            }
        }
    }
    return links;
}

} // namespace thalweg
