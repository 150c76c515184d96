#include "writers/placing.h"

#include "document/json_file.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace thalweg {

Box extentOf(const ExportJob& job) {
    return job.grid().window(job.extent()).bounds();
}

Box regionOf(const ExportJob& job) {
    const bool isCut = !job.numbers("extent").empty();
    return isCut ? extentOf(job) : job.square().bounds();
}

Origin placeOrigin(ExportJob& job) {
    // At this distance floats are 2 mm apart, and ripples begin to look blocky.
    constexpr double farMetres = 20'000;
    const auto [x, y, elevation] = job.origin();
    const Box square = job.square().bounds();
    if (!job.manifest().contains("square") && !square.grown(farMetres).contains({x, y})) {
        job.warn(fmt::format("The project's origin is over {:g} km from this export, so its meshes "
                             "lose precision. Set the origin near {:.0f} {:.0f}.",
                             farMetres / 1000, square.centre().x, square.centre().y));
    }
    job.manifest()["square"] = jsonOf(square);
    return {{x, y}, elevation};
}

} // namespace thalweg
