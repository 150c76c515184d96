#include "import/placement.h"

#include "base/error.h"
#include "base/text.h"
#include "gis/longitudes.h"
#include "import/vertex_budget.h"
#include "node_data/river_data.h"

namespace thalweg {
namespace {

/// Gives the layer a CRS, unless the whole project has none. Returns a warning if it is a guess.
std::string settleCrs(SourceLayer& layer, const ImportOptions& options,
                      const std::optional<DemInfo>& dem) {
    const Box bounds = layer.bounds();
    if (options.crs && options.overridesCrs) {
        layer.crs = *options.crs;
        return {};
    }
    // GeoJSON that does not say otherwise claims longitude and latitude on Earth.
    if (const Crs planet = dem ? dem->crs.geographic() : Crs();
        !planet.isNone() && !planet.isSame(Crs::lonLat()) && layer.crs.isSame(Crs::lonLat()) &&
        fitsLonLat(bounds)) {
        layer.crs = planet;
        return fmt::format("{} claims to be on Earth, but the DEM is not. It is taken to be in {}; "
                           "--override-crs sets another.",
                           layer.label, planet.name());
    }
    if (!layer.crs.isNone() && (!layer.crs.isGeographic() || fitsLonLat(bounds))) {
        return {};
    }
    if (options.crs) {
        layer.crs = *options.crs;
        return {};
    }
    if (dem && dem->bounds.touches(bounds)) {
        layer.crs = dem->crs;
        return dem->crs.isNone()
                   ? ""
                   : fmt::format(
                         "{} has no CRS. It is taken to be the DEM's, {}; --crs sets another.",
                         layer.label, dem->crs.name());
    }
    if (!fitsLonLat(bounds)) {
        throw Error("{}: it has no CRS, and its coordinates (such as {:.7g}, {:.7g}) are neither "
                    "longitude and latitude nor on a DEM. Give --crs, such as EPSG:32632, or --crs "
                    "none for a made-up world in metres.",
                    layer.label, bounds.low.x, bounds.low.y);
    }
    layer.crs = Crs::lonLat();
    return fmt::format("{} has no CRS. It is taken as longitude and latitude; --crs sets another.",
                       layer.label);
}

void keepNear(SourceLayer& layer, const Box& clip) {
    const Reprojection toLonLat(layer.crs, layer.crs.geographic());
    std::erase_if(layer.features, [&](const SourceFeature& feature) {
        return degreesOutside(feature, toLonLat, clip) >
               (feature.lines.empty() ? 0.1 : upstreamDegrees);
    });
}

/// Points that span a layer, in longitude and latitude.
Polyline extremesOf(const SourceLayer& layer, const Crs& lonLat) {
    const Reprojection toLonLat(layer.crs, lonLat);
    const Box place = toLonLat(layer.bounds());
    if (!lonLat.isNone() && (place.empty() || !fitsLonLat(place))) {
        throw Error("{}: its coordinates make no sense in its CRS, {}. Assign it the right one.",
                    layer.label, layer.crs.name());
    }
    if (place.size().x < 180) {
        return {place.low, place.high};
    }
    // A layer that is cut at 180° has points at both edges of its map, and none between.
    Polyline points;
    for (Feature feature : layer.features) {
        feature.forEachSequence(
            [&](const Polyline& part) { points.insert(points.end(), part.begin(), part.end()); });
    }
    toLonLat.apply(points);
    std::erase_if(points, [](Point point) { return !isFinite(point); });
    const Box region = lonLatBoundsOf(points);
    return {region.low, region.centre(), region.high};
}

Crs chooseWorkingCrs(const std::vector<SourceLayer>& layers, const ImportOptions& options,
                     const std::optional<DemInfo>& dem) {
    const auto unplaced =
        std::ranges::find_if(layers, [](const SourceLayer& layer) { return layer.crs.isNone(); });
    if (unplaced != layers.end()) {
        if (options.clip || std::ranges::any_of(layers, [](const SourceLayer& layer) {
                return !layer.crs.isNone();
            })) {
            throw Error("{}: it has no place on the Earth, so it cannot be clipped or joined with "
                        "files that have. Give its real CRS with --crs.",
                        unplaced->label);
        }
        return dem ? dem->crs : Crs();
    }
    const Crs lonLat = layers.front().crs.geographic();
    Polyline extremes;
    std::vector<Crs> candidates(dem ? 1 : 0, dem ? dem->crs : Crs());
    for (const SourceLayer& layer : layers) {
        std::ranges::copy(extremesOf(layer, lonLat), std::back_inserter(extremes));
        candidates.push_back(layer.crs);
    }
    if (lonLat.isNone()) {
        return layers.front().crs;
    }
    const Box region = options.clip.value_or(lonLatBoundsOf(extremes));
    candidates.push_back(lonLat.gridAt(region.centre()));
    const auto chosen =
        std::ranges::find_if(candidates, [&](const Crs& crs) { return crs.isTrueToScale(region); });
    if (chosen == candidates.end()) {
        throw Error(
            "{}: the region spans {:.0f}° by {:.0f}°, and no one projection is true to scale over "
            "it. Choose a smaller region with --clip WEST SOUTH EAST NORTH, up to about 15° "
            "across. "
            "For a made-up world in metres, give --crs none.",
            layers.front().label, region.size().x, region.size().y);
    }
    return *chosen;
}

void reproject(SourceLayer& layer, const Crs& crs, bool mayDrop) {
    const Reprojection reprojection(layer.crs, crs);
    std::erase_if(layer.features, [&](SourceFeature& feature) {
        bool isPlaced = true;
        feature.forEachSequence([&](Polyline& points) {
            reprojection.apply(points);
            isPlaced = isPlaced && std::ranges::all_of(points, isOnMap);
        });
        if (!isPlaced && !mayDrop) {
            throw Error(
                "{}: feature {} has a coordinate that is nowhere on the map. Mend or delete it.",
                layer.label, feature.id);
        }
        return !isPlaced;
    });
}

} // namespace

Crs workingCrsOf(const DemSettings& dem) {
    const DemInfo info = inspectDem(dem);
    const Crs lonLat = info.crs.geographic();
    const Box region = Reprojection(info.crs, lonLat)(info.bounds);
    return lonLat.isNone() || info.crs.isTrueToScale(region) ? info.crs
                                                             : lonLat.gridAt(region.centre());
}

Crs placeLayers(std::vector<SourceLayer>& layers, const ImportOptions& options,
                Problems& problems) {
    const auto dem =
        options.dem.files.empty() ? std::nullopt : std::optional(inspectDem(options.placedDem()));
    std::vector<std::string> warnings;
    warnings.reserve(layers.size());
    for (SourceLayer& layer : layers) {
        // A mesh is in the project's own coordinates.
        if (layer.isMesh) {
            layer.crs = options.workingCrs.value_or(options.crs.value_or(dem ? dem->crs : Crs()));
        }
        warnings.push_back(layer.isMesh ? "" : settleCrs(layer, options, dem));
    }
    Crs crs = chooseWorkingCrs(layers, options, dem);
    if (options.workingCrs && options.workingCrs->isNone() != crs.isNone()) {
        throw Error("{}: it cannot be added to this project, because only one of the two has a "
                    "place on the Earth. Import it as a new project.",
                    layers.front().label);
    }
    crs = options.workingCrs.value_or(crs);
    for (std::size_t index = 0; index < layers.size(); ++index) {
        if (options.clip) {
            keepNear(layers[index], *options.clip);
        }
        reproject(layers[index], crs, options.clip.has_value());
        if (!warnings[index].empty() && !layers[index].features.empty()) {
            problems.push_back({"missing-crs", warnings[index], layers[index].bounds().centre()});
        }
    }
    return crs;
}

} // namespace thalweg
