#include "fields/point_currents.h"

#include "base/parallel.h"

#include <map>

namespace thalweg {

std::vector<std::optional<Point>> currentsAt(const FlowField& field, std::span<const Point> points,
                                             const std::stop_token& stop) {
    constexpr double pixelMetres = 0.01;
    std::map<int, std::vector<std::size_t>> byCell;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Point point = points[index];
        for (const int cell : isFinite(point) ? field.layout().cellBounds.touching({point, point})
                                              : std::vector<int>()) {
            byCell[cell].push_back(index);
        }
    }
    const std::vector<std::pair<int, std::vector<std::size_t>>> cells(byCell.begin(), byCell.end());
    std::vector<std::optional<Point>> currents(points.size());
    parallelInOrder(cells.size(), stop, [&](std::size_t number) {
        const CellFlow flow = field.flow(cells[number].first, stop);
        std::vector<std::pair<std::size_t, Point>> found;
        FlowRasters pixel(1, 1);
        for (const std::size_t index : cells[number].second) {
            pixel.depth.at(0, 0) = 0;
            flow.draw({points[index] + Point{-pixelMetres, pixelMetres} / 2, pixelMetres, 1, 1},
                      pixel);
            if (pixel.depth.at(0, 0) > 0) {
                found.emplace_back(index, pixel.velocityAt(0, 0));
            }
        }
        return [&currents, own = std::move(found)] {
            for (const auto& [index, current] : own) {
                currents[index] = current;
            }
        };
    });
    return currents;
}

} // namespace thalweg
