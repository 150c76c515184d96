#include "scatter/plants.h"

#include "base/perlin.h"
#include "base/pixel_grid.h"
#include "base/random.h"

#include <optional>

namespace thalweg {
namespace {

struct Bankside {
    Point current; ///< The velocity a metre out from the bank.
    double steepness = 0;
};

Bankside banksideAt(Point place, const RiverSpot& spot, const SpotAt& spotAt) {
    constexpr double step = 0.3;
    const RiverSpot east = spotAt(place + Point{step, 0});
    const RiverSpot north = spotAt(place + Point{0, step});
    const Point outwards = unit({east.offshore - spot.offshore, north.offshore - spot.offshore});
    return {spotAt(place + outwards * (1 - spot.offshore)).velocity,
            std::hypot(east.ground - spot.ground, north.ground - spot.ground) / step};
}

std::optional<Prop> plantAt(Point place, Random& random, const PlantSettings& settings,
                            const SpotAt& spotAt) {
    constexpr double steepest = 1.2;
    const RiverSpot spot = spotAt(place);
    const double inland = -spot.offshore / settings.band;
    if (spot.paint > 0 ? spot.offshore < -RiverSpot::farthestInland : inland > 1 || inland < -0.7) {
        return std::nullopt;
    }
    const auto [current, steepness] = banksideAt(place, spot, spotAt);
    const bool isReed = inland < random.between(0, 0.35);
    const double height = isReed ? settings.reedHeight : settings.grassHeight;
    // Grass stands clear of the current, and so bears more of it.
    const double calm = smootherStep(2 - 2 * norm(current) / (settings.fastest * (isReed ? 1 : 2)));
    const double bed = smootherStep(
        0.7 + 1.5 * perlinNoise(place / 5, static_cast<int>(settings.seed) + (isReed ? 0 : 1)));
    // Roots hold in silt and sand, and not in stones that the floods turn over.
    const double soil =
        spot.grade < 0 ? 1 : 1 - spot.bareness * smootherStep(spot.grade - (isReed ? 1.2 : 0.6));
    const double wild =
        soil * calm * bed * smootherStep(std::min(3 * (1 - inland), 2 * (0.7 + inland)));
    const double thriving = mix(wild, spot.paint > 0 ? 1 : 0, std::abs(spot.paint));
    if (random.fraction() >= thriving || steepness > steepest ||
        spot.level - spot.ground > height / 2 || height == 0) {
        return std::nullopt;
    }
    const auto size =
        static_cast<float>(height * (0.6 + 0.4 * thriving) * random.between(0.75, 1.2));
    const auto lean =
        static_cast<float>(0.8 + 0.7 * std::min(norm(current) / settings.fastest, 1.0));
    const auto dryness = static_cast<float>(random.between(-0.15, 0.25));
    const Point downstream = norm(current) > 1e-3 ? unit(current) : Point{1, 0};
    return Prop{isReed ? PropKind::Reeds : PropKind::Grass,
                place,
                spot.ground,
                turnedTo(downstream, directionAt(random.between(-0.45, 0.45))),
                {size * lean, size, size},
                {1 + dryness, 1, 1 - dryness}};
}

} // namespace

std::vector<Prop> plantsIn(const Box& box, const PlantSettings& settings, const SpotAt& spotAt) {
    const PixelGrid plots{{}, 1 / std::sqrt(settings.density)};
    std::vector<Prop> plants;
    for (const GridIndex plot : plots.cover(box).tiles(1)) {
        Random random(hashOf(plot, settings.seed));
        const Point place = plots.window(tileRect(plot, 1)).bounds().low +
                            Point{random.fraction(), random.fraction()} * plots.pixelSize;
        if (box.contains(place) && settings.extent.contains(place)) {
            if (const auto plant = plantAt(place, random, settings, spotAt)) {
                plants.push_back(*plant);
            }
        }
    }
    return plants;
}

} // namespace thalweg
