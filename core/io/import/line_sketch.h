#pragma once

#include "gis/vector_file.h"

namespace thalweg {

/// The lines and shores of any number of features, thinned to what can be drawn at once.
class LineSketch {
public:
    /// The features that are added from now on are in this CRS.
    void beginLayer(Crs crs) { layers_.push_back({std::move(crs)}); }
    void add(const Feature& feature);

    /// A line that has no place in that CRS is left out.
    std::vector<Polyline> linesIn(const Crs& crs) const;

    /// Longitude and latitude on the planet of its first layer. It is none if that has no CRS.
    Crs geographic() const { return layers_.empty() ? Crs() : layers_.front().crs.geographic(); }

private:
    struct Layer {
        Crs crs;
        std::vector<Polyline> lines;
    };

    void addLine(const Polyline& line);
    void thin();

    std::vector<Layer> layers_;
    std::size_t vertexCount_ = 0;
    std::size_t lineCount_ = 0; ///< It counts those that were passed over too.
    std::size_t vertexStride_ = 1;
    std::size_t lineStride_ = 1;
};

} // namespace thalweg
