#include "ripples/sprites.h"

#include "ripples/disk_sampler.h"

namespace thalweg {
namespace {

/// A sprite is replaced when its waves are this many times too large or too small for the view.
constexpr double greatestSizeError = 1.8;

/// Advects a sprite by the midpoint rule, and returns its new position.
Point drift(Sprite& sprite, const SeenWater& water, double seconds) {
    const Point start = sprite.seen.position;
    const WaterReading middle = water.at(start + sprite.velocity * (seconds / 2));
    if (middle.clearance > 0) {
        sprite.velocity = middle.velocity * Magnification(sprite.seen.metresPerPixel).speed;
    }
    return start + sprite.velocity * seconds;
}

bool suitsView(const Sprite& sprite) {
    const double ratio = Magnification(sprite.seen.metresPerPixel).size / sprite.size;
    return ratio < greatestSizeError && ratio > 1 / greatestSizeError;
}

} // namespace

void Sprites::advance(const SeenWater& water, double seconds) {
    DiskSampler sampler(water, DiskSampler::Metric::Screen, spacingPixels, radiusPixels);
    for (Sprite& sprite : sprites_) {
        const auto seen = water.see(drift(sprite, water, seconds));
        if (!seen || !sampler.isInView(*seen)) {
            sprite.weight = 0;
            continue;
        }
        sprite.age(*seen, seconds / fadeSeconds);
        sprite.isDying = sprite.isDying || !sampler.isOfUse(*seen, water.at(seen->position)) ||
                         !suitsView(sprite) || !sampler.admit(*seen, leastSpacing);
    }
    std::erase_if(sprites_, [](const Sprite& sprite) { return sprite.weight <= 0; });
    for (const ProjectedPoint& seen : sampler.refill(random_)) {
        const Magnification magnification(seen.metresPerPixel);
        sprites_.emplace_back(seen, magnification.size, random_).velocity =
            water.at(seen.position).velocity * magnification.speed;
    }
}

} // namespace thalweg
