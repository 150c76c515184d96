#pragma once

#include "banks/layout.h"
#include "geometry/segment_index.h"

#include <functional>

namespace thalweg {

/// A point in a course's own coordinates.
struct ChannelPlace {
    const Course* course = nullptr;
    int interval = 0;
    double fraction = 0; ///< How far along the interval it lies.
    double across = 0;   ///< It is -1 at the right bank and 1 at the left.

    const Station& from() const { return course->stations[interval]; }
    const Station& to() const { return course->stations[interval + 1]; }
    double along() const { return mix(from().along, to().along, fraction); }
    double span() const { return mix(from().span(), to().span(), fraction); }
    double depth() const { return mix(from().depth, to().depth, fraction); }
    double form(float ChannelForm::* member) const {
        return mix(from().form.*member, to().form.*member, fraction);
    }
    Point downstream() const {
        return -leftOf(unit(mix(from().leftward, to().leftward, fraction)));
    }
    Point position() const {
        return mix(from().section().at((1 - across) / 2), to().section().at((1 - across) / 2),
                   fraction);
    }

    /// The step whose stretch holds it, or null.
    const Step* step() const;
    /// The metres from the first station of a step.
    double within(const Step& step) const {
        return from().along - course->stations[step.first].along +
               fraction * (to().along - from().along);
    }
};

/// Returns the place that lies some metres downstream of a station, or the course's nearest end.
ChannelPlace placeBelow(const Course& course, int station, double metres, double across);

/// Finds where points lie in the channels of one cell.
class ChannelFrame {
public:
    /// The layout and the cell must outlive it.
    ChannelFrame(const BankLayout& layout, const Cell& cell);

    bool empty() const { return lines_.empty(); }

    /// The place in the channel whose water is nearest.
    ChannelPlace placeOf(Point point) const;
    /// The mean of a value over the channels that hold a point, so that it is smooth where they
    /// meet.
    double blended(Point point, const std::function<double(const ChannelPlace&)>& valueAt) const;

private:
    ChannelPlace placeIn(std::size_t span, Point point) const;

    const BankLayout& layout_;
    const Cell& cell_;
    std::vector<SegmentIndex> lines_; ///< The centre line of each span.
};

} // namespace thalweg
