#include "import/terrain_checks.h"

#include "base/error.h"
#include "base/text.h"
#include "geometry/polyline.h"
#include "level/nearest_ground.h"

namespace thalweg {

void requireOverlap(const std::vector<Reach>& reaches, const std::vector<WaterArea>& areas,
                    const TerrainTiles& terrain, const DemSettings& dem) {
    Box rivers;
    const auto isOnDem = [&](const Polyline& points) {
        rivers.add(boundsOf(points));
        return std::ranges::any_of(segmentsOf(points), [&](const Segment& segment) {
            return segment.bounds().touches(terrain.bounds());
        });
    };
    if (std::ranges::none_of(reaches, isOnDem, &Reach::points) &&
        std::ranges::none_of(areas, isOnDem,
                             [](const WaterArea& area) { return area.polygon.front(); })) {
        throw Error("{}: no river lies on this DEM; its middle is {:.4g} km from theirs. Check "
                    "that both are of the same place, and that each has the right CRS.",
                    toText(dem.files.front()),
                    distance(rivers.centre(), terrain.bounds().centre()) / 1000);
    }
}

void noteHeights(const TerrainTiles& terrain, const DemSettings& dem,
                 std::vector<std::string>& notes, Problems& problems) {
    constexpr int samples = 64;
    constexpr double highestOnEarth = 9000;
    const Box box = terrain.bounds();
    const double step = std::max(box.size().x, box.size().y) / samples;
    std::vector<float> heights =
        terrain.heights({{box.low.x, box.high.y}, step, samples, samples}).values;
    std::erase_if(heights, [](float height) { return std::isnan(height); });
    const std::string name = printable(toText(dem.files.front().filename()));
    if (heights.empty()) {
        problems.push_back(
            {"doubtful-terrain", name + " seems to hold nothing but no-data.", box.centre()});
        return;
    }
    const auto [lowest, highest] = std::ranges::minmax(heights);
    const DemInfo info = inspectDem(dem);
    std::string unit =
        dem.heightRange > 0 ? "" : fmt::format(", at {:g} m a unit", info.heightUnit);
    unit += info.encoding == HeightEncoding::Plain ? "" : ", read as " + nameOf(info.encoding);
    notes.push_back(
        fmt::format("{}: heights of about {:.0f} to {:.0f} m{}.", name, lowest, highest, unit));
    const bool isOnEarth = info.crs.isNone() || info.crs.geographic().isSame(Crs::lonLat());
    if (highest > (isOnEarth ? highestOnEarth : highestGroundMetres)) {
        problems.push_back(
            {"doubtful-terrain",
             fmt::format("{} rises to {:.0f} m. Give --dem-unit, or --dem-height for a heightmap.",
                         name, highest),
             box.centre()});
    }
}

HeightAt groundAcrossHoles(const TerrainTiles& terrain) {
    constexpr double rangeMetres = 100;
    return [&terrain, heightAt = HeightAt(TerrainTiles::Sampler(terrain))](Point point) {
        const double range = terrain.bounds().contains(point) ? rangeMetres : 0;
        return nearestGround(heightAt, point, terrain.grid().pixelSize, range);
    };
}

} // namespace thalweg
