#pragma once

#include "bake/export_frame.h"

namespace thalweg {

struct ExportEstimate {
    /// Returns the time of it all, on the threads that there are.
    double seconds() const;
    /// Returns the size and the time in round figures, as a sentence without its end.
    std::string describe() const;

    double bytes = 0;
    double solvingSeconds = 0;
    std::array<double, static_cast<std::size_t>(ExportStage::Count)> stageSeconds{};
};

/// Meshes a few cells of the water to count their triangles, and solves nothing.
ExportEstimate estimateExport(const Scene& scene, const ExportFrame& frame, const ExportPlan& plan,
                              const std::stop_token& stop);

} // namespace thalweg
