#include "scene/drawn_ripples.h"

#include "scene/textures.h"

#include <Qt3DCore/QEntity>
#include <Qt3DRender/QAbstractTexture>

#include <QVector2D>
#include <numeric>

namespace thalweg {
namespace {

constexpr double binPixels = 16;
constexpr int patchMapSide = 10;

std::array<Vec4, 3> entryOf(const Particle& particle, const Camera& camera, double radius) {
    const ProjectedPoint& seen = particle.seen;
    return {
        toVec4(seen.pixel, std::log(seen.metresPerPixel / camera.metresPerPixel), particle.weight),
        toVec4(seen.position - camera.target.map, particle.size, radius),
        toVec4(particle.offset, 0, 0)};
}

PixelRect squaresOf(const Box& box) {
    return PixelGrid{{}, binPixels}.cover({{box.low.x, -box.high.y}, {box.high.x, -box.low.y}});
}

/// Lists, for each square of the view, the boxes that touch it within `radius` of their middle.
std::vector<int> binsOf(const std::vector<Box>& boxes, double radius, Point viewSize) {
    const PixelRect view = squaresOf({{}, viewSize});
    const auto forEachEntry = [&](auto visit) {
        for (int number = 0; number < std::ssize(boxes); ++number) {
            const PixelRect rect = squaresOf(boxes[number]).intersection(view);
            for (auto row = rect.row; row < rect.row + rect.rows; ++row) {
                for (auto column = rect.column; column < rect.column + rect.columns; ++column) {
                    const Point offset =
                        Point{column + 0.5, row + 0.5} * binPixels - boxes[number].centre();
                    if (norm(offset) < radius + binPixels / std::numbers::sqrt2) {
                        visit(row * view.columns + column, number);
                    }
                }
            }
        }
    };
    std::vector<int> bins(view.columns * view.rows + 1);
    bins.front() = static_cast<int>(bins.size());
    forEachEntry([&](auto bin, int) { ++bins[bin]; });
    std::partial_sum(bins.begin(), bins.end(), bins.begin());
    bins.resize(bins.back());
    forEachEntry([&](auto bin, int number) { bins[--bins[bin]] = number; });
    return bins;
}

/// Samples a patch's grid over its kernel. Samples outside the grid are extrapolated from the
/// motion of the whole grid, and have no weight.
void mapPatch(const TexturePatch& patch, std::span<Vec4> samples) {
    constexpr int last = TexturePatch::side - 1;
    const double step = 2 * patch.radius / (patchMapSide - 1);
    const double half = patch.radius + step / 2;
    const Window window{patch.seen.position + Point{-half, half}, step, patchMapSide, patchMapSide};
    const Point diagonal = patch.vertices.back() - patch.vertices.front();
    const Point other = patch.vertices[last] - patch.vertices[last * TexturePatch::side];
    const double area = std::min(cross(diagonal, other), -1e-3 * patch.radius * patch.radius);
    for (int sample = 0; sample < std::ssize(samples); ++sample) {
        const int row = sample / patchMapSide;
        const Point offset = window.toMap(sample % patchMapSide, row) - patch.seen.position;
        const Point rest = patch.restOf(TexturePatch::vertexCount - 1) * cross(offset, other) +
                           patch.restOf(last) * cross(diagonal, offset);
        samples[sample] = toVec4(rest * (2 / area), 0, 0);
    }
    patch.scan(window, [&](int column, int row, Point rest, double weight) {
        samples[row * patchMapSide + column] = toVec4(rest, std::max(weight, 0.0), 0);
    });
}

/// The bounds allow for steep water, where a patch's edges are higher and lower than its middle.
Box boundsOnScreen(const TexturePatch& patch, const ViewedWater& water) {
    const double height = water.heightAt(patch.seen.position);
    Box box;
    for (const Point corner : ringOf(boxAround(patch.seen.position, patch.radius))) {
        for (const double slope : {-0.3, 0.3}) {
            const auto pixel = water.lens().project({corner, height + slope * patch.radius});
            box.add(pixel.value_or(patch.seen.pixel));
        }
    }
    return box;
}

} // namespace

QStringList DrawnRipples::filesFor(Surface surface) {
    if (surface == Surface::FlowMap) {
        return {"carried_by_flow_map.glsl"};
    }
    return {"carried_by_particles.glsl",
            surface == Surface::Sprites ? "sprite.glsl" : "patch.glsl"};
}

void DrawnRipples::advance(const SceneView& view, const ViewedWater& water) {
    constexpr double longestStepSeconds = 0.5;
    const double step =
        std::clamp(view.seconds - std::exchange(seconds_, view.seconds), 0.0, longestStepSeconds);
    if (view.surface() == Surface::Sprites) {
        sprites_.advance(water, step);
    } else {
        sprites_ = {};
    }
    if (view.surface() == Surface::Patches) {
        patches_.advance(water, step);
    } else {
        patches_ = {};
    }
}

void DrawnRipples::prepare(const SceneView& view, const ViewedWater& water) {
    particles_.clear();
    patchMaps_.clear();
    if (view.surface() == Surface::Sprites) {
        listSprites(view.camera);
    } else if (view.surface() == Surface::Patches) {
        listPatches(water);
    }
}

void DrawnRipples::update(const SceneView& view) {
    setTextures(view);
    if (view.surface() == Surface::FlowMap) {
        return;
    }
    ShaderInputs& inputs = engine_.inputs();
    const PixelRect squares = squaresOf({{}, view.camera.size});
    inputs.setBlock("Particles", particles_);
    inputs.setBlock("PatchMaps", patchMaps_);
    inputs.setBlock("Bins", bins_);
    inputs.set("binCounts",
               Point{static_cast<double>(squares.columns), static_cast<double>(squares.rows)});
    inputs.set("binPixels", static_cast<float>(binPixels));
    inputs.set("spritePixels", static_cast<float>(Sprites::radiusPixels));
    inputs.set("patchMapSide", patchMapSide);
}

void DrawnRipples::setTextures(const SceneView& view) {
    const World* world = view.frame->world.get();
    if (texture_ == nullptr || (world != nullptr && world->waveTextures != uploaded_)) {
        if (texture_ != nullptr) {
            texture_->deleteLater();
        }
        uploaded_ = world != nullptr ? world->waveTextures : uploaded_;
        texture_ = makeRepeatingTexture(engine_.scene(), WaveTexture::side, Ripples::mostTogether);
        for (int page = 0; page < std::ssize(uploaded_); ++page) {
            uploadPage(*texture_, page, std::as_bytes(std::span(uploaded_[page]->pixels)));
        }
        engine_.inputs().set("waveTextures", QVariant::fromValue(texture_));
    }
    QVariantList kinds(Ripples::mostTogether, QVector2D());
    const int count = world != nullptr ? static_cast<int>(uploaded_.size()) : 0;
    for (int kind = 0; kind < count; ++kind) {
        const Ripples& ripples = world->water->ripples[kind];
        kinds[kind] = QVector2D(QPointF(ripples.size, ripples.strength));
    }
    engine_.inputs().set("rippleKinds[0]", kinds);
    engine_.inputs().set("rippleCount", count);
}

void DrawnRipples::listSprites(const Camera& camera) {
    std::vector<Box> boxes;
    for (const Sprite& sprite : sprites_.all()) {
        particles_.push_back(entryOf(sprite, camera, Sprites::radiusPixels));
        boxes.push_back(boxAround(sprite.seen.pixel, Sprites::radiusPixels));
    }
    bins_ = binsOf(boxes, Sprites::radiusPixels, camera.size);
}

void DrawnRipples::listPatches(const ViewedWater& water) {
    constexpr std::size_t samples = std::size_t{patchMapSide} * patchMapSide;
    std::vector<Box> boxes;
    patchMaps_.resize(samples * patches_.all().size());
    for (const TexturePatch& patch : patches_.all()) {
        mapPatch(patch, std::span(patchMaps_).subspan(samples * particles_.size(), samples));
        particles_.push_back(entryOf(patch, water.lens().camera(), patch.radius));
        boxes.push_back(boundsOnScreen(patch, water));
    }
    bins_ = binsOf(boxes, infinity, water.size());
}

} // namespace thalweg
