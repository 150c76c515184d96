#include "bake/export_host.h"

#include "document/json_file.h"

namespace thalweg {
namespace {

constexpr int manifestFormat = 1;
/// How many passes a stage makes is not known, so each takes this fraction of what is left of it.
constexpr double passFraction = 0.75;

const std::map<std::string, Raster FlowPixels::*> flowMaps{{"east", &FlowPixels::east},
                                                           {"north", &FlowPixels::north},
                                                           {"depth", &FlowPixels::depth},
                                                           {"distance", &FlowPixels::distance}};

/// Along a Z-order curve, neighbouring tiles are worked on together and share cached solutions.
void sortByNearness(std::vector<GridIndex>& tiles) {
    std::ranges::sort(tiles, [](GridIndex first, GridIndex second) {
        const auto rows = static_cast<std::uint64_t>(first.row ^ second.row);
        const auto columns = static_cast<std::uint64_t>(first.column ^ second.column);
        const bool columnsDecide = rows < columns && rows < (rows ^ columns);
        return columnsDecide ? first.column < second.column : first.row < second.row;
    });
    tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
}

} // namespace

ExportHost::ExportHost(const Scene& scene, const ExportFrame& frame, const ProjectOrigin& origin,
                       ExportShard shard, Staging& staging, const BakeObserver& observer,
                       const std::stop_token& stop)
    : scene_(scene),
      source_(*scene.water, *scene.caches, stop),
      frame_(frame),
      origin_(origin),
      shard_(shard),
      staging_(staging),
      spool_(staging.scratch()),
      observer_(observer),
      stop_(stop) {
    const Box bounds = frame.grid.window(frame.extent).bounds();
    manifest_ = {{"format", manifestFormat},
                 {"preset", scene.settings.preset},
                 {"crs", scene.crs.empty() ? Json() : Json(scene.crs)},
                 {"pixel_size", frame.grid.pixelSize},
                 {"extent", jsonOf(bounds)},
                 {"origin", {origin.position.x, origin.position.y, origin.height}}};
}

std::string ExportHost::text(const std::string& name) const {
    return name == "layout" && frame_.isSingle ? "single" : valueOf<std::string>(name);
}

std::vector<ExportRipples> ExportHost::ripples() const {
    std::vector<ExportRipples> all;
    all.reserve(scene_.water->ripples.size());
    for (const Ripples& each : scene_.water->ripples) {
        all.push_back({each.texture()->pixels, each.size, each.strength});
    }
    return all;
}

FlowTiles ExportHost::flowOn(const PixelGrid& pixels) const {
    return {source_, pixels, scene_.caches->tiles, Sampling::Map,
            std::bind_front(&WaterSpool::draw, &spool_)};
}

const ExportHost::Extremes& ExportHost::extremes() {
    if (extremes_) {
        return *extremes_;
    }
    const FlowTiles tiles = flowOn(frame_.grid).withoutDistances();
    const auto extremesOf = [&](GridIndex index) {
        const auto block = tiles.block(index, stop_);
        spool_.add(tiles.keyOf(index), *block);
        Extremes found;
        for (std::size_t pixel = 0; pixel < block->east.values.size(); ++pixel) {
            if (const double depth = block->depth.values[pixel]; depth > 0) {
                const Point velocity{block->east.values[pixel], block->north.values[pixel]};
                found = {std::max(found.speed, norm(velocity)), std::max(found.depth, depth)};
            }
        }
        return found;
    };
    const auto margin = static_cast<int>(setting("border") + setting("bleed"));
    // A block that water only just misses is spooled too, or it would be solved again.
    constexpr int nearMissPixels = 4;
    std::vector<GridIndex> blocks =
        tiles.blocksNearWater(frame_.extent.grown(margin), nearMissPixels, stop_);
    sortByNearness(blocks);
    Extremes all{0.01, 0.01};
    expect(ExportStage::Ranges, 1);
    forEach(blocks.size(), [&](std::size_t index) {
        const auto found =
            scene_.caches->shapes.make(hashOf("extremes", tiles.keyOf(blocks[index])),
                                       [&] { return extremesOf(blocks[index]); });
        return [&all, found] {
            all = {std::max(all.speed, found->speed), std::max(all.depth, found->depth)};
        };
    });
    if (shard_.count > 1) {
        warn(fmt::format(
            "Each shard reads all the water to find the greatest speed and depth. To save that "
            "time, give every one --set export.max_speed={:g} --set export.max_depth={:g}.",
            roundedUp(all.speed), roundedUp(all.depth)));
    }
    return extremes_.emplace(all);
}

double ExportHost::maxSpeed() {
    return setting("max_speed") > 0 ? setting("max_speed") : roundedUp(extremes().speed);
}

double ExportHost::maxDepth() {
    return setting("max_depth") > 0 ? setting("max_depth") : roundedUp(extremes().depth);
}

std::vector<GridIndex> ExportHost::tilesNearWater(int size, GridIndex origin,
                                                  int marginPixels) const {
    std::vector<GridIndex> found;
    for (const GridIndex block :
         flowOn(frame_.grid).blocksNearWater(frame_.extent, marginPixels, stop_)) {
        PixelRect rect = tileRect(block, FlowTiles::blockSize).intersection(frame_.extent);
        rect.column -= origin.column;
        rect.row -= origin.row;
        std::ranges::copy(rect.tiles(size), std::back_inserter(found));
    }
    sortByNearness(found);
    return found;
}

std::vector<ExportTile> ExportHost::wetTiles(int size) const {
    std::vector<ExportTile> found;
    for (const GridIndex index : tilesNearWater(size, frame_.tileOrigin, 0)) {
        PixelRect rect = tileRect(index, size);
        rect.column += frame_.tileOrigin.column;
        rect.row += frame_.tileOrigin.row;
        found.push_back({index.column, -index.row - 1,
                         scene_.settings.extent ? rect.intersection(frame_.extent) : rect});
    }
    return found;
}

std::vector<GridIndex> ExportHost::imageTiles(int size) const {
    return tilesNearWater(size, {.row = frame_.extent.row, .column = frame_.extent.column},
                          frame_.marginPixels);
}

bool ExportHost::isErosionMap(const std::string& name) const {
    return scene_.terrain && scene_.terrain->erosion &&
           (name == "eroded" || std::ranges::count(Terrain::Erosion::mapNames, name) > 0);
}

ExportArea ExportHost::erodedArea() const {
    if (!hasMap("erosion")) {
        return {};
    }
    const TerrainTiles& change = scene_.terrain->erosion->change;
    return {change.grid(), change.grid().cover(change.bounds())};
}

bool ExportHost::hasMap(const std::string& name) const {
    return isErosionMap(name) || flowMaps.contains(name) || isDetailMap(*scene_.water, name) ||
           (name == "surface" && scene_.water->levels) ||
           ((name == "terrain" || name == "original_terrain") && scene_.terrain);
}

std::vector<Raster> ExportHost::maps(const std::vector<std::string>& names,
                                     const ExportArea& area) const {
    const bool needsWater = std::ranges::any_of(names, [&](const std::string& name) {
        return flowMaps.contains(name) || isDetailMap(*scene_.water, name);
    });
    const bool needsDistances = std::ranges::any_of(names, [&](const std::string& name) {
        return name == "distance" || isDetailMap(*scene_.water, name);
    });
    const FlowTiles flow =
        needsDistances ? flowOn(area.grid) : flowOn(area.grid).withoutDistances();
    FlowPixels pixels = needsWater ? flow.pixels(area.pixels, stop_) : FlowPixels();
    std::map<std::string, Raster> details;
    addDetailMaps(source_, names, area.grid.window(area.pixels), pixels, details);
    std::vector<Raster> rasters;
    for (const std::string& name : names) {
        if (!hasMap(name)) {
            throw Error("The preset asked for a map \"{}\" that this project lacks. Choose "
                        "another preset.",
                        name);
        }
        if (details.contains(name)) {
            rasters.push_back(details.at(name));
        } else if (name == "eroded") {
            rasters.push_back(scene_.terrain->erosion->barenessIn(area.grid.window(area.pixels)));
        } else if (isErosionMap(name)) {
            rasters.push_back(scene_.terrain->erosion->map(name, area.grid.window(area.pixels)));
        } else if (name == "surface") {
            rasters.push_back(surfaceOn(area.grid).levels(area.pixels, stop_));
        } else if (name == "terrain") {
            rasters.push_back(
                scene_.terrain->ground.heights(area.grid, area.pixels, Sampling::Map, stop_));
        } else if (name == "original_terrain") {
            rasters.push_back(
                scene_.terrain->original().heights(area.grid, area.pixels, Sampling::Map, stop_));
        } else {
            Raster& map = pixels.*flowMaps.at(name);
            rasters.push_back(std::ranges::count(names, name) > 1 ? map : std::move(map));
        }
    }
    return rasters;
}

Key ExportHost::keyOf(const std::vector<std::string>& names, const ExportArea& area) const {
    const FlowTiles tiles = flowOn(area.grid);
    Key key = hashOf(joined(names), area.grid, area.pixels,
                     detailKeyOf(source_, names, area.grid.window(area.pixels)));
    for (const GridIndex block : area.pixels.tiles(FlowTiles::blockSize)) {
        key = hashOf(key, tiles.keyOf(block));
    }
    if (std::ranges::any_of(names, std::bind_front(&ExportHost::isErosionMap, this))) {
        key = hashOf(key, scene_.terrain->erosion->change.key());
    }
    const Box box = area.bounds().grown(area.grid.pixelSize);
    if (std::ranges::count(names, "surface") > 0 && hasMap("surface")) {
        key = hashOf(key, surfaceOn(area.grid).keyWithin(box));
    }
    if (std::ranges::count(names, "terrain") > 0 && hasMap("terrain")) {
        key =
            hashOf(key, scene_.terrain->ground.keyWithin(box, Sampling::Map, area.grid.pixelSize));
    }
    return key;
}

std::optional<ExportSource> ExportHost::terrainSource() const {
    const auto lattice = scene_.terrain && scene_.terrain->source
                             ? latticeOf(scene_.terrain->source->dem, Crs::parse(scene_.crs))
                             : std::nullopt;
    if (!lattice) {
        return std::nullopt;
    }
    const Window& window = lattice->window;
    return ExportSource{{{window.northWest, window.pixelSize}, {0, 0, window.columns, window.rows}},
                        lattice->isHeightmap,
                        lattice->range};
}

std::vector<std::string> ExportHost::writeTerrainSource(const Raster& change) {
    constexpr double coarsestStepMetres = 0.1;
    const RewrittenDem rewritten =
        rewriteDem(scene_.terrain->source.value().dem, change,
                   [&](const std::string& name) { return staging_.path(name); });
    if (rewritten.isClipped) {
        warn("The river goes beyond the heights that the heightmap can hold, and is clipped there. "
             "For another "
             "range, give export.height_range.");
    }
    if (rewritten.stepMetres > coarsestStepMetres) {
        warn(fmt::format(
            "The heightmap's values are {:.2g} m apart, so its banks are coarse. For finer ones, "
            "give export.terrain_spacing.",
            rewritten.stepMetres));
    }
    return rewritten.files;
}

void ExportHost::expect(ExportStage stage, double fraction) {
    // The first stage to read the water also solves it.
    const bool isFirst = !std::exchange(hasBegunStage_, true);
    const double seconds = fraction * estimate_.stageSeconds.at(static_cast<std::size_t>(stage)) +
                           (isFirst ? estimate_.solvingSeconds : 0);
    progress_ = isFirst ? progress_ : stageEnd_;
    stageEnd_ = std::min(progress_ + seconds / estimate_.seconds(), mix(progress_, 1, 0.95));
}

void ExportHost::forEach(std::size_t count, const std::function<OrderedStep(std::size_t)>& work) {
    const double start =
        std::exchange(progress_, count > 0 ? mix(progress_, stageEnd_, passFraction) : progress_);
    parallelInOrder(count, stop_, [&](std::size_t index) {
        return [&, index, step = work(index)] {
            step();
            const double fraction = static_cast<double>(index + 1) / static_cast<double>(count);
            observer_.progress(mix(start, progress_, fraction));
        };
    });
}

} // namespace thalweg
