#include "scatter/scatter_paint.h"

#include "base/easing.h"
#include "base/perlin.h"

namespace thalweg {

ScatterPaint::ScatterPaint(std::vector<ScatterDab> dabs, bool isEverywhere)
    : dabs_(std::move(dabs)), isEverywhere_(isEverywhere) {
    std::vector<Box> boxes(dabs_.size());
    std::ranges::transform(dabs_, boxes.begin(), &ScatterDab::bounds);
    index_ = BoxIndex(boxes);
}

double ScatterPaint::at(Point point) const {
    double paint = isEverywhere_ ? 0 : -1;
    if (dabs_.empty()) {
        return paint;
    }
    std::vector<int> near = index_.touching({point, point});
    std::ranges::sort(near);
    for (const int number : near) {
        const ScatterDab& dab = dabs_[number];
        // The rim is ragged, so that a patch is no disc.
        const double rim = dab.radius * (0.85 + 0.15 * perlinNoise(point / 0.9, 31));
        paint = mix(paint, dab.strength, smootherStep(4 - 4 * distance(point, dab.position) / rim));
    }
    return paint;
}

Box ScatterPaint::bounds() const {
    Box box = isEverywhere_ ? everywhere : Box();
    for (const ScatterDab& dab : dabs_) {
        box.add(dab.strength > 0 ? dab.bounds() : Box());
    }
    return box;
}

Key ScatterPaint::keyWithin(const Box& box) const {
    std::vector<int> near = dabs_.empty() ? std::vector<int>() : index_.touching(box);
    std::ranges::sort(near);
    Key key = isEverywhere_ ? 0 : 1;
    for (const int number : near) {
        key = hashOf(key, dabs_[number]);
    }
    return key;
}

SpotAt ScatterPaint::over(SpotAt river) const {
    return [this, spotAt = std::move(river)](Point point) {
        RiverSpot spot = spotAt(point);
        spot.paint = at(point);
        return spot;
    };
}

} // namespace thalweg
