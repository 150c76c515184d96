#include "gis/tile_grid.h"

#include "base/error.h"
#include "base/text.h"

#include <map>
#include <numbers>
#include <regex>

namespace thalweg {
namespace {

/// The number of each tile, by its row and column.
using TileGrid = std::map<GridIndex, std::size_t>;

std::optional<GridIndex> cellNamedIn(const std::string& name) {
    static const std::regex columnFirst(R"((?:x|col|column|c)_?(-?\d{1,6})[-_. ]*)"
                                        R"((?:y|z|row|r)_?(-?\d{1,6})(?!\d))");
    static const std::regex rowFirst(R"((?:y|row|r)_?(-?\d{1,6})[-_. ]*)"
                                     R"((?:x|col|column|c)_?(-?\d{1,6})(?!\d))");
    static const std::regex bare(R"((-?\d{1,6})[_., ]+(-?\d{1,6})\D*$)");
    static const std::regex hyphenated(R"((\d{1,6})-(\d{1,6})\D*$)");
    static const std::regex formatWords(
        R"([-_. ]+(\d+[-_ ]?bits?|\d+(k|px|m)|v\d+|lod\d+)(?![a-z]))");
    const std::string stem =
        std::regex_replace(lowered(CPLGetBasename(name.c_str())), formatWords, "");
    std::smatch numbers;
    if (std::regex_search(stem, numbers, rowFirst)) {
        return GridIndex{.row = std::stoi(numbers[1]), .column = std::stoi(numbers[2])};
    }
    for (const std::regex* pattern : {&columnFirst, &bare, &hyphenated}) {
        if (std::regex_search(stem, numbers, *pattern)) {
            return GridIndex{.row = std::stoi(numbers[2]), .column = std::stoi(numbers[1])};
        }
    }
    return std::nullopt;
}

TileGrid gridOf(const std::vector<DemTile>& tiles) {
    TileGrid grid;
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        const std::optional<GridIndex> cell = cellNamedIn(tiles[index].name());
        if (!cell || !grid.emplace(*cell, index).second) {
            throw Error("{}: this tile has no place, and its name gives no column and row of its "
                        "own. Name the tiles like terrain_x0_y0.png.",
                        tiles[index].name());
        }
        if (tiles[index].pixels().high != tiles.front().pixels().high) {
            throw Error("{}: its size differs from that of {}. Export all tiles at one size.",
                        tiles[index].name(), tiles.front().name());
        }
    }
    return grid;
}

/// The grid as it is if the numbers run the other way, or name the row first.
TileGrid rearranged(const TileGrid& grid, bool isTransposed, bool rowsRunNorth) {
    TileGrid other;
    for (const auto& [cell, tile] : grid) {
        const GridIndex turned = isTransposed ? GridIndex{cell.column, cell.row} : cell;
        other[{rowsRunNorth ? -turned.row : turned.row, turned.column}] = tile;
    }
    return other;
}

/// Mean differences of height, in metres.
struct SeamFit {
    double across = 0; ///< From the edge of one tile to that of its neighbour.
    double within = 0; ///< From the edge of a tile to the pixels next to it.
};

/// Reads each tile's edges once, since an image may have to be unpacked whole for them.
class TileEdges {
public:
    explicit TileEdges(std::vector<DemTile>& tiles) : tiles_(tiles) {}

    SeamFit fitOf(const TileGrid& grid) {
        constexpr int mostSeams = 24;
        SeamFit sum;
        int seams = 0;
        for (const auto& [cell, tile] : grid) {
            for (const int down : {0, 1}) {
                const auto next = grid.find({cell.row + down, cell.column + 1 - down});
                if (next != grid.end() && seams < mostSeams) {
                    const Edges& own = edgesOf(tile)[down];
                    sum.across += meanGap(own.last, edgesOf(next->second)[down].first);
                    sum.within += meanGap(own.last, own.lastButOne);
                    ++seams;
                }
            }
        }
        return {sum.across / std::max(seams, 1), sum.within / std::max(seams, 1)};
    }

private:
    struct Edges {
        Raster first;
        Raster lastButOne;
        Raster last;
    };

