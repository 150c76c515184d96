#include "flow/cell_flow.h"

#include "bed/bed_locator.h"
#include "depth_averaged/stream_function_delta.h"
#include "flow/gauging.h"

namespace thalweg {
namespace {

/// A bed that a simulation has laid dry keeps a film of water, so that any flux has a speed.
double raisedDepth(double depth, const Rise& rise, Point point) {
    constexpr double leastFraction = 0.25;
    return rise ? std::max(depth + rise(point), leastFraction * depth) : depth;
}

} // namespace

void CellFlow::draw(const Window& window, FlowRasters& rasters) const {
    std::vector<const StreamFunctionDelta*> near;
    for (const auto& streamDelta : streamDeltas) {
        if (streamDelta->window().bounds().touches(window.bounds())) {
            near.push_back(streamDelta.get());
        }
    }
    const auto drawOwn = [&](FlowRasters& target) {
        drawFlow(*bed, *stream, window, target);
        if (wakes) {
            deflectFlow(*wakes, window, target);
        }
    };
    if (near.empty()) {
        drawOwn(rasters);
        return;
    }
    FlowRasters own(window.columns, window.rows);
    drawOwn(own);
    for (int row = 0; row < window.rows; ++row) {
        for (int column = 0; column < window.columns; ++column) {
            const float depth = own.depth.at(column, row);
            if (depth <= 0) {
                continue;
            }
            Point velocity = own.velocityAt(column, row);
            for (const StreamFunctionDelta* streamDelta : near) {
                velocity += streamDelta->fluxAt(window.toMap(column, row)) / depth;
            }
            const double raised = raisedDepth(depth, rise, window.toMap(column, row));
            velocity = velocity * (depth / raised);
            rasters.depth.at(column, row) = static_cast<float>(raised);
            rasters.east.at(column, row) = static_cast<float>(velocity.x);
            rasters.north.at(column, row) = static_cast<float>(velocity.y);
        }
    }
}

Point CellFlow::velocityAt(std::size_t triangle, const Barycentric& at) const {
    Point velocity = thalweg::velocityAt(*bed, *stream, triangle, at);
    for (const auto& streamDelta : streamDeltas) {
        const Point point = positionIn(bed->mesh.corners(triangle), at);
        velocity += streamDelta->fluxAt(point) / bed->depthAt(triangle, at);
    }
    return rise ? velocity * (bed->depthAt(triangle, at) / depthAt(triangle, at)) : velocity;
}

double CellFlow::depthAt(std::size_t triangle, const Barycentric& at) const {
    return raisedDepth(bed->depthAt(triangle, at), rise,
                       positionIn(bed->mesh.corners(triangle), at));
}

double CellFlow::dischargeAcross(const Segment& line) const {
    constexpr double samplesPerCell = 8;
    double discharge = thalweg::dischargeAcross(*bed, *stream, line);
    BedLocator locator(*bed);
    for (const auto& streamDelta : streamDeltas) {
        const Box bounds = streamDelta->window().bounds();
        const double middle = line.nearestFraction(bounds.centre());
        const double eitherSide = norm(bounds.size()) / std::max(line.length(), 1e-9);
        const Segment part{line.at(std::max(middle - eitherSide, 0.0)),
                           line.at(std::min(middle + eitherSide, 1.0))};
        const double count =
            std::ceil(samplesPerCell * part.length() / streamDelta->window().pixelSize);
        for (int sample = 0; sample < count; ++sample) {
            const Point point = part.at((sample + 0.5) / count);
            if (const Point flux = streamDelta->fluxAt(point);
                flux != Point() && locator.find(point)) {
                discharge += cross(part.vector(), flux) / count;
            }
        }
    }
    return discharge;
}

} // namespace thalweg
