#pragma once

#include "ripples/patches.h"
#include "ripples/wave_texture.h"

namespace thalweg {

/// The texture at a pixel, given the metres of it that a patch has carried there.
using TextureAt = std::function<std::array<float, 4>(int column, int row, Point metres)>;

/// Blends patches as Σw·T/√Σw², which keeps the texture's contrast however many overlap.
class PatchBlend {
public:
    explicit PatchBlend(const Window& window);

    void add(const Patches& patches, double weight, const TextureAt& textureAt);
    /// Returns the texture's four channels, in standard deviations. They are 0 where no patch is.
    std::array<Raster, 4> result() const;

private:
    Window window_;
    std::array<Raster, 4> sums_;
    Raster squares_;
};

/// Frames of patches that loop with no jump. Over the first half, the patches of the lap before
/// give way to those of this one. Both move with the flow, so the change shows no more than the
/// fading of any patch.
class Flipbook {
public:
    /// The water must outlive the flipbook.
    Flipbook(const SeenWater& water, const PatchSettings& settings, int frames, double seconds);

    struct Frame {
        Patches arriving;
        Patches leaving;
        double fraction = 0; ///< The weight of the arriving patches.

        std::array<Raster, 4> draw(const Window& window, const TextureAt& textureAt) const;
    };

    /// Returns each frame in turn, from the first.
    Frame next();

private:
    void advance(Patches& patches, int frames) const;

    const SeenWater& water_;
    int frames_;
    double frameSeconds_;
    int number_ = 0;
    Frame frame_;
};

} // namespace thalweg
