#include "waves/crests.h"

#include "base/angles.h"
#include "base/easing.h"
#include "base/gravity.h"
#include "base/random.h"

namespace thalweg {
namespace {

constexpr int frontSteps = 16;
constexpr int rearSteps = 10;
constexpr double rearLength = 0.6;
constexpr double rearAmplitude = 0.75;
constexpr double rearWidth = 0.8;
/// Seeds are sought this many sizes off the obstacle.
constexpr double seedOffset = 0.15;
/// In subcritical water a crest lies square to the flow, and has faded by this Froude number.
constexpr double fadedFroude = 0.6;
/// No wave is higher than this fraction of its obstacle's size.
constexpr double steepestWave = 0.2;
constexpr double leastAmplitudeMetres = 1e-4;

/// Sources and vortices with finite cores that drift past an obstacle, after Wejchert and Haumann
/// (1991). Their timing does not depend on the flow, or a drag would shuffle them.
class Perturbations {
public:
    Perturbations(const NearFlow& flow, double unrest, std::optional<double> seconds)
        : coreSquared_(flow.size * flow.size) {
        constexpr double lifeSeconds = 2.4;
        constexpr double longestDriftSizes = 9;
        const double speed = norm(flow.ambient);
        const double drift = std::min(speed * lifeSeconds, longestDriftSizes * flow.size);
        for (int number = 0; number < count && seconds; ++number) {
            const double lives = *seconds / lifeSeconds + (number + 0.618 * flow.id) / count;
            const double age = lives - std::floor(lives);
            Random random(hashOf(flow.id, number, std::floor(lives)));
            const Point start = Point{random.between(-2.5, 2), random.between(-3, 3)} * flow.size;
            const double envelope = std::sin(age * fullTurn / 2);
            eddies_[number] = {
                flow.centre + turnedTo(unit(flow.ambient), start + Point{(age - 0.5) * drift, 0}),
                directionAt(random.between(0, fullTurn)) *
                    (2 * unrest * speed * flow.size * envelope * envelope)};
        }
    }

    Point velocityAt(Point point) const {
        Point sum;
        for (const auto& [position, strength] : eddies_) {
            const Point offset = point - position;
            sum += turnedTo(offset, strength) / (dot(offset, offset) + coreSquared_);
        }
        return sum;
    }

private:
    static constexpr int count = 6;

    struct Eddy {
        Point position;
        Point strength; ///< Its strength as a source (x) and as a vortex (y).
    };

    std::array<Eddy, count> eddies_{};
    double coreSquared_;
};

/// The fraction of a step over which a value that changes evenly is under 1.
double fractionBelowOne(double from, double to) {
    const auto [low, high] = std::minmax(from, to);
    return std::clamp((1 - low) / (high - low + 1e-12), 0.0, 1.0);
}

/// Measures how much of a path is slower than the waves, before it is clearly faster. That length
/// locates the critical point, but unlike a search for the first one it never jumps.
class SlowStretch {
public:
    void add(double froude, double step) {
        length += previous_ ? trust * step * fractionBelowOne(*previous_, froude) : 0;
        previous_ = froude;
        trust = std::min(trust, smootherStep((1.35 - froude) / 0.2));
    }

