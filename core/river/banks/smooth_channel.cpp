// A polyline is a sum of ramps, one for each corner. Blurring a ramp with a triangular kernel
// changes it by a cubic of limited reach, so each corner can be rounded exactly, by its own radius.

#include "banks/smooth_channel.h"

#include "banks/landmarks.h"
#include "base/easing.h"

namespace thalweg {
namespace {

/// Every corner is rounded over at least this many widths each way.
constexpr double leastRadiusWidths = 1.2;
/// Between long segments the rounding extends until the line has moved by this many widths.
constexpr double greatestShiftWidths = 0.75;
constexpr double easingWidths = 3;
constexpr double leastEasingWidths = 0.6;
constexpr double sameWidthFraction = 0.1;
constexpr double landmarkRangeWidths = 4;
constexpr double shortestStepWidths = 0.2;
constexpr double longestStepWidths = 2;
constexpr double greatestTurnRadians = 0.07;
constexpr double greatestWidthError = 0.004;

double blurredRampExcess(double apart, double radius) {
    const double within = std::max(0.0, radius - std::abs(apart));
    return within > 0 ? within * within * within / (6 * radius * radius) : 0;
}

} // namespace

SmoothChannel::SmoothChannel(Polyline points, std::vector<ChannelPart> parts, double smoothing)
    : line_(std::move(points)),
      parts_(std::move(parts)),
      corners_(line_.points().size()),
      smoothing_(smoothing) {
    for (int part = 0; part < std::ssize(parts_); ++part) {
        partEnds_.push_back(endOf(part));
        widest_ = std::max(widest_, parts_[part].width);
        for (BankOffset bankOffset : parts_[part].bankOffsets) {
            bankOffset.along += startOf(part);
            bankOffsets_.push_back(bankOffset);
            longestBankOffset_ = std::max(longestBankOffset_, bankOffset.radius);
        }
    }
    std::ranges::stable_sort(bankOffsets_, {}, &BankOffset::along);
    chooseEasingRadii();
    const Polyline& vertices = line_.points();
    for (int vertex = 1; vertex + 1 < std::ssize(vertices); ++vertex) {
        const Point before = vertices[vertex] - vertices[vertex - 1];
        const Point after = vertices[vertex + 1] - vertices[vertex];
        const Point bend = unit(after) - unit(before);
        const double scale = smoothing * widthAt(line_.distances()[vertex]);
        const double widestRadius = 6 * greatestShiftWidths * scale / std::max(norm(bend), 1e-9);
        const double radius = std::max(leastRadiusWidths * scale,
                                       std::min({norm(before), norm(after), widestRadius}));
        corners_[vertex] = {bend, std::min(radius, line_.length())};
    }
}

/// Easing stops half-way along a stretch of one width, so a pool or a gorge attains its full size.
void SmoothChannel::chooseEasingRadii() {
    std::vector<double> stretchLengths;
    for (auto first = parts_.begin(); first != parts_.end();) {
        const auto end = std::find_if(first, parts_.end(), [&](const ChannelPart& part) {
            return std::abs(part.width / first->width - 1) > sameWidthFraction;
        });
        const double start = first == parts_.begin() ? 0 : partEnds_[first - parts_.begin() - 1];
        stretchLengths.insert(stretchLengths.end(), end - first,
                              partEnds_[end - parts_.begin() - 1] - start);
        first = end;
    }
    for (std::size_t part = 0; part + 1 < parts_.size(); ++part) {
        const auto [narrower, wider] = std::minmax(parts_[part].width, parts_[part + 1].width);
        const double room = std::min(stretchLengths[part], stretchLengths[part + 1]) / 2;
        easingRadii_.push_back(
            std::clamp(room, leastEasingWidths * wider + narrower / 2, easingWidths * wider));
    }
}

Point SmoothChannel::centreAt(double along) const {
    const std::vector<double>& distances = line_.distances();
    const double range = leastRadiusWidths * smoothing_ * widest_;
    const int lastVertex = line_.segmentAt(along + range) + 1;
    Point shift;
    for (int vertex = line_.segmentAt(along - range); vertex <= lastVertex; ++vertex) {
        const auto [bend, radius] = corners_[vertex];
        // Mirror images beyond each end hold the ends in place.
        shift += bend * (blurredRampExcess(along - distances[vertex], radius) -
                         blurredRampExcess(along + distances[vertex], radius) -
                         blurredRampExcess(2 * line_.length() - along - distances[vertex], radius));
    }
    return line_.pointAt(along) + shift;
}

double SmoothChannel::eased(double along, double ChannelPart::* size) const {
    const double range = easingWidths * widest_;
    auto part = static_cast<std::size_t>(
        std::lower_bound(partEnds_.begin(), partEnds_.end() - 1, along - range) -
        partEnds_.begin());
    double logarithm = std::log(parts_[part].*size);
    for (; part + 1 < parts_.size() && partEnds_[part] < along + range; ++part) {
        const ChannelPart& before = parts_[part];
        const ChannelPart& after = parts_[part + 1];
        const double radius = easingRadii_[part];
        logarithm += std::log(after.*size / before.*size) *
                     smootherStep(0.5 + (along - partEnds_[part]) / (2 * radius));
    }
    return std::exp(logarithm);
}

Point SmoothChannel::directionAt(double along) const {
    const double step = shortestStepWidths * widthAt(along);
    return unit(centreAt(std::min(along + step, line_.length())) -
                centreAt(std::max(along - step, 0.0)));
}

Shaping SmoothChannel::shapingAt(double along) const {
    Shaping shaping;
    auto bankOffset =
        std::ranges::lower_bound(bankOffsets_, along - longestBankOffset_, {}, &BankOffset::along);
    for (; bankOffset != bankOffsets_.end() && bankOffset->along < along + longestBankOffset_;
         ++bankOffset) {
        shaping.add(*bankOffset, along);
    }
    return shaping;
}

bool SmoothChannel::isEvenlyShaped(double from, double to) const {
    constexpr int steps = 8;
    constexpr double greatestError = 0.01;
    const Shaping first = shapingAt(from);
    const Shaping last = shapingAt(to);
    for (int step = 1; step < steps && !bankOffsets_.empty(); ++step) {
        const double fraction = static_cast<double>(step) / steps;
        const Shaping between = shapingAt(mix(from, to, fraction));
        for (const auto size :
             {&Shaping::left, &Shaping::right, &Shaping::width, &Shaping::depth}) {
            if (std::abs(between.*size - mix(first.*size, last.*size, fraction)) > greatestError) {
                return false;
            }
        }
    }
    return true;
}

bool SmoothChannel::isStraight(double from, double to) const {
    const double width = widthAt((from + to) / 2);
    const Shaping shaping = shapingAt((from + to) / 2);
    const double narrowed =
        width * std::clamp(std::exp(shaping.width) * shaping.openFraction(), 0.02, 1.0);
    if (to - from <= shortestStepWidths * narrowed) {
        return true;
    }
    if (to - from > longestStepWidths * narrowed || !isEvenlyShaped(from, to)) {
        return false;
    }
    constexpr int steps = 4;
    const double firstWidth = widthAt(from);
    const double lastWidth = widthAt(to);
    std::array<Point, steps + 1> centres;
    for (int step = 0; step <= steps; ++step) {
        const double fraction = static_cast<double>(step) / steps;
        centres[step] = centreAt(mix(from, to, fraction));
        const double error =
            widthAt(mix(from, to, fraction)) - mix(firstWidth, lastWidth, fraction);
        if (std::abs(error) > greatestWidthError * width) {
            return false;
        }
    }
    double turn = 0;
    for (int step = 1; step < steps; ++step) {
        turn +=
            norm(unit(centres[step + 1] - centres[step]) - unit(centres[step] - centres[step - 1]));
    }
    return turn <= greatestTurnRadians;
}

void SmoothChannel::bisect(double from, double to, std::vector<double>& found) const {
    if (isStraight(from, to)) {
        found.push_back(to);
        return;
    }
    bisect(from, (from + to) / 2, found);
    bisect((from + to) / 2, to, found);
}

std::vector<double> SmoothChannel::samples(int part) const {
    const std::vector<double>& distances = line_.distances();
    const int firstVertex = part == 0 ? 0 : parts_[part - 1].lastVertex;
    const double range = landmarkRangeWidths * parts_[part].width;
    std::vector<double> found;
    double from = distances[firstVertex];
    for (int vertex = firstVertex + 1; vertex < parts_[part].lastVertex; ++vertex) {
        const double along = distances[vertex];
        if (along - from > range && endOf(part) - along > range &&
            isLandmark(
                vertex, std::ssize(distances), range,
                [&](int index) { return line_.points()[index]; },
                [&](int index) { return distances[index]; })) {
            bisect(from, along, found);
            from = along;
        }
    }
    bisect(from, endOf(part), found);
    return found;
}

} // namespace thalweg
