#include "scatter/pebbles.h"

#include "base/angles.h"
#include "base/random.h"

#include "base/place_seed.h"
#include <numeric>

namespace thalweg {
namespace {

constexpr int growingRounds = 48;
constexpr int dividingRounds = 36;
constexpr int roundsPerLinking = 3;
/// A pebble dies if it is squeezed below this fraction of the usual length in still water.
constexpr double leastPebbleFraction = 0.3;

class Colony {
public:
    Colony(const Box& box, std::span<const Pebble> there, const PebbleSettings& settings,
           const SpotAt& spotAt)
        : box_(box),
          settings_(settings),
          spotAt_(spotAt),
          random_(hashOf(box, settings.seed)),
          cells_(there.begin(), there.end()),
          fixed_(there.size()) {}

    void sow() {
        const double step = 1.5 * settings_.lengthAt(0);
        const int across = static_cast<int>(std::ceil(box_.size().x / step));
        for (int seed = 0; seed < across * across; ++seed) {
            const Point place{random_.between(box_.low.x, box_.high.x),
                              random_.between(box_.low.y, box_.high.y)};
            const RiverSpot spot = spotAt_(place);
            if (random_.fraction() <
                    std::pow(settings_.lengthAt(0) / settings_.lengthAt(norm(spot.velocity)), 2) &&
                isHome(place, spot)) {
                cells_.push_back(newborn(place, spot));
            }
        }
    }

    void grow() {
        for (int round = 0; round < growingRounds && cells_.size() > fixed_; ++round) {
            if (round % roundsPerLinking == 0) {
                if (round > 0) {
                    divideAndDie(round < dividingRounds);
                }
                link();
            }
            repel();
            swellAndAlign();
        }
    }

    /// Shrinks each pebble in turn until it overlaps no other.
    void part() {
        link();
        for (const auto& [first, second] : links_) {
            Pebble& one = cells_[first];
            Pebble& other = cells_[second];
            const Point direction = unit(other.position - one.position);
            const double apart = distance(one.position, other.position) * (1 - 1e-6);
            const double own = other.reachTowards(direction);
            const double theirs = one.reachTowards(direction);
            if (own + theirs > apart && own > 0) {
                const double fraction =
                    first < fixed_ ? std::max(apart - theirs, 0.0) / own : apart / (own + theirs);
                one.radius *= first < fixed_ ? 1 : fraction;
                other.radius *= fraction;
            }
        }
        removeIf([&](std::size_t cell) {
            return 2 * cells_[cell].radius < leastPebbleFraction * settings_.lengthAt(0);
        });
    }

    /// A slowly diffusing activator and a fast inhibitor make a Turing pattern.
    void react() {
        constexpr int steps = 400;
        constexpr double step = 0.04;
        constexpr double inhibitorSpread = 20;
        link();
        std::vector<double> counts(cells_.size(), 1e-9);
        for (const auto& [first, second] : links_) {
            ++counts[first];
            ++counts[second];
        }
        std::vector<Point> gains(cells_.size());
        for (int done = 0; done < steps; ++done) {
            for (const auto& [first, second] : links_) {
                const Point difference{cells_[second].activator - cells_[first].activator,
                                       cells_[second].inhibitor - cells_[first].inhibitor};
                gains[first] += difference;
                gains[second] += -difference;
            }
            for (std::size_t cell = fixed_; cell < cells_.size(); ++cell) {
                const Point gain = std::exchange(gains[cell], {}) / counts[cell];
                const double u = cells_[cell].activator;
                const double v = cells_[cell].inhibitor;
                cells_[cell].activator += step * (0.7 * u - u * u * u - v + gain.x);
                cells_[cell].inhibitor += step * (1.5 * u - 2 * v + inhibitorSpread * gain.y);
            }
        }
    }

    std::vector<Pebble> own() const {
        return {cells_.begin() + static_cast<std::ptrdiff_t>(fixed_), cells_.end()};
    }

private:
    /// The beach has a ragged edge.
    bool isHome(Point place, const RiverSpot& spot, double vigour = 1) const {
        return spot.holdsPebbles(settings_.beach * vigour) && settings_.extent.contains(place);
    }

    Pebble newborn(Point place, const RiverSpot& spot) {
        const Point turn = directionAt(random_.between(0, fullTurn));
        return {place,
                turn,
                0.1 * settings_.lengthAt(norm(spot.velocity)),
                random_.between(0.6, 0.85),
                std::exp(random_.between(-0.5, 0.45)),
                random_.between(-0.5, 0.5)};
    }

    /// Lists the pairs of pebbles that touch or nearly do, each with the earlier one first.
    void link() {
        constexpr double slack = 1.25;
        std::vector<std::size_t> order(cells_.size());
        std::iota(order.begin(), order.end(), 0);
        const auto westOf = [&](std::size_t cell) {
            return cells_[cell].position.x - slack * cells_[cell].radius;
        };
        std::ranges::stable_sort(order, {}, westOf);
        links_.clear();
        for (auto one = order.begin(); one != order.end(); ++one) {
            const Pebble& cell = cells_[*one];
            for (auto other = one + 1;
                 other != order.end() && westOf(*other) < cell.position.x + slack * cell.radius;
                 ++other) {
                const Point offset = cells_[*other].position - cell.position;
                const double reach = slack * (cell.radius + cells_[*other].radius);
                if (dot(offset, offset) < reach * reach && std::max(*one, *other) >= fixed_) {
                    links_.emplace_back(std::minmax(*one, *other));
                }
            }
        }
        spots_.resize(cells_.size());
        for (std::size_t cell = fixed_; cell < cells_.size(); ++cell) {
            spots_[cell] = spotAt_(cells_[cell].position);
        }
    }

