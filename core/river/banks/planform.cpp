#include "banks/planform.h"

#include "banks/station_style.h"
#include "base/angles.h"

namespace thalweg {
namespace {

/// Across a bend, depth is H (1 + A κ n), for the curvature κ and the distance n outwards.
constexpr double scourFactor = 5;
constexpr double greatestTilt = 1.5;
/// The bed follows the curvature of the line upstream, which it forgets over this many widths.
constexpr double lagWidths = 1.1;
/// Each bank keeps about this many widths from the centre line, which therefore stays wet.
constexpr double leastHalfWidths = 0.27;
/// A stream with less than this many m³/s rises as a trickle, and any other in a pool.
constexpr double trickleDischarge = 0.4;

enum PlanNoise { WidthNoise, BankNoise, PoolNoise, WanderNoise, BarNoise };

double bumpAt(double place) {
    return smootherStep(1 - std::abs(place));
}

/// For each station, the mean of the intervals' values, weighted by their metres downstream of it.
template <typename Weight>
std::vector<double> meansRound(const Course& course, const std::vector<double>& ofIntervals,
                               std::array<double, 2> widths, Weight weightAt) {
    std::vector<double> means(course.stations.size());
    for (int index = 0; index <= course.last(); ++index) {
        const Station& own = course.stations[index];
        double weights = 1e-9;
        for (const int step : {-1, 1}) {
            for (int at = index + std::min(step, 0); at >= 0 && at < course.last(); at += step) {
                const double length = course.stations[at + 1].along - course.stations[at].along;
                const double offset =
                    (course.stations[at].along - own.along + length / 2) / own.form.scale;
                if (offset < widths[0] || offset > widths[1]) {
                    break;
                }
                means[index] += length * weightAt(offset) * ofIntervals[at];
                weights += length * weightAt(offset);
            }
        }
        means[index] /= weights;
    }
    return means;
}

/// For each station, the lagged curvature times the width. It is positive in a turn to the left.
std::vector<double> bendsOf(const Course& course) {
    constexpr double memoryLags = 5;
    std::vector<double> turns(course.last());
    for (int interval = 0; interval < course.last(); ++interval) {
        const Station& from = course.stations[interval];
        const Station& to = course.stations[interval + 1];
        turns[interval] = turnAngle(from.leftward, to.leftward) * from.form.scale /
                          std::max(to.along - from.along, 1e-3);
    }
    return meansRound(course, turns, {-memoryLags * lagWidths, 0.5}, [](double offset) {
        return offset < 0 ? std::exp(offset / lagWidths) - std::exp(-memoryLags) : 1 - 2 * offset;
    });
}

/// For each station, how much more sharply the river bends there than nearby, from -1 to 1.
std::vector<double> scoursOf(const Course& course, const std::vector<double>& bends) {
    constexpr double rangeWidths = 5;
    std::vector<double> own(bends.size());
    std::ranges::transform(bends, own.begin(),
                           [](double bend) { return std::tanh(3 * std::abs(bend)); });
    const std::vector<double> means =
        meansRound(course, own, {-rangeWidths, rangeWidths},
                   [](double offset) { return bumpAt(offset / rangeWidths); });
    std::ranges::transform(own, means, own.begin(), std::minus());
    return own;
}

/// The forms at one station, before they are turned into banks.
struct StationPlan {
    double tilt = 0;
    double pool = 0;
    double width = 0; ///< The logarithm of a factor.
    std::array<double, 2>
        bars{}; ///< The widths by which a bar narrows the water, at the left and the right.
};

class Planner {
public:
    Planner(const Hydraulics& hydraulics, const ChannelDesign& design, const MappedWater& water,
            std::span<const Tributary> tributaries, Course& course)
        : hydraulics_(hydraulics),
          design_(design),
          tributaries_(tributaries),
          course_(course),
          bends_(bendsOf(course)),
          scours_(scoursOf(course, bends_)) {
        for (int index = 1; index <= course.last(); ++index) {
            const Station& station = course.stations[index];
            if (station.area >= 0 && course.stations[index - 1].area < 0) {
                const Polygon& area = water.areas()[station.area].polygon;
                if (4 * areaOf(area) / perimeterOf(area.front()) > 3 * station.width) {
                    mouths_.push_back(station.along);
                }
            }
        }
    }

