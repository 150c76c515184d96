#include "support/checks.h"
#include "support/files.h"
#include "support/rocks.h"

#include "base/angles.h"
#include "document/project_file.h"
#include "nodes/node_types.h"
#include "preview/viewed_water.h"
#include "project/obstacle_edits.h"
#include "ripples/disk_sampler.h"
#include "ripples/flipbook.h"
#include "ripples/sprites.h"
#include "samples/samples.h"

using namespace thalweg;

namespace {

constexpr double frameSeconds = 1.0 / 30;

/// Calls `visit(frame, water)` along a path that circles as it draws back from a place.
void fly(const Document& document, Point place, int frames, double farthest,
         const std::function<void(const Frame&, const ViewedWater&)>& visit) {
    LiveView live(std::make_shared<Evaluator>(), [] {});
    live.setDocument(document);
    Camera camera{.target = {place}, .metresPerPixel = 0.2, .size = {480, 270}};
    live.setCamera(camera);
    live.waitUntilIdle();
    camera.target = live.frame()->tiles.drape(camera, place);
    camera.mode = ViewMode::Orbit;
    ViewedWater water;
    for (int frame = 0; frame < frames && !QTest::currentTestFailed(); ++frame) {
        const double fraction = 1.0 * frame / frames;
        camera.metresPerPixel = 0.03 * std::pow(farthest / 0.03, fraction);
        camera.heading = 1.5 + 2 * fraction;
        camera.pitch = mix(0.35, 0.9, fraction);
        live.setCamera(camera);
        live.waitUntilIdle();
        water.look(live.frame(), camera);
        visit(*live.frame(), water);
    }
}

/// By casting rays, which particles never do.
std::vector<ProjectedPoint> visibleWater(const Frame& frame, const Camera& camera) {
    constexpr int stride = 9;
    std::vector<ProjectedPoint> seen;
    for (int row = 0; row < camera.size.y; row += stride) {
        for (int column = 0; column < camera.size.x; column += stride) {
            const Point pixel{column + 0.5, row + 0.5};
            const Position position = frame.tiles.pick(camera, pixel);
            const double metresPerPixel = camera.metresPerPixelAt(position);
            if (frame.tiles.velocityAt(position.map) &&
                metresPerPixel < 20 * camera.metresPerPixel) {
                seen.push_back({position.map, pixel, metresPerPixel});
            }
        }
    }
    return seen;
}

double depthsBetween(const ProjectedPoint& first, const ProjectedPoint& second) {
    return std::abs(std::log(first.metresPerPixel / second.metresPerPixel));
}

double leastSpacingOf(std::vector<Sprite> sprites) {
    std::erase_if(sprites, std::mem_fn(&Sprite::isDying));
    double least = infinity;
    for (auto one = sprites.begin(); one != sprites.end(); ++one) {
        for (auto other = sprites.begin(); other != one; ++other) {
            if (depthsBetween(one->seen, other->seen) < DiskSampler::sameWaterDepths) {
                least = std::min(least, distance(one->seen.pixel, other->seen.pixel));
            }
        }
    }
    return least;
}

const Window square{{0, 8}, 1.0 / 16, 128, 128};
const WaveTexture noise = perlinTexture(16, 1);

std::array<float, 4> noiseAt(int /*column*/, int /*row*/, Point metres) {
    return noise.at(metres / 16);
}

MappedFlow turningWater() {
    return {square, [](Point point) {
                return WaterReading{leftOf(point - Point{4, 4}) * 0.2 + Point{0.3, 0}, 100};
            }};
}

double rootMeanSquare(const Raster& first, const Raster& second) {
    return std::sqrt(
        std::transform_reduce(first.values.begin(), first.values.end(), second.values.begin(), 0.0,
                              std::plus(),
                              [](float one, float other) { return std::pow(one - other, 2); }) /
        static_cast<double>(first.values.size()));
}

} // namespace

class ParticlesTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Document rapids_ = loadProject(writeSample("rapids", scratch_ / "rapids"), allNodeTypes());
    Point rock_ = obstaclesOf(rapids_)[5]->position;

