#pragma once

#include "network/reach_index.h"

namespace thalweg {

/// Ends closer than this are the same point, and lines closer than this are the same line.
inline constexpr double snapMetres = 0.25;

/// A place at which a reach is to be split. `point` may lie a little off the segment.
struct Cut {
    int reach = 0;
    int segment = 0;
    Point point;
};

/// The parts of a reach keep its id and its attributes.
void applyCuts(std::vector<Reach>& reaches, std::vector<Cut> cuts);

/// Drops repeated points, and reaches that are left with no length.
void dropEmpty(std::vector<Reach>& reaches);

/// Splits each reach that ends where it starts, since a ring has no direction. None may be empty.
void splitRings(std::vector<Reach>& reaches);

void eraseMarked(std::vector<Reach>& reaches, const std::vector<bool>& marked);

struct ReachEnd {
    int reach = 0;
    bool isStart = false;

    template <typename Reaches>
    auto& pointIn(Reaches& reaches) const {
        return isStart ? reaches[reach].points.front() : reaches[reach].points.back();
    }
};

} // namespace thalweg
