#pragma once

#include "document/simulation_cache.h"
#include "geometry/polygon.h"

#include <array>
#include <memory>
#include <string>

namespace thalweg {

struct Isosurface;

/// A waterfall's box on the map. Its own axes are x downstream, y to the left, and z up.
struct FallBox {
    Point toMap(double x, double y) const { return corner + axis * x + leftOf(axis) * y; }
    Point toOwn(Point point) const {
        return {dot(point - corner, axis), cross(axis, point - corner)};
    }
    Point centre() const { return toMap(size[0] / 2, size[1] / 2); }
    bool contains(Point point) const { return Box{{}, {size[0], size[1]}}.contains(toOwn(point)); }
    Ring outline() const {
        return {corner, toMap(size[0], 0), toMap(size[0], size[1]), toMap(0, size[1])};
    }
    Box bounds() const { return boundsOf(outline()); }

    Point corner;
    Point axis{1, 0};
    double floor = 0;
    std::array<double, 3> size{};
};

/// What a run notes beside its frames.
struct FallFacts {
    FallBox box;
    double margin = 0; ///< At each end, over which the river's own surface shows.
    double framesInSecond = 24;
    double topLevel = 0;
    double poolLevel = 0;
    double inflow = 0;
    double outflow = 0; ///< The mean over the frames.

    void putInto(SimulationCache& run) const;
};

/// A waterfall node's box, and its frames if it has been run.
class Waterfall {
public:
    /// The run may be null. If it is not, it has a box of its own.
    Waterfall(std::string nodeId, const FallBox& wanted,
              std::shared_ptr<const SimulationCache> run);

    const std::string& id() const { return id_; }
    const FallBox& wantedBox() const { return wanted_; }
    const FallFacts& facts() const { return facts_; }
    Key key() const { return run_ ? run_->hash : 0; }
    bool isLive() const { return run_ && run_->isLive; }

    int frameCount() const { return run_ ? static_cast<int>(run_->frames.size()) : 0; }
    /// The frames loop. There must be at least one.
    int frameAt(double seconds) const;
    Isosurface frame(int number) const;

private:
    std::string id_;
    FallBox wanted_;
    std::shared_ptr<const SimulationCache> run_;
    FallFacts facts_;
};

} // namespace thalweg