private Q_SLOTS:
    void spritesKeepTheirSpacingAndCoverTheWater() {
        Sprites sprites;
        std::size_t checked = 0;
        fly(rapids_, rock_, 150, 0.8, [&](const Frame& frame, const ViewedWater& water) {
            sprites.advance(water, frameSeconds);
            QVERIFY(leastSpacingOf(sprites.all()) >=
                    Sprites::leastSpacing * Sprites::spacingPixels);
            for (const ProjectedPoint& seen : visibleWater(frame, water.lens().camera())) {
                double nearest = infinity;
                for (const Sprite& sprite : sprites.all()) {
                    const bool counts = !sprite.isDying && depthsBetween(sprite.seen, seen) < 0.45;
                    nearest = counts ? std::min(nearest, distance(sprite.seen.pixel, seen.pixel))
                                     : nearest;
                }
                CHECK_NEAR(nearest, 0, 0.9 * Sprites::radiusPixels);
                ++checked;
            }
        });
        QVERIFY(checked > 30'000);
    }

    void spritesInViewComeAndGoByFading() {
        Sprites sprites;
        std::map<Point, Sprite> before; // By their offsets, which are random.
        const auto shows = [](const Sprite& sprite, const ViewedWater& water) {
            return Box{{}, water.size()}
                .grown(Sprites::spacingPixels / 2)
                .contains(sprite.seen.pixel);
        };
        fly(rapids_, rock_, 150, 0.8, [&](const Frame&, const ViewedWater& water) {
            sprites.advance(water, frameSeconds);
            std::map<Point, Sprite> now;
            for (const Sprite& sprite : sprites.all()) {
                const auto old = before.extract(sprite.offset);
                CHECK_NEAR(sprite.weight, old ? old.mapped().weight : 0, 0.15);
                now.emplace(sprite.offset, sprite);
            }
            for (const auto& [offset, gone] : before) {
                QVERIFY(gone.weight < 0.15 || !shows(gone, water));
            }
            before = now;
        });
    }

    void spritesAreNoMoreForALargerScene() {
        const auto mostSpritesOver = [](double metres, double farthest) {
            const Document document = rockyLandscape(metres);
            const Obstacles& rocks = obstaclesOf(document);
            Sprites sprites;
            std::size_t most = 0;
            fly(document, rocks[rocks.size() / 2]->position, 60, farthest,
                [&](const Frame&, const ViewedWater& water) {
                    sprites.advance(water, 4 * frameSeconds);
                    most = std::max(most, sprites.all().size());
                });
            return static_cast<double>(most);
        };
        const double small = mostSpritesOver(2000, 1);
        QVERIFY(small > 50);
        QVERIFY(mostSpritesOver(15'000, 1) < 1.3 * small);
        // With thousands of streams in view, there are no more than the view has room for.
        const Point room =
            (Point{480, 270} + Point{2, 2} * Sprites::radiusPixels) / Sprites::spacingPixels;
        QVERIFY(mostSpritesOver(15'000, 30) < room.x * room.y);
    }

    void patchesCoverTheWater() {
        Patches patches;
        fly(rapids_, rock_, 90, 0.8, [&](const Frame& frame, const ViewedWater& water) {
            patches.advance(water, frameSeconds);
            for (const ProjectedPoint& seen : visibleWater(frame, water.lens().camera())) {
                QVERIFY(std::ranges::any_of(patches.all(), [&](const TexturePatch& patch) {
                    return !patch.isDying && patch.kernelAt(seen.position) > 0;
                }));
            }
        });
    }

    void patchesCarryTheTextureExactlyInUniformFlow() {
        const MappedFlow water(square, [](Point) { return WaterReading{{0.5, 0}, 100}; });
        Patches patches({.spacingPixels = 16, .fadeSeconds = 0.01});
        const auto picture = [&](double shift) {
            PatchBlend blend({{2 + shift, 6}, square.pixelSize, 64, 64});
            blend.add(patches, 1, noiseAt);
            return blend.result()[2];
        };
        for (int step = 0; step < 3; ++step) {
            patches.advance(water, 0.1);
        }
        const Raster before = picture(0);
        patches.advance(water, 0.5);
        CHECK_NEAR(rootMeanSquare(before, picture(0.25)), 0, 1e-3);
    }

    void aFlipbookLoopsWithNoJumpAndKeepsItsContrast() {
        constexpr int frameCount = 36;
        const MappedFlow water = turningWater();
        Flipbook flipbook(water, {.spacingPixels = 16}, frameCount, 1.5);
        std::vector<Raster> frames(frameCount);
        std::ranges::generate(frames, [&] { return flipbook.next().draw(square, noiseAt)[2]; });
        const double usualStep = rootMeanSquare(frames[20], frames[21]);
        for (int frame = 0; frame < frameCount; ++frame) {
            CHECK_NEAR(rootMeanSquare(frames[frame], frames[(frame + 1) % frameCount]) / usualStep,
                       1, 0.25);
            CHECK_NEAR(rootMeanSquare(frames[frame], Raster(128, 128)), 1, 0.15);
        }
        QVERIFY(usualStep < 0.25 * rootMeanSquare(frames[0], frames[18]));
    }

    void aStrongerWindMakesLongerWaves() {
        const auto meanProduct = [](const WaveTexture& texture, Point apart) {
            double sum = 0;
            for (int sample = 0; sample < 4096; ++sample) {
                const Point place{0.618 * sample, 0.7549 * sample};
                sum += texture.at(place)[2] * texture.at(place + apart / 16)[2] / 4096;
            }
            return sum;
        };
        QVERIFY(meanProduct(spectrumTexture(16, {3, 0}, 0, 1), {0.5, 0}) > 0.6);
        QVERIFY(meanProduct(spectrumTexture(16, {1.2, 0}, 0, 1), {0.5, 0}) < 0.2);
        const WaveTexture aligned = spectrumTexture(16, {2, 0}, 1, 1);
        QVERIFY(meanProduct(aligned, {0, 0.5}) > meanProduct(aligned, {0.5, 0}) + 0.15);
    }
};

THALWEG_TEST(ParticlesTest)
#include "particles_test.moc"
