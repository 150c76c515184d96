#pragma once

#include "base/box.h"

#include <memory>

namespace thalweg {

/// Finds boxes by position on the map. Each is known by its index in the original list.
class BoxIndex {
public:
    BoxIndex() : BoxIndex(std::span<const Box>()) {}
    explicit BoxIndex(std::span<const Box> boxes);

    /// Returns the indices of the boxes that touch a box, in ascending order.
    std::vector<int> touching(const Box& box) const;

    /// The box nearest to a point, or -1 if there are none.
    int nearest(Point point) const;

    std::size_t bytes() const;

private:
    struct Tree;
    std::shared_ptr<const Tree> tree_;
};

} // namespace thalweg
