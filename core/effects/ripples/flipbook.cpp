#include "ripples/flipbook.h"

#include "base/angles.h"

namespace thalweg {

PatchBlend::PatchBlend(const Window& window)
    : window_(window), squares_(window.columns, window.rows) {
    sums_.fill(squares_);
}

void PatchBlend::add(const Patches& patches, double weight, const TextureAt& textureAt) {
    for (const TexturePatch& patch : patches.all()) {
        const double own = weight * patch.weight;
        patch.scan(window_, [&](int column, int row, Point rest, double onGrid) {
            const auto here =
                static_cast<float>(own * onGrid * patch.kernelAt(window_.toMap(column, row)));
            if (here > 0) {
                const auto texel = textureAt(column, row, patch.offset + rest / patch.size);
                for (std::size_t channel = 0; channel < texel.size(); ++channel) {
                    sums_[channel].at(column, row) += here * texel[channel];
                }
                squares_.at(column, row) += here * here;
            }
        });
    }
}

std::array<Raster, 4> PatchBlend::result() const {
    std::array<Raster, 4> blended = sums_;
    for (Raster& channel : blended) {
        std::ranges::transform(
            channel.values, squares_.values, channel.values.begin(),
            [](float sum, float squares) { return squares > 0 ? sum / std::sqrt(squares) : 0; });
    }
    return blended;
}

std::array<Raster, 4> Flipbook::Frame::draw(const Window& window,
                                            const TextureAt& textureAt) const {
    PatchBlend blend(window);
    blend.add(arriving, std::sin(fraction * fullTurn / 4), textureAt);
    if (fraction < 1) {
        blend.add(leaving, std::cos(fraction * fullTurn / 4), textureAt);
    }
    return blend.result();
}

Flipbook::Flipbook(const SeenWater& water, const PatchSettings& settings, int frames,
                   double seconds)
    : water_(water), frames_(frames), frameSeconds_(seconds / frames), frame_{Patches(settings)} {
    // The first patches are all born at once, so they run a while to stop fading in step.
    advance(frame_.arriving, 1 + static_cast<int>(2 * settings.fadeSeconds / frameSeconds_));
    frame_.leaving = frame_.arriving;
    advance(frame_.leaving, frames);
}

void Flipbook::advance(Patches& patches, int frames) const {
    constexpr double longestStepSeconds = 1.0 / 24;
    const int steps = static_cast<int>(std::ceil(frameSeconds_ / longestStepSeconds));
    for (int step = 0; step < frames * steps; ++step) {
        patches.advance(water_, frameSeconds_ / steps);
    }
}

Flipbook::Frame Flipbook::next() {
    frame_.fraction = std::min(1.0, 2.0 * number_++ / frames_);
    Frame frame = frame_;
    advance(frame_.arriving, 1);
    advance(frame_.leaving, frame_.fraction < 1 ? 1 : 0);
    return frame;
}

} // namespace thalweg
