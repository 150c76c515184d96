// Every kind of evidence is a cost, and the whole network takes the directions that cost least: so
// a flat or noisy stretch follows the river that it is part of.

#include "repair/direction.h"

#include "geometry/polyline.h"
#include "repair/climbs.h"
#include "repair/cycles.h"
#include "repair/links.h"
#include "repair/orientation.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

constexpr double againstDrawingCost = 2;
constexpr double againstConventionCost = 8;

/// The cost of supposing that the whole data set was drawn upstream.
constexpr double drawnUpstreamCost = 2.5;
constexpr double uphillCostPerMetre = 2;
constexpr double greatestUphillCost = 10;
/// The cost of water that appears or vanishes at a junction.
constexpr double deadEndCost = 12;
constexpr double againstOpeningCost = 1e4;
constexpr double againstDeclarationCost = 1e3;
/// Rivers join far more often than they fork, except in deltas and braids.
constexpr double forkCost = 0.9;
constexpr double mostLoopsPerJunction = 0.2;
constexpr double fewLoops = 5;
constexpr double doublingBackCost = 1.5;
constexpr double dischargeImbalanceCost = 12;
constexpr double sizeImbalanceCost = 2;
constexpr double shrinkingCost = 1.5;

/// The properties of a link where it ends at a junction.
struct LinkEnd {
    Point heading; ///< The link's direction away from the junction.
    std::optional<double> discharge;
    std::optional<double> size; ///< A measure roughly in proportion to discharge.
};

std::optional<double> sizeOf(const Reach& reach) {
    return reach.width ? *reach.width * *reach.width : reach.drainageArea;
}

LinkEnd endOf(const std::vector<Reach>& reaches, const Link& link, const MeasuredLine& line,
              int end) {
    const Reach& reach = reaches[(end == 0 ? link.parts.front() : link.parts.back()).reach];
    const double span =
        std::min(line.length() / 2, std::max(headingMetres, 4 * reach.width.value_or(0)));
    const Point heading = end == 0 ? line.pointAt(span) - line.points().front()
                                   : line.pointAt(line.length() - span) - line.points().back();
    return {unit(heading), reach.discharge, sizeOf(reach)};
}

/// Metres by which a line falls from start to end, by a straight fit that noise barely moves.
double fallOf(const MeasuredLine& line, const HeightAt& heightAt) {
    constexpr int samples = 17;
    std::vector<Point> known; // The fraction of the way, and the height.
    Point mean;
    for (int sample = 0; heightAt && sample < samples; ++sample) {
        const double fraction = sample / (samples - 1.0);
        if (const double height = heightAt(line.pointAt(fraction * line.length()));
            std::isfinite(height)) {
            known.push_back({fraction, height});
            mean += known.back();
        }
    }
    if (known.size() < 3) {
        return 0;
    }
    mean = mean / static_cast<double>(known.size());
    Point moments;
    for (const Point sample : known) {
        moments += (sample - mean) * (sample.x - mean.x);
    }
    return -moments.y / moments.x * (known.back().x - known.front().x);
}

/// From -1 to 1: how much a link's discharge or drainage area grows from its start to its end.
double growthOf(const std::vector<Reach>& reaches, const Link& link) {
    const Reach& first = reaches[link.parts.front().reach];
    const Reach& last = reaches[link.parts.back().reach];
    for (const auto measure : {&Reach::discharge, &Reach::drainageArea}) {
        if (first.*measure && last.*measure) {
            return std::clamp(4 * std::log(*(last.*measure) / *(first.*measure)), -1.0, 1.0);
        }
    }
    return 0;
}

double imbalanceOf(const std::vector<const LinkEnd*>& ends, const std::vector<bool>& flowsIn,
                   std::optional<double> LinkEnd::* measure) {
    std::array<double, 2> sums{};
    for (std::size_t index = 0; index < ends.size(); ++index) {
        if (!(ends[index]->*measure)) {
            return 0;
        }
        sums[flowsIn[index] ? 1 : 0] += *(ends[index]->*measure);
    }
    return std::abs(sums[1] - sums[0]) / (sums[1] + sums[0]);
}

