#include "document/json_file.h"
#include "writers/scatter_files.h"

#include <fmt/format.h>

namespace thalweg {
namespace {

/// A script scatters one of these squares at a time.
constexpr PixelGrid densitySquares{{}, 16};
constexpr int densityImageSide = 512;

using DensityRow = std::array<std::int16_t, 9>;

/// Its count is in hundredths, and all else in thousandths.
DensityRow densityRowOf(const ExportDensity& cell, Point centre, double height,
                        const Origin& origin) {
    const Point offset = cell.centre - centre;
    const std::array values{offset.x,     cell.height - height,     origin.zOf(offset),
                            cell.slope.x, origin.zOf(cell.slope),   cell.count / 10,
                            cell.size,    origin.turnTo(cell.axis), cell.overWater};
    DensityRow row;
    std::ranges::transform(values, row.begin(), [](double value) {
        return static_cast<std::int16_t>(std::lround(std::clamp(1000 * value, -32767.0, 32767.0)));
    });
    return row;
}

Json variantsOf(const ExportProps& props, const Origin& origin) {
    Json variants;
    for (const ExportInstance& variant : props.variants) {
        const auto [along, aside, up] = variant.scales;
        const auto [red, green, blue] = variant.colour;
        Json& row = variants.emplace_back();
        for (const double value : std::array<double, 8>{variant.height, origin.turnTo(variant.axis),
                                                        along, up, aside, red, green, blue}) {
            row.push_back(std::round(1000 * value) / 1000);
        }
    }
    return variants;
}

/// Appends a kind's rows, and returns each run of them in one square.
Json addDensityRows(const ExportProps& props, const Origin& origin, std::vector<DensityRow>& rows) {
    std::map<GridIndex, std::vector<const ExportDensity*>> squares;
    for (const ExportDensity& cell : props.cells) {
        squares[densitySquares.holding(cell.centre)].push_back(&cell);
    }
    Json groups;
    for (const auto& [square, cells] : squares) {
        const Point centre = densitySquares.window(tileRect(square, 1)).toMap(0, 0);
        const auto [lowest, highest] = std::ranges::minmax(cells, {}, &ExportDensity::height);
        const double height = std::round(mix(lowest->height, highest->height, 0.5));
        const auto [x, y, z] = origin.toScene(centre, height);
        groups.push_back({x, y, z, rows.size(), cells.size()});
        for (const ExportDensity* cell : cells) {
            rows.push_back(densityRowOf(*cell, centre, height, origin));
        }
    }
    return groups;
}

Json writeDensityImages(ExportJob& job, const ExportProps& props) {
    const PixelGrid grid{{}, props.cellMetres};
    const double greatest = std::ranges::max(props.cells, {}, &ExportDensity::count).count;
    std::map<GridIndex, std::vector<const ExportDensity*>> tiles;
    for (const ExportDensity& cell : props.cells) {
        tiles[PixelGrid{{}, densityImageSide * grid.pixelSize}.holding(cell.centre)].push_back(
            &cell);
    }
    Json entry{{"greatest", greatest / (grid.pixelSize * grid.pixelSize)}};
    for (const auto& [tile, cells] : tiles) {
        const PixelRect rect = tileRect(tile, densityImageSide);
        Raster image(densityImageSide, densityImageSide);
        for (const ExportDensity* cell : cells) {
            const auto [row, column] = grid.holding(cell->centre);
            image.at(static_cast<int>(column - rect.column), static_cast<int>(row - rect.row)) =
                static_cast<float>(cell->count / greatest);
        }
        const std::string file =
            fmt::format("density/{}_{}_{}.png", props.name, tile.column, -tile.row - 1);
        writeImage(job.path(file), {&image, 1}, ImageFormat::Png8);
        entry["tiles"].push_back({{"file", file}, {"extent", jsonOf(grid.window(rect).bounds())}});
    }
    return entry;
}

} // namespace

void writeDensities(ExportJob& job, const Origin& origin, const std::vector<ExportProps>& all,
                    bool withImages) {
    std::vector<DensityRow> rows;
    Json kinds;
    Json entry{{"kinds", "scatter.json"}, {"cells", "scatter.bin"}};
    for (const ExportProps& props : all) {
        if (props.cells.empty()) {
            continue;
        }
        kinds[props.name] = {{"cell", props.cellMetres},
                             {"variants", variantsOf(props, origin)},
                             {"groups", addDensityRows(props, origin, rows)}};
        if (withImages) {
            entry["density"][props.name] = writeDensityImages(job, props);
        }
    }
    if (rows.empty()) {
        return;
    }
    writeJson(job, "scatter.json", kinds);
    writeBytes(job, "scatter.bin", bytesOf(std::span(std::as_const(rows))));
    if (withImages) {
        writeBytes(job, "scatter.py", filledIn(":/exported/scatter.py"));
    }
    job.manifest()["scatter"] = std::move(entry);
}

} // namespace thalweg
