#include "writers/noise_maps.h"

#include "ripples/noise_texture.h"
#include "writers/files.h"

namespace thalweg {
namespace {

constexpr int noiseSide = noiseTextureSize;
constexpr double phaseRepeatMetres = 128;
/// The slope that a full channel of the noise stands for.
constexpr double steepest = 0.75;

double valueAt(const std::vector<std::uint8_t>& pixels, std::int64_t x, std::int64_t y,
               int channel) {
    return pixels[4 * ((y & (noiseSide - 1)) * noiseSide + (x & (noiseSide - 1))) + channel] /
           255.0;
}

} // namespace

double phaseAt(Point point) {
    constexpr int alpha = 3;
    static const std::vector<std::uint8_t> noise = noiseTexture({}, 1);
    const Point place = point * (noiseSide / phaseRepeatMetres);
    const auto x = static_cast<std::int64_t>(std::floor(place.x));
    const auto y = static_cast<std::int64_t>(std::floor(place.y));
    const auto along = [&](std::int64_t row) {
        return mix(valueAt(noise, x, row, alpha), valueAt(noise, x + 1, row, alpha),
                   place.x - std::floor(place.x));
    };
    return mix(along(y), along(y + 1), place.y - std::floor(place.y));
}

std::filesystem::path writeWaves(ExportJob& job, const std::string& name, Green green) {
    const ExportRipples ripples = job.ripples().front();
    std::vector normals(3, Raster(noiseSide, noiseSide));
    for (int row = 0; row < noiseSide; ++row) {
        for (int column = 0; column < noiseSide; ++column) {
            const int y = noiseSide - 1 - row;
            const Point slope = Point{2 * valueAt(ripples.pixels, column, y, 0) - 1,
                                      2 * valueAt(ripples.pixels, column, y, 1) - 1} *
                                (steepest * ripples.strength);
            const std::array normal{-slope.x, green == Green::Up ? -slope.y : slope.y, 1.0};
            for (int axis = 0; axis < 3; ++axis) {
                normals[axis].at(column, row) =
                    static_cast<float>(0.5 + normal[axis] / (2 * std::sqrt(1 + dot(slope, slope))));
            }
        }
    }
    std::filesystem::path path = job.path(name);
    writeImage(path, normals, ImageFormat::Png8);
    return path;
}

} // namespace thalweg
