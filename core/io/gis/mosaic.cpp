#include "gis/mosaic.h"

#include "base/error.h"
#include "gis/longitudes.h"
#include "gis/tile_grid.h"

#include <numeric>

namespace thalweg {
namespace {

/// A process may have few files open, and a survey can have thousands of tiles.
constexpr std::size_t mostOpenTiles = 32;

std::vector<RasterFile> rastersOf(const DemSettings& settings) {
    std::vector<RasterFile> rasters;
    for (const std::filesystem::path& file : settings.files) {
        std::ranges::move(rastersIn(file, "a DEM", settings.encoding), std::back_inserter(rasters));
    }
    return rasters;
}

double pixelAreaOf(const GeoTransform& place) {
    return std::abs(place[1] * place[5] - place[2] * place[4]);
}

/// A grid in degrees often comes with no CRS. In metres it would be far higher than it is wide.
bool mustBeInDegrees(const Box& bounds, const GeoTransform& place, double reliefMetres) {
    constexpr double coarsestDegrees = 0.25;
    return fitsLonLat(bounds.grown(-std::abs(place[1]))) && std::abs(place[1]) <= coarsestDegrees &&
           reliefMetres > 5 * std::max(bounds.size().x, bounds.size().y);
}

/// Moves tiles by whole turns of the globe, so that neighbours across 180° lie side by side.
void gatherLongitudes(std::vector<GeoTransform>& places, const std::vector<DemTile>& tiles) {
    std::vector<Point> middles(tiles.size());
    for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
        middles[tile] = applied(places[tile], tiles[tile].pixels().centre());
    }
    const double middle = lonLatBoundsOf(middles).centre().x;
    for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
        places[tile][0] += 360 * std::round((middle - middles[tile].x) / 360);
    }
}

HeightEncoding encodingOf(Packing packing) {
    constexpr std::array encodings{HeightEncoding::Plain, HeightEncoding::BigEndian,
                                   HeightEncoding::Plain, HeightEncoding::TerrainRgb,
                                   HeightEncoding::Terrarium};
    return encodings[static_cast<std::size_t>(packing)];
}

} // namespace

Mosaic::Mosaic(const DemSettings& settings) {
    const std::vector<RasterFile> rasters = rastersOf(settings);
    const auto survey = std::make_shared<const DemSurvey>(surveyDem(rasters, settings.encoding));
    for (const RasterFile& raster : rasters) {
        const DemTile& tile = tiles_.emplace_back(raster, settings, survey);
        if (!tile.crs().isSame(tiles_.front().crs())) {
            throw Error("{}: its CRS differs from that of {}. Save all tiles of a DEM in one CRS.",
                        tile.name(), tiles_.front().name());
        }
    }
    const DemTile& first = tiles_.front();
    info_ = {.crs = first.crs(),
             .heightUnit = first.heightUnit(),
             .encoding = encodingOf(survey->packing)};
    layOut(placeTiles(settings, *survey));
    if (settings.size > 0) {
        resize(settings.size, settings.sizeSpansSamples && std::fmod(pixels_.size().x, 2) == 1 &&
                                  pixels_.size().x > 1);
    }
    info_.bounds = applied(toMap_, pixels_);
    if (info_.crs.isGeographic() && toMap_[2] == 0 && toMap_[4] == 0) {
        pixelsRoundGlobe_ = 360 / std::abs(toMap_[1]);
    }
}

std::vector<GeoTransform> Mosaic::placeTiles(const DemSettings& settings, const DemSurvey& survey) {
    std::vector<GeoTransform> places;
    Box bounds;
    for (const DemTile& tile : tiles_) {
        if (const auto& place = tile.place()) {
            places.push_back(*place);
            bounds.add(applied(*place, tile.pixels()));
        }
    }
    if (places.size() == tiles_.size()) {
        const double relief = survey.reliefUnits * std::abs(tiles_.front().scale().factor);
        if (info_.crs.isNone() && mustBeInDegrees(bounds, places.front(), relief)) {
            info_.crs = Crs::lonLat();
        }
        if (info_.crs.isGeographic()) {
            gatherLongitudes(places, tiles_);
        }
        return places;
    }
    if (places = webMapPlacesOf(tiles_); !places.empty() && scaleOf(survey.packing)) {
        info_.crs = Crs::parse("EPSG:3857");
        return places;
    }
    const std::string& name =
        std::ranges::find_if(tiles_, [](const DemTile& tile) { return !tile.place(); })->name();
    if (settings.size == 0) {
        throw Error("{}: this heightmap has no size or place. Give --dem-size, its width in "
                    "metres, and --dem-height, the metres that its values span.",
                    name);
    }
    if (survey.isNormalised && survey.reliefUnits > 0 && settings.heightRange == 0 &&
        settings.heightUnit == 0) {
        throw Error("{}: its values run from 0 to 1. Give --dem-height, the metres that they span.",
                    name);
    }
    places.clear();
    for (const Point corner : cornersFromNames(tiles_)) {
        places.push_back({corner.x, 1, 0, -corner.y, 0, -1});
    }
    return places;
}