class Evidence {
public:
    Evidence(const std::vector<Reach>& reaches, const ReachGraph& graph,
             const std::vector<Link>& links, const DirectionSettings& settings)
        : drawingCost_(settings.drawnDownstream ? againstConventionCost : againstDrawingCost) {
        if (settings.direction != Direction::Auto) {
            drawingCost_ = 2 * againstOpeningCost;
        }
        problem_.incidences.resize(graph.junctions.size());
        for (const Junction& junction : graph.junctions) {
            const auto isHere = [&](Point point) {
                return distance(point, junction.position) < 1;
            };
            openings_.push_back({std::ranges::any_of(settings.inlets, isHere),
                                 std::ranges::any_of(settings.outlets, isHere)});
        }
        for (int edge = 0; edge < std::ssize(links); ++edge) {
            addLink(reaches, links[edge], edge, settings);
        }
        const auto forks = std::ranges::count_if(
            graph.junctions, [](const Junction& each) { return each.degree() > 2; });
        const auto tips = std::ranges::count_if(
            graph.junctions, [](const Junction& each) { return each.degree() == 1; });
        const double loops = static_cast<double>(std::ssize(links) - forks - tips + 1);
        const bool isBraided =
            loops > std::max(fewLoops, mostLoopsPerJunction * static_cast<double>(forks));
        forkCost_ = isBraided ? 0 : forkCost;
        // Among braids, angles and widths say too little to overrule the drawing.
        drawingCost_ = std::max(drawingCost_, isBraided ? againstConventionCost : 0);
        problem_.vertexCost = [this](int junction, const std::vector<bool>& flowsIn) {
            return junctionCost(junction, flowsIn);
        };
    }

    /// `drawing` is 1 to suppose that lines are mostly drawn downstream, and -1 for upstream.
    Orientation orient(double drawing) {
        problem_.edgeCosts.clear();
        for (std::size_t edge = 0; edge < leanings_.size(); ++edge) {
            const double vote = drawing * drawingCost_ * drawnVotes_[edge];
            problem_.edgeCosts.push_back({std::max(0.0, -vote) + std::max(0.0, -leanings_[edge]),
                                          std::max(0.0, vote) + std::max(0.0, leanings_[edge])});
        }
        return cheapestOrientation(problem_);
    }

private:
    void addLink(const std::vector<Reach>& reaches, const Link& link, int edge,
                 const DirectionSettings& settings) {
        const MeasuredLine line(link.points);
        problem_.edges.push_back(link.junctions);
        for (const int end : {0, 1}) {
            problem_.incidences[link.junctions[end]].push_back({edge, end});
            ends_.push_back(endOf(reaches, link, line, end));
        }
        double vote = 0;
        double drawn = 0;
        int declared = 0;
        for (const LinkPart& part : link.parts) {
            const double length =
                reaches[part.reach].id == 0 ? 0 : lengthOf(reaches[part.reach].points);
            vote += part.forward ? length : -length;
            drawn += length;
            if (settings.declarations.of(reaches[part.reach]).isDrawnDownstream) {
                declared += part.forward ? 1 : -1;
            }
        }
        drawnVotes_.push_back(drawn > 0 ? vote / drawn : 0);
        leanings_.push_back(std::clamp(uphillCostPerMetre * fallOf(line, settings.heightAt),
                                       -greatestUphillCost, greatestUphillCost) +
                            shrinkingCost * growthOf(reaches, link) +
                            againstDeclarationCost * std::clamp(declared, -1, 1));
    }

