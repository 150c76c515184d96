#include "banks/islands.h"

#include <algorithm>
#include <utility>

#include <set>

namespace thalweg {
namespace {

bool touchesBank(const Ring& island, const Segment& bank) {
    return encloses(island, bank.start) ||
           std::ranges::any_of(edgesOf({island}), [&](const Segment& edge) {
               return crossingFraction(edge, bank).has_value();
           });
}

} // namespace

bool dams(const Ring& island, const Course& course) {
    const Box bounds = boundsOf(island);
    const auto touches = [&](Point (Station::*bankOf)() const) {
        for (int index = 0; index < course.last(); ++index) {
            const Segment bank{(course.stations[index].*bankOf)(),
                               (course.stations[index + 1].*bankOf)()};
            if (bank.bounds().touches(bounds) && touchesBank(island, bank)) {
                return true;
            }
        }
        return false;
    };
    return touches(&Station::left) && touches(&Station::right);
}

Islands::Islands(const RiverNetwork& network, Courses& courses, Problems& problems) {
    std::vector<Box> boxes;
    for (const auto& area : network.areas) {
        if (area->kind == AreaKind::Island) {
            shores_.push_back(area->polygon.front());
            boxes.push_back(boundsOf(shores_.back()));
        }
    }
    if (shores_.empty()) {
        return;
    }
    bounds_ = BoxIndex(boxes);
    for (Course& course : courses) {
        std::set<int> near;
        for (int index = 0; index < course.last(); ++index) {
            Station& first = course.stations[index];
            Station& second = course.stations[index + 1];
            const Box water = boundsBetween(first, second);
            for (const int island : bounds_.touching(water)) {
                first.crowded = second.crowded = true;
                near.insert(island);
            }
        }
        for (const int island : near) {
            if (!boxes[island].empty() && dams(shores_[island], course)) {
                problems.push_back({"blocking-island",
                                    "An island reaches from bank to bank, and is left out. "
                                    "Make it smaller, or the river wider.",
                                    std::exchange(boxes[island], {}).centre()});
            }
        }
    }
    bounds_ = BoxIndex(boxes);
}

std::vector<Ring> Islands::touching(const Box& box) const {
    std::vector<Ring> found;
    for (const int island : bounds_.touching(box)) {
        found.push_back(shores_[island]);
    }
    return found;
}

} // namespace thalweg