    void shape(int index) {
        Station& station = course_.stations[index];
        const StationStyle style(hydraulics_, design_, station);
        const double freedom = freedomAt(station);
        StationPlan plan;
        if (style.naturalness > 0) {
            plan = naturalPlan(index, style, freedom * style.naturalness);
            addConfluences(station, freedom * std::min(style.naturalness, 1.0), plan);
            addEnds(station, freedom * std::min(style.naturalness, 1.0), plan);
        }
        for (const ChannelDab& dab : style.dabs) {
            addDab(station, dab, freedom * style.weightOf(dab), plan);
        }
        const Point half = station.leftward * (station.width / 2);
        const bool isRevetted = revetmentAt(style.dabs, station.centre + half) +
                                    revetmentAt(style.dabs, station.centre - half) >
                                0;
        station.form = {.naturalness = static_cast<float>(style.naturalness),
                        .scale = station.form.scale,
                        .roughness = static_cast<float>(
                            isRevetted ? 0 : 0.09 * freedom * std::min(style.naturalness, 1.0)),
                        .tilt = static_cast<float>(std::clamp(plan.tilt, -2.0, 2.0)),
                        .pool = static_cast<float>(std::clamp(plan.pool, -1.0, 1.2)),
                        .seed = style.seed,
                        .type = style.type,
                        .bank = style.bank};
        if (!station.form.isPlain()) {
            setBanks(style, plan, freedom, station);
        }
    }

private:
    /// The channel is plain where masonry holds it, and has its forms again two widths away.
    double freedomAt(const Station& station) const {
        double apart = infinity;
        for (const PlacedStructure& placed : course_.structures) {
            apart =
                std::min(apart, std::max(course_.stations[placed.first].along - station.along,
                                         station.along - course_.stations[placed.last()].along));
        }
        if (course_.ends[0] != CourseEnd::Free) {
            apart = std::min(apart, station.along);
        }
        if (course_.ends[1] != CourseEnd::Free) {
            apart = std::min(apart, course_.stations.back().along - station.along);
        }
        return smootherStep(apart / (2 * station.form.scale));
    }

    StationPlan naturalPlan(int index, const StationStyle& style, double strength) const {
        // Mapped banks have their own narrows and bays, which chance should not overrule.
        const double chance = course_.stations[index].area >= 0 ? 0.3 : 1;
        const double forced = std::tanh(scourFactor * bends_[index] / (2 * greatestTilt));
        const double wander = 0.55 * chance * style.noise(WanderNoise, 3) * (1 - std::abs(forced));
        const double relief = style.type == ChannelType::PlaneBed ? 0.25 : 1;
        StationPlan plan{.tilt = strength * relief * (wander - greatestTilt * forced),
                         .pool =
                             strength * relief *
                             (0.19 * chance * style.noise(PoolNoise, 2.2) + 0.6 * scours_[index])};
        // Riffles are wider than pools.
        plan.width = strength * 0.135 * style.noise(WidthNoise, 2.4) - 0.2 * plan.pool;
        if (style.type == ChannelType::Braided) {
            // Its bars and their shoals will take this much from the water.
            plan.width += 0.38 * std::min(strength, 1.0);
            plan.pool += 0.18 * std::min(strength, 1.0);
        }
        return plan;
    }

    /// A tributary scours a hole where it enters, pushes the deep line across, and leaves a bar in
    /// the lee of its lower corner.
    void addConfluences(const Station& station, double strength, StationPlan& plan) const {
        for (const auto& [host, side, fraction] : tributaries_) {
            const double below =
                (station.along - course_.stations[host].along) / station.form.scale;
            const double force = strength * std::min(1.0, 1.6 * std::sqrt(fraction));
            plan.pool += 0.55 * force * bumpAt((below - 0.5) / 1.3);
            plan.tilt = mix(plan.tilt, -1.2 * side, force * bumpAt((below - 2.2) / 2));
        }
    }

    void addEnds(const Station& station, double strength, StationPlan& plan) const {
        const double length = course_.stations.back().along;
        const double scale = station.form.scale;
        const Station& source = course_.stations.front();
        if (!course_.leaves && source.area < 0 && course_.ends[0] == CourseEnd::Free) {
            if (source.discharge < trickleDischarge * hydraulics_.stage) {
                const double youth =
                    strength * bumpAt(station.along / std::min(12 * scale, length / 3));
                plan.width -= 0.95 * youth;
                plan.pool += 0.2 * youth;
            } else {
                const double spring = strength * bumpAt(station.along / (1.8 * scale));
                plan = {mix(plan.tilt, 0, spring), mix(plan.pool, 0.6, spring),
                        mix(plan.width, 0.25, spring)};
            }
        }
        for (const double mouth : mouths_) {
            const double offset = (station.along - mouth) / (3 * scale);
            plan.width += 0.5 * strength * bumpAt(offset < 0 ? offset : std::max(offset - 1, 0.0));
        }
        if (!course_.joins && course_.stations.back().area < 0 &&
            course_.ends[1] == CourseEnd::Free) {
            const double fan = strength * bumpAt((length - station.along) / (2.5 * scale));
            plan = {mix(plan.tilt, 0, fan), mix(plan.pool, -0.2, fan), mix(plan.width, 0.27, fan)};
        }
    }

