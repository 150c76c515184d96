#include "banks/channel_frame.h"

namespace thalweg {
namespace {

/// The metres by which a point lies downstream of a station's section.
double aheadOf(const Station& station, Point point) {
    return cross(point - station.centre, station.leftward);
}

/// The metres by which a place lies outside its channel. It is negative in the water.
double gapOf(const ChannelPlace& place, Point point) {
    return (std::abs(place.across) - 1) * place.span() / 2 + distance(place.position(), point);
}

} // namespace

const Step* ChannelPlace::step() const {
    const auto found = std::ranges::upper_bound(course->steps, interval, {}, &Step::last);
    return found != course->steps.end() && found->first <= interval ? &*found : nullptr;
}

ChannelPlace placeBelow(const Course& course, int station, double metres, double across) {
    const auto offsetOf = [&](int index) {
        return course.stations[index].along - course.stations[station].along;
    };
    int interval = std::min(station, course.last() - 1);
    while (interval > 0 && offsetOf(interval) > metres) {
        --interval;
    }
    while (interval + 1 < course.last() && offsetOf(interval + 1) < metres) {
        ++interval;
    }
    const double length = std::max(offsetOf(interval + 1) - offsetOf(interval), 1e-9);
    return {&course, interval, std::clamp((metres - offsetOf(interval)) / length, 0.0, 1.0),
            across};
}

ChannelFrame::ChannelFrame(const BankLayout& layout, const Cell& cell)
    : layout_(layout), cell_(cell) {
    lines_.reserve(cell.spans.size());
    for (const Span& span : cell.spans) {
        std::vector<Segment> centres;
        for (int interval = span.first; interval < span.last; ++interval) {
            centres.push_back(layout.courses[span.course].interval(interval));
        }
        lines_.emplace_back(std::move(centres));
    }
}

ChannelPlace ChannelFrame::placeIn(std::size_t span, Point point) const {
    const Span& own = cell_.spans[span];
    ChannelPlace place{&layout_.courses[own.course],
                       own.first + lines_[span].nearest(point).segment};
    // Sections fan out in a bend, so the nearest interval need not be the one between them.
    if (place.interval > own.first && aheadOf(place.from(), point) < 0) {
        --place.interval;
    } else if (place.interval + 1 < own.last && aheadOf(place.to(), point) > 0) {
        ++place.interval;
    }
    const double behind = aheadOf(place.from(), point);
    place.fraction =
        std::clamp(behind / std::max(behind - aheadOf(place.to(), point), 1e-9), 0.0, 1.0);
    const Point middle = place.position();
    place.across = 2 * cross(place.downstream(), point - middle) / std::max(place.span(), 1e-9);
    return place;
}

ChannelPlace ChannelFrame::placeOf(Point point) const {
    ChannelPlace best = placeIn(0, point);
    for (std::size_t span = 1; span < lines_.size(); ++span) {
        if (const ChannelPlace other = placeIn(span, point);
            gapOf(other, point) < gapOf(best, point)) {
            best = other;
        }
    }
    return best;
}

double ChannelFrame::blended(Point point,
                             const std::function<double(const ChannelPlace&)>& valueAt) const {
    constexpr double blendWidths = 0.3;
    double sum = 0;
    double weights = 0;
    for (std::size_t span = 0; span < lines_.size(); ++span) {
        const ChannelPlace place = placeIn(span, point);
        // The larger river prevails, and the nearest one does on the banks between them.
        const double weight =
            place.span() *
            smootherStep(0.7 - gapOf(place, point) / (2 * blendWidths * place.span()));
        if (weight > 0) {
            sum += weight * valueAt(place);
            weights += weight;
        }
    }
    return weights > 0 ? sum / weights : valueAt(placeOf(point));
}

} // namespace thalweg