    static double meanGap(const Raster& one, const Raster& other) {
        double sum = 0;
        for (std::size_t index = 0; index < one.values.size(); ++index) {
            sum += std::fmax(std::abs(one.values[index] - other.values[index]), 0);
        }
        return sum / static_cast<double>(one.values.size());
    }

    /// Its outer columns, then its outer rows.
    const std::array<Edges, 2>& edgesOf(std::size_t number) {
        const auto [entry, isNew] = edges_.try_emplace(number);
        if (isNew) {
            DemTile& tile = tiles_[number];
            const Point size = tile.pixels().high;
            const auto column = [&](double x) {
                return tile.read({{x, 0}, {x + 1, size.y}}, 1, static_cast<int>(size.y));
            };
            const auto row = [&](double y) {
                return tile.read({{0, y}, {size.x, y + 1}}, static_cast<int>(size.x), 1);
            };
            entry->second = {{{column(0), column(std::max(size.x - 2, 0.0)), column(size.x - 1)},
                              {row(0), row(std::max(size.y - 2, 0.0)), row(size.y - 1)}}};
            tile.close();
        }
        return entry->second;
    }

    std::vector<DemTile>& tiles_;
    std::map<std::size_t, std::array<Edges, 2>> edges_;
};

} // namespace

std::vector<GeoTransform> webMapPlacesOf(const std::vector<DemTile>& tiles) {
    static const std::regex pattern(R"((?:^|\D)(\d{1,2})[-_/](\d{1,7})[-_/](\d{1,7})(@2x)?\.\w+$)");
    constexpr double equatorMetres = 2 * std::numbers::pi * SRS_WGS84_SEMIMAJOR;
    std::vector<GeoTransform> places;
    for (const DemTile& tile : tiles) {
        std::smatch numbers;
        if (!std::regex_search(tile.name(), numbers, pattern)) {
            return {};
        }
        const double tilesAcross = std::exp2(std::stoi(numbers[1]));
        const Point corner{std::stod(numbers[2]), std::stod(numbers[3])};
        if (std::max(corner.x, corner.y) >= tilesAcross) {
            return {};
        }
        const double side = equatorMetres / tilesAcross;
        places.push_back({corner.x * side - equatorMetres / 2, side / tile.pixels().high.x, 0,
                          equatorMetres / 2 - corner.y * side, 0, -side / tile.pixels().high.y});
    }
    return places;
}

std::vector<Point> cornersFromNames(std::vector<DemTile>& tiles) {
    if (tiles.size() == 1) {
        return {{0, 0}};
    }
    const TileGrid named = gridOf(tiles);
    TileEdges edges(tiles);
    TileGrid grid = named;
    SeamFit fit = edges.fitOf(grid);
    for (const auto& [isTransposed, rowsRunNorth] :
         {std::pair(false, true), std::pair(true, false), std::pair(true, true)}) {
        TileGrid other = rearranged(named, isTransposed, rowsRunNorth);
        if (const SeamFit otherFit = edges.fitOf(other); otherFit.across < fit.across) {
            grid = std::move(other);
            fit = otherFit;
        }
    }
    const Point size = tiles.front().pixels().high;
    // Flat edges tell nothing, but tiles of 2^n + 1 pixels are made to share theirs.
    const bool sharesEdges =
        fit.within > 0 ? fit.across < fit.within / 4 : std::fmod(size.x, 2) == 1;
    const Point stride = sharesEdges ? size - Point{1, 1} : size;
    std::vector<Point> corners(tiles.size());
    for (const auto& [cell, tile] : grid) {
        corners[tile] = {static_cast<double>(cell.column) * stride.x,
                         static_cast<double>(cell.row) * stride.y};
    }
    return corners;
}

} // namespace thalweg
