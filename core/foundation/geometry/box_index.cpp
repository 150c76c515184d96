#include "geometry/box_index.h"

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry/algorithms/comparable_distance.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>

namespace thalweg {
namespace {

namespace geometry = boost::geometry;
using TreePoint = geometry::model::point<double, 2, geometry::cs::cartesian>;
using TreeBox = geometry::model::box<TreePoint>;
using Entry = std::pair<TreeBox, int>;

TreeBox toTree(const Box& box) {
    return {{box.low.x, box.low.y}, {box.high.x, box.high.y}};
}

} // namespace

struct BoxIndex::Tree : geometry::index::rtree<Entry, geometry::index::linear<8>> {
    using rtree::rtree;
};

BoxIndex::BoxIndex(std::span<const Box> boxes) {
    std::vector<Entry> entries;
    entries.reserve(boxes.size());
    for (int index = 0; index < std::ssize(boxes); ++index) {
        if (!boxes[index].empty()) {
            entries.emplace_back(toTree(boxes[index]), index);
        }
    }
    tree_ = std::make_shared<Tree>(entries.begin(), entries.end());
}

std::vector<int> BoxIndex::touching(const Box& box) const {
    thread_local std::vector<Entry> entries;
    entries.clear();
    tree_->query(geometry::index::intersects(toTree(box)), std::back_inserter(entries));
    std::vector<int> found(entries.size());
    std::ranges::transform(entries, found.begin(), &Entry::second);
    std::ranges::sort(found);
    return found;
}

int BoxIndex::nearest(Point point) const {
    Entry found{toTree({point, point}), -1};
    tree_->query(geometry::index::nearest(TreePoint(point.x, point.y), 1), &found);
    return found.second;
}

std::size_t BoxIndex::bytes() const {
    return tree_->size() * sizeof(Entry) * 3 / 2;
}

} // namespace thalweg
