#include "repair/climbs.h"

#include "geometry/polyline.h"
#include "repair/cuts.h"
#include "repair/links.h"

#include <fmt/core.h>

namespace thalweg {
namespace {

constexpr double leastClimbMetres = 8;
constexpr int profileSteps = 32;
/// Each round can leave a new sink, from which the next works down.
constexpr int mostClimbRounds = 50;

struct Climb {
    double from = 0; ///< The distance along the line at which the climb to its end begins.
    double metres = 0;
};

/// Finds a climb to a line's end. It must rise in every quarter, unlike noise or a straying line.
std::optional<Climb> finalClimbOf(const MeasuredLine& line, const HeightAt& heightAt) {
    const auto heightAlong = [&](double along) {
        return heightAt(line.pointAt(along));
    };
    const double top = heightAlong(line.length());
    Climb climb;
    for (int step = 0; step < profileSteps; ++step) {
        const double along = line.length() * step / profileSteps;
        if (const double rise = top - heightAlong(along); rise > climb.metres) {
            climb = {along, rise};
        }
    }
    const double quarter = (line.length() - climb.from) / 4;
    bool isSteady = climb.metres > leastClimbMetres && quarter * 16 >= line.length();
    for (int step = 0; isSteady && step < 4; ++step) {
        isSteady = heightAlong(climb.from + (step + 1) * quarter) -
                       heightAlong(climb.from + step * quarter) >
                   climb.metres / 40;
    }
    return isSteady ? std::optional(climb) : std::nullopt;
}

/// Returns the link turned to run downstream. All of its reaches must agree on that direction.
Link downstreamLink(Link link) {
    if (!link.parts.front().forward) {
        std::ranges::reverse(link.parts);
        std::ranges::reverse(link.points);
        std::swap(link.junctions[0], link.junctions[1]);
    }
    return link;
}

/// Reverses the link beyond a distance along it, splitting a reach if that is well inside one.
void reverseFrom(std::vector<Reach>& reaches, const Link& link, double along, double slack) {
    for (const LinkPart& part : link.parts) {
        const MeasuredLine line(reaches[part.reach].points);
        if (along < std::min(slack, line.length() / 2)) {
            std::ranges::reverse(reaches[part.reach].points);
        } else if (along < line.length() - slack) {
            Reach beyond = reaches[part.reach];
            reaches[part.reach].points = line.between(0, along);
            beyond.points = line.between(along, line.length());
            beyond.points.front() = reaches[part.reach].points.back();
            std::ranges::reverse(beyond.points);
            reaches.push_back(std::move(beyond));
        }
        along -= line.length();
    }
}

bool reverseOneRound(std::vector<Reach>& reaches, const HeightAt& heightAt, Problems& problems) {
    const ReachGraph graph = connect(reaches);
    bool reversedAny = false;
    for (const Link& drawn : linksOf(reaches, graph)) {
        const auto isOdd = [&](const LinkPart& part) {
            return reaches[part.reach].culvert || part.forward != drawn.parts.front().forward;
        };
        const Link link = downstreamLink(drawn);
        const bool endsAtMouth = graph.junctions[link.junctions[1]].isOutlet();
        if (std::ranges::any_of(drawn.parts, isOdd) ||
            !(endsAtMouth || graph.junctions[link.junctions[0]].inflows.empty())) {
            continue;
        }
        const MeasuredLine line(link.points);
        const double slack = line.length() / profileSteps;
        const std::optional<Climb> climb = finalClimbOf(line, heightAt);
        if (climb && (endsAtMouth || climb->from <= slack)) {
            reverseFrom(reaches, link, climb->from, 1.01 * slack);
            reversedAny = true;
            problems.push_back(
                {"reversed",
                 fmt::format("Reversed {}, which climbed {:.0f} m.",
                             describe(reaches[link.parts.back().reach]), climb->metres),
                 line.pointAt((climb->from + line.length()) / 2), true});
        }
    }
    return reversedAny;
}

} // namespace

void reverseClimbs(std::vector<Reach>& reaches, const HeightAt& heightAt, Problems& problems) {
    int round = 0;
    while (heightAt && round < mostClimbRounds && reverseOneRound(reaches, heightAt, problems)) {
        ++round;
    }
}

} // namespace thalweg
