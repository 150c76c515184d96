#pragma once

#include "base/random.h"
#include "ripples/seen_water.h"

namespace thalweg {

/// What sprites and patches have in common: each shows a random part of the texture for a while.
struct Particle {
    Particle(const ProjectedPoint& birth, double magnification, Random& random)
        : seen(birth), size(magnification) {
        constexpr double widestTextureMetres = 256;
        offset = Point{random.fraction(), random.fraction()} * widestTextureMetres;
    }

    /// Fades the particle in or out. A zoom speeds that up, or dying particles would pile up.
    void age(const ProjectedPoint& now, double fractionOfFade) {
        const double zoom = std::abs(std::log(now.metresPerPixel / seen.metresPerPixel));
        weight = std::min(1.0, weight + (isDying ? -1 : 1) * (fractionOfFade + 1.5 * zoom));
        seen = now;
    }

    ProjectedPoint seen;
    double size;  ///< How many times its texture is magnified.
    Point offset; ///< The metres of the texture that are at its middle.
    /// The weight starts above 0, so that water with only new particles has its waves at once.
    double weight = 0.05;
    bool isDying = false; ///< A dying particle no longer keeps others away.
};

} // namespace thalweg
