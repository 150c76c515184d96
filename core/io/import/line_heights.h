#pragma once

#include "base/height_at.h"
#include "geometry/segment_index.h"

namespace thalweg {

/// The heights that lines carry in their own vertices.
class LineHeights {
public:
    void add(const Polyline& line, const std::vector<double>& heights) {
        // Many files have a third coordinate that is all zeros, or no-data.
        if (std::ranges::any_of(heights, [](double height) { return height != 0; }) &&
            std::ranges::all_of(heights, [](double height) {
                return height > lowestGroundMetres && height < 1e5 && height != -999 &&
                       height != -9999;
            })) {
            for (std::size_t end = 1; end < line.size(); ++end) {
                segments_.push_back({line[end - 1], line[end]});
                heights_.push_back({heights[end - 1], heights[end]});
            }
        }
    }

    /// Falls back on `ground` away from the lines that have heights.
    HeightAt finish(HeightAt ground) && {
        if (segments_.empty()) {
            return ground;
        }
        return [index = SegmentIndex(std::move(segments_)), heights = std::move(heights_),
                ground = std::move(ground)](Point point) -> double {
            constexpr double onLineMetres = 1;
            const SegmentHit hit = index.nearest(point);
            if (hit.distance < onLineMetres) {
                return mix(heights[hit.segment][0], heights[hit.segment][1], hit.fraction);
            }
            return ground ? ground(point) : noValue;
        };
    }

private:
    std::vector<Segment> segments_;
    std::vector<std::array<double, 2>> heights_;
};

} // namespace thalweg
