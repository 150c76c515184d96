#include "look/ground_textures.h"

#include "base/angles.h"
#include "base/easing.h"
#include "base/random.h"

#include <mutex>
#include <optional>

namespace thalweg {
namespace {

constexpr int canvasSide = TilingImage::usualSide;

/// Stones of about one size, whose radii are in pixels.
struct StoneLayer {
    int count = 0;
    double radius = 0;
    double base = 0; ///< The height at which they lie.
    double rise = 0;
};

/// A texture while it is painted. Heights run from 0 to 1, and whatever is higher covers the rest.
class Canvas {
public:
    Canvas(const Colour& colour, int seed)
        : colours_(std::size_t{canvasSide} * canvasSide, colour),
          heights_(canvasSide, canvasSide, 0.2F),
          random_(hashOf("ground texture", seed)) {}

    /// Calls `paint(pixel, colour, height)` for each pixel.
    template <typename Paint>
    void wash(Paint paint) {
        for (std::size_t pixel = 0; pixel < colours_.size(); ++pixel) {
            paint(pixel, colours_[pixel], heights_.values[pixel]);
        }
    }

    void mottle(const Raster& noise, double contrast, double relief) {
        wash([&](std::size_t pixel, Colour& colour, float& height) {
            colour = colour * std::max(1 + contrast * noise.values[pixel], 0.2);
            height += static_cast<float>(relief) * noise.values[pixel];
        });
    }

    void addGrain(double contrast) {
        wash([&](std::size_t, Colour& colour, float&) {
            colour = colour * (1 + contrast * random_.between(-1, 1));
        });
    }

    void strew(const StoneLayer& layer) {
        constexpr std::array<Colour, 5> tones{{{0.27, 0.25, 0.21},
                                               {0.19, 0.195, 0.195},
                                               {0.3, 0.245, 0.175},
                                               {0.125, 0.125, 0.12},
                                               {0.38, 0.355, 0.31}}};
        for (int stone = 0; stone < layer.count; ++stone) {
            const Colour& tone =
                tones[static_cast<int>(tones.size() * std::pow(random_.fraction(), 1.4))];
            const double size = std::exp(random_.between(-0.45, 0.45));
            addDome(layer.radius * size, layer.base + random_.between(-0.08, 0.08),
                    layer.rise * size, tone * random_.between(0.8, 1.2));
        }
    }

    /// Its outline is an ellipse with a few blunt corners.
    void addDome(double radius, double base, double rise, const Colour& colour) {
        const Point centre = anywhere();
        const Point axis = directionAt(random_.between(0, fullTurn));
        const double slimness = random_.between(0.6, 0.95);
        const Point lobes{random_.between(-0.09, 0.09), random_.between(-0.09, 0.09)};
        const int reach = static_cast<int>(1.15 * radius) + 1;
        for (int down = -reach; down <= reach; ++down) {
            for (int across = -reach; across <= reach; ++across) {
                const Point offset = Point{1.0 * across, 1.0 * down} / radius;
                const Point own{dot(offset, axis), cross(axis, offset) / slimness};
                const double square =
                    dot(own, own) + 2 * dot(lobes, turnedTo(own, turnedTo(own, own)));
                if (square < 1 && dot(own, own) < 1.3) {
                    const double up = std::sqrt(1 - square * std::sqrt(std::abs(square)));
                    put(centre + Point{1.0 * across, 1.0 * down}, base + rise * up,
                        colour * (0.72 + 0.3 * up));
                }
            }
        }
    }

    /// A blade rises and pales towards its tip.
    void addBlade(Point root, Point run, double top, const Colour& colour) {
        const Point bend = leftOf(run) * random_.between(-0.4, 0.4);
        const double steps = std::ceil(1.3 * norm(run));
        for (int step = 0; step <= steps; ++step) {
            const double age = step / steps;
            put(root + run * age + bend * (age * age), mix(0.3, top, std::sqrt(age)),
                colour * mix(0.65, 1.15, age));
        }
    }

    Point anywhere() { return {random_.between(0, canvasSide), random_.between(0, canvasSide)}; }
    Random& random() { return random_; }

    /// Darkens whatever lies lower than its surroundings within `radius` pixels.
    TilingImage finish(int radius, double occlusion) const {
        const Raster around = tilingBlur(heights_, radius);
        TilingImage image;
        for (int pixel = 0; pixel < canvasSide * canvasSide; ++pixel) {
            const double height = heights_.values[pixel];
            const Colour colour =
                colours_[pixel] *
                std::clamp(1 + occlusion * (height - around.values[pixel]), 0.3, 1.12);
            image.set(pixel % canvasSide, pixel / canvasSide,
                      {toSrgb(colour[0]), toSrgb(colour[1]), toSrgb(colour[2]), height});
        }
        return image;
    }

private:
    void put(Point place, double height, const Colour& colour) {
        float& own = wrapped(heights_, static_cast<int>(place.x + canvasSide),
                             static_cast<int>(place.y + canvasSide));
        if (height > own) {
            own = static_cast<float>(height);
            colours_[&own - heights_.values.data()] = colour;
        }
    }

