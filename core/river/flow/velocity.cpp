#include "flow/velocity.h"

#include "geometry/scan_conversion.h"

namespace thalweg {
namespace {

using QuadraticValues = std::array<float, Quadratic::nodeCount>;

/// The curl of a cubic is a quadratic.
struct TriangleFlux {
    QuadraticValues east{};
    QuadraticValues north{};
};

TriangleFlux fluxOf(const TriangleFrame& frame, const StreamFunction::value_type& stream) {
    // For each cubic node, its slopes along the two edges at each quadratic node.
    using Slopes = std::array<float, 2 * Quadratic::nodeCount>;
    static const auto slopesOfNodes = [] {
        std::array<Slopes, Cubic::nodeCount> table{};
        for (int place = 0; place < 2 * Quadratic::nodeCount; ++place) {
            const Cubic::Weights slopes = Cubic::slopesAt(Quadratic::node(place / 2))[place % 2];
            for (int node = 0; node < Cubic::nodeCount; ++node) {
                table[node][place] = static_cast<float>(slopes[node]);
            }
        }
        return table;
    }();
    Slopes slopes{};
    for (int node = 0; node < Cubic::nodeCount; ++node) {
        for (std::size_t place = 0; place < slopes.size(); ++place) {
            slopes[place] += stream[node] * slopesOfNodes[node][place];
        }
    }
    TriangleFlux flux;
    for (int node = 0; node < Quadratic::nodeCount; ++node) {
        const Point gradient =
            frame.gradients[1] * slopes[2 * node] + frame.gradients[2] * slopes[2 * node + 1];
        flux.east[node] = static_cast<float>(gradient.y);
        flux.north[node] = static_cast<float>(-gradient.x);
    }
    return flux;
}

inline float interpolate(const QuadraticValues& weights, const QuadraticValues& values) {
    return (weights[0] * values[0] + weights[1] * values[1] + weights[2] * values[2]) +
           (weights[3] * values[3] + weights[4] * values[4] + weights[5] * values[5]);
}

/// The compiler turns loops of this fixed length into SIMD.
constexpr std::size_t lanes = 8;
using Lanes = std::array<float, lanes>;

struct Pixel {
    int column = 0;
    int row = 0;
};

void drawTriangle(const Bed& bed, const StreamFunction& stream, std::size_t triangle,
                  const Window& window, std::span<const Pixel> pixels, FlowRasters& rasters) {
    const std::array<Point, 3> corners = bed.mesh.corners(triangle);
    const TriangleFrame frame(corners);
    TriangleFlux flux = fluxOf(frame, stream[triangle]);
    for (int node = 0; node < Quadratic::nodeCount && !bed.seepage.empty(); ++node) {
        const Point seepage = bed.seepageAt(triangle, Quadratic::node(node));
        flux.east[node] += static_cast<float>(seepage.x);
        flux.north[node] += static_cast<float>(seepage.y);
    }
    const auto [bowl, means] = bed.depths[triangle];
    // Pixels count from the triangle's first, so that floats hold the offsets.
    const Pixel base = pixels.front();
    const auto weightOf = [&](int corner) {
        const Point gradient = frame.gradients[corner];
        return std::array{
            static_cast<float>(dot(gradient, window.toMap(base.column, base.row) - corners[0])),
            static_cast<float>(gradient.x * window.pixelSize),
            static_cast<float>(-gradient.y * window.pixelSize)};
    };
    const std::array planes{weightOf(1), weightOf(2)};
    for (; !pixels.empty(); pixels = pixels.subspan(std::min(lanes, pixels.size()))) {
        const std::size_t count = std::min(lanes, pixels.size());
        Lanes columns{};
        Lanes rows{};
        for (std::size_t lane = 0; lane < count; ++lane) {
            columns[lane] = static_cast<float>(pixels[lane].column - base.column);
            rows[lane] = static_cast<float>(pixels[lane].row - base.row);
        }
        Lanes bowls;
        Lanes meanDepths;
        Lanes easts;
        Lanes norths;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const float second =
                planes[0][0] + planes[0][1] * columns[lane] + planes[0][2] * rows[lane];
            const float third =
                planes[1][0] + planes[1][1] * columns[lane] + planes[1][2] * rows[lane];
            const float first = 1 - second - third;
            const QuadraticValues weights = quadraticWeights(first, second, third);
            bowls[lane] = interpolate(weights, bowl);
            meanDepths[lane] = first * means[0] + second * means[1] + third * means[2];
            easts[lane] = interpolate(weights, flux.east);
            norths[lane] = interpolate(weights, flux.north);
        }
        Lanes depths;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            depths[lane] = bed.crossSection.depthAt(bowls[lane]);
        }
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            depths[lane] *= meanDepths[lane];
            easts[lane] /= depths[lane];
            norths[lane] /= depths[lane];
        }
        for (std::size_t lane = 0; lane < count; ++lane) {
            const auto [column, row] = pixels[lane];
            rasters.depth.at(column, row) = depths[lane];
            rasters.east.at(column, row) = easts[lane];
            rasters.north.at(column, row) = norths[lane];
        }
    }
}

} // namespace

Point velocityAt(const Bed& bed, const StreamFunction& stream, std::size_t triangle,
                 const Barycentric& at) {
    const Point gradient =
        TriangleFrame(bed.mesh.corners(triangle)).gradientOf(stream[triangle], Cubic::slopesAt(at));
    return (bed.seepageAt(triangle, at) - leftOf(gradient)) / bed.depthAt(triangle, at);
}

void drawFlow(const Bed& bed, const StreamFunction& stream, const Window& window,
              FlowRasters& rasters) {
    const Box bounds = window.bounds();
    // Pixels are listed first and shaded after, as one long loop runs far faster than many short
    // ones.
    std::vector<Pixel> pixels;
    bed.forTrianglesNear(bounds, [&](std::size_t triangle) {
        pixels.clear();
        scanTriangle(bed.mesh.corners(triangle), window,
                     [&](int row, int firstColumn, int endColumn) {
                         for (int column = firstColumn; column < endColumn; ++column) {
                             pixels.push_back({column, row});
                         }
                     });
        if (!pixels.empty()) {
            drawTriangle(bed, stream, triangle, window, pixels, rasters);
        }
    });
}

} // namespace thalweg
