#include "writers/currents_file.h"

#include <bit>

namespace thalweg {
namespace {

constexpr int cellsAcross = 256;
constexpr std::size_t headerWords = 4;
constexpr std::size_t wordsPerVertex = 5;

std::uint32_t wordOf(double value) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

/// For each cell, from the north-west corner, the corners of the triangles that may touch it.
std::vector<std::vector<int>> cornersByCell(const ExportMesh& water, const PixelGrid& grid) {
    std::vector<std::vector<int>> cells(std::size_t{cellsAcross} * cellsAcross);
    for (const std::array<int, 3>& triangle : water.triangles) {
        Box box;
        for (const int corner : triangle) {
            box.add(water.vertices[corner].position);
        }
        const PixelRect touched =
            grid.cover(box.grown(0.01)).intersection({0, 0, cellsAcross, cellsAcross});
        for (const GridIndex cell : touched.empty() ? std::vector<GridIndex>() : touched.tiles(1)) {
            std::ranges::copy(triangle,
                              std::back_inserter(cells[cell.row * cellsAcross + cell.column]));
        }
    }
    return cells;
}

} // namespace

void writeCurrents(ExportJob& job, const std::string& name, const ExportMesh& water,
                   const Origin& origin) {
    const Box square = job.square().bounds();
    const PixelGrid grid{{square.low.x, square.high.y}, square.size().x / cellsAcross};
    const auto cells = cornersByCell(water, grid);
    const Point corner = grid.origin - origin.map;
    std::vector<std::uint32_t> words{wordOf(corner.x), wordOf(corner.y), wordOf(grid.pixelSize),
                                     cellsAcross};

    const std::size_t firstVertex = headerWords + cells.size() + 1;
    words.resize(firstVertex);
    for (const auto& [position, level, depth, velocity, slope] : water.vertices) {
        const Point place = position - origin.map;
        words.insert(words.end(),
                     {wordOf(place.x), wordOf(place.y), wordOf(level - origin.elevation),
                      wordOf(velocity.x), wordOf(velocity.y)});
    }
    words[headerWords] = words.size();
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        for (const int vertex : cells[cell]) {
            words.push_back(firstVertex + wordsPerVertex * vertex);
        }
        words[headerWords + cell + 1] = words.size();
    }
    writeBytes(job, name, bytesOf(std::span(std::as_const(words))));
    job.manifest()["currents"] = name;
}

} // namespace thalweg
