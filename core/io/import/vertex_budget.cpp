#include "import/vertex_budget.h"

#include "gis/longitudes.h"

namespace thalweg {

double degreesOutside(const Feature& feature, const Reprojection& toLonLat, const Box& region) {
    const Box box = feature.bounds();
    Polyline corners = ringOf(box);
    toLonLat.apply(corners);
    Box place;
    for (const Point corner : corners) {
        if (isFinite(corner)) {
            place.add(nearLongitude(corner, region.centre().x));
        }
    }
    return std::max({0.0, place.low.x - region.high.x, region.low.x - place.high.x,
                     place.low.y - region.high.y, region.low.y - place.high.y});
}

void VertexBudget::beginLayer(const Crs& crs) {
    toLonLat_.reset();
    if (options_.clip && !crs.geographic().isNone()) {
        toLonLat_.emplace(crs, crs.geographic());
    }
}

bool VertexBudget::isTooFar(const Feature& feature) const {
    return toLonLat_ && keptDegrees_ &&
           degreesOutside(feature, *toLonLat_, *options_.clip) > *keptDegrees_;
}

bool VertexBudget::add(SourceFeature feature, std::vector<SourceFeature>& features) {
    constexpr double leastDegrees = 1e-4;
    if (isTooFar(feature)) {
        return true;
    }
    count_ += feature.vertexCount();
    features.push_back(std::move(feature));
    while (count_ > options_.mostVertices && toLonLat_ && keptDegrees_.value_or(1) > leastDegrees) {
        keptDegrees_ = keptDegrees_.value_or(upstreamDegrees) / 2;
        std::erase_if(features, [&](const SourceFeature& each) {
            const bool goes = isTooFar(each);
            count_ -= goes ? each.vertexCount() : 0;
            return goes;
        });
    }
    return count_ <= options_.mostVertices;
}

} // namespace thalweg
