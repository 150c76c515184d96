#include "base/easing.h"
#include "base/error.h"
#include "base/text.h"
#include "editing/curves.h"
#include "editing/operations.h"
#include "editing/reach_surgery.h"
#include "geometry/polyline.h"
#include "network/hydraulics.h"

#include <algorithm>
#include <set>

namespace thalweg {
namespace {

constexpr double loneDischarge = 5;
/// A drawn branch carries this fraction of the discharge of the river that it meets.
constexpr double branchShare = 0.25;
constexpr double leastSizeMetres = 0.01;

/// A reach that continues a river takes its size, and a branch takes a fraction of it.
void sizeToSuit(Reach& drawn, const RiverNetwork& network, const DrawReach& edit) {
    const Point junction = edit.from ? drawn.points.front() : drawn.points.back();
    const Hydraulics hydraulics = solveHydraulics(network);
    double hostDischarge = 0;
    const Reach* host = nullptr;
    for (std::size_t index = 0; index < network.reaches.size(); ++index) {
        const Reach& reach = *network.reaches[index];
        const auto [in, out] = hydraulics.flows[index].discharge;
        const double there = reach.points.front() == junction  ? in
                             : reach.points.back() == junction ? out
                                                               : 0;
        if (there > hostDischarge) {
            host = &reach;
            hostDischarge = there;
        }
    }
    const bool carriesOn = host != nullptr && countEndsAt(network, junction) == 1;
    const double usual =
        host == nullptr ? loneDischarge : hostDischarge * (carriesOn ? 1 : branchShare);
    const double discharge = edit.discharge.value_or(usual);
    drawn.settled = {discharge, discharge};
    drawn.width = edit.width;
    drawn.sources.discharge = edit.discharge ? ValueSource::Typed : ValueSource::WorkedOut;
    drawn.sources.width = edit.width ? ValueSource::Typed : ValueSource::WorkedOut;
    if (!edit.width && host != nullptr && host->width) {
        drawn.width = std::clamp(*host->width * std::sqrt(discharge / hostDischarge),
                                 leastSizeMetres, greatestWidthMetres);
    }
}

/// Bends a drawn line to start at `start`, since the river that it met may have moved.
void bendStartTo(Polyline& points, Point start) {
    constexpr double lengthPerShift = 8;
    const Point shift = start - points.front();
    const double range = std::min(lengthPerShift * norm(shift), lengthOf(points));
    double along = 0;
    for (Point last = points.front(); Point & point : points) {
        along += distance(last, point);
        last = point;
        point += along < range ? shift * smootherStep(1 - along / range) : Point();
    }
    points.front() = start;
}

Reach concatenated(const Reach& upper, const Reach& lower) {
    const bool upperIsLonger = lengthOf(upper.points) >= lengthOf(lower.points);
    Reach whole = upperIsLonger ? upper : lower;
    whole.points = upper.points;
    if (upper.points.back() != lower.points.front()) {
        whole.points.push_back(lower.points.front());
    }
    const double offset = lengthOf(whole.points);
    whole.points.insert(whole.points.end(), lower.points.begin() + 1, lower.points.end());
    whole.bankOffsets = upper.bankOffsets;
    for (BankOffset bankOffset : lower.bankOffsets) {
        bankOffset.along += offset;
        whole.bankOffsets.push_back(bankOffset);
    }
    whole.knots = lower.knots.empty() ? lower.knots : upper.knots;
    if (!whole.knots.empty()) {
        whole.knots.insert(whole.knots.end(), lower.knots.begin(), lower.knots.end());
    }
    whole.startCorners = upper.startCorners;
    whole.endCorners = lower.endCorners;
    const auto [in, out] = *lower.settled;
    const double arriving = upper.settled->out;
    whole.settled = {upper.settled->in, out < in ? arriving * out / in : arriving + out - in};
    return whole;
}

std::optional<bool> isSurveyedBed(const std::string& name) {
    if (std::ranges::count(reachBedNames, name) == 0) {
        throw Error("A bed cannot be \"{}\". Choose from default, carved and surveyed.",
                    printable(name));
    }
    return name == "default" ? std::nullopt : std::optional(name == "surveyed");
}

void reverse(Reach& reach) {
    const double length = lengthOf(reach.points);
    std::ranges::reverse(reach.points);
    for (BankOffset& bankOffset : reach.bankOffsets) {
        bankOffset.along = length - bankOffset.along;
        bankOffset.kind = mirrored(bankOffset.kind);
    }
    std::ranges::reverse(reach.knots);
    for (Knot& knot : reach.knots) {
        if (knot.handles) {
            std::ranges::reverse(*knot.handles);
        }
    }
    std::swap(reach.startCorners, reach.endCorners);
    std::ranges::reverse(reach.startCorners);
    std::ranges::reverse(reach.endCorners);
}

} // namespace

void perform(RiverNetwork& network, const DrawReach& edit) {
    requireWithin("discharge", edit.discharge.value_or(1), 1e-9, greatestDischarge);
    requireWithin("width", edit.width.value_or(1), leastSizeMetres, greatestWidthMetres);
    Polyline points = edit.points;
    for (const std::optional<Anchor>& anchor : {edit.from, edit.to}) {
        if (anchor) {
            const ReachPlace place = locate(network, *anchor);
            bendStartTo(points, splitAt(network, place.reach, place.along));
        }
        std::ranges::reverse(points);
    }
    Reach drawn{.id = unusedId(network), .points = points};
    redraw(drawn, points);
    if (edit.isSmooth) {
        setKnots(drawn, knotsAt(points));
    }
    sizeToSuit(drawn, network, edit);
    network.reaches.push_back(std::make_shared<const Reach>(std::move(drawn)));
}

void perform(RiverNetwork& network, const SplitReach& edit) {
    const ReachPlace place = locate(network, edit.at);
    const std::size_t before = network.reaches.size();
    splitAt(network, place.reach, place.along);
    if (network.reaches.size() == before) {
        throw Error("The reach ends there already.");
    }
}

void perform(RiverNetwork& network, const JoinReaches& edit) {
    int upper = locate(network, edit.first).reach;
    int lower = locate(network, edit.second).reach;
    const auto gap = [&](int from, int to) {
        return Segment{network.reaches[from]->points.back(), network.reaches[to]->points.front()};
    };
    if (gap(lower, upper).length() < gap(upper, lower).length()) {
        std::swap(upper, lower);
    }
    const Segment between = gap(upper, lower);
    const int ends = between.length() == 0 ? 2 : 1;
    if (upper == lower || countEndsAt(network, between.start) != ends ||
        countEndsAt(network, between.end) != ends) {
        throw Error("Only two reaches that follow each other can be joined, with no third river "
                    "between them.");
    }
    network.reaches[upper] = std::make_shared<const Reach>(
        concatenated(*network.reaches[upper], *network.reaches[lower]));
    network.reaches.erase(network.reaches.begin() + lower);
}

void perform(RiverNetwork& network, const ReverseReaches& edit) {
    for (const Anchor& anchor : edit.reaches) {
        if (const ReachPlace place = locateWhole(network, anchor); !place.isReversed) {
            reverse(ownReach(network, place.reach));
        }
    }
}

void perform(RiverNetwork& network, const DeleteReaches& edit) {
    for (const int index : locateAllWhole(network, edit.reaches)) {
        network.reaches[index] = nullptr;
    }
    std::erase(network.reaches, nullptr);
}

void perform(RiverNetwork& network, const DescribeReaches& edit) {
    const auto set = [](std::optional<double>& size, std::optional<double> given, const char* name,
                        double least, double greatest) {
        if (given == 0) {
            size.reset();
        } else if (given) {
            requireWithin(name, *given, least, greatest);
            size = given;
        }
    };
    for (const int index : locateAllWhole(network, edit.reaches)) {
        Reach& reach = ownReach(network, index);
        reach.name = printable(edit.title.value_or(reach.name));
        if (edit.culvert || edit.aqueduct) {
            reach.isAqueduct = edit.aqueduct.value_or(false);
            reach.culvert = reach.isAqueduct || edit.culvert.value_or(false);
        }
        if (edit.bed) {
            reach.isSurveyed = isSurveyedBed(*edit.bed);
        }
        reach.channelType = edit.channel ? channelTypeNamed(*edit.channel) : reach.channelType;
        reach.bankType = edit.banks ? bankTypeNamed(*edit.banks) : reach.bankType;
        if (edit.naturalness == DescribeReaches::projectNaturalness) {
            reach.naturalness.reset();
        } else if (edit.naturalness) {
            requireWithin("naturalness", *edit.naturalness, 0, greatestNaturalness);
            reach.naturalness = edit.naturalness;
        }
        reach.sources.width = edit.width ? ValueSource::Typed : reach.sources.width;
        reach.sources.depth = edit.depth ? ValueSource::Typed : reach.sources.depth;
        set(reach.roughness, edit.roughness, "roughness", leastManningN, greatestManningN);
        set(reach.width, edit.width, "width", leastSizeMetres, greatestWidthMetres);
        set(reach.depth, edit.depth, "depth", leastSizeMetres, greatestDepthMetres);
    }
}

} // namespace thalweg
