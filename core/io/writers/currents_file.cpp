#include "writers/currents_file.h"

#include "bake/raised_mesh.h"
#include <bit>

namespace thalweg {
namespace {

constexpr int cellsAcross = 256;
constexpr std::size_t headerWords = 4;
constexpr std::size_t wordsPerVertex = 5;

std::uint32_t wordOf(double value) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

/// Divides a mesh's edges wherever the current does not change evenly along them, as beside a bank.
class CurrentRefiner {
public:
    CurrentRefiner(const JobGeometry& job, ExportMesh mesh) : job_(job), mesh_(std::move(mesh)) {}

    ExportMesh refined() && {
        constexpr int mostRounds = 4;
        Triangles open = std::exchange(mesh_.triangles, {});
        for (int round = 0; round < mostRounds; ++round) {
            addMiddles(open);
            for (const auto& triangle : std::exchange(open, {})) {
                divide(triangle, longestDivided(triangle) < 0 ? mesh_.triangles : open);
            }
        }
        mesh_.triangles.insert(mesh_.triangles.end(), open.begin(), open.end());
        return std::move(mesh_);
    }

private:
    using Triangles = std::vector<std::array<int, 3>>;
    using Edge = std::pair<int, int>;

    static Edge edgeOf(const std::array<int, 3>& triangle, int side) {
        return std::minmax(triangle.at(side), triangle.at((side + 1) % 3));
    }

    double lengthOf(Edge edge) const {
        return distance(mesh_.vertices[edge.first].position, mesh_.vertices[edge.second].position);
    }

    void addMiddles(const Triangles& triangles) {
        constexpr double shortestMetres = 1;
        constexpr double toleratedSpeed = 0.02;
        constexpr double toleratedFraction = 0.05;
        std::vector<Edge> edges;
        for (const auto& triangle : triangles) {
            for (int side = 0; side < 3; ++side) {
                edges.push_back(edgeOf(triangle, side));
            }
        }
        std::erase_if(edges, [&](Edge edge) { return lengthOf(edge) < shortestMetres; });
        std::ranges::sort(edges);
        edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
        const auto middleOf = [&](Edge edge) {
            return vertexBetween(mesh_.vertices[edge.first], mesh_.vertices[edge.second], 0.5);
        };
        Polyline places(edges.size());
        std::ranges::transform(edges, places.begin(),
                               [&](Edge edge) { return middleOf(edge).position; });
        const auto currents = job_.currentsAt(places);
        middles_.clear();
        for (std::size_t index = 0; index < edges.size(); ++index) {
            ExportVertex middle = middleOf(edges[index]);
            const Point current = currents[index].value_or(middle.velocity);
            if (distance(current, std::exchange(middle.velocity, current)) >
                toleratedSpeed + toleratedFraction * norm(current)) {
                middles_[edges[index]] = static_cast<int>(mesh_.vertices.size());
                mesh_.vertices.push_back(middle);
            }
        }
    }

    /// Returns the side, or -1 if none has a middle.
    int longestDivided(const std::array<int, 3>& triangle) const {
        int longest = -1;
        for (int side = 0; side < 3; ++side) {
            const Edge edge = edgeOf(triangle, side);
            if (middles_.contains(edge) &&
                (longest < 0 || lengthOf(edge) > lengthOf(edgeOf(triangle, longest)))) {
                longest = side;
            }
        }
        return longest;
    }

    void divide(std::array<int, 3> triangle, Triangles& parts) const {
        const int side = longestDivided(triangle);
        if (side < 0) {
            parts.push_back(triangle);
            return;
        }
        const int middle = middles_.at(edgeOf(triangle, side));
        std::ranges::rotate(triangle, triangle.begin() + side);
        divide({triangle[0], middle, triangle[2]}, parts);
        divide({middle, triangle[1], triangle[2]}, parts);
    }

    const JobGeometry& job_;
    ExportMesh mesh_;
    std::map<Edge, int> middles_;
};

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

void writeCurrents(ExportJob& job, const std::string& name, const ExportMesh& drawn,
                   const Origin& origin) {
    const ExportMesh water = job.isDraft() ? drawn : CurrentRefiner(job, drawn).refined();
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
