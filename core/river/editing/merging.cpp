#include "editing/merging.h"

#include "editing/reach_surgery.h"
#include "geometry/box_index.h"
#include "geometry/polyline.h"
#include "network/reach_graph.h"

namespace thalweg {
namespace {

/// Ids are raised by whole multiples of this, so that most edits of one network leave the other's.
constexpr int mergedIdStep = 1'000'000;
constexpr double touchingMetres = 1;

template <typename Item>
void appendRenumbered(std::vector<std::shared_ptr<const Item>>& items,
                      const std::vector<std::shared_ptr<const Item>>& more) {
    const int greatest = items.empty() ? 0 : std::ranges::max(items, {}, &Item::id)->id;
    for (const auto& item : more) {
        auto copy = std::make_shared<Item>(*item);
        copy->id += (greatest / mergedIdStep + 1) * mergedIdStep;
        items.push_back(std::move(copy));
    }
}

std::vector<Point> sourcesOf(const RiverNetwork& network) {
    std::vector<Point> sources;
    for (const Junction& junction : connect(network).junctions) {
        if (junction.inflows.empty()) {
            sources.push_back(junction.position);
        }
    }
    return sources;
}

/// A reach passes on what flows into it. So a river whose source has become the mouth of a smaller
/// one would lose its own water. It gains what is missing instead.
void keepSources(const std::vector<Point>& sources, RiverNetwork& network) {
    std::vector<Box> boxes(sources.size());
    std::ranges::transform(sources, boxes.begin(),
                           [](Point source) { return boxAround(source, touchingMetres); });
    const BoxIndex index(boxes);
    const auto settledOf = [&](int reach) {
        return network.reaches[reach]->settled.value_or(Discharge());
    };
    for (const Junction& junction : connect(network).junctions) {
        if (junction.inflows.empty() || junction.outflows.size() != 1 ||
            index.touching(boxAround(junction.position, 0)).empty()) {
            continue;
        }
        double arriving = 0;
        for (const int reach : junction.inflows) {
            arriving += settledOf(reach).out;
        }
        if (const int reach = junction.outflows.front(); arriving < settledOf(reach).in) {
            ownReach(network, reach).settled->in = arriving;
        }
    }
}

class Joiner {
public:
    Joiner(RiverNetwork& network, int firstCount, double snap) : network_(network), snap_(snap) {
        std::vector<Box> boxes;
        for (const auto& reach : network.reaches) {
            isSecond_.push_back(std::ssize(boxes) >= firstCount);
            boxes.push_back(boundsOf(reach->points).grown(rangeOf(*reach)));
        }
        bounds_ = BoxIndex(boxes);
        wholeCount_ = static_cast<int>(boxes.size());
    }

    /// An earlier join may have split the reach that this end belonged to.
    void join(Point end, bool isSource) {
        std::vector<int> near = bounds_.touching({end, end});
        for (int part = wholeCount_; part < std::ssize(network_.reaches); ++part) {
            near.push_back(part);
        }
        const auto endsHere = [&](int reach) {
            return pointsOf(reach).front() == end || pointsOf(reach).back() == end;
        };
        if (std::ranges::count_if(near, endsHere) != 1) {
            return;
        }
        const int own = *std::ranges::find_if(near, endsHere);
        const auto apart = [&](int reach) {
            return distanceToLine(pointsOf(reach), end);
        };
        std::erase_if(near, [&](int reach) {
            return isSecond_[reach] == isSecond_[own] || meets(reach, own) ||
                   apart(reach) > (isSource ? touchingMetres : rangeOf(*network_.reaches[reach]));
        });
        if (near.empty()) {
            return;
        }
        const int target = std::ranges::min(near, {}, apart);
        const Point junction =
            splitAt(network_, target, MeasuredLine(pointsOf(target)).alongNearest(end));
        isSecond_.resize(network_.reaches.size(), isSecond_[target]);
        Polyline points = pointsOf(own);
        (isSource ? points.front() : points.back()) = junction;
        redraw(ownReach(network_, own), std::move(points));
    }

private:
    const Polyline& pointsOf(int reach) const { return network_.reaches[reach]->points; }
    /// Two reaches that a join has just made meet must not be joined again.
    bool meets(int first, int second) const {
        const auto isEndOfSecond = [&](Point end) {
            return end == pointsOf(second).front() || end == pointsOf(second).back();
        };
        return (isEndOfSecond(pointsOf(first).front()) || isEndOfSecond(pointsOf(first).back())) &&
               std::min(lengthOf(pointsOf(first)), lengthOf(pointsOf(second))) < 2 * snap_;
    }
    double rangeOf(const Reach& reach) const {
        return std::max(snap_, reach.width.value_or(0) / 2);
    }

    RiverNetwork& network_;
    double snap_;
    std::vector<bool> isSecond_;
    BoxIndex bounds_;
    int wholeCount_ = 0; ///< The reaches after this many are parts that joins have split off.
};

} // namespace

RiverNetwork merged(RiverNetwork first, const RiverNetwork& second, double snap) {
    const auto firstCount = static_cast<int>(first.reaches.size());
    std::vector<Point> sources = sourcesOf(first);
    std::ranges::copy(sourcesOf(second), std::back_inserter(sources));
    appendRenumbered(first.reaches, second.reaches);
    appendRenumbered(first.areas, second.areas);
    std::ranges::copy(second.structures, std::back_inserter(first.structures));
    // Mouths are joined before sources, and a smaller river goes to a larger one.
    std::vector<std::tuple<bool, double, Point>> ends;
    for (const Junction& junction : connect(first).junctions) {
        const bool isSource = junction.inflows.empty();
        if (snap > 0 && junction.degree() == 1) {
            const Reach& reach =
                *first.reaches[(isSource ? junction.outflows : junction.inflows)[0]];
            ends.emplace_back(isSource, reach.settled.value_or(Discharge()).out, junction.position);
        }
    }
    std::ranges::sort(ends);
    Joiner joiner(first, firstCount, snap);
    for (const auto& [isSource, discharge, position] : ends) {
        joiner.join(position, isSource);
    }
    keepSources(sources, first);
    return first;
}

int indexAfterMerging(const RiverNetwork& network, const Reach& reach) {
    int nearest = -1;
    const auto apart = [&](int index) {
        return distance(network.reaches[index]->points.front(), reach.points.front());
    };
    for (int index = 0; index < std::ssize(network.reaches); ++index) {
        if ((network.reaches[index]->id - reach.id) % mergedIdStep == 0 &&
            (nearest < 0 || apart(index) < apart(nearest))) {
            nearest = index;
        }
    }
    return nearest;
}

} // namespace thalweg
