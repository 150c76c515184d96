#include "writers/eddy_flipbook.h"

#include "base/error.h"
#include "document/json_file.h"
#include "writers/files.h"

namespace thalweg {
namespace {

constexpr const char* flipbookName = "eddies.png";
constexpr int longestFlipbookSide = 4096;
/// A channel is 128 plus 127 times its fraction of the range, so that 0 is exact.
constexpr float flipbookZero = 128.0F / 255;

/// Where the frames of one loop lie in the image: in rows, below those of the loop before.
struct Sheet {
    ExportEddies eddies;
    Window frame;
    int columns = 1;
    int top = 0;

    int width() const { return columns * frame.columns; }
    int bottom() const { return top + (eddies.frames + columns - 1) / columns * frame.rows; }
};

std::vector<Sheet> sheetsOf(const std::vector<ExportEddies>& all, double coarsening) {
    std::vector<Sheet> sheets;
    for (const ExportEddies& eddies : all) {
        const PixelGrid grid{eddies.window.northWest, eddies.window.pixelSize * coarsening};
        // The border keeps filtering from reading the next frame.
        const Window frame = grid.window(grid.cover(eddies.window.bounds()).grown(1));
        const int columns = std::clamp(longestFlipbookSide / frame.columns, 1, eddies.frames);
        sheets.push_back({eddies, frame, columns, sheets.empty() ? 0 : sheets.back().bottom()});
    }
    return sheets;
}

PixelRect flipbookRectOf(const std::vector<Sheet>& sheets) {
    return {0, 0, std::ranges::max(sheets, {}, &Sheet::width).width(), sheets.back().bottom()};
}

std::vector<Sheet> fittingSheetsOf(ExportJob& job, const std::vector<ExportEddies>& all) {
    for (int step = 0;; ++step) {
        const double coarsening = std::pow(1.1, step);
        std::vector<Sheet> sheets = sheetsOf(all, coarsening);
        const PixelRect rect = flipbookRectOf(sheets);
        if (std::max(rect.columns, rect.rows) <= longestFlipbookSide) {
            if (coarsening > 2) {
                job.warn(fmt::format("{} is {:.0f} times coarser than the simulation. Give that a "
                                     "smaller extent, or fewer frames.",
                                     flipbookName, coarsening));
            }
            return sheets;
        }
    }
}

/// Returns the speed that a full channel stands for.
double writeFlipbookImage(ExportJob& job, const std::vector<Sheet>& sheets) {
    const PixelRect whole = flipbookRectOf(sheets);
    std::vector channels(3, Raster(static_cast<int>(whole.columns), static_cast<int>(whole.rows)));
    for (const Sheet& sheet : sheets) {
        job.forEach(sheet.eddies.frames, [&](int number) {
            const Window& frame = sheet.frame;
            const PixelRect rect{number % sheet.columns * frame.columns,
                                 sheet.top + number / sheet.columns * frame.rows, frame.columns,
                                 frame.rows};
            return [&, rect, maps = sheet.eddies.frame(number, frame)] {
                for (std::size_t channel = 0; channel < channels.size(); ++channel) {
                    copyOverlap(maps[channel], rect, channels[channel], whole);
                }
            };
        });
    }
    float fastest = 0.01F;
    for (const Raster& speeds : std::span(channels).first(2)) {
        const auto [least, greatest] = std::ranges::minmax(speeds.values);
        fastest = std::max({fastest, -least, greatest});
    }
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
        for (float& value : channels[channel].values) {
            value = flipbookZero +
                    127.0F / 255 * std::clamp(value / (channel < 2 ? fastest : 1), -1.0F, 1.0F);
        }
    }
    writeImage(job.path(flipbookName), channels, ImageFormat::Png8);
    return fastest;
}

std::string callPlaying(const Sheet& sheet, const PixelRect& whole, const Origin& origin) {
    const Box bounds = sheet.frame.bounds();
    const auto [west, up, south] = origin.toScene(sheet.frame.northWest, 0);
    const auto across = static_cast<double>(whole.columns);
    const auto down = static_cast<double>(whole.rows);
    return fmt::format(
        "    sum += thalwegLoop(place, seconds / {:.6f}, vec4({:.4f}, {:.4f}, {:.4f}, "
        "{:.4f}),\n"
        "                       vec3({:.8f}, {:.8f}, {:.8f}), {}.0, {}.0);\n",
        sheet.eddies.seconds, west, -south, bounds.size().x, bounds.size().y,
        sheet.frame.columns / across, sheet.frame.rows / down, sheet.top / down, sheet.columns,
        sheet.eddies.frames);
}

} // namespace

std::string writeEddyFlipbook(ExportJob& job, const Origin& origin) {
    const std::vector<ExportEddies> all = job.eddies(regionOf(job));
    std::string calls;
    double fastest = 0;
    if (!all.empty()) {
        const std::vector<Sheet> sheets = fittingSheetsOf(job, all);
        fastest = writeFlipbookImage(job, sheets);
        Json& entry = job.manifest()["eddies"] = {{"file", flipbookName}, {"max_speed", fastest}};
        for (const Sheet& sheet : sheets) {
            calls += callPlaying(sheet, flipbookRectOf(sheets), origin);
            entry["loops"].push_back({{"extent", jsonOf(sheet.frame.bounds())},
                                      {"frames", sheet.eddies.frames},
                                      {"seconds", sheet.eddies.seconds},
                                      {"frame_size", {sheet.frame.columns, sheet.frame.rows}},
                                      {"columns", sheet.columns},
                                      {"top", sheet.top}});
        }
    }
    return filledIn(":/exported/eddies.glsl",
                    {{"LOOPS", calls}, {"MAX_SPEED", fmt::format("{:.6f}", fastest)}});
}

} // namespace thalweg