void Mosaic::layOut(const std::vector<GeoTransform>& places) {
    order_.resize(tiles_.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, std::greater(), [&](std::size_t tile) {
        return static_cast<float>(pixelAreaOf(places[tile]));
    });
    toMap_ = places[order_.back()];
    if (GDALInvGeoTransform(toMap_.data(), toPixels_.data()) == 0) {
        throw Error("{}: its pixels have no size. Export it again as a GeoTIFF.",
                    tiles_[order_.back()].name());
    }
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
        const auto pixelAt = [&](Point own) {
            // Tiles that fit together differ from whole pixels only by rounding error.
            constexpr double slackPixels = 1e-3;
            const Point pixel = applied(toPixels_, applied(places[tile], own));
            const Point whole{std::round(pixel.x), std::round(pixel.y)};
            return distance(pixel, whole) < slackPixels ? whole : pixel;
        };
        const Point size = tiles_[tile].pixels().high;
        const Box rect{pixelAt({0, 0}), pixelAt(size)};
        if (rect.empty() || distance(pixelAt({size.x, 0}), {rect.high.x, rect.low.y}) > 0.5) {
            throw Error("{}: it is turned or mirrored against its fellow tiles. Merge them into "
                        "one GeoTIFF.",
                        tiles_[tile].name());
        }
        rects_.push_back(rect);
        pixels_.add(rect);
    }
}

void Mosaic::resize(double metres, bool spansSamples) {
    const Box spanned = pixels_.grown(spansSamples ? -0.5 : 0);
    const double pixelSize = metres / spanned.size().x;
    toMap_ = {-spanned.low.x * pixelSize, pixelSize, 0, spanned.high.y * pixelSize, 0, -pixelSize};
    toPixels_ = {spanned.low.x, 1 / pixelSize, 0, spanned.high.y, 0, -1 / pixelSize};
    info_.crs = {};
}

Key Mosaic::key() const {
    const HeightScale scale = tiles_.front().scale();
    return hashOf(scale.factor, scale.offset, toMap_, static_cast<int>(info_.encoding));
}

Box Mosaic::extent() const {
    const Point turn{pixelsRoundGlobe_, 0};
    return {pixels_.low - turn, pixels_.high + turn};
}

Raster Mosaic::read(const Box& part, int columns, int rows) {
    Raster heights(columns, rows, noValue);
    const int turns = pixelsRoundGlobe_ > 0 ? 1 : 0;
    for (const std::size_t tile : order_) {
        for (int turn = -turns; turn <= turns; ++turn) {
            const Point shift{turn * pixelsRoundGlobe_, 0};
            paste(tile, {rects_[tile].low + shift, rects_[tile].high + shift}, part, heights);
        }
    }
    return heights;
}

/// Copies the tile's heights to those pixels whose centres lie on it.
void Mosaic::paste(std::size_t tile, const Box& tileRect, const Box& part, Raster& heights) {
    const Point step{part.size().x / heights.columns, part.size().y / heights.rows};
    const auto firstPixelFrom = [&](Point edge) {
        return Point{
            std::clamp(std::round((edge.x - part.low.x) / step.x), 0.0, 1.0 * heights.columns),
            std::clamp(std::round((edge.y - part.low.y) / step.y), 0.0, 1.0 * heights.rows)};
    };
    const Box target{firstPixelFrom(tileRect.low), firstPixelFrom(tileRect.high)};
    if (target.size().x < 1 || target.size().y < 1) {
        return;
    }
    const Box& own = tiles_[tile].pixels();
    const auto onTile = [&](Point pixel) {
        const Point offset = part.low + Point{pixel.x * step.x, pixel.y * step.y} - tileRect.low;
        return Point{offset.x * (own.high.x / tileRect.size().x),
                     offset.y * (own.high.y / tileRect.size().y)};
    };
    std::erase(openTiles_, tile);
    openTiles_.push_back(tile);
    if (openTiles_.size() > mostOpenTiles) {
        tiles_[openTiles_.front()].close();
        openTiles_.pop_front();
    }
    const Raster piece =
        tiles_[tile].read(own.intersection({onTile(target.low), onTile(target.high)}),
                          static_cast<int>(target.size().x), static_cast<int>(target.size().y));
    for (int row = 0; row < piece.rows; ++row) {
        float* line =
            &heights.at(static_cast<int>(target.low.x), static_cast<int>(target.low.y) + row);
        for (int column = 0; column < piece.columns; ++column) {
            const float height = piece.at(column, row);
            line[column] = std::isnan(height) ? line[column] : height;
        }
    }
}

} // namespace thalweg
