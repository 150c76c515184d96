#include "document/json_file.h"
#include "gis/raster_writer.h"
#include "gis/vector_writer.h"
#include "writers/files.h"
#include "writers/placing.h"

#include "geometry/polyline.h"
#include <QObject>
#include <nlohmann/json.hpp>
#include <numbers>

namespace thalweg {
namespace {

struct RasterFile {
    std::string name;
    std::vector<std::string> maps;
    std::string unit;
    bool hasNoData = false;
};

std::vector<RasterFile> rasterFiles(const ExportJob& job) {
    std::vector<RasterFile> files{{"velocity.tif", {"east", "north"}, "m/s"},
                                  {"depth.tif", {"depth"}, "m"},
                                  {"distance.tif", {"distance"}, "m", true},
                                  {"surface.tif", {"surface"}, "m", true},
                                  {"foam.tif", {"foam"}, ""},
                                  {"material.tif", {"material", "sediment"}, ""},
                                  {"turbulence.tif", {"turbulence"}, "m/s"},
                                  {"terrain.tif", {"terrain"}, "m", true}};
    std::erase_if(files, [&](const RasterFile& file) { return !job.hasMap(file.maps.front()); });
    return files;
}

void writeRasters(ExportJob& job, const Crs& crs) {
    const PixelRect extent = job.extent();
    std::vector<std::unique_ptr<GeoTiffWriter>> writers;
    std::vector<std::string> maps;
    std::vector<std::pair<GeoTiffWriter*, int>> bands; // One for each map.
    for (const RasterFile& file : rasterFiles(job)) {
        writers.push_back(std::make_unique<GeoTiffWriter>(
            job.path(file.name), GeoTiffWriter::Layout{job.grid().window(extent), crs, file.maps,
                                                       file.unit, file.hasNoData}));
        for (int band = 0; band < std::ssize(file.maps); ++band) {
            maps.push_back(file.maps[band]);
            bands.emplace_back(writers.back().get(), band);
        }
        job.manifest()["rasters"][file.name] = {
            {"bands", file.maps},
            {"unit", file.unit},
            {"no_data", file.hasNoData ? Json(GeoTiffWriter::noData) : Json()}};
    }
    const std::vector<GridIndex> tiles =
        job.shard().shareOf(job.imageTiles(GeoTiffWriter::tileSize));
    job.expect(ExportStage::Textures, 1);
    job.forEach(tiles.size(), [&](std::size_t index) {
        PixelRect rect = tileRect(tiles[index], GeoTiffWriter::tileSize);
        rect.column += extent.column;
        rect.row += extent.row;
        return [&, index, rasters = job.maps(maps, {job.grid(), rect})]() mutable {
            for (std::size_t map = 0; map < rasters.size(); ++map) {
                bands[map].first->write(bands[map].second, tiles[index], std::move(rasters[map]));
            }
        };
    });
    for (const auto& writer : writers) {
        writer->finish();
    }
}

/// They cover the land too, so they have the erosion's own grid.
void writeErosion(ExportJob& job, const Crs& crs) {
    const ExportArea area = job.erodedArea();
    for (const std::string name : {"erosion", "deposit", "runoff"}) {
        if (job.hasMap(name)) {
            writeGeoTiff(job.path(name + ".tif"), {area.grid.window(area.pixels), crs, {name}, "m"},
                         job.maps({name}, area).front());
            job.manifest()["erosion"][name + ".tif"] = {{"unit", "m"},
                                                        {"pixel_size", area.grid.pixelSize},
                                                        {"extent", jsonOf(area.bounds())}};
        }
    }
}

void writeNetwork(ExportJob& job, const Crs& crs) {
    VectorWriter writer(job.path("network.gpkg"), crs);
    writer.beginLayer("reaches", GeometryKind::Lines,
                      {{"reach", 0},
                       {"name", ""},
                       {"discharge_in", 0.0},
                       {"discharge_out", 0.0},
                       {"width", 0.0},
                       {"depth", 0.0},
                       {"culvert", false}});
    for (const ExportReach& reach : job.reaches()) {
        writer.add(reach.points, {reach.id, reach.name, reach.dischargeIn, reach.dischargeOut,
                                  reach.width, reach.depth, reach.culvert});
    }
    writer.beginLayer("water", GeometryKind::Polygons, {});
    for (const Polygon& polygon : job.waterPolygons()) {
        writer.add(polygon, {});
    }
    writer.beginLayer("crests", GeometryKind::Lines,
                      {{"obstacle", 0}, {"front", false}, {"amplitude", 0.0}});
    for (const ExportCrest& crest : job.crests(extentOf(job))) {
        writer.add(crest.points,
                   {crest.obstacle, crest.isFront, std::ranges::max(crest.amplitudes)});
    }
    writer.finish();
}

/// Rows of three arrows cross each river, about half a width apart.
void writeArrows(ExportJob& job, const Crs& crs) {
    const double leastSpacing = 4 * job.grid().pixelSize;
    const Box extent = extentOf(job);
    Polyline places;
    std::vector<double> spacings;
    for (const ExportReach& reach : job.reaches()) {
        const MeasuredLine line(reach.points);
        for (double along = leastSpacing; !reach.culvert && along < line.length();) {
            const double width = reach.sections[line.segmentAt(along)].width;
            const double spacing = std::max(0.6 * width, leastSpacing);
            const Point ahead = line.directionAt(along);
            for (const double across : {-0.3, 0.0, 0.3}) {
                const Point place =
                    line.pointAt(along) + Point{-ahead.y, ahead.x} * (across * width);
                if (extent.contains(place) && (across == 0 || width > leastSpacing)) {
                    places.push_back(place);
                    spacings.push_back(spacing);
                }
            }
            along += spacing;
        }
    }
    VectorWriter writer(job.path("arrows.gpkg"), crs);
    writer.beginLayer("arrows", GeometryKind::Points,
                      {{"speed", 0.0}, {"heading", 0.0}, {"spacing", 0.0}});
    const auto currents = job.currentsAt(places);
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (const std::optional<Point>& current = currents[index]) {
            const double heading = std::atan2(current->x, current->y) * 180 / std::numbers::pi;
            writer.addPoint(places[index],
                            {norm(*current), std::fmod(heading + 360, 360), spacings[index]});
        }
    }
    writer.finish();
}

} // namespace

class GisPreset : public QObject, public Exporter {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID THALWEG_EXPORTER_IID FILE "gis.json")
    Q_INTERFACES(thalweg::Exporter)

public:
    void write(ExportJob& job) const override {
        const Crs crs = Crs::parse(job.crs());
        writeRasters(job, crs);
        if (job.shard().number == 1) {
            writeNetwork(job, crs);
            writeArrows(job, crs);
            writeErosion(job, crs);
            writeTemplates(job, ":/gis");
        }
    }

    bool canSplit() const override { return true; }
    ExportPlan plan(const ExportJob& job) const override {
        return {.textureBytes =
                    24 + (job.hasMap("material") ? 8.0 : 0.0) + (job.hasMap("terrain") ? 4.0 : 0.0),
                .coversBanks = true};
    }
};

} // namespace thalweg

#include "gis_preset.moc"