    static void addDab(const Station& station, const ChannelDab& dab, double weight,
                       StationPlan& plan) {
        const double across = 1 - 2 * station.section().nearestFraction(dab.position);
        if (dab.kind == DabKind::Pool) {
            plan.pool = mix(plan.pool, 0.8 * dab.amount, weight);
            plan.tilt = mix(plan.tilt, 1.2 * across, weight);
        } else if (dab.kind == DabKind::Riffle) {
            plan = {mix(plan.tilt, 0, weight), mix(plan.pool, -0.65 * dab.amount, weight),
                    mix(plan.width, 0.1, weight)};
        } else if (dab.kind == DabKind::Bar && std::abs(across) >= sideBarAcross) {
            double& bar = plan.bars[across > 0 ? 0 : 1];
            bar = mix(bar, 0.2 * dab.amount, weight);
            plan.tilt = mix(plan.tilt, -std::copysign(1.3, across), weight);
        }
    }

    /// The water shifts towards its deep side, and leaves a dry bar on the other.
    static void setBanks(const StationStyle& style, const StationPlan& plan, double freedom,
                         Station& station) {
        const double strength = freedom * style.naturalness;
        const double shoal = smootherStep((std::abs(plan.tilt) - 0.15) / 1.25);
        const double shift = std::copysign(0.17 * shoal, plan.tilt);
        const double patchiness = std::exp(0.3 * style.noise(BarNoise, 1.5));
        for (const int side : {1, -1}) {
            const int bank = side > 0 ? 0 : 1;
            const double ragged =
                0.065 * strength *
                style.noise(BankNoise + 8 * bank, 1.1, side * station.form.scale / 2);
            const double half =
                std::max(0.5 + side * shift + ragged - plan.bars[bank], leastHalfWidths) *
                std::exp(plan.width);
            (side > 0 ? station.toLeft : station.toRight) =
                static_cast<float>(station.width * std::max(half, 0.8 * leastHalfWidths));
            const double dry = (side * shift < 0 ? 0.8 * shoal * patchiness : 0) + plan.bars[bank];
            station.form.bars[bank] =
                static_cast<float>(std::min(dry * station.form.scale, widestBarMetres));
        }
    }

    const Hydraulics& hydraulics_;
    const ChannelDesign& design_;
    std::span<const Tributary> tributaries_;
    Course& course_;
    std::vector<double> bends_;
    std::vector<double> scours_;
    std::vector<double> mouths_; ///< The distances at which it enters a lake or the sea.
};

} // namespace

std::vector<std::vector<Tributary>> tributariesOf(const Courses& courses) {
    std::vector<std::vector<Tributary>> all(courses.size());
    for (const Course& course : courses) {
        if (course.joins) {
            const Station& host = courses[course.joins->course].stations[course.joins->station];
            const Point arriving = course.interval(course.last() - 1).vector();
            all[course.joins->course].push_back(
                {course.joins->station, dot(arriving, host.leftward) < 0 ? 1 : -1,
                 course.stations.back().discharge / std::max(host.discharge, 1e-9)});
        }
    }
    return all;
}

void shapePlanform(const Hydraulics& hydraulics, const ChannelDesign& design,
                   const MappedWater& water, std::span<const Tributary> tributaries,
                   Course& course) {
    Planner planner(hydraulics, design, water, tributaries, course);
    for (int index = 0; index <= course.last(); ++index) {
        planner.shape(index);
    }
}

void settlePlanform(Course& course) {
    constexpr double lakeWidths = 3;
    for (Station& station : course.stations) {
        ChannelForm& form = station.form;
        if (!station.hasOwnBanks) {
            const auto riverness =
                static_cast<float>(smootherStep(lakeWidths - station.span() / station.width));
            form.tilt *= riverness;
            form.pool *= riverness;
            form.bars = {form.bars[0] * riverness / 2, form.bars[1] * riverness / 2};
            form.roughness = 0;
        }
        const float factor = std::exp(form.pool);
        station.depth *= factor;
        station.deepening *= factor;
    }
}

} // namespace thalweg
