#include "fields/river_grid.h"

#include "base/cancellation.h"
#include "fields/flow_tiles.h"
#include "geometry/scan_conversion.h"

namespace thalweg {
namespace {

constexpr int spareGridNodes = MacGrid::margin + 1;

/// One block of a basin's nodes.
struct NodeBlock {
    std::shared_ptr<const FlowPixels> pixels;
    Raster isRough;
};

NodeBlock nodeBlockOf(const FlowField& field, const FlowTiles& tiles, GridIndex index,
                      const std::stop_token& stop) {
    const Window window = tiles.grid().window(tileRect(index, FlowTiles::blockSize));
    NodeBlock block{tiles.block(index, stop), Raster(window.columns, window.rows)};
    for (const auto& obstacle : field.layout().obstacles->touching(window.bounds())) {
        scanRings(edgesOf({obstacle->waterline}), window, [&](int row, int first, int end) {
            std::fill_n(block.isRough.values.begin() + row * window.columns + first, end - first,
                        1);
        });
    }
    return block;
}

SegmentIndex openEndsIn(const FlowField& field, const Box& box) {
    std::vector<Segment> ends;
    for (const int cell : field.layout().cellBounds.touching(box)) {
        field.outline(cell)->forEachEdge([&](const auto& from, const auto& to, int, int) {
            if (from.kind == EdgeKind::Open) {
                ends.push_back({from.position, to.position});
            }
        });
    }
    return SegmentIndex(std::move(ends));
}

} // namespace

double wetAreaIn(const FlowField& field, const Box& box, const std::stop_token& stop) {
    constexpr double mostSamples = 200;
    double area = 0;
    for (const int cell : field.layout().cellBounds.touching(box)) {
        throwIfStopped(stop);
        const Box common = field.layout().cells[cell].bounds.intersection(box);
        const double step = std::max({common.size().x, common.size().y, 1e-3}) / mostSamples;
        const PixelGrid samples{{common.low.x, common.high.y}, step};
        scanRings(edgesOf(field.outline(cell)->polygonRings()),
                  samples.window(samples.cover(common)),
                  [&](int, int first, int end) { area += (end - first) * step * step; });
    }
    return area;
}

Window nodesOver(const Box& box, double cellSize) {
    const PixelGrid lattice{{}, cellSize};
    return lattice.window(lattice.cover(box).grown(spareGridNodes));
}

double freedomBeside(double cells) {
    constexpr double blendCells = 16;
    return 1 - std::pow(1 - std::clamp((cells - 1.5) / blendCells, 0.0, 1.0), 4);
}

MacGrid riverGridOf(const FlowField& field, const Window& nodes,
                    const std::function<double(Point, double)>& freedomAt,
                    const std::stop_token& stop) {
    constexpr int side = FlowTiles::blockSize;
    ResultCache unkept(0);
    const FlowTiles tiles(field, {nodes.northWest, nodes.pixelSize}, unkept);
    const PixelRect all{0, 0, nodes.columns, nodes.rows};
    const PixelRect inner = all.grown(-spareGridNodes);
    const std::vector<GridIndex> indices = tiles.blocksNearWater(all, spareGridNodes, stop);
    std::vector<NodeBlock> blocks(indices.size());
    std::vector<PixelRect> parts(indices.size());
    parallelFor(indices.size(), stop, [&](std::size_t number) {
        blocks[number] = nodeBlockOf(field, tiles, indices[number], stop);
        parts[number] = tileRect(indices[number], side).intersection(inner);
    });
    const SegmentIndex ends = openEndsIn(field, nodes.bounds());
    const auto gridSampleAt = [&](int column, int row) {
        const double farthest = FlowTiles::landRangePixels * nodes.pixelSize;
        const GridIndex index{row / side, column / side};
        const auto found = std::ranges::lower_bound(indices, index);
        if (found == indices.end() || *found != index ||
            blocks[found - indices.begin()].pixels->empty()) {
            return GridSample{-farthest};
        }
        const auto& [pixels, isRough] = blocks[found - indices.begin()];
        const int across = column % side;
        const int down = row % side;
        GridSample water{std::fmax(pixels->distance.at(across, down), -farthest),
                         pixels->depth.at(across, down), pixels->velocityAt(across, down)};
        water.isRough = isRough.at(across, down) > 0;
        if (water.depth > 0 && !inner.intersection({column, row, 1, 1}).empty()) {
            const Point point = nodes.toMap(column, row);
            water.freedom = freedomAt(point, water.depth);
            if (water.freedom > 0 && !ends.segments().empty()) {
                water.freedom *= freedomBeside(ends.nearest(point).distance / nodes.pixelSize);
            }
        }
        return water;
    };
    return {nodes, parts, gridSampleAt};
}

} // namespace thalweg
