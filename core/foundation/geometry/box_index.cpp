#include "geometry/box_index.h"

namespace thalweg {

BoxIndex::BoxIndex(std::span<const Box> boxes) {
    std::vector<Node> leaves;
    leaves.reserve(boxes.size());
    for (int index = 0; index < std::ssize(boxes); ++index) {
        if (!boxes[index].empty()) {
            leaves.push_back({boxes[index], index});
        }
    }
    if (leaves.empty()) {
        return;
    }
    const auto nodes = std::make_shared<std::vector<Node>>();
    nodes->reserve(2 * leaves.size());
    addBranch(leaves, *nodes);
    owner_ = nodes;
    nodes_ = nodes->data();
    nodeCount_ = static_cast<int>(nodes->size());
}

void BoxIndex::addBranch(std::span<Node> leaves, std::vector<Node>& nodes) {
    Node& node = nodes.emplace_back(leaves.front());
    node.end = static_cast<int>(nodes.size() + 2 * (leaves.size() - 1));
    if (leaves.size() == 1) {
        return;
    }
    node.index = -1;
    for (const Node& leaf : leaves) {
        node.bounds.add(leaf.bounds);
    }
    const auto axis = node.bounds.size().x > node.bounds.size().y ? &Point::x : &Point::y;
    const std::size_t half = leaves.size() / 2;
    std::ranges::nth_element(leaves, leaves.begin() + half, {}, [axis](const Node& leaf) {
        const double twiceCentre = leaf.bounds.low.*axis + leaf.bounds.high.*axis;
        return std::isnan(twiceCentre) ? 0 : twiceCentre;
    });
    addBranch(leaves.first(half), nodes);
    addBranch(leaves.subspan(half), nodes);
}

std::vector<int> BoxIndex::touching(const Box& box) const {
    thread_local std::vector<int> found;
    found.clear();
    forTouching(box, [&list = found](int index) { list.push_back(index); });
    std::ranges::sort(found);
    return found;
}

int BoxIndex::nearest(Point point) const {
    int best = -1;
    double least = infinity;
    const auto distanceOf = [&](const Box& box) {
        return squaredDistance(box, point);
    };
    if (nodeCount_ > 0) {
        descend(0, distanceOf, least, [&](const Node& leaf) {
            if (distanceOf(leaf.bounds) < least) {
                least = distanceOf(leaf.bounds);
                best = leaf.index;
            }
        });
    }
    return best;
}

} // namespace thalweg
