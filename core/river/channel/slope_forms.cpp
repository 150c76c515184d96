#include "channel/slope_forms.h"

#include "banks/channel_bars.h"
#include "banks/channel_frame.h"
#include "banks/landmarks.h"
#include "base/random.h"

namespace thalweg {
namespace {

constexpr double slopeRangeWidths = 2.5;
/// Slopes are rounded to this many steps in each factor of e, so that a far edit leaves them alone.
constexpr double slopeStepsPerFold = 12;
/// Steps begin to form at the first slope, and hold nearly all the fall at the second.
constexpr std::array steppedSlopes{0.02, 0.036};
/// At this slope a stream is a cascade, whose pools are only about a width apart.
constexpr double cascadeSlope = 0.1;
constexpr double steepestSteppedSlope = 0.6;
/// The fall of a step, in metres, that the stones of a stream can hold.
constexpr double usualGreatestStepMetres = 1;

void noteSlopes(const std::vector<double>& levels, Course& course) {
    const auto levelAt = [&](const ChannelPlace& place) {
        return mix(levels[place.interval], levels[place.interval + 1], place.fraction);
    };
    for (int index = 0; index <= course.last(); ++index) {
        Station& station = course.stations[index];
        if (station.form.naturalness == 0) {
            continue;
        }
        const double up = std::min(slopeRangeWidths * station.form.scale, station.along);
        const double down = std::min(slopeRangeWidths * station.form.scale,
                                     course.stations.back().along - station.along);
        const double slope = (levelAt(placeBelow(course, index, -up, 0)) -
                              levelAt(placeBelow(course, index, down, 0))) /
                             (up + down);
        station.form.slope =
            slope < 2e-4
                ? 0
                : static_cast<float>(std::exp(std::round(std::log(slope) * slopeStepsPerFold) /
                                              slopeStepsPerFold));
    }
}

/// How much of a station's fall goes into steps, from 0 to 1.
double steppednessOf(const ChannelForm& form) {
    constexpr double leastForcedSlope = 0.003;
    const double strength = std::min<double>(form.naturalness, 1);
    if (form.type == ChannelType::Automatic) {
        return strength * smootherStep((form.slope - steppedSlopes[0]) /
                                       (steppedSlopes[1] - steppedSlopes[0]));
    }
    return (form.type == ChannelType::StepPool || form.type == ChannelType::Cascade) &&
                   form.slope > leastForcedSlope
               ? strength
               : 0;
}

double stepSpacingOf(const ChannelForm& form) {
    double cascading =
        smootherStep((form.slope - steppedSlopes[1]) / (cascadeSlope - steppedSlopes[1]));
    if (form.type != ChannelType::Automatic) {
        cascading = form.type == ChannelType::Cascade ? 1 : 0;
    }
    return std::min(mix(2.3, 1.3, cascading) * form.scale, usualGreatestStepMetres / form.slope);
}

bool canHoldStep(const Station& station) {
    return !station.crowded && !station.isStructureRow && steppednessOf(station.form) > 0 &&
           station.form.slope < steepestSteppedSlope && station.span() < 3 * station.width;
}

std::optional<Step> stepBetween(const Course& course, const std::vector<double>& levels, int first,
                                int last) {
    constexpr double leastStepMetres = 0.03;
    constexpr double chuteChance = 0.25;
    constexpr double runChance = 0.2;
    const Station& top = course.stations[first];
    // No more can be gathered than the gentlest interval falls, or a pool would run uphill.
    double slope = infinity;
    for (int index = first; index < last; ++index) {
        slope =
            std::min(slope, (levels[index] - levels[index + 1]) /
                                (course.stations[index + 1].along - course.stations[index].along));
    }
    Random random(hashOf("step", top.centre - top.leftward * top.shift, top.form.seed));
    const double length = course.stations[last].along - top.along;
    // Now and then the jam has given way, and left a rocky run.
    const double gathered =
        random.fraction() < runChance ? random.between(0.3, 0.6) : random.between(0.88, 0.99);
    const double height = slope * length * steppednessOf(top.form) * gathered;
    if (height < leastStepMetres) {
        return std::nullopt;
    }
    const bool isChute = random.fraction() < chuteChance;
    const double sheet = std::min(isChute ? 0.8 * top.span() : 0.08 * top.span() + 1.1 * height,
                                  (isChute ? 0.45 : 0.3) * length);
    Step step{first, last, static_cast<float>(length), static_cast<float>(height),
              static_cast<float>(sheet)};
    // The lip lies aslant the stream, is bowed, and is ragged.
    const double swing = std::min(0.7 * length - sheet, 0.7 * top.span());
    const double slant = random.between(-0.45, 0.45);
    const double bow = random.between(-0.3, 0.55);
    for (int edge = 0; edge <= edgesAcrossStep; ++edge) {
        const double across = 2.0 * edge / edgesAcrossStep - 1;
        const double place =
            0.4 + slant * across + bow * (across * across - 0.4) + random.between(-0.1, 0.1);
        step.lips[edge] = static_cast<float>(0.08 * length + swing * std::clamp(place, 0.0, 1.0));
    }
    step.tongue = static_cast<float>(random.between(-0.5, 0.5));
    step.tongueWidth = static_cast<float>(random.between(0.3, isChute ? 0.45 : 0.7));
    return step;
}

/// Braids form where the slope passes 0.0125 Q^-0.44 at bankfull (Leopold and Wolman 1957).
double braidednessOf(const Station& station) {
    constexpr double bankfullDischarges = 4;
    constexpr double leastWidthMetres = 14;
    const ChannelForm& form = station.form;
    if (form.type != ChannelType::Automatic) {
        return form.type == ChannelType::Braided ? std::min<double>(form.naturalness, 1) : 0;
    }
    const double threshold = 0.0125 * std::pow(bankfullDischarges * station.discharge, -0.44);
    return std::min<double>(form.naturalness, 1) *
           smootherStep((form.slope / threshold - 0.8) / 1.5) *
           smootherStep(form.scale / leastWidthMetres - 1) *
           smootherStep(station.span() / station.depth / 20 - 1) * (1 - steppednessOf(form));
}

/// A bar keeps to one side of the centre line, which stays the main channel.
std::optional<BarPlan> braidAt(const Course& course, const Span& span, int index, int side) {
    const Station& station = course.stations[index];
    const auto rankedAt = [&](int at) {
        return course.stations[at].centre + Point{1.0 * side, 1.0 * station.form.seed};
    };
    Random random(hashOf("braid", station.centre, side, station.form.seed));
    if (random.fraction() >= braidednessOf(station) ||
        !isLandmark(index, course.last() + 1, 0.7 * station.form.scale, rankedAt,
                    [&](int at) { return course.stations[at].along; })) {
        return std::nullopt;
    }
    const double room = std::min(station.along - course.stations[span.first].along,
                                 course.stations[span.last].along - station.along);
    const double length =
        std::min(random.between(0.6, 2.4) * station.form.scale, 2 * room - 0.5 * station.span());
    double inner = 0;
    for (int near = placeBelow(course, index, -length / 2, 0).interval;
         near <= placeBelow(course, index, length / 2, 0).interval + 1; ++near) {
        const Station& own = course.stations[near];
        if (own.crowded || own.isObstructed || own.span() > 3 * own.width) {
            return std::nullopt;
        }
        inner = std::max(inner, side * (own.toRight - own.toLeft) / own.span() + 0.07);
    }
    const double breadth = (0.92 - inner) / 2 * random.between(0.55, 1);
    if (length < 0.5 * station.form.scale || breadth < 0.12) {
        return std::nullopt;
    }
    return BarPlan{index, length, side * (inner + breadth), breadth};
}

} // namespace

void addSteps(const std::vector<double>& levels, const WaterLevels& all, Course& course) {
    noteSlopes(levels, course);
    std::vector<Station>& stations = course.stations;
    const auto drawnAt = [&](int at) {
        return stations[at].centre - stations[at].leftward * stations[at].shift +
               Point{1.0 * stations[at].form.seed, 0};
    };
    for (int index = 0, first = -1; index <= course.last(); ++index) {
        if (!canHoldStep(stations[index]) ||
            (!all.ledges.empty() &&
             !all.ledgesTouching(stations[index].section().bounds()).empty())) {
            first = -1;
            continue;
        }
        const bool endsRun = index == course.last() || !canHoldStep(stations[index + 1]);
        if (first >= 0 && !endsRun &&
            !isLandmark(index, course.last() + 1, 0.45 * stepSpacingOf(stations[index].form),
                        drawnAt, [&](int at) { return stations[at].along; })) {
            continue;
        }
        if (const auto step =
                first < 0 ? std::nullopt : stepBetween(course, levels, first, index)) {
            course.steps.push_back(*step);
            for (int inner = first + 1; inner <= index; ++inner) {
                stations[inner].form.stepped =
                    static_cast<float>(step->height / (levels[first] - levels[index]));
            }
        }
        first = index;
    }
}

void addBraids(const BankLayout& layout, Cell& cell) {
    for (const Span& span :
         cell.isOverlap || !cell.islands.empty() ? std::span<const Span>() : cell.spans) {
        const Course& course = layout.courses[span.course];
        for (int index = span.first + 1; index < span.last; ++index) {
            for (const int side : {1, -1}) {
                if (const auto plan = braidAt(course, span, index, side)) {
                    cell.bars.push_back(barOf(course, *plan).shore);
                    cell.isStrip = false;
                }
            }
        }
    }
}

Key slopeFormsKeyOf(const BankLayout& layout, const Cell& cell) {
    Key key = 0;
    for (const Span& span : cell.spans) {
        const Course& course = layout.courses[span.course];
        for (int index = span.first; index <= span.last; ++index) {
            key = hashOf(key, course.stations[index].form.slope);
            if (const Step* step =
                    index < span.last ? ChannelPlace{&course, index}.step() : nullptr) {
                Step own = *step;
                own.first -= index;
                own.last -= index;
                key = hashOf(key, own,
                             course.stations[index].along - course.stations[step->first].along);
            }
        }
    }
    for (const Ring& bar : cell.bars) {
        key = hashOf(key, bar);
    }
    return key;
}

} // namespace thalweg
