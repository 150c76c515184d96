#include "import/line_sketch.h"

namespace thalweg {
namespace {

constexpr std::size_t mostSketchedVertices = 1'000'000;
constexpr std::size_t mostSketchedLines = 200'000;

/// It keeps both ends.
Polyline everyNthOf(const Polyline& line, std::size_t stride) {
    Polyline kept;
    for (std::size_t index = 0; index + 1 < line.size(); index += stride) {
        kept.push_back(line[index]);
    }
    kept.push_back(line.back());
    return kept;
}

} // namespace

void LineSketch::add(const Feature& feature) {
    for (const Polyline& line : feature.lines) {
        addLine(line);
    }
    for (const Polygon& polygon : feature.polygons) {
        if (!polygon.empty() && !polygon.front().empty()) {
            Polyline shore = polygon.front();
            shore.push_back(shore.front());
            addLine(shore);
        }
    }
}

void LineSketch::addLine(const Polyline& line) {
    if (line.size() > 1 && lineCount_++ % lineStride_ == 0) {
        vertexCount_ += layers_.back().lines.emplace_back(everyNthOf(line, vertexStride_)).size();
    }
    while (vertexCount_ > mostSketchedVertices) {
        thin();
    }
}

void LineSketch::thin() {
    const bool dropsLines = lineCount_ / lineStride_ > mostSketchedLines;
    (dropsLines ? lineStride_ : vertexStride_) *= 2;
    vertexCount_ = 0;
    for (std::size_t count = 0; Layer & layer : layers_) {
        for (Polyline& line : std::exchange(layer.lines, {})) {
            if (!dropsLines || count++ % 2 == 0) {
                vertexCount_ +=
                    layer.lines.emplace_back(dropsLines ? std::move(line) : everyNthOf(line, 2))
                        .size();
            }
        }
    }
}

std::vector<Polyline> LineSketch::linesIn(const Crs& crs) const {
    std::vector<Polyline> lines;
    for (const Layer& layer : layers_) {
        const Reprojection reprojection(layer.crs, crs);
        for (Polyline line : layer.lines) {
            reprojection.apply(line);
            if (std::ranges::all_of(line, isFinite)) {
                lines.push_back(std::move(line));
            }
        }
    }
    return lines;
}

} // namespace thalweg