    double length = 0;
    double trust = 1; ///< 0 once nothing further on can count.

private:
    std::optional<double> previous_;
};

/// Gives the points their normals, and narrows the strip where it would fold.
void shapeStrip(std::vector<CrestPoint>& points, double halfWidth) {
    constexpr double greatestFold = 0.8;
    constexpr double widening = 0.15;
    const int last = static_cast<int>(points.size()) - 1;
    for (int index = 0; index <= last; ++index) {
        const Point along =
            points[std::min(index + 1, last)].position - points[std::max(index - 1, 0)].position;
        points[index].across = -leftOf(unit(along));
        points[index].halfWidth = halfWidth;
    }
    for (int index = 0; index < last; ++index) {
        CrestPoint& from = points[index];
        CrestPoint& to = points[index + 1];
        const double bend = cross(from.across, to.across) / distance(from.position, to.position);
        const double fold = std::max(-bend, -CrestProfile::firstPlace * bend) + 1e-12;
        from.halfWidth = std::min(from.halfWidth, greatestFold / fold);
        to.halfWidth = std::min(to.halfWidth, greatestFold / fold);
    }
    for (int step = 0; step < 2 * last; ++step) {
        const CrestPoint& from = points[step < last ? step : 2 * last - step];
        CrestPoint& to = points[step < last ? step + 1 : 2 * last - step - 1];
        to.halfWidth = std::min(to.halfWidth,
                                from.halfWidth + widening * distance(from.position, to.position));
    }
    for (CrestPoint& point : points) {
        point.amplitude *= point.halfWidth / halfWidth;
    }
}

class Tracer {
public:
    Tracer(const NearFlow& flow, const WaveSettings& settings, std::optional<double> seconds)
        : flow_(flow),
          settings_(settings),
          perturbations_(flow, settings.unrest, seconds),
          downstream_(unit(flow.ambient)) {
        const double current = norm(flow.ambient);
        waveSpeed_ = settings.speed > 0
                         ? settings.speed
                         : std::max(current / WaveSettings::automaticFroude, slowestWaveSpeed);
        // Where the water stops it rises by its velocity head.
        const double head = current * current / (2 * standardGravity);
        amplitude_ = settings.amplitude * std::min(head, steepestWave * flow.size);
    }

    bool makesWaves() const { return amplitude_ > leastAmplitudeMetres; }

    Crest front() const {
        constexpr int steps = 20;
        constexpr double farthestSizes = 3.5;
        const Point edge = flow_.centre - downstream_ * flow_.reaches[flow_.reaches.size() / 2];
        SlowStretch slow;
        slow.add(0, 0);
        double strength = 1;
        double before = 0;
        for (int step = 1; step <= steps && slow.trust > 0; ++step) {
            const double along =
                flow_.size * mix(seedOffset, farthestSizes, std::pow((step - 1.0) / steps, 1.5));
            const WaterReading reading = at(edge - downstream_ * along);
            // If another obstacle lies just upstream, the front crest is left to that one.
            const double isOpen = smootherStep(reading.clearance / (0.05 * flow_.size) + 1);
            strength = std::min(
                strength, mix(1, isOpen, smootherStep(2 - along / (slow.length + flow_.size))));
            slow.add(froudeOf(reading), along - std::exchange(before, along));
        }
        // As the current slows to the waves' speed, the seed runs off upstream.
        strength *= smootherStep((farthestSizes - 0.4 - slow.length / flow_.size) / 0.9);
        const Point seed = edge - downstream_ * std::max(slow.length, seedOffset * flow_.size);

        std::vector<CrestPoint> points = arm(seed, -1, frontSteps, settings_.length, strength);
        std::ranges::reverse(points);
        const std::vector<CrestPoint> left = arm(seed, 1, frontSteps, settings_.length, strength);
        points.insert(points.end(), left.begin() + 1, left.end());
        return crestOf(std::move(points), true);
    }

    /// `side` is 1 on the left, looking downstream, and −1 on the right.
    Crest rear(int side) const {
        const int count = static_cast<int>(flow_.reaches.size());
        const auto offOutline = [&](double turns) {
            const int step = static_cast<int>(turns);
            const double reach = mix(around(flow_.reaches, side * step),
                                     around(flow_.reaches, side * (step + 1)), turns - step);
            const Point outward =
                turnedTo(downstream_, directionAt(side * fullTurn * turns / count));
            return flow_.centre + outward * (reach + seedOffset * flow_.size);
        };
        SlowStretch slow;
        for (int step = 0; step <= count / 4 && slow.trust > 0; ++step) {
            slow.add(froudeOf(at(offOutline(step))), 1);
        }
        std::vector<CrestPoint> points = arm(offOutline(slow.length), side, rearSteps,
                                             rearLength * settings_.length, rearAmplitude);
        // A rear crest rises from zero at the obstacle's flank.
        points.front().amplitude = 0;
        if (side < 0) {
            std::ranges::reverse(points);
        }
        return crestOf(std::move(points), false);
    }

private:
    WaterReading at(Point point) const {
        WaterReading reading = flow_.at(point);
        reading.velocity += perturbations_.velocityAt(point);
        return reading;
    }

