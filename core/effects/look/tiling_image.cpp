#include "look/tiling_image.h"

#include "base/angles.h"
#include "base/easing.h"
#include "base/random.h"

namespace thalweg {
namespace {

constexpr int fieldSide = TilingImage::usualSide;

void addOctave(int cells, double weight, Random& random, Raster& sum) {
    std::vector<Point> gradients(static_cast<std::size_t>(cells) * cells);
    std::ranges::generate(gradients, [&] { return directionAt(random.between(0, fullTurn)); });
    // The lattice is shifted, so that the zeros of the octaves do not coincide.
    const auto shift = static_cast<int>(random.between(0, fieldSide));
    for (int row = 0; row < fieldSide; ++row) {
        const int south = row * cells / fieldSide;
        const Point* lower = &gradients[south * cells];
        const Point* upper = &gradients[(south + 1) % cells * cells];
        const double y = 1.0 * row * cells / fieldSide - south;
        const double up = smootherStep(y);
        for (int column = 0; column < fieldSide; ++column) {
            const int west = column * cells / fieldSide;
            const int east = west + 1 == cells ? 0 : west + 1;
            const double x = 1.0 * column * cells / fieldSide - west;
            const double value =
                mix(mix(dot(lower[west], {x, y}), dot(upper[west], {x, y - 1}), up),
                    mix(dot(lower[east], {x - 1, y}), dot(upper[east], {x - 1, y - 1}), up),
                    smootherStep(x));
            wrapped(sum, column + shift, row + 3 * shift) += static_cast<float>(weight * value);
        }
    }
}

/// Blurs along rows, and swaps rows with columns.
Raster blurredAndTurned(const Raster& raster, int radius) {
    Raster turned(raster.rows, raster.columns);
    for (int line = 0; line < raster.rows; ++line) {
        float sum = 0;
        for (int place = -radius; place < radius; ++place) {
            sum += wrapped(raster, place, line);
        }
        for (int place = 0; place < raster.columns; ++place) {
            sum += wrapped(raster, place + radius, line);
            turned.at(line, place) = sum / static_cast<float>(2 * radius + 1);
            sum -= wrapped(raster, place - radius, line);
        }
    }
    return turned;
}

} // namespace

void TilingImage::set(int column, int row, const std::array<double, 4>& values) {
    std::ranges::transform(values, &pixels[4 * (row * side + column)], [](double value) {
        return static_cast<std::uint8_t>(std::lrint(255 * std::clamp(value, 0.0, 1.0)));
    });
}

Raster TilingImage::channel(int number) const {
    Raster raster(side, side);
    for (int pixel = 0; pixel < side * side; ++pixel) {
        raster.at(pixel % side, side - 1 - pixel / side) =
            static_cast<float>(pixels[4 * pixel + number]) / 255;
    }
    return raster;
}

Raster tilingNoise(int cells, int octaves, int seed, double persistence) {
    constexpr double octaveDeviation = 0.25;
    Raster sum(fieldSide, fieldSide);
    Random random(hashOf("tiling noise", seed));
    const double squared = persistence * persistence;
    double weight = std::sqrt((1 - squared) / (1 - std::pow(squared, octaves))) / octaveDeviation;
    for (int octave = 0; octave < octaves; ++octave) {
        addOctave(cells << octave, weight, random, sum);
        weight *= persistence;
    }
    return sum;
}

TilingCells::TilingCells(int cells, int seed, double warp)
    : wall(tilingNoise(cells, 2, seed)), shade(tilingNoise(cells, 2, seed + 1)) {
    struct Site {
        Point offset;
        double shade = 0;
    };
    Random random(hashOf("tiling cells", seed));
    std::vector<Site> sites(static_cast<std::size_t>(cells) * cells);
    std::ranges::generate(
        sites, [&] { return Site{{random.fraction(), random.fraction()}, random.fraction()}; });
    // Until a pixel is reached, the two rasters hold the noise that bends it.
    for (int pixel = 0; pixel < fieldSide * fieldSide; ++pixel) {
        const int row = pixel / fieldSide;
        const Point place =
            Point{1.0 * (pixel % fieldSide), 1.0 * row} * (1.0 * cells / fieldSide) +
            Point{wall.values[pixel], shade.values[pixel]} * warp + Point{2.0 * cells, 2.0 * cells};
        std::array squares{infinity, infinity};
        for (int near = 0; near < 9; ++near) {
            const int x = static_cast<int>(place.x) + near % 3 - 1;
            const int y = static_cast<int>(place.y) + near / 3 - 1;
            const Site& site = sites[y % cells * cells + x % cells];
            const Point apart = Point{1.0 * x, 1.0 * y} + site.offset - place;
            const double square = dot(apart, apart);
            shade.values[pixel] =
                square < squares[0] ? static_cast<float>(site.shade) : shade.values[pixel];
            squares = {std::min(squares[0], square),
                       std::min(squares[1], std::max(squares[0], square))};
        }
        wall.values[pixel] = static_cast<float>(std::sqrt(squares[1]) - std::sqrt(squares[0])) / 2;
    }
}

Raster tilingBlur(const Raster& raster, int radius) {
    return blurredAndTurned(blurredAndTurned(raster, radius), radius);
}

} // namespace thalweg
