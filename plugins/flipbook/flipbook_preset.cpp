#include "writers/files.h"
#include "writers/placing.h"

#include "base/easing.h"
#include "base/error.h"
#include "document/json_file.h"
#include "ripples/flipbook.h"

#include <fmt/core.h>

#include <QObject>

namespace thalweg {
namespace {

constexpr int largestImage = 8192;
constexpr double spacingPixels = 20;
/// Patches come in from this far outside the region.
constexpr int marginPixels = 3 * static_cast<int>(spacingPixels);
/// Real ripples are too small for a coarser pixel.
constexpr double coarsestMetres = 0.5;

/// The region, with its longer side as long as a frame's.
ExportArea frameAreaOf(const ExportJob& job) {
    const std::vector<double> given = job.numbers("extent");
    const Box region =
        given.empty() ? extentOf(job) : Box{{given[0], given[1]}, {given[2], given[3]}};
    const double side = std::stoi(job.text("frame_size"));
    const PixelGrid grid{{region.low.x, region.high.y},
                         std::max(region.size().x, region.size().y) / side};
    return {grid, grid.cover(region)};
}

FlowGrid flowOver(const ExportJob& job, const ExportArea& area) {
    std::vector<Raster> maps = job.maps({"east", "north", "distance"}, area);
    return {area.grid.window(area.pixels), std::move(maps[0]), std::move(maps[1]), maps[2]};
}

/// As in flow.glsl.
double foamCover(double foam, double pattern) {
    const double cover = std::clamp((pattern + 4.6 * foam - 1.1) / 2.5, 0.0, 1.0);
    return cover * cover * std::min(5 * foam, 1.0);
}

/// Turns the patches of a frame into normals and foam, as the viewport's water.glsl does.
class FramePainter {
public:
    FramePainter(const ExportJob& job, const ExportArea& area)
        : window_(area.grid.window(area.pixels)),
          maps_(job.maps(
              {"east", "north", "depth", "foam", "crest_slope_east", "crest_slope_north"}, area)) {
        Raster rest(window_.columns, window_.rows, 1);
        for (ExportRipples& ripples : job.ripples()) {
            kinds_.push_back({{std::move(ripples.pixels)}, ripples.size, ripples.strength, rest});
            if (kinds_.size() > 1) {
                Raster& fractions = kinds_.back().fractions;
                fractions = job.maps({fmt::format("ripples_{}", kinds_.size() - 1)}, area).front();
                std::vector<float>& left = kinds_.front().fractions.values;
                std::ranges::transform(left, fractions.values, left.begin(), std::minus());
            }
        }
    }

    /// Red, green and blue of the normals, and then the foam.
    std::array<Raster, 4> paint(const Flipbook::Frame& frame) const {
        std::array<Raster, 4> image =
            frame.draw(window_, std::bind_front(&FramePainter::textureAt, this));
        for (std::size_t pixel = 0; pixel < image[0].values.size(); ++pixel) {
            const auto map = [&](Map number) -> double {
                return maps_[number].values[pixel];
            };
            const double speed = norm(Point{map(East), map(North)});
            const double steepness = map(Depth) > 0 ? mix(0.02, 0.1, smootherStep(speed / 2.2)) : 0;
            const Point slope = Point{image[0].values[pixel], image[1].values[pixel]} * steepness +
                                Point{map(CrestEast), map(CrestNorth)};
            const double upright = 1 / std::sqrt(1 + dot(slope, slope));
            const double cover = foamCover(map(Foam), image[3].values[pixel]);
            const std::array values{0.5 - slope.x * upright / 2, 0.5 - slope.y * upright / 2,
                                    0.5 + upright / 2, cover};
            for (std::size_t channel = 0; channel < values.size(); ++channel) {
                image[channel].values[pixel] = static_cast<float>(values[channel]);
            }
        }
        return image;
    }

private:
    enum Map : std::size_t { East, North, Depth, Foam, CrestEast, CrestNorth };

    struct Kind {
        WaveTexture texture;
        double size = 0;
        double strength = 0;
        Raster fractions;
    };