    double froudeOf(const WaterReading& reading) const {
        return norm(reading.velocity) / waveSpeed_;
    }

    /// A crest stands at the angle to the flow whose sine is 1 over the Froude number.
    Point headingIn(const WaterReading& reading, int side) const {
        const double sine = 1 / std::max(froudeOf(reading), 1.0);
        const Point along = reading.velocity == Point() ? downstream_ : unit(reading.velocity);
        return turnedTo(along, {std::sqrt(1 - sine * sine), side * sine});
    }

    /// Traces one arm by the midpoint rule, in steps that are shortest where it bends most.
    std::vector<CrestPoint> arm(Point place, int side, int steps, double sizes,
                                double strength) const {
        std::vector<CrestPoint> points;
        points.reserve(2 * steps + 1);
        const auto alongAt = [&](double step) {
            return sizes * flow_.size * (step / steps) * (0.35 + 0.65 * step / steps);
        };
        const auto weaken = [&](const WaterReading& reading, double along) {
            const double room = std::min(0.35 * flow_.size, 0.04 * flow_.size + 0.1 * along);
            const double stands = (froudeOf(reading) - fadedFroude) / (0.95 - fadedFroude);
            return std::min(smootherStep(reading.clearance / room), smootherStep(stands));
        };
        double kept = 1;
        Point heading;
        // Tracing goes one step past the fade, to give the point before it a normal.
        for (int step = 0, faded = 0; step <= steps && faded < 2; ++step) {
            const WaterReading reading = at(place);
            const double along = alongAt(step);
            kept = std::min(kept, weaken(reading, along));
            const double rest = 1 - along / alongAt(steps);
            points.push_back(
                {.position = place,
                 .amplitude = amplitude_ * strength * kept * rest * rest * (2 - rest)});
            faded += kept == 0 ? 1 : 0;
            const double length = alongAt(step + 1) - along;
            const WaterReading middle = at(place + headingIn(reading, side) * (length / 2));
            kept = std::min(kept, weaken(middle, along));
            // A fading crest straightens, or an invisible bend would narrow its strip.
            heading = unit(
                mix(heading, headingIn(middle, side), step == 0 ? 1 : std::min(1.0, 1.5 * kept)));
            place += heading * length;
        }
        return points;
    }

    Crest crestOf(std::vector<CrestPoint> points, bool isFront) const {
        constexpr double fewestRipples = 7;
        constexpr double mostRipples = 40;
        const double halfWidth = settings_.width * flow_.size * (isFront ? 1 : rearWidth);
        shapeStrip(points, halfWidth);
        const double wavenumber = rippleWavenumber(waveSpeed_) / settings_.rippleScale * halfWidth;
        return {flow_.id, isFront, std::clamp(wavenumber, fewestRipples, mostRipples),
                std::move(points)};
    }

    const NearFlow& flow_;
    const WaveSettings& settings_;
    Perturbations perturbations_;
    Point downstream_;
    double waveSpeed_ = 0;
    double amplitude_ = 0;
};

} // namespace

Key WaveSettings::key() const {
    return hashOf(std::array{speed, amplitude, width, length, ripples, rippleScale, unrest},
                  profile);
}

void traceCrests(const NearFlow& flow, const WaveSettings& settings, std::optional<double> seconds,
                 Crests& crests) {
    const Tracer tracer(flow, settings, seconds);
    if (!tracer.makesWaves()) {
        return;
    }
    for (Crest& crest : std::array{tracer.front(), tracer.rear(1), tracer.rear(-1)}) {
        if (std::ranges::max(crest.points, {}, &CrestPoint::amplitude).amplitude >
            leastAmplitudeMetres) {
            crests.push_back(std::move(crest));
        }
    }
}

} // namespace thalweg