    double junctionCost(int junction, const std::vector<bool>& flowsIn) const {
        const auto outflows = std::ranges::count(flowsIn, false);
        if (flowsIn.size() < 2) {
            return flowsIn.size() == 1 && openings_[junction][flowsIn[0] ? 0 : 1]
                       ? againstOpeningCost
                       : 0;
        }
        std::vector<const LinkEnd*> ends;
        for (const auto [edge, end] : problem_.incidences[junction]) {
            ends.push_back(&ends_[2 * edge + end]);
        }
        if (outflows == 0 || outflows == std::ssize(flowsIn)) {
            // Rivers that all come from one side may meet just where the map ends.
            Point sum;
            std::ranges::for_each(ends, [&](const LinkEnd* end) { sum += end->heading; });
            return norm(sum) > 0.75 * static_cast<double>(ends.size()) ? forkCost : deadEndCost;
        }
        double sharpest = 0;
        for (std::size_t in = 0; in < ends.size(); ++in) {
            for (std::size_t out = 0; out < ends.size() && flowsIn[in]; ++out) {
                sharpest = std::max(sharpest,
                                    flowsIn[out] ? 0 : dot(ends[in]->heading, ends[out]->heading));
            }
        }
        return forkCost_ * static_cast<double>(outflows - 1) + doublingBackCost * sharpest +
               dischargeImbalanceCost * imbalanceOf(ends, flowsIn, &LinkEnd::discharge) +
               sizeImbalanceCost * imbalanceOf(ends, flowsIn, &LinkEnd::size);
    }

    OrientationProblem problem_;
    std::vector<std::array<bool, 2>>
        openings_; ///< Whether each junction is an inlet, or an outlet.
    std::vector<LinkEnd> ends_;
    std::vector<double> drawnVotes_; ///< From -1 to 1: how much of each link is drawn forwards.
    std::vector<double> leanings_;   ///< The cost of reversing each link, less that of keeping it.
    double drawingCost_;
    double forkCost_ = 0;
};

/// Whether a reach's direction is more than a guess: it falls that way, or the rest of its run was
/// drawn that way.
bool isBorneOut(const Reach& reach, const Link& link, const HeightAt& heightAt) {
    constexpr double clearFallMetres = 0.5;
    return 3 * lengthOf(reach.points) <= 1.01 * lengthOf(link.points) ||
           fallOf(MeasuredLine(reach.points), heightAt) > clearFallMetres;
}

void directByEvidence(std::vector<Reach>& reaches, const DirectionSettings& settings,
                      Problems& problems) {
    const ReachGraph graph = connect(reaches);
    const std::vector<Link> links = linksOf(reaches, graph);
    Evidence evidence(reaches, graph, links, settings);
    Orientation best = evidence.orient(1);
    bool drawnUpstream = false;
    if (!settings.drawnDownstream && settings.direction == Direction::Auto) {
        Orientation opposite = evidence.orient(-1);
        drawnUpstream = opposite.cost + drawnUpstreamCost < best.cost;
        if (drawnUpstream) {
            best = std::move(opposite);
        }
    }
    if (drawnUpstream && !links.empty()) {
        problems.push_back({"reversed",
                            "The lines are drawn upstream, and were reversed. Give --direction "
                            "as-drawn to keep them.",
                            midpointOf(links.front().points),
                            static_cast<bool>(settings.heightAt)});
    }
    for (std::size_t link = 0; link < links.size(); ++link) {
        for (const LinkPart& part : links[link].parts) {
            Reach& reach = reaches[part.reach];
            if (settings.declarations.of(reach).isDrawnDownstream) {
                continue;
            }
            const bool isFree = settings.direction == Direction::Auto || reach.id == 0;
            const bool turn = isFree && part.forward == best.reversed[link];
            if (turn) {
                std::ranges::reverse(reach.points);
            }
            if (turn != drawnUpstream && reach.id != 0) {
                problems.push_back(
                    {"reversed",
                     fmt::format("Unlike the other lines, {} is drawn {}. It now flows with them.",
                                 describe(reach), turn ? "upstream" : "downstream"),
                     midpointOf(reach.points), isBorneOut(reach, links[link], settings.heightAt)});
            }
        }
    }
}

} // namespace

void directReaches(std::vector<Reach>& reaches, const DirectionSettings& settings,
                   Problems& problems) {
    directByEvidence(reaches, settings, problems);
    if (settings.direction == Direction::Auto) {
        reverseClimbs(reaches, settings.heightAt, problems);
    }
    breakCycles(reaches, settings.declarations, problems);
}

} // namespace thalweg
