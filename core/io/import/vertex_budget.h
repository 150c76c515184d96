#pragma once

#include "import/source_layer.h"

namespace thalweg {

/// With a clip, rivers this far outside the region still count towards the water that enters it.
inline constexpr double upstreamDegrees = 25;

/// How many degrees a feature lies outside a region.
double degreesOutside(const Feature& feature, const Reprojection& toLonLat, const Box& region);

/// Holds the features that are read within the import's limit. If a region is clipped, those that
/// lie farthest from it make way.
class VertexBudget {
public:
    explicit VertexBudget(const ImportOptions& options) : options_(options) {}

    /// `crs` is that of the layer whose features come next, or none if that is not known yet.
    void beginLayer(const Crs& crs);

    /// Adds a feature to those of its layer, unless it is too far away. Returns false if the limit
    /// cannot be kept.
    bool add(SourceFeature feature, std::vector<SourceFeature>& features);

    /// It is nothing unless features have had to make way.
    std::optional<double> keptDegrees() const { return keptDegrees_; }

private:
    bool isTooFar(const Feature& feature) const;

    const ImportOptions& options_;
    std::optional<Reprojection> toLonLat_;
    std::optional<double> keptDegrees_;
    std::size_t count_ = 0;
};

} // namespace thalweg