    std::array<float, 4> textureAt(int column, int row, Point metres) const {
        std::array<float, 4> sum{};
        for (const Kind& kind : kinds_) {
            if (const float fraction = kind.fractions.at(column, row); fraction > 0) {
                const std::array<float, 4> texel = kind.texture.at(metres / kind.size);
                const float tilt = std::sqrt(fraction) * static_cast<float>(kind.strength);
                sum = {sum[0] + tilt * texel[0], sum[1] + tilt * texel[1], 0,
                       sum[3] + std::sqrt(fraction) * texel[3]};
            }
        }
        return sum;
    }

    Window window_;
    std::vector<Raster> maps_;
    std::vector<Kind> kinds_;
};

void writeFrames(ExportJob& job, const ExportArea& area, int side, double seconds) {
    const ExportArea round{area.grid, area.pixels.grown(marginPixels)};
    const FlowGrid flow = flowOver(job, round);
    const MappedFlow water(round.grid.window(round.pixels), [&](Point point) {
        return flow.at(point).value_or(WaterReading{{}, -infinity});
    });
    Flipbook flipbook(water, {.spacingPixels = spacingPixels, .hurriesAfar = false}, side * side,
                      seconds);
    const FramePainter painter(job, area);

    const PixelRect whole{0, 0, side * area.pixels.columns, side * area.pixels.rows};
    std::vector sheet(4, Raster(static_cast<int>(whole.columns), static_cast<int>(whole.rows)));
    for (int row = 0; row < side; ++row) {
        std::vector<Flipbook::Frame> frames(side);
        std::ranges::generate(frames, [&] { return flipbook.next(); });
        job.expect(ExportStage::Textures, 1.0 / side);
        job.forEach(job.shard().takes(row) ? frames.size() : 0,
                    [&](std::size_t column) -> OrderedStep {
                        const std::array<Raster, 4> image = painter.paint(frames[column]);
                        const PixelRect place{static_cast<int>(column) * area.pixels.columns,
                                              row * area.pixels.rows, area.pixels.columns,
                                              area.pixels.rows};
                        for (std::size_t channel = 0; channel < image.size(); ++channel) {
                            copyOverlap(image[channel], place, sheet[channel], whole);
                        }
                        return [] {
                        };
                    });
    }
    writeImage(job.path("normals.png"), std::span(sheet).first(3), ImageFormat::Png8);
    writeImage(job.path("foam.png"), std::span(sheet).last(1), ImageFormat::Png8);
}

void writeAll(ExportJob& job) {
    const int frames = std::stoi(job.text("frames"));
    const auto side = static_cast<int>(std::lround(std::sqrt(frames)));
    const double seconds = job.setting("loop_seconds");
    if (side * std::stoi(job.text("frame_size")) > largestImage) {
        throw UsageError(
            "{} frames of that size pass {} pixels a side. Use fewer, or smaller ones.", frames,
            largestImage);
    }
    const ExportArea area = frameAreaOf(job);
    if (area.grid.pixelSize > coarsestMetres) {
        job.warn(
            fmt::format("At {:.2g} m a pixel, the ripples are drawn larger than life. Choose a "
                        "smaller --extent.",
                        area.grid.pixelSize));
    }
    writeFrames(job, area, side, seconds);
    job.manifest().update({{"pixel_size", area.grid.pixelSize},
                           {"extent", jsonOf(area.bounds())},
                           {"flipbook",
                            {{"normals", "normals.png"},
                             {"foam", "foam.png"},
                             {"frames", frames},
                             {"columns", side},
                             {"seconds", seconds}}}});
    if (!job.shard().takes(0)) {
        return;
    }
    writeTemplates(job, ":/flipbook",
                   {{"FRAMES", std::to_string(frames)},
                    {"SIDE", std::to_string(side)},
                    {"SECONDS", fmt::format("{:.3f}", seconds)}});
}

} // namespace

class FlipbookPreset : public QObject, public Exporter {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID THALWEG_EXPORTER_IID FILE "flipbook.json")
    Q_INTERFACES(thalweg::Exporter)

public:
    void write(ExportJob& job) const override { writeAll(job); }
    bool canSplit() const override { return true; }
    ExportPlan plan(const ExportJob& job) const override {
        const PixelRect pixels = frameAreaOf(job).pixels;
        return {.framePixels = static_cast<double>(pixels.columns * pixels.rows) *
                               std::stoi(job.text("frames"))};
    }
};

} // namespace thalweg

#include "flipbook_preset.moc"
