#include "heightfield/fractal.h"
#include "node_data/common_parameters.h"
#include "nodes/node_types.h"
#include "values/values.h"

namespace thalweg {
namespace {

constexpr Box usualExtent{{0, 0}, {4096, 4096}};

/// What a fractal has in common, alone and as detail on other ground.
class FractalSource : public RasterSource {
public:
    Key key() const override {
        return hashOf("fractal", fractal_, height_, bounds_, grid_, ownKey_);
    }
    Box bounds() const override { return bounds_; }
    PixelGrid grid() const override { return grid_; }

protected:
    struct Usual {
        double cellSize;
        double wavelength;
        double steepness; ///< Height over wavelength.
    };

    FractalSource(const NodeContext& context, const Box& bounds, Usual usual, Key ownKey)
        : bounds_(bounds), ownKey_(ownKey) {
        grid_ = {{bounds.low.x, bounds.high.y},
                 numberOr(context.node, "cell_size", usual.cellSize)};
        fractal_ = {numberOr(context.node, "wavelength", usual.wavelength),
                    context.number("smoothness"), context.number("ridges"), context.number("warp"),
                    context.number("seed")};
        height_ = numberOr(context.node, "height", usual.steepness * fractal_.wavelength);
    }

    double reliefAt(Point point, const Window& window) const {
        return height_ * fractal_.at(point, window.pixelSize);
    }

private:
    Box bounds_;
    Key ownKey_;
    PixelGrid grid_;
    Fractal fractal_;
    double height_ = 0;
};

class FractalLand : public FractalSource {
public:
    FractalLand(const NodeContext& context, const Box& bounds)
        : FractalSource(
              context, bounds,
              {std::sqrt(bounds.size().x * bounds.size().y) / 512,
               0.4 * std::sqrt(bounds.size().x * bounds.size().y), 0.09},
              hashOf(context.number("base"), context.number("tilt"), context.number("dome"))),
          base_(context.number("base")),
          tilt_(context.number("tilt")),
          dome_(context.number("dome")) {}

    Raster read(const Window& window) const override {
        const Box box = bounds();
        Raster heights(window.columns, window.rows, noValue);
        for (int row = 0; row < window.rows; ++row) {
            for (int column = 0; column < window.columns; ++column) {
                if (const Point point = window.toMap(column, row); box.contains(point)) {
                    const Point offset = point - box.centre();
                    const Point fraction{offset.x / box.size().x, offset.y / box.size().y};
                    heights.at(column, row) = static_cast<float>(
                        base_ + tilt_ * offset.y + dome_ * std::exp(-9 * dot(fraction, fraction)) +
                        reliefAt(point - box.low, window));
                }
            }
        }
        return heights;
    }

private:
    double base_;
    double tilt_;
    double dome_;
};

class FractalDetail : public FractalSource {
public:
    FractalDetail(const NodeContext& context, const TerrainTiles& ground)
        : FractalSource(context, ground.bounds(),
                        {ground.grid().pixelSize / 4, 4 * ground.grid().pixelSize, 0.06},
                        ground.key()),
          ground_(ground) {}

    /// Lakes and flood plains stay nearly flat.
    Raster read(const Window& window) const override {
        constexpr double roughSlope = 0.25;
        const Raster coarse =
            ground_.smoothHeights(window.part({-1, -1, window.columns + 2, window.rows + 2}));
        Raster heights(window.columns, window.rows);
        for (int row = 0; row < window.rows; ++row) {
            for (int column = 0; column < window.columns; ++column) {
                const Point rise{coarse.at(column + 2, row + 1) - coarse.at(column, row + 1),
                                 coarse.at(column + 1, row + 2) - coarse.at(column + 1, row)};
                const double fraction =
                    std::fmin(norm(rise) / (2 * window.pixelSize * roughSlope), 1);
                heights.at(column, row) =
                    static_cast<float>(coarse.at(column + 1, row + 1) +
                                       fraction * reliefAt(window.toMap(column, row), window));
            }
        }
        return heights;
    }

private:
    TerrainTiles ground_;
};

std::shared_ptr<const NodeValue> evaluateFractal(const NodeContext& context) {
    if (const auto input = context.input<Terrain>("terrain")) {
        return input->withGround(
            {std::make_shared<FractalDetail>(context, input->ground), context.caches.tiles});
    }
    return std::make_shared<Terrain>(TerrainTiles(
        std::make_shared<FractalLand>(context, extentOf(context.node).value_or(usualExtent)),
        context.caches.tiles));
}

} // namespace

const NodeType& fractalNode() {
    static const NodeType type{
        .name = "fractal",
        .title = "Noise hills",
        .leading = {"seed", "wavelength", "height", "ridges"},
        .help = "Generates hilly ground from noise. If a terrain is wired in, it adds fine detail "
                "to that terrain's slopes instead.",
        .inputs = {{"terrain", Terrain::kind, false}},
        .output = Terrain::kind,
        .parameters =
            {seedParameter(1, "Each seed gives a different landscape."),
             {.name = "wavelength",
              .defaultValue = 0.0,
              .unit = "m",
              .least = 0.1,
              .greatest = 1e6,
              .help = "The largest hills are this far apart. Automatic is 40% of the region's "
                      "width, or 4 pixels of an input terrain.",
              .zeroMeans = "automatic",
              .label = "Hill spacing"},
             {.name = "height",
              .defaultValue = 0.0,
              .unit = "m",
              .least = 0.001,
              .greatest = 1e4,
              .help = "The largest hills are about this high. Automatic is 9% of their spacing, or "
                      "6% on an input terrain.",
              .zeroMeans = "automatic",
              .label = "Hill height"},
             {"smoothness", 1.0, "", 0.3, 2,
              "Lower values give rougher ground with more fine detail. This is the Hurst exponent "
              "of the noise."},
             {"ridges", 0.0, "", 0, 1,
              "At 0 the hills are rounded, and at 1 they have sharp crests."},
             {"warp", 0.15, "wavelengths", 0, 1,
              "Higher values twist the hills into less regular shapes."},
             {.name = "base",
              .defaultValue = 500.0,
              .unit = "m",
              .least = lowestGroundMetres,
              .greatest = highestGroundMetres,
              .help = "The hills rise and fall around this height. It is ignored if a terrain is "
                      "wired in.",
              .label = "Base height"},
             {"tilt", 0.03, "", -1, 1,
              "The land rises towards the north at this slope, so that rivers have somewhere to "
              "go. It is ignored if a terrain is wired in."},
             {"dome", 250.0, "m", -9000, 9000,
              "The middle of the land is raised by this much, or lowered into a basin if it is "
              "negative. It is ignored if a terrain is wired in."},
             extentParameter(
                 "Left empty, it is 0,0,4096,4096. It is ignored if a terrain is wired in."),
             cellSizeParameter("The generated heights are this far apart. Automatic is 1/512 of "
                               "the region's width, or a quarter of an input terrain's pixel.")},
        .evaluate = evaluateFractal};
    return type;
}

} // namespace thalweg