    std::vector<Colour> colours_;
    Raster heights_;
    Random random_;
};

TilingImage siltTexture() {
    Canvas canvas({0.135, 0.105, 0.068}, 0);
    canvas.mottle(tilingNoise(4, 6, 20, 0.65), 0.12, 0.045);
    canvas.strew({160, 2.5, 0.18, 0.12});
    canvas.addGrain(0.08);
    return canvas.finish(6, 2);
}

TilingImage sandTexture() {
    constexpr double ripples = 14;
    Canvas canvas({0.29, 0.24, 0.165}, 1);
    const Raster bends = tilingNoise(5, 3, 21, 0.4);
    canvas.wash([&](std::size_t pixel, Colour&, float& height) {
        const double across = static_cast<double>(pixel % canvasSide) / canvasSide;
        height += static_cast<float>(
            0.08 + 0.05 * std::sin(fullTurn * ripples * across + 3 * bends.values[pixel]));
    });
    canvas.mottle(tilingNoise(3, 6, 22, 0.7), 0.08, 0.025);
    canvas.strew({900, 2, 0.25, 0.12});
    canvas.strew({40, 5, 0.25, 0.25});
    canvas.addGrain(0.2);
    return canvas.finish(8, 1.2);
}

/// `fines` is the colour of what lies between the stones.
Canvas gravelCanvas(const Colour& fines, int stones, int seed) {
    Canvas canvas(fines, seed);
    canvas.mottle(tilingNoise(6, 3, 23 + seed), 0.1, 0.04);
    canvas.strew({3 * stones, 2.6, 0.22, 0.14});
    canvas.strew({stones, 5.5, 0.28, 0.28});
    canvas.strew({stones / 16, 11, 0.3, 0.45});
    canvas.addGrain(0.12);
    return canvas;
}

TilingImage cobbleTexture() {
    Canvas canvas({0.14, 0.12, 0.09}, 3);
    canvas.strew({9000, 3, 0.2, 0.12});
    canvas.strew({1300, 8, 0.25, 0.3});
    canvas.strew({170, 16, 0.25, 0.5});
    canvas.mottle(tilingNoise(32, 4, 24, 0.7), 0.08, 0.008);
    return canvas.finish(8, 2.4);
}

TilingImage rockTexture() {
    constexpr Colour lichen{0.27, 0.28, 0.21};
    constexpr Colour rust{0.21, 0.15, 0.09};
    Canvas canvas({0.2, 0.19, 0.17}, 4);
    const TilingCells blocks(5, 25, 0.1);
    const Raster stains = tilingNoise(4, 6, 27, 0.7);
    const Raster growth = tilingNoise(14, 5, 28, 0.8);
    canvas.wash([&](std::size_t pixel, Colour& colour, float& height) {
        const double open = smootherStep(0.4 + 0.5 * stains.values[pixel]);
        const double crack = open * std::exp(-45 * blocks.wall.values[pixel]);
        colour = mix(colour, rust, 0.5 * smootherStep(-0.5 * stains.values[pixel]));
        colour = mix(colour, lichen, 0.7 * smootherStep(growth.values[pixel] - 0.7));
        colour = colour * ((0.88 + 0.24 * blocks.shade.values[pixel]) * (1 - 0.5 * crack));
        height = static_cast<float>(0.45 + 0.1 * blocks.shade.values[pixel] - 0.16 * crack);
    });
    canvas.mottle(tilingNoise(6, 7, 29, 0.66), 0.13, 0.11);
    canvas.addGrain(0.16);
    return canvas.finish(5, 1.6);
}

TilingImage cutBankTexture() {
    Canvas canvas({0.135, 0.098, 0.06}, 5);
    const Raster beds = tilingNoise(6, 5, 30, 0.8);
    const Raster sag = tilingNoise(4, 4, 31);
    canvas.wash([&](std::size_t pixel, Colour& colour, float& height) {
        const float bed =
            wrapped(beds, 0,
                    static_cast<int>(pixel / canvasSide) + static_cast<int>(7 * sag.values[pixel]));
        colour = colour * (1 + 0.13 * bed);
        height += 0.2F + 0.04F * bed;
    });
    canvas.mottle(tilingNoise(10, 5, 32, 0.7), 0.13, 0.09);
    canvas.strew({700, 3.5, 0.32, 0.2});
    canvas.strew({45, 9, 0.3, 0.35});
    for (int root = 0; root < 130; ++root) {
        const Point run{canvas.random().between(-25, 25), canvas.random().between(-70, -20)};
        canvas.addBlade(canvas.anywhere(), run, 0.62, {0.075, 0.05, 0.03});
    }
    return canvas.finish(7, 2.2);
}

TilingImage vegetationTexture() {
    constexpr Colour lush{0.075, 0.135, 0.028};
    constexpr Colour dry{0.2, 0.205, 0.065};
    constexpr Colour straw{0.3, 0.26, 0.13};
    Canvas canvas({0.055, 0.06, 0.025}, 6);
    const Raster dryness = tilingNoise(5, 3, 33);
    Random& random = canvas.random();
    for (int tuft = 0; tuft < 2600; ++tuft) {
        const Point root = canvas.anywhere();
        const double own =
            0.4 + 0.16 * wrapped(dryness, static_cast<int>(root.x), static_cast<int>(root.y)) +
            random.between(-0.25, 0.25);
        const double vigour = random.between(0.5, 1);
        for (int blade = 0; blade < 14; ++blade) {
            const Colour colour =
                random.fraction() < 0.07 ? straw : mix(lush, dry, std::clamp(own, 0.0, 1.0));
            canvas.addBlade(
                root, directionAt(random.between(0, fullTurn)) * (vigour * random.between(8, 30)),
                0.3 + 0.65 * vigour * random.between(0.6, 1), colour * random.between(0.8, 1.3));
        }
    }
    for (int leaf = 0; leaf < 500; ++leaf) {
        canvas.addDome(random.between(2, 4.5), random.between(0.5, 0.75), 0.05,
                       lush * random.between(0.9, 1.6));
    }
    return canvas.finish(5, 1.1);
}

TilingImage canopyTexture() {
    constexpr Colour conifer{0.028, 0.06, 0.024};
    constexpr Colour broadleaf{0.07, 0.115, 0.028};
    Canvas canvas(conifer * 0.6, 9);
    Random& random = canvas.random();
    for (int tree = 0; tree < 900; ++tree) {
        canvas.addDome(random.between(8, 16), random.between(0.15, 0.5), 0.45,
                       mix(conifer, broadleaf, random.fraction()));
    }
    canvas.mottle(tilingNoise(64, 2, 34), 0.15, 0.04);
    return canvas.finish(9, 2);
}

TilingImage generatedTexture(GroundLayer layer) {
    switch (layer) {
    case GroundLayer::Silt:
        return siltTexture();
    case GroundLayer::Sand:
        return sandTexture();
    case GroundLayer::Gravel:
        return gravelCanvas({0.19, 0.16, 0.115}, 2600, 2).finish(5, 2.4);
    case GroundLayer::Cobble:
        return cobbleTexture();
    case GroundLayer::Rock:
        return rockTexture();
    case GroundLayer::CutBank:
        return cutBankTexture();
    case GroundLayer::Vegetation:
        return vegetationTexture();
    case GroundLayer::WetShore: {
        Canvas canvas = gravelCanvas({0.19, 0.15, 0.1}, 900, 7);
        canvas.wash([](std::size_t, Colour& colour, float&) { colour = colour * 0.55; });
        return canvas.finish(5, 2);
    }
    case GroundLayer::Bar:
        return gravelCanvas({0.29, 0.245, 0.175}, 1300, 8).finish(5, 2);
    default:
        return canopyTexture();
    }
}

} // namespace

const TilingImage& groundTextureOf(GroundLayer layer) {
    static std::array<std::once_flag, groundLayerNames.size()> flags;
    static std::array<std::optional<TilingImage>, groundLayerNames.size()> textures;
    std::optional<TilingImage>& texture = textures.at(static_cast<int>(layer));
    std::call_once(flags.at(static_cast<int>(layer)), [&] { texture = generatedTexture(layer); });
    return texture.value();
}

TilingImage groundTextureOfPicture(const std::vector<Raster>& bands) {
    const Raster& green = bands[bands.size() / 2];
    const Raster near = tilingBlur(green, 1);
    const Raster around = tilingBlur(green, 12);
    TilingImage image;
    for (int row = 0; row < image.side; ++row) {
        for (int column = 0; column < image.side; ++column) {
            image.set(column, image.side - 1 - row,
                      {bands.front().at(column, row), green.at(column, row),
                       bands.back().at(column, row),
                       0.5 + near.at(column, row) - around.at(column, row)});
        }
    }
    return image;
}

} // namespace thalweg
