#include "foam/foam.h"

#include "base/easing.h"

namespace thalweg {
namespace {

constexpr double stepRadii = 0.5;
/// Metres by which a trail's radius grows in each metre.
constexpr double spreading = 0.07;
constexpr double faintest = 0.01;

template <typename Visit>
void forPixelsIn(const Box& box, const Window& window, Raster& raster, Visit visit) {
    const PixelRect near = window.pixelsIn(box);
    for (auto row = near.row; row < near.row + near.rows; ++row) {
        for (auto column = near.column; column < near.column + near.columns; ++column) {
            visit(raster.at(column, row), window.toMap(column, row));
        }
    }
}

void addPuff(const FoamPuff& puff, const Window& window, Raster& amounts) {
    const double radius = std::max<double>(puff.radius, 1.2 * window.pixelSize);
    const double perSquared = 1 / (radius * radius);
    const double amount = puff.amount * puff.radius * puff.radius * perSquared;
    forPixelsIn(boxAround(puff.position, radius), window, amounts, [&](float& sum, Point point) {
        const Point offset = point - puff.position;
        const double inside = std::max(0.0, 1 - dot(offset, offset) * perSquared);
        sum += static_cast<float>(amount * inside * inside);
    });
}

} // namespace

double FoamDab::keeps(Point point) const {
    return 1 + std::min(strength, 0.0) * smootherStep(2 - 2 * distance(point, position) / radius);
}

std::vector<FoamPuff> traceFoam(const FoamSource& source, const VelocityAt& velocityAt,
                                const FoamSettings& settings, std::span<const FoamDab> erasers) {
    // With this weight, a string of puffs sums to 1 along its middle.
    constexpr double weight = stepRadii * 15 / 16;
    const double longest = settings.range() - 2 * FoamSettings::largestFoamRadius;
    const double firstRadius = std::min(source.radius, FoamSettings::largestFoamRadius);
    std::vector<FoamPuff> puffs;
    Point place = source.position;
    double strength = source.strength;
    double kept = 1;
    for (double along = 0; strength * kept > faintest && along < longest;) {
        const auto velocity = velocityAt(place);
        if (!velocity) {
            break;
        }
        const double radius =
            std::min(firstRadius + spreading * along, FoamSettings::largestFoamRadius);
        const double thinning =
            std::sqrt(firstRadius / radius) * smootherStep(3 - 3 * along / longest);
        const double amount = strength * kept * thinning * (along == 0 ? 1 : weight);
        puffs.push_back(
            {place, static_cast<float>(radius), static_cast<float>(amount), source.order});

        const double step = stepRadii * radius;
        const Point middle = velocityAt(place + unit(*velocity) * (step / 2)).value_or(*velocity);
        place += unit(middle) * step;
        along += step;
        strength *= std::exp(-step / (norm(middle) * settings.lifetime * source.lasting));
        for (const FoamDab& eraser : erasers) {
            if (eraser.order > source.order && eraser.bounds().contains(place)) {
                kept = std::min(kept, eraser.keeps(place));
            }
        }
    }
    return puffs;
}

Raster drawFoam(std::vector<FoamPuff> puffs, std::span<const FoamDab> erasers, const Window& window,
                Raster amounts) {
    std::ranges::stable_sort(puffs, {}, &FoamPuff::order);
    if (amounts.values.empty()) {
        amounts = Raster(window.columns, window.rows);
    }
    auto next = puffs.begin();
    const auto addPuffsBefore = [&](std::int64_t order) {
        for (; next != puffs.end() && next->order < order; ++next) {
            addPuff(*next, window, amounts);
        }
    };
    for (const FoamDab& eraser : erasers) {
        addPuffsBefore(eraser.order);
        forPixelsIn(eraser.bounds(), window, amounts, [&](float& sum, Point point) {
            sum *= static_cast<float>(eraser.keeps(point));
        });
    }
    addPuffsBefore(std::numeric_limits<std::int64_t>::max());
    // Coverage saturates, since foam that lands on foam covers no more water.
    for (float& amount : amounts.values) {
        amount = amount > 0 ? 1 - std::exp(-amount) : 0;
    }
    return amounts;
}

} // namespace thalweg
