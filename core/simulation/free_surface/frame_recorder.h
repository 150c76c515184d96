#pragma once

#include "free_surface/isosurface.h"
#include "free_surface/liquid_simulation.h"

namespace thalweg {

struct RecorderSettings {
    BlobShape shape = BlobShape::Soft;
    float frothSeconds = 2;
};

/// Records a liquid simulation frame by frame, and adds its froth.
class FrameRecorder {
public:
    /// The cells at one moment.
    struct Picture {
        void save(ByteWriter& writer) const;
        void restore(ByteReader& reader, const SimulationDomain& domain);

        VolumeFractions cells;
        std::vector<float> froth;
    };

    /// If a coarser setup is given, it runs alongside and steers this simulation.
    FrameRecorder(LiquidSetup setup, std::optional<LiquidSetup> coarser, RecorderSettings settings);

    const SimulationDomain& domain() const { return simulation_.domain(); }
    Liquid& liquid() const { return simulation_.liquid(); }
    const Picture& picture() const { return picture_; }

    void advanceFrame(const std::stop_token& stop);
    Isosurface isosurface() const;
    /// Returns the isosurface of the field blended towards another frame's by `fraction`.
    Isosurface isosurfaceTowards(const Picture& other, float fraction) const;

    void save(ByteWriter& writer) const;
    void restore(ByteReader& reader);

private:
    void recordFrame();

    float frameSeconds_;
    RecorderSettings settings_;
    LiquidSimulation simulation_;
    std::optional<LiquidSimulation> coarser_;
    Picture picture_;
};

} // namespace thalweg
