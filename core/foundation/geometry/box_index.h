#pragma once

#include "base/box.h"

#include <memory>

namespace thalweg {

/// Finds boxes by position on the map. Each is known by its index in the original list. It is a
/// bounding volume hierarchy, and a search of it allocates nothing.
class BoxIndex {
public:
    BoxIndex() = default;
    explicit BoxIndex(std::span<const Box> boxes);

    /// Returns the indices of the boxes that touch a box, in ascending order.
    std::vector<int> touching(const Box& box) const;

    /// Calls `visit` with those indices, in no order.
    template <typename Visit>
    void forTouching(const Box& box, const Visit& visit) const {
        for (int number = 0; number < nodeCount_;) {
            const Node& node = nodes_[number];
            const bool touches = node.bounds.touches(box);
            if (touches && node.index >= 0) {
                visit(node.index);
            }
            number = touches ? number + 1 : node.end;
        }
    }

    /// Calls `visit` with each index whose box is no farther than `limit`, which it may lower.
    /// Nearer boxes tend to come first. No box may be nearer by `distanceOf` than one round it.
    template <typename DistanceOf, typename Visit>
    void forNearest(const DistanceOf& distanceOf, const double& limit, const Visit& visit) const {
        if (nodeCount_ > 0) {
            descend(0, distanceOf, limit, [&](const Node& leaf) { visit(leaf.index); });
        }
    }

    /// The box nearest to a point, or -1 if there are none.
    int nearest(Point point) const;

    std::size_t bytes() const { return nodeCount_ * sizeof(Node); }

private:
    /// A node is followed by the whole of its first branch, and then by its second.
    struct Node {
        Box bounds;
        int index = -1; ///< Only a leaf has one.
        int end = 0;    ///< The first node that is not below it.
    };

    template <typename DistanceOf, typename Visit>
    void descend(int number, const DistanceOf& distanceOf, const double& limit,
                 const Visit& visit) const {
        if (nodes_[number].index >= 0) {
            visit(nodes_[number]);
            return;
        }
        std::pair near(distanceOf(nodes_[number + 1].bounds), number + 1);
        std::pair far(distanceOf(nodes_[nodes_[number + 1].end].bounds), nodes_[number + 1].end);
        if (far.first < near.first) {
            std::swap(near, far);
        }
        if (near.first <= limit) {
            descend(near.second, distanceOf, limit, visit);
        }
        if (far.first <= limit) {
            descend(far.second, distanceOf, limit, visit);
        }
    }

    static void addBranch(std::span<Node> leaves, std::vector<Node>& nodes);

    std::shared_ptr<const void> owner_; ///< Copies share their nodes.
    const Node* nodes_ = nullptr;
    int nodeCount_ = 0;
};

inline double squaredDistance(const Box& box, Point point) {
    const Point outside{std::max(std::max(box.low.x - point.x, point.x - box.high.x), 0.0),
                        std::max(std::max(box.low.y - point.y, point.y - box.high.y), 0.0)};
    return dot(outside, outside);
}

} // namespace thalweg
