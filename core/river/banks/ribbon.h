#pragma once

#include "banks/channel_frame.h"

namespace thalweg {

/// A point of a bank, and its place along the course.
struct BankPoint {
    Point position;
    ChannelPlace place;
};

/// Traces one bank of some stations, downstream. `side` is 1 for the left and -1 for the right. A
/// natural bank is rough between its stations, but not at its two ends.
std::vector<BankPoint> bankLineOf(const Course& course, int first, int last, int side);

/// Outlines the water between some stations. A natural source or mouth is rounded.
Ring ribbonOf(const Course& course, int first, int last);

/// The inner vertices of a mesh that follows a channel and its steps. With `stepsOnly`, it leaves
/// out the stretches that have none.
std::vector<Point> meshPointsOf(const Course& course, int first, int last, bool stepsOnly);

} // namespace thalweg
