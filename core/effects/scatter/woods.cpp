#include "scatter/woods.h"

#include "base/perlin.h"
#include "base/pixel_grid.h"
#include "base/random.h"
#include "look/water_patterns.h"

#include <optional>

namespace thalweg {
namespace {

/// Reads one channel of the ground's noise as `thalwegNoiseAt` does.
double groundNoiseAt(Point point, double metres, int channel) {
    const TilingImage& noise = groundNoise();
    const Point place = point * (noise.side / metres) - Point{0.5, 0.5};
    const Point corner{std::floor(place.x), std::floor(place.y)};
    const auto at = [&](std::int64_t east, std::int64_t north) {
        const auto column = (static_cast<std::int64_t>(corner.x) + east) & (noise.side - 1);
        const auto row = (static_cast<std::int64_t>(corner.y) + north) & (noise.side - 1);
        return noise.pixels[4 * (row * noise.side + column) + channel] / 255.0;
    };
    const Point within = place - corner;
    return 3 * mix(mix(at(0, 0), at(1, 0), within.x), mix(at(0, 1), at(1, 1), within.x), within.y) -
           1.5;
}

/// The same as `thalwegWoodCover` in `material_ground.glsl`.
double woodCoverAt(Point point, double steepness, double amount) {
    const Point swapped{point.y, point.x};
    const double woods = 0.36 * groundNoiseAt(swapped, 1024, 3) +
                         0.2 * groundNoiseAt(swapped, 1024, 2) +
                         0.45 * groundNoiseAt(point, 8192, 3) + 3 * std::min(steepness, 0.3);
    return std::clamp((woods + 0.8 * amount - 1) / 0.7, 0.0, std::min(4 * amount, 1.0));
}

/// How well anything roots at a spot, from 0 to 1.
double soilAt(const LandSpot& land) {
    return (1 - land.cover.bareness) * (1 - land.cover.eroded) *
           smootherStep((1.05 - land.steepness) / 0.4);
}

Prop grown(PropKind kind, Point place, double height, double breadth, Random& random) {
    const auto dryness = static_cast<float>(random.between(-0.15, 0.25));
    const auto tone = static_cast<float>(random.between(0.8, 1.15));
    const auto across = static_cast<float>(height * breadth * random.between(0.85, 1.2));
    return {.kind = kind,
            .position = place,
            .axis = directionAt(random.between(0, fullTurn)),
            .scales = {across, across, static_cast<float>(height)},
            .colour = {tone * (1 + dryness), tone, tone * (1 - dryness)}};
}

std::optional<Prop> treeAt(Point place, const LandSpot& land, double amount, Random& random) {
    const double inland = land.cover.inland;
    // Groves line a river even in open country.
    const double grove = amount * 0.55 * smootherStep(0.3 + 1.6 * perlinNoise(place / 47, 21)) *
                         smootherStep((26 - inland) / 14);
    const double cover = std::max(woodCoverAt(place, land.steepness, amount), grove);
    if (random.fraction() >= cover * soilAt(land) * smootherStep((inland - 3) / 4)) {
        return std::nullopt;
    }
    // Conifers hold the slopes, and broadleaves the valley's floor.
    const bool isConifer = random.fraction() < smootherStep(0.15 + 2.2 * land.steepness +
                                                            0.9 * perlinNoise(place / 130, 22));
    const double vigour = (0.65 + 0.35 * cover) * random.between(0.6, 1.25);
    return isConifer ? grown(PropKind::Conifer, place, 18 * vigour, 1, random)
                     : grown(PropKind::Broadleaf, place, 14 * vigour, 1.1, random);
}

std::optional<Prop> shrubAt(Point place, const LandSpot& land, double amount, Random& random) {
    const double inland = land.cover.inland;
    const double thicket = smootherStep(0.35 + 1.5 * perlinNoise(place / 17, 23)) *
                           smootherStep(inland / 1.2 - 0.6) *
                           smootherStep((banksideMetres - inland) / 7);
    if (random.fraction() >= 0.6 * amount * thicket * soilAt(land)) {
        return std::nullopt;
    }
    return grown(PropKind::Shrub, place, (0.7 + 1.5 * thicket) * random.between(0.55, 1.25), 1,
                 random);
}

std::optional<Prop> tussockAt(Point place, const LandSpot& land, double amount, Random& random) {
    const double inland = land.cover.inland;
    const double rankness = smootherStep(0.6 + 1.1 * perlinNoise(place / 4.3, 24)) *
                            smootherStep(inland / 0.5 - 0.3) *
                            std::pow(smootherStep(1.1 - inland / banksideMetres), 2);
    if (random.fraction() >= amount * rankness * soilAt(land)) {
        return std::nullopt;
    }
    return grown(PropKind::Grass, place, (0.25 + 0.3 * rankness) * random.between(0.7, 1.3), 1.15,
                 random);
}

} // namespace

std::vector<Prop> woodsIn(const Box& box, double amount, const LandAt& landAt) {
    struct Storey {
        double spacing;
        double farthestInland;
        decltype(&treeAt) plantAt;
    };
    std::vector<Prop> plants;
    for (const auto& [spacing, farthestInland, plantAt] :
         {Storey{6.4, infinity, treeAt}, Storey{2, banksideMetres, shrubAt},
          Storey{0.8, banksideMetres, tussockAt}}) {
        const PixelGrid plots{{}, spacing};
        for (const GridIndex plot : plots.cover(box).tiles(1)) {
            Random random(hashOf("woods", plot, spacing));
            const Point place = plots.window(tileRect(plot, 1)).bounds().low +
                                Point{random.fraction(), random.fraction()} * spacing;
            if (!box.contains(place)) {
                continue;
            }
            const LandSpot land = landAt(place);
            const bool isInZone = !std::isnan(land.height) && land.cover.inland > 0 &&
                                  land.cover.inland < farthestInland;
            if (auto plant = isInZone ? plantAt(place, land, amount, random) : std::nullopt) {
                plant->height = land.height;
                plants.push_back(*plant);
            }
        }
    }
    return plants;
}

} // namespace thalweg
