#pragma once

#include "depth_averaged/mac_grid.h"

namespace thalweg {

/// The wall conditions and the viscosity of the water on a MAC grid.
class Walls {
public:
    /// `diffusion` is the viscosity times the time step, over a cell's area.
    Walls(std::shared_ptr<const MacGrid> macGrid, double diffusion);

    /// Gives the faces just inside a bank the velocity of the water beside them, so that it slides.
    void slide(Faces& velocity) const;

    /// Takes one implicit step of viscosity and of `drag` on the faces of an axis.
    void diffuse(int axis, const Field& drag, Field& velocity, std::array<Field, 3>& spare) const;

private:
    /// A face inside a bank takes the mean of these, some of which may repeat.
    struct Slide {
        int face = 0;
        std::array<int, 4> sources{};
    };

    void listSlides(int axis);
    void measureGrip(int axis);

    std::shared_ptr<const MacGrid> macGrid_;
    float diffusion_;
    int sweeps_;
    std::array<std::vector<Slide>, 2> slides_;
    /// A rough wall nearer than a cell adds the drag `grip_`, and `pull_` towards its own velocity.
    Faces grip_;
    Faces pull_;
};

} // namespace thalweg
