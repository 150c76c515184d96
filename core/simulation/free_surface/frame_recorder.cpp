#include "free_surface/frame_recorder.h"

#include "free_surface/froth.h"
#include "free_surface/isosurface_extraction.h"

namespace thalweg {
namespace {

struct PicturedCell {
    int cell = 0;
    VolumeFraction water;
    float froth = 0;
};

} // namespace

void FrameRecorder::Picture::save(ByteWriter& writer) const {
    std::vector<PicturedCell> wet;
    for (int cell = 0; cell < std::ssize(cells); ++cell) {
        if (cells[cell].fraction > 0) {
            wet.push_back({cell, cells[cell], froth[cell]});
        }
    }
    writer.write(wet);
}

void FrameRecorder::Picture::restore(ByteReader& reader, const SimulationDomain& domain) {
    std::vector<PicturedCell> wet;
    reader.read(wet);
    cells.assign(domain.cells.size(), {});
    froth.assign(domain.cells.size(), noFroth);
    for (const PicturedCell& each : wet) {
        cells.at(each.cell) = each.water;
        froth.at(each.cell) = each.froth;
    }
}

FrameRecorder::FrameRecorder(LiquidSetup setup, std::optional<LiquidSetup> coarser,
                             RecorderSettings settings)
    : frameSeconds_(setup.frameSeconds), settings_(settings), simulation_(std::move(setup)) {
    if (coarser) {
        coarser_.emplace(std::move(*coarser));
    }
    recordFrame();
}

void FrameRecorder::advanceFrame(const std::stop_token& stop) {
    if (coarser_) {
        coarser_->advanceFrame(stop);
        simulation_.follow(*coarser_);
    }
    simulation_.advanceFrame(stop);
    recordFrame();
}

void FrameRecorder::recordFrame() {
    picture_.cells = liquid().cells(settings_.shape);
    picture_.froth =
        frothAfter(picture_.froth, picture_.cells, domain(), frameSeconds_, settings_.frothSeconds);
}

Isosurface FrameRecorder::isosurface() const {
    return isosurfaceOf(picture_.cells, picture_.froth, domain());
}

Isosurface FrameRecorder::isosurfaceTowards(const Picture& other, float fraction) const {
    Picture blend = picture_;
    for (std::size_t cell = 0; cell < blend.cells.size(); ++cell) {
        VolumeFraction& own = blend.cells[cell];
        const float sum = std::lerp(own.fraction, other.cells[cell].fraction, fraction);
        if (sum > 0) {
            const float weight = fraction * other.cells[cell].fraction / sum;
            own = {own.velocity + (other.cells[cell].velocity - own.velocity) * weight, sum};
            blend.froth[cell] = std::lerp(std::max(blend.froth[cell], 0.0F),
                                          std::max(other.froth[cell], 0.0F), weight);
        }
    }
    return isosurfaceOf(std::move(blend.cells), blend.froth, domain());
}

void FrameRecorder::save(ByteWriter& writer) const {
    simulation_.save(writer);
    if (coarser_) {
        coarser_->save(writer);
    }
    picture_.save(writer);
}

void FrameRecorder::restore(ByteReader& reader) {
    simulation_.restore(reader);
    if (coarser_) {
        coarser_->restore(reader);
    }
    picture_.restore(reader, domain());
}

} // namespace thalweg
