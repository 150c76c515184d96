#include "level/bank_profile.h"

namespace thalweg {
namespace {

constexpr int tableSteps = 1024;
constexpr double leveeBackSlope = 0.35;
constexpr double footMetres = 2;

double heightOn(const Polyline& points, double apart) {
    const auto after =
        std::ranges::lower_bound(points.begin(), points.end() - 1, apart, {}, &Point::x);
    const Point before = after == points.begin() ? Point() : *(after - 1);
    return mix(before.y, after->y, (apart - before.x) / (after->x - before.x));
}

/// A bar rises quickly from the water, and then hardly at all.
double barHeightAt(double apart) {
    return 0.11 * (std::sqrt(1 + 3 * apart) - 1) / 1.5;
}

/// The bank rises out of sight behind the weave.
double revettedHeightAt(const BankForm& form, double apart) {
    return 0.92 * form.revetment * std::clamp((apart - 0.12) / 0.3, 0.0, 1.0);
}

/// Returns a distance that stops growing in the middle of narrow land, so that this has no ridge.
double roundedInland(double apart, double inland) {
    if (apart < inland) {
        return apart - apart * apart / (2 * inland);
    }
    return apart < 2 * inland ? inland / 2 + std::pow(apart - inland, 2) / (2 * inland)
                              : apart - inland;
}

} // namespace

BankProfile::BankProfile(const Polyline& points, double leveeHeight, double leveeWidth)
    : points_(points),
      range_(points.back().x),
      leveeHeight_(leveeHeight),
      key_(hashOf(points, leveeHeight, leveeWidth)) {
    const double footRange = std::min(range_, footMetres);
    std::ranges::copy_if(points, std::back_inserter(foot_),
                         [&](Point point) { return point.x < footRange; });
    foot_.push_back({footRange, heightOn(points, footRange)});
    const double crest = std::min(leveeWidth, range_ / 2);
    for (int step = 0; step <= tableSteps; ++step) {
        const double apart = range_ * step / tableSteps;
        const double release = 1 / std::max(1 - std::pow(apart / range_, 4), 1e-6);
        const double height = heightOn(points, apart);
        const double fall = leveeBackSlope * std::max(0.0, apart - crest);
        limits_.push_back(
            {std::min(height, leveeHeight) - fall * release, height * release + (release - 1)});
    }
    tightest_ = limits_;
    for (int step = tableSteps - 1; step >= 0; --step) {
        tightest_[step] = {std::max(limits_[step][Floor], tightest_[step + 1][Floor]),
                           std::min(limits_[step][Ceiling], tightest_[step + 1][Ceiling])};
    }
}

std::array<double, 2> BankProfile::limitsFrom(double apart) const {
    return tightest_[std::clamp(static_cast<int>(apart / range_ * tableSteps), 0, tableSteps)];
}

std::array<double, 2> BankProfile::limitsAt(double apart) const {
    const double place = apart / range_ * tableSteps;
    const int step = std::min(static_cast<int>(place), tableSteps - 1);
    return {mix(limits_[step][0], limits_[step + 1][0], place - step),
            mix(limits_[step][1], limits_[step + 1][1], place - step)};
}

double BankProfile::releaseAt(double apart) const {
    const double squared = apart * apart / (range_ * range_);
    return 1 / std::max(1 - squared * squared, 1e-6);
}

double BankProfile::ceilingAt(const BankForm& form, double apart, double ragged) const {
    constexpr double sheerMetres = 0.45;
    constexpr double steepStretch = 1.6;
    constexpr double gentleMetres = 8;
    if (form.revetment > 0) {
        const double release = releaseAt(apart);
        return (revettedHeightAt(form, apart) +
                heightOn(points_, std::max(apart - sheerMetres, 0.0))) *
                   release +
               (release - 1);
    }
    const double warped = roundedInland(ragged, form.inland);
    const double beyond = std::max(warped - form.bar, 0.0);
    // A gentle bank steepens inland, or it would scoop a bay out of a hillside.
    const double steepening =
        std::max(steepStretch - form.stretch, 0.0) * beyond / (beyond + gentleMetres);
    const double height =
        barHeightAt(std::min<double>(warped, form.bar)) +
        heightOn(points_, beyond * (form.stretch + form.naturalness * steepening)) +
        form.cut * std::min(beyond / sheerMetres, 1.0);
    const double release = releaseAt(std::max(apart - form.bar, 0.0));
    return height * release + (release - 1);
}

double BankProfile::floorAt(const BankForm& form, double apart) const {
    constexpr double damMetres = 0.9;
    constexpr double damCrestMetres = 5;
    constexpr double shoulderMetres = 1.5;
    const double beyond = std::max(apart - form.bar, 0.0);
    const double crest = form.isDam ? damCrestMetres : 0.3;
    const double fall =
        leveeBackSlope *
        (std::hypot(std::max(beyond - crest, 0.0), shoulderMetres) - shoulderMetres);
    // A natural bank is only just high enough to hold its water.
    const double top =
        form.isDam
            ? std::min(0.6 * apart, damMetres)
            : std::min(0.7 *
                           barHeightAt(roundedInland(std::min(apart, form.bar + 1.0), form.inland)),
                       leveeHeight_);
    const double own =
        (form.revetment > 0 ? revettedHeightAt(form, apart) : top) - fall * releaseAt(beyond);
    return form.isDam || form.naturalness == 1
               ? own
               : mix(limitsAt(std::min(beyond, range_))[Floor], own, form.naturalness);
}

} // namespace thalweg
