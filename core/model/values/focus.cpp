#include "values/focus.h"

#include "base/parallel.h"
#include "network/dead_ends.h"

namespace thalweg {

Focus::Focus(std::shared_ptr<const Hydraulics> whole, Key key, const Box& wanted)
    : whole_(std::move(whole)),
      key_(hashOf(key, wanted)),
      box_(wanted),
      reachBounds_(whole_->flows.size()) {
    parallelInRuns(reachBounds_.size(), [&](std::size_t reach) {
        reachBounds_[reach] =
            boundsOf(whole_->network.reaches[reach]->points).grown(whole_->flows[reach].width);
    });
    for (int reach = 0; reach < std::ssize(reachBounds_); ++reach) {
        bounds_.add(reachBounds_[reach]);
        if (reachBounds_[reach].touches(box_)) {
            reaches_.push_back(reach);
        }
    }
    for (const auto& area : whole_->network.areas) {
        bounds_.add(boundsOf(area->polygon.front()));
    }
    while (reaches_.size() > mostReaches && box_.size().x > 1) {
        const Point half = box_.size() * 0.4;
        box_ = {box_.centre() - half, box_.centre() + half};
        hasShrunk_ = true;
        std::erase_if(reaches_, [&](int reach) { return !reachBounds_[reach].touches(box_); });
    }
    // Each junction in the box then has all its reaches, and the cuts lie well outside.
    reaches_ = withNeighbours(whole_->graph, reaches_);
}

Hydraulics Focus::part() const {
    Hydraulics part = partOf(*whole_, whole_->network, reaches_);
    std::ranges::copy_if(
        whole_->network.areas, std::back_inserter(part.network.areas),
        [&](const auto& area) { return boundsOf(area->polygon.front()).touches(box_); });
    reportDeadEnds(part);
    std::erase_if(part.problems,
                  [&](const Problem& problem) { return !box_.contains(problem.location); });
    part.problems.insert(part.problems.begin(), whole_->problems.begin(), whole_->problems.end());
    return part;
}

std::vector<int> Focus::othersTouching(const Box& box) const {
    if (box_.contains(box.low) && box_.contains(box.high)) {
        return {};
    }
    std::call_once(indexing_, [&] { index_ = BoxIndex(reachBounds_); });
    std::vector<int> others;
    std::ranges::set_difference(index_.touching(box), reaches_, std::back_inserter(others));
    return others;
}

} // namespace thalweg