    void repel() {
        squeezes_.assign(cells_.size(), 0);
        for (const auto& [first, second] : links_) {
            Pebble& one = cells_[first];
            Pebble& other = cells_[second];
            const double apart = distance(one.position, other.position) + 1e-12;
            const Point direction = (other.position - one.position) / apart;
            const double overlap =
                one.reachTowards(direction) + other.reachTowards(direction) - apart;
            if (overlap > 0) {
                const double fraction =
                    first < fixed_ ? 1 : one.radius / (one.radius + other.radius);
                other.position += direction * (overlap * fraction);
                one.position += direction * (overlap * (fraction - 1));
                squeezes_[first] += overlap / one.radius;
                squeezes_[second] += overlap / other.radius;
            }
        }
    }

    double fullRadiusOf(std::size_t cell) const {
        return cells_[cell].vigour * settings_.lengthAt(norm(spots_[cell].velocity)) / 2;
    }

    void swellAndAlign() {
        for (std::size_t number = fixed_; number < cells_.size(); ++number) {
            Pebble& cell = cells_[number];
            cell.position = {std::clamp(cell.position.x, box_.low.x, box_.high.x),
                             std::clamp(cell.position.y, box_.low.y, box_.high.y)};
            const double full = fullRadiusOf(number);
            cell.radius += 0.25 * (full - cell.radius) * std::max(0.0, 1 - 2 * squeezes_[number]);
            cell.radius *= 1 - 0.04 * std::clamp(squeezes_[number] - 0.4, 0.0, 2.0);
            // An axis has no front, so it turns whichever end is nearer.
            const Point current = spots_[number].velocity;
            const Point wanted = unit(current) * (dot(current, cell.axis) < 0 ? -1 : 1);
            cell.axis = unit(cell.axis + wanted * (0.06 * std::min(norm(current) + 0.2, 1.2)));
        }
    }

    void divideAndDie(bool divides) {
        for (std::size_t cell = fixed_, count = cells_.size(); cell < count && divides; ++cell) {
            if (squeezes_[cell] < 0.08 && cells_[cell].radius > 0.7 * fullRadiusOf(cell) &&
                random_.fraction() < 0.5) {
                const Point direction = directionAt(random_.between(0, fullTurn));
                Pebble child = newborn(cells_[cell].position +
                                           direction * (1.2 * cells_[cell].reachTowards(direction)),
                                       spots_[cell]);
                child.activator = mix(child.activator, cells_[cell].activator, 0.5);
                cells_.push_back(child);
            }
        }
        removeIf([&](std::size_t cell) {
            return cell < squeezes_.size() &&
                   (!isHome(cells_[cell].position, spots_[cell], cells_[cell].vigour) ||
                    (squeezes_[cell] > 1.5 &&
                     cells_[cell].radius < leastPebbleFraction * fullRadiusOf(cell)));
        });
    }

    void removeIf(const std::function<bool(std::size_t)>& dies) {
        std::size_t kept = fixed_;
        for (std::size_t cell = fixed_; cell < cells_.size(); ++cell) {
            if (!dies(cell)) {
                cells_[kept++] = cells_[cell];
            }
        }
        cells_.resize(kept);
    }

    Box box_;
    const PebbleSettings& settings_;
    const SpotAt& spotAt_;
    Random random_;
    std::vector<Pebble> cells_;
    std::size_t fixed_; ///< This many pebbles at the start were there already, and do not change.
    std::vector<std::pair<std::size_t, std::size_t>> links_;
    std::vector<RiverSpot> spots_;
    std::vector<double> squeezes_;
};

} // namespace

double PebbleSettings::lengthAt(double speed) const {
    return size * std::clamp(1 + 0.45 * sorting * (speed - 1), 0.5, 2.5);
}

double Pebble::reachTowards(Point direction) const {
    const double ahead = dot(axis, direction);
    const double aside = slimness * cross(axis, direction);
    return radius * std::sqrt(ahead * ahead + aside * aside);
}

std::vector<Pebble> growPebbles(const Box& box, std::span<const Pebble> there,
                                const PebbleSettings& settings, const SpotAt& spotAt) {
    Colony colony(box, there, settings, spotAt);
    colony.sow();
    colony.grow();
    colony.part();
    colony.react();
    return colony.own();
}

Prop propOf(const Pebble& pebble, const PebbleSettings& settings, const RiverSpot& spot) {
    constexpr std::array dark{0.13, 0.135, 0.135};
    constexpr std::array pale{0.43, 0.36, 0.26};
    Random random(seedAt(pebble.position));
    const double paleness = std::clamp(
        0.5 + settings.pattern * 0.7 * pebble.activator + random.between(-0.2, 0.2), 0.0, 1.0);
    const double width = pebble.radius * pebble.slimness;
    const double thickness = width * random.between(0.5, 0.8);
    Prop prop{PropKind::Pebble,
              pebble.position,
              spot.ground + 0.15 * thickness,
              pebble.axis,
              {static_cast<float>(pebble.radius), static_cast<float>(width),
               static_cast<float>(thickness)}};
    const double rust = random.between(-0.08, 0.12);
    for (int channel = 0; channel < 3; ++channel) {
        prop.colour[channel] = static_cast<float>(mix(dark[channel], pale[channel], paleness) *
                                                  (1 + rust * (1 - channel)));
    }
    return prop;
}

} // namespace thalweg
